/** Returns a function that runs the jobs given to it in order, each after the last has settled. */
export function oneAtATime(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}

/** Starts the job on the first call, and gives every call its result. */
export function once<Result>(job: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | undefined;
  return () => {
    result ??= job();
    return result;
  };
}
