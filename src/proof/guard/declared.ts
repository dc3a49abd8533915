// Joins what a runner reported to the test that the source declares.
import type { TestResult } from '../../ecosystems/reports/types.ts';
import type { TestCase, TestFile } from './test-file.ts';
import type { TestComparison } from './tests.ts';

type Finder = (test: Pick<TestResult, 'file' | 'name'>) => TestCase | undefined;

/** For the files that a change touches. */
export interface Declarations {
  atBase: Finder;
  atHead: Finder;
  /** Whether the change adds this test, or the file that it stands for. */
  isAdded(test: TestResult): boolean;
  isAddedOrEdited(test: TestResult): boolean;
}

/** What a runner fills in: `${value}`, `%s` and `$name`. */
const PLACEHOLDER = /\$\{.*?\}+|%[a-z#]|\$[\w.#]+/;

export const hasFixedName = ({ name = '' }: TestCase): boolean => name !== '' && !PLACEHOLDER.test(name);

/** Runners put suites before the name, and rows or subtests after it. */
function matcherOf({ name = '' }: TestCase): (reported: string) => boolean {
  const [first = '', ...rest] = name.split(PLACEHOLDER);
  return (reported) => {
    if (rest.length > 0) {
      let from = 0;
      return [first, ...rest].every((part) => {
        const at = reported.indexOf(part, from);
        from = at + part.length;
        return at >= 0;
      });
    }
    const at = reported.lastIndexOf(name);
    const isWhole = (start: number) =>
      /^$|[ :./]$/.test(reported.slice(Math.max(0, start - 1), start)) &&
      /^($|[[(/{]|::| [>([])/.test(reported.slice(start + name.length));
    return at >= 0 && (isWhole(at) || isWhole(reported.indexOf(name)));
  };
}

export function declarationFinder(files: readonly TestFile[]): Finder {
  const testsIn = new Map(
    files.map(({ path, tests }) => [path, tests.map((test) => ({ test, matches: matcherOf(test) }))]),
  );
  const found = new Map<string, TestCase | undefined>();
  return ({ file = '', name }) => {
    const key = `${file}\0${name}`;
    if (!found.has(key)) {
      const fit = (test: TestCase) =>
        Number(hasFixedName(test)) * 1e6 +
        test.suites.filter((suite) => name.includes(suite)).length * 1e3 +
        (test.name?.length ?? 0);
      const candidates = (testsIn.get(file) ?? [])
        .filter(({ matches }) => name && matches(name))
        .map(({ test }) => test);
      found.set(key, candidates.sort((one, other) => fit(other) - fit(one))[0]);
    }
    return found.get(key);
  };
}

export function declarationsIn({ oldFiles, newFiles, successors, added }: TestComparison): Declarations {
  const [atBase, atHead] = [declarationFinder(oldFiles), declarationFinder(newFiles)];
  const [oldPaths, newPaths] = [oldFiles, newFiles].map((files) => new Set(files.map(({ path }) => path)));
  const untouched = new Set(
    [...successors].filter(([old, now]) => `${old.tokens}` === `${now.tokens}`).map(([, now]) => now),
  );
  return {
    atBase,
    atHead,
    isAdded(test) {
      const declaration = atHead(test);
      return declaration
        ? added.has(declaration)
        : Boolean(test.file && newPaths?.has(test.file) && !oldPaths?.has(test.file));
    },
    isAddedOrEdited(test) {
      const declaration = atHead(test);
      return declaration ? !untouched.has(declaration) : Boolean(test.file && newPaths?.has(test.file));
    },
  };
}
