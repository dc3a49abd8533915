// Tells a failed assertion from a crash, by the runner's message.
import type { TestResult } from '../ecosystems/reports/types.ts';

/** A message that starts with the class of what was thrown. */
const THROWN = /^(?:[\w$]+\.)*[A-Z][\w$]*(?=:| \[|\n|$)/;
const ASSERTION_CLASS = /assert|comparison|expectation|verification|multiplefailures|^Failed$/i;
/** Jest and others throw a plain error. */
const PLAIN_ASSERTION = /^Error: \W*(?:expect|assert)/i;
const CRASH = /^\s*panic: |called `\w+::unwrap|^(?:Failed: Timeout|test timed out)|fixture '.*' not found/m;

/** Rust's assertions are panics too, so there only the place tells them from a crash. */
function panicsElsewhere({ file, message = '' }: TestResult): boolean {
  const place = /^thread .* panicked at (\S+?):\d+/m.exec(message)?.[1];
  return place !== undefined && file !== undefined && !file.endsWith(place);
}

export function failsOnAssertion(test: TestResult): boolean {
  const message = test.message?.trim() ?? '';
  if (test.status !== 'failed' || CRASH.test(message) || panicsElsewhere(test)) return false;
  const thrown = THROWN.exec(message)?.[0];
  return thrown === undefined || ASSERTION_CLASS.test(thrown) || PLAIN_ASSERTION.test(message);
}
