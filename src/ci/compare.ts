// Whether two failures are one. CI gives only a log; the sandbox also gives the result of each test.
import { posix } from 'node:path';
import type { TestResult } from '../ecosystems/reports/types.ts';
import { placesIn } from '../logs/clues.ts';
import type { Distilled } from '../logs/distil.ts';
import { fingerprint } from '../logs/fingerprint.ts';
import { isFailing, pairTests } from '../proof/results.ts';

export type Output = Pick<Distilled, 'failures' | 'keyLines' | 'excerpt'>;

/** A command that failed in the sandbox. */
export interface LocalFailure extends Output {
  tests: readonly TestResult[];
}

/** What a failure in the sandbox has in common with CI's. */
export interface Overlap {
  /** Those that fail in both. */
  tests: TestResult[];
  /** The fingerprints of the lines that both print, where the tests do not say enough. */
  lines: string[];
  /** All that CI's log reports is one of these tests failing, for the reason that it fails here. */
  isSameTests: boolean;
}

/** Later ones are often warnings and shared helpers, which any run names. */
const TELLING_PLACES = 3;
const MAX_LINE_WORDS = 80;
/** A console cuts and restyles a message, so not all of it need be there. */
const SHARE_OF_MESSAGE = 2 / 3;
/** Such as tox's `py3.11: FAIL code 1`, which any failure prints. */
const EXIT_STATUS = /\b(?:(?:FAIL|exit) code|exit(?:ed)?(?: with)?(?: code| status)?):? -?\d+\b/i;

/** A problem matcher puts `[error]` before a line in CI alone. */
const idOfLine = (line: string) => fingerprint({ failures: [line.replace(/^\[error\]/, '')] });
const linesOf = ({ failures, keyLines }: Output) => [...failures, ...keyLines.map(({ text }) => text)];
const idsOf = (lines: readonly string[]) => new Set(lines.map(idOfLine));
const isTelling = (line: string) => !EXIT_STATUS.test(line);
const wordsOf = (text: string) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

export const saysWhatFailed = (output: Output): boolean => linesOf(output).some(isTelling);

/** For two logs of one job: whether `other` has everything that is wrong in `failure`. */
export function covers(other: Output, failure: Output): boolean {
  const lines = failure.failures.some(isTelling) ? failure.failures : linesOf(failure);
  return idsOf(lines).isSubsetOf(idsOf(linesOf(other)));
}

function sharesPlace(one: Output, other: Output): boolean {
  const placesOf = (output: Output) =>
    new Set(
      placesIn(output)
        .slice(0, TELLING_PLACES)
        .map(({ path, line }) => `${posix.basename(path)}:${line}`),
    );
  return !placesOf(one).isDisjointFrom(placesOf(other));
}

/** Finds the tests that a line names: those with the longest name in it, with or without their suites. */
function testFinder(tests: readonly TestResult[]): (line: string) => TestResult[] {
  const names = tests.flatMap((test) =>
    test.name
      .split(/ > |::/)
      .map((_, depth, parts) => ({ test, key: wordsOf(parts.slice(depth).join(' ')).join(' ') })),
  );
  const byName = Map.groupBy(names, ({ key }) => key);
  return (line) => {
    const words = wordsOf(line).slice(0, MAX_LINE_WORDS);
    for (let length = words.length; length > 0; length--) {
      const phrases = words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(' '));
      const named = phrases.flatMap((phrase) => byName.get(phrase) ?? []).map(({ test }) => test);
      const inFile = named.filter(({ file }) => file && line.includes(posix.basename(file)));
      if (named.length > 0) return inFile.length > 0 ? inFile : named;
    }
    return [];
  };
}

/** A test can fail in both places for different reasons, such as a tool that only CI has. */
function sharesReason(tests: readonly TestResult[], ci: Output): boolean {
  const logged = new Set(wordsOf([ci.excerpt, ...linesOf(ci)].join('\n')));
  return tests.some(({ message = '' }) => {
    const words = wordsOf(message.trim().split('\n', 1).join());
    return words.filter((word) => logged.has(word)).length >= words.length * SHARE_OF_MESSAGE;
  });
}

/** Undefined where the sandbox shows another failure than CI's. */
export function overlapWith(ci: Output, here: LocalFailure): Overlap | undefined {
  const printed = idsOf(linesOf(here));
  const isPrinted = (line: string) => printed.has(idOfLine(line));
  const failing = here.tests.filter(isFailing);
  const findTests = testFinder(here.tests);
  const reported = ci.failures.map((line) => ({ line, named: findTests(line) }));
  const tests = [...new Set(reported.flatMap(({ named }) => named.filter(isFailing)))];
  if (tests.length > 0) {
    const isAll = reported.every(({ line, named }) => named.some(isFailing) || isPrinted(line));
    return { tests, lines: [], isSameTests: isAll && sharesReason(tests, ci) };
  }
  if (failing.some(({ name }) => name !== '')) {
    // An annotation may give a test's line and not its name.
    const namesOthers = reported.some(({ named }) => named.length > 0);
    return !namesOthers && sharesPlace(here, ci) ? allOf(here) : undefined;
  }
  const lines = [...idsOf(linesOf(ci).filter((line) => isTelling(line) && isPrinted(line)))];
  if (lines.length === 0) return sharesPlace(here, ci) ? allOf(here) : undefined;
  // Any that fail are whole files, which have no name to look for.
  const isSameTests = failing.length > 0 && linesOf(ci).every(isPrinted);
  return { tests: isSameTests ? failing : [], lines, isSameTests };
}

/** For where CI does not say which part of a failure is its own. */
export function allOf(here: LocalFailure): Overlap {
  const tests = here.tests.filter(isFailing);
  return { tests, lines: tests.length > 0 ? [] : [...idsOf(here.failures)], isSameTests: false };
}

/**
 * Whether another failed run of the same command has the overlap's failure: all of it (`same`), or not (`other`).
 * `unknown` where it may have stopped before those tests.
 */
export function lookFor(overlap: Overlap, here: LocalFailure, there: LocalFailure): 'same' | 'other' | 'unknown' {
  const wanted = new Set<TestResult | undefined>(overlap.tests);
  const pairs = pairTests(here.tests, there.tests);
  const counterparts = pairs.filter(({ before }) => wanted.has(before)).map(({ after }) => after);
  if (counterparts.some((test) => test?.status === 'passed')) return 'other';
  if (counterparts.every((test) => test && isFailing(test))) {
    return new Set(overlap.lines).isSubsetOf(idsOf(linesOf(there))) ? 'same' : 'other';
  }
  // A test that is not there is new, unless a failure that only that run has could have kept it from starting.
  const failedThere = pairs.filter(({ after }) => after && isFailing(after));
  const isNew = failedThere.length > 0 && failedThere.every(({ before }) => before && isFailing(before));
  return isNew ? 'other' : 'unknown';
}

/** How the overlap's tests ended in a second run on the same tree. */
export function repeated({ tests }: Overlap, first: LocalFailure, second: readonly TestResult[]) {
  const wanted = new Set<TestResult | undefined>(tests);
  const pairs = pairTests(first.tests, second).filter(({ before }) => wanted.has(before));
  return {
    failedAgain: pairs.flatMap(({ before, after }) => (before && after && isFailing(after) ? [before] : [])),
    allPassed: pairs.length > 0 && pairs.every(({ after }) => after?.status === 'passed'),
  };
}
