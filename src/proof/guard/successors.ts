import { literalsOf, type TestCase } from './test-file.ts';

/** Of the tokens outside assertions, the share that a renamed and edited test must keep. */
const SAME_SETUP = 0.6;
const SAME_NAME = 0.4;
/** Of all its tokens, the share that a renamed test must keep where it has also grown. */
const KEPT = 0.85;
/** Bounds the work where thousands of tests look at one thing. */
const MAX_CANDIDATES = 20;

/** Finds what became of each old test: first by name, then by body, then by what it looks at. */
export function findSuccessors(
  oldTests: readonly TestCase[],
  newTests: readonly TestCase[],
  newPathOf: (oldPath: string) => string,
): Map<TestCase, TestCase> {
  const successors = new Map<TestCase, TestCase>();
  const free = new Set(newTests);
  const pair = (
    keysOf: (test: TestCase, path: string) => string[],
    accepts = (_old: TestCase, _now: TestCase) => true,
  ) => {
    const index = new Map<string, Set<TestCase>>();
    for (const test of free) {
      for (const key of keysOf(test, test.path)) index.set(key, (index.get(key) ?? new Set()).add(test));
    }
    for (const old of oldTests.filter((test) => !successors.has(test))) {
      const keys = keysOf(old, newPathOf(old.path));
      const candidates = keys.flatMap((key) => [...(index.get(key)?.values().take(MAX_CANDIDATES) ?? [])]);
      const successor = candidates.find((candidate) => accepts(old, candidate));
      if (!successor) continue;
      successors.set(old, successor);
      free.delete(successor);
      for (const key of keysOf(successor, successor.path)) index.get(key)?.delete(successor);
    }
  };
  const body = (test: TestCase) => test.tokens.join(' ');
  const subjects = (test: TestCase) => [...new Set(test.assertions.flatMap((assertion) => assertion.subjects))];

  // Two suites of one file may use one name, so an untouched test is matched before a name alone is trusted.
  pair((test, path) => [`${path}\0${test.name}\0${body(test)}`]);
  pair((test, path) => [`${path}\0${test.name}`]);
  pair((test) => [body(test)]);
  pair(
    (test) => [`${test.name}`],
    (old, now) => similarity(old.tokens, now.tokens) >= SAME_SETUP,
  );
  // A test whose expectation is reversed keeps little but its input and a part of its name.
  pair(
    (test, path) => textsOf(test).map((text) => `${path}\0${text}`),
    (old, now) =>
      similarity(nameWords(old), nameWords(now)) >= SAME_NAME && similarity(old.tokens, now.tokens) >= SAME_NAME,
  );
  pair(
    (test, path) => subjects(test).map((subject) => `${path}\0${subject}`),
    (old, now) => similarity(setupOf(old), setupOf(now)) >= SAME_SETUP,
  );
  // A rename that goes with one of the code under test leaves only the values as they were.
  pair(
    (test, path) => (valuesOf(test).length >= 2 ? [`${path}\0${valuesOf(test)}`] : []),
    (old, now) => similarity(old.tokens, now.tokens) >= SAME_SETUP,
  );
  pair(
    (test, path) => [...subjects(test), ...textsOf(test)].map((key) => `${path}\0${key}`),
    (old, now) => keptShare(old.tokens, now.tokens) >= KEPT && keepsAnAssertion(old, now),
  );
  return successors;
}

const textsOf = (test: TestCase) => literalsOf(test).filter((literal) => literal.startsWith('"'));

/** Where a test asserts through a helper of its own, only its texts show that. */
function keepsAnAssertion(old: TestCase, now: TestCase): boolean {
  if (old.assertions.length === 0) return new Set(textsOf(old)).intersection(new Set(textsOf(now))).size >= 2;
  return old.assertions.some(({ key }) => now.assertions.some((each) => each.key === key));
}

const keptShare = (old: readonly string[], now: readonly string[]) =>
  new Set(old).intersection(new Set(now)).size / new Set(old).size;

const nameWords = ({ name = '' }: TestCase) => name.split(/[\W_]+|(?=[A-Z])/).map((word) => word.toLowerCase());

const valuesOf = ({ assertions }: TestCase) => assertions.flatMap(({ literals }) => literals);

function setupOf({ tokens, assertions }: TestCase): string[] {
  const asserted = new Set(assertions.flatMap(({ key }) => key.split(' ')));
  return tokens.filter((token) => /[\w"]/.test(token) && !asserted.has(token));
}

/** From 0 to 1: the share of their distinct tokens that both have. */
export function similarity(one: readonly string[], other: readonly string[]): number {
  const [first, second] = [new Set(one), new Set(other)];
  const all = first.union(second).size;
  return all === 0 ? 1 : first.intersection(second).size / all;
}
