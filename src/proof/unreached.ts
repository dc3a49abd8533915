// A suite that is already red may have stopped early. What it did not reach is run directly, so that it hides nothing.
import type { TestResult } from '../ecosystems/reports/types.ts';
import type { TestTarget } from '../ecosystems/types.ts';
import { type Case, commandsFor } from './case.ts';
import { readTexts } from './change.ts';
import { declarationFinder, hasFixedName } from './guard/declared.ts';
import { readTestFile } from './guard/test-file.ts';
import { isCutFile, isFailing, merged, testsOf } from './results.ts';
import type { CommandRun } from './run-command.ts';
import { belongsToTests } from './test-part.ts';
import type { Batch } from './trial.ts';

/** A crash takes the tests after it along, and the next round starts behind it. */
const MAX_ROUNDS = 3;

export interface Reach {
  /** What was known before, and what the direct runs added. */
  tests: TestResult[];
  /** The files that had to be run. */
  files: string[];
  left: TestTarget[];
  runs: CommandRun[];
}

export async function runUnreached(
  theCase: Case,
  end: Pick<Batch, 'stage' | 'tree' | 'limitOf'>,
  files: readonly string[],
  known: readonly TestResult[],
): Promise<Reach> {
  const { trial, project } = theCase;
  const size = (targets: readonly TestTarget[]) => targets.reduce((sum, { only }) => sum + (only?.length ?? 1e6), 0);
  const direct: CommandRun[] = [];
  let tests = [...known];
  let left = await unreachedIn(theCase, end.tree, files, tests);
  const wanted = left.map(({ path }) => path);
  for (let round = 0, before = Infinity; round < MAX_ROUNDS && size(left) < before && left.length > 0; round++) {
    before = size(left);
    const { runs } = await trial.run({ ...end, commands: commandsFor(project, left), fewFiles: true });
    direct.push(...runs);
    tests = merged(tests, resultsOf(runs, left));
    // Some runners name no files, and then only the end of the run says that they were reached.
    const isWhole = runs.every(({ report }) => report?.complete) && testsOf(runs).some(({ file }) => !file);
    left = isWhole ? [] : await unreachedIn(theCase, end.tree, wanted, tests);
  }
  return { tests, files: wanted, left, runs: direct };
}

/** Where a runner reports nothing, each file counts as one test. */
export function resultsOf(runs: readonly CommandRun[], targets: readonly Pick<TestTarget, 'path'>[]): TestResult[] {
  if (runs.length === 0 || runs.some(({ report }) => report)) return testsOf(runs);
  const status = runs.every(({ result }) => result === 'passed') ? 'passed' : 'unloaded';
  return targets.map(({ path }) => ({ file: path, name: '', status }));
}

async function unreachedIn(
  { mirror, project }: Case,
  tree: string,
  files: readonly string[],
  tests: readonly TestResult[],
) {
  const byFile = Map.groupBy(tests, ({ file }) => file);
  const doubtful = files.filter((path) => byFile.get(path)?.some(isFailing) ?? true);
  const targets: TestTarget[] = [];
  for (const [path, text] of await readTexts(mirror, tree, doubtful)) {
    const results = byFile.get(path) ?? [];
    if (results.some((test) => test.name === '' && !isCutFile(test))) continue;
    const file = await readTestFile(project, path, text, { inline: !belongsToTests(project, path) });
    const finished = results.filter(({ status }) => status !== 'unfinished');
    if (finished.length === 0) {
      const isScript = project.roleOf(path) === 'test' && (!file || file.outside.assertions.length > 0);
      if (isScript || file?.tests.length) targets.push({ path, text });
    } else if (file) {
      const ran = new Set(finished.map(declarationFinder([file])));
      // Where a result fits no declaration, we cannot tell which are missing.
      const missing = ran.has(undefined) ? [] : file.tests.filter((test) => hasFixedName(test) && !ran.has(test));
      if (missing.length > 0) targets.push({ path, text, only: missing.flatMap(({ name }) => name ?? []) });
    }
  }
  return targets;
}
