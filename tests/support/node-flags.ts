/** A test's process ends before optimised code pays for its compiling, and the other tests have the spare cores. */
export const SHORT_LIVED = ['--no-opt', '--no-maglev', '--liftoff-only', '--single-threaded-gc'];
