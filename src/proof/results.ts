// Reading and comparing the tables of tests that commands give.
import type { ProofStep } from '../contract/proof.ts';
import type { TestReport, TestResult } from '../ecosystems/reports/types.ts';

interface Reported extends Pick<ProofStep, 'result'> {
  report: TestReport | undefined;
}

/** One test on two trees. A side is absent where that tree has no such test. */
export interface Pair {
  before?: TestResult | undefined;
  after?: TestResult | undefined;
}

export const idOf = ({ file = '', name }: Pick<TestResult, 'file' | 'name'>): string => `${file}\0${name}`;

export { labelOf } from './wording.ts';

export const isFailing = ({ status }: TestResult): boolean => status !== 'passed' && status !== 'skipped';

/** A whole file failed, and only its exit code says so. */
export const isUnexplained = ({ name, status, message }: TestResult): boolean =>
  name === '' && status === 'failed' && !message;

export const isCutFile = ({ name, status }: TestResult): boolean => name === '' && status === 'unfinished';

export const isPassing = ({ status }: TestResult): boolean => status === 'passed';

export const testsOf = (runs: readonly Reported[]): TestResult[] => runs.flatMap(({ report }) => report?.tests ?? []);

export const ranNothing = ({ report, result }: Reported): boolean =>
  (result === 'passed' || result === 'failed') &&
  report?.complete === true &&
  report.tests.every(({ status }) => status === 'skipped');

export const isGreen = (run: Reported): boolean => run.result === 'passed' && !ranNothing(run);

export const filesOf = (tests: readonly Pick<TestResult, 'file'>[]): Set<string> =>
  new Set(tests.flatMap(({ file }) => file ?? []));

/** Adds the tests that the first table lacks, such as those of a later, narrower run. */
export function merged(first: readonly TestResult[], second: readonly TestResult[]): TestResult[] {
  const finished = first.filter(({ status }) => status !== 'unfinished');
  const known = new Set(finished.map(idOf));
  const more = second.filter((test) => !known.has(idOf(test)));
  const [ids, loaded] = [new Set(more.map(idOf)), filesOf(more.filter(({ status }) => status !== 'unloaded'))];
  const standsForItsFile = (test: TestResult) => test.status === 'unloaded' || isCutFile(test);
  const isReplaced = (test: TestResult) =>
    ids.has(idOf(test)) || (standsForItsFile(test) && loaded.has(test.file ?? ''));
  return [...first.filter((test) => !isReplaced(test)), ...more];
}

/** Looks a test's results up by its id. A file that did not load answers for the tests in it. */
export function lookup(tests: readonly TestResult[]): (test: Pick<TestResult, 'file' | 'name'>) => TestResult[] {
  const byId = Map.groupBy(tests, idOf);
  return (test) =>
    byId.get(idOf(test)) ??
    byId
      .get(idOf({ file: test.file, name: '' }))
      ?.filter(isFailing)
      .slice(0, 1) ??
    [];
}

/** Names repeat, so ids are a multiset: as many namesakes go by their order, and otherwise by how they ended. */
export function pairTests(before: readonly TestResult[], after: readonly TestResult[]): Pair[] {
  const [olds, news] = [Map.groupBy(before, idOf), Map.groupBy(after, idOf)];
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((id): Pair[] => {
    const [was, is] = [olds.get(id) ?? [], news.get(id) ?? []];
    if (was.length === is.length) return was.map((test, index) => ({ before: test, after: is[index] }));
    const ending = ({ status, message = '' }: TestResult) => `${status} ${message.split('\n', 1)[0]}`;
    const free = Map.groupBy(is, ending);
    const pairs: Pair[] = was.map((test) => ({ before: test, after: free.get(ending(test))?.pop() }));
    // In doubt, a failure belongs to a test that passed.
    const rest = [...free.values()].flat().sort((one, other) => Number(isFailing(one)) - Number(isFailing(other)));
    for (const pair of pairs.filter((each) => each.before?.status === 'passed')) pair.after ??= rest.pop();
    for (const pair of pairs) pair.after ??= rest.pop();
    return [...pairs, ...rest.map((test) => ({ after: test }))];
  });
}
