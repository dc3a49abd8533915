import type { CiCommands } from '../ecosystem.ts';

export const ci: CiCommands = {
  programs: /^cargo( |$)/,
  installs: /^cargo (install|fetch|update|generate-lockfile)( |$)/,
  needless: /^rustup /,
  // Tests need no earlier build, so a build is one more check.
  checks: /^cargo (\+\S+ )?(clippy|fmt|check|doc|build)( |$)/,
  reports: /^cargo (\+\S+ )?(bench|package|tarpaulin|llvm-cov|miri|fuzz|outdated|deny)( |$)/,
  actions: { 'actions-rs/cargo': ({ command = '', args = '' }) => `cargo ${command} ${args}` },
  withOptionsOf(command, suite) {
    const tests = suite.filter((line) => /\bcargo test\b/.test(line)).join('\n');
    // A feature's name means something only in the package that has it.
    const named = command.includes(' --package ') ? undefined : / --features[ =]("[^"]+"|[\w,/-]+)/.exec(tests)?.[0];
    const features = tests.includes(' --all-features') ? ' --all-features' : (named ?? '');
    return command.replace(/\bcargo test\b/, (start) => start + features);
  },
  adapt: (text) => [
    {
      command: text
        .replace(/\bcargo install /, 'cargo install --root "$HOME/.local" ')
        .replace(/\bcargo test(?!.*--no-fail-fast)(?= |$)/, 'cargo test --no-fail-fast'),
    },
  ],
};
