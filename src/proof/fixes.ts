// The new tests on the old code: what fails without the change, twice, and passes with it.
import type { TestResult } from '../ecosystems/reports/types.ts';
import { type Case, ending, limitAfter, type Observations, type Ruling, testList, unproven, upToLast } from './case.ts';
import { type Doubt, judgeLoadFailure } from './load-failures.ts';
import { isLockfile } from './manifests.ts';
import { lacksANewName } from './new-code.ts';
import type { Ends } from './regressions.ts';
import {
  idOf,
  isCutFile,
  isFailing,
  isGreen,
  isPassing,
  isUnexplained,
  lookup,
  ranNothing,
  testsOf,
} from './results.ts';
import { COMMAND_NOT_RUNNABLE, type CommandRun } from './run-command.ts';
import { withoutAdditions } from './test-edits.ts';
import type { Batch } from './trial.ts';
import { quoted } from './wording.ts';

/** Beyond three times what the tests take with the change. */
const HANG_MS = 10_000;

/** Why the change's tests show no fix. */
export type Silence = 'not-run' | 'pass-anyway' | Doubt;

export interface Evidence extends Partial<Pick<Observations, 'fixed' | 'flaky' | 'passAnyway'>> {
  /** The start of the reason for `proven`. */
  shown?: string;
  ruling?: Ruling;
  silence?: Silence;
}

type Failure = 'failed' | 'hung' | 'unloaded';

/** Runs at the head, and how to run the same commands without the change. */
interface Comparison {
  atHead: readonly CommandRun[];
  batch: Batch;
  /** False where the tree is the base itself. */
  hasNewTests: boolean;
  /** Runs whose failure may not prove anything. */
  isBarred?(run: CommandRun): boolean;
}

const isRed = (run: CommandRun) =>
  run.result === 'failed' && !ranNothing(run) && !COMMAND_NOT_RUNNABLE.includes(run.exitCode ?? 0);

/** That a file was cut short does not say why, so it is no failure of the tests that it never reached. */
const withoutCutFiles = ({ report, ...run }: CommandRun): CommandRun => ({
  ...run,
  report: report && { ...report, tests: report.tests.filter((test) => !isCutFile(test)) },
});

export async function runOwnTests(theCase: Case, own: readonly CommandRun[]): Promise<Evidence> {
  const { mirror, change, testPart, declared } = theCase;
  const atHead = own.filter((run) => isGreen(run) || testsOf([run]).some(isPassing));
  if (atHead.length === 0 || testPart.tree === change.tree) return { silence: 'not-run' };
  const commands = atHead.map(({ command }) => command);
  const batch: Batch = {
    stage: 'before',
    tree: testPart.tree,
    commands,
    fewFiles: true,
    limitOf: limitAfter(atHead, HANG_MS),
  };
  const evidence = await compare(theCase, { atHead, batch, hasNewTests: true });
  const editsATest = testsOf(atHead).some((test) => declared.isAddedOrEdited(test) && !declared.isAdded(test));
  if (!editsATest || !evidence.silence?.endsWith('-nothing')) return evidence;
  // One new name can keep a whole package from compiling, and with it an edited test that does show the fix.
  const tree = await mirror.buildTree(testPart.tree, await withoutAdditions(theCase));
  const retry =
    tree === batch.tree ? {} : await compare(theCase, { atHead, batch: { ...batch, tree }, hasNewTests: true });
  return retry.shown ? retry : evidence;
}

/** For a change that its own test files do not prove: a new row in a fixture, or a check that was red. */
export async function findRepairedCheck(
  theCase: Case,
  { atHead, direct }: Pick<Ends, 'atHead' | 'direct'>,
  atBase: () => Promise<readonly CommandRun[]>,
  own: Evidence,
): Promise<Evidence> {
  const { project, change, testPart, guard, checks, requiredChecks, docsOnly } = theCase;
  const dropsPackage = change.files.some(({ path, after }) => !after && project.isManifest(path) && !isLockfile(path));
  // A check also turns green when the change supplies its definition, or deletes what it checked.
  const isBarred = ({ command }: CommandRun) =>
    (docsOnly || guard.addsChecks || dropsPackage) && !requiredChecks.includes(command);
  const useful = atHead.filter((run) => !isBarred(run) && (isGreen(run) || testsOf([run]).some(isPassing)));
  const commands = upToLast(
    checks,
    useful.map(({ command }) => command),
  );
  const batchOn = (tree: string): Batch => ({ stage: 'check-at-base', tree, commands, limitOf: limitAfter(atHead) });

  const hasTestPart = testPart.tree !== change.baseTree && testPart.tree !== change.tree;
  const withNewTests = hasTestPart && (own.silence === 'not-run' || own.silence === 'pass-anyway');
  // A red suite may stop before the test that reads the new row.
  const unreached = withNewTests ? await runOwnTests(theCase, direct) : {};
  if (unreached.shown) return { ...own, ...unreached };
  if (commands.length === 0) return own;
  // What a formatter or a linter finds in a file that we put together may be our own doing.
  const isBarredWithNewTests = (run: CommandRun) =>
    isBarred(run) || (testPart.isSpliced && !testsOf([run]).some(isFailing));
  const first = withNewTests
    ? await compare(theCase, {
        atHead,
        batch: batchOn(testPart.tree),
        hasNewTests: true,
        isBarred: isBarredWithNewTests,
      })
    : {};
  if (first.shown) return { ...own, ...first };
  // The repair may lie in the test part itself.
  const triesBase = (!withNewTests || requiredChecks.length > 0) && change.tree !== change.baseTree;
  const second = triesBase
    ? await compare(theCase, { atHead, batch: batchOn(change.baseTree), hasNewTests: false, isBarred }, await atBase())
    : {};
  if (second.shown && guard.rewritten.length > 0) {
    const what = second.fixed?.length ? testList(second.fixed) : 'A failing check';
    return {
      ...own,
      ruling: unproven(`${what} passes now that its tests expect something else, which needs a person's word.`),
    };
  }
  if (second.shown) return { ...own, ...second };
  const silence = first.silence && first.silence !== 'pass-anyway' ? first.silence : own.silence;
  return { ...own, silence, flaky: [first, second].flatMap(({ flaky = [] }) => flaky) };
}

async function compare(theCase: Case, comparison: Comparison, known?: readonly CommandRun[]): Promise<Evidence> {
  const { trial, declared } = theCase;
  const { atHead, batch, hasNewTests, isBarred } = comparison;
  const isOwn = batch.stage === 'before';
  const runs = (known ?? (await trial.run(batch)).runs).map(withoutCutFiles);
  const failures = failuresIn(theCase, comparison, runs);
  const stillPass = lookup(testsOf(runs));
  const passAnyway = hasNewTests
    ? testsOf(atHead).filter(
        (test) => isPassing(test) && declared.isAdded(test) && stillPass(test).some(isPassing) && !failures.has(test),
      )
    : [];

  const onlyUnloaded = hasNewTests && failures.size > 0 && [...failures.values()].every((kind) => kind === 'unloaded');
  const byExitCode = runs.filter((run, index) => {
    const head = atHead[index];
    return (
      failures.size === 0 && head && isGreen(head) && isRed(run) && !isBarred?.(run) && !testsOf([run]).some(isFailing)
    );
  });
  if (failures.size + byExitCode.length === 0) {
    const odd = isOwn && runs.find((run, index) => run.result !== atHead[index]?.result);
    if (!odd) return { silence: 'pass-anyway', passAnyway };
    const how = odd.result === 'failed' ? `${quoted(odd.command)} runs no test` : ending(odd);
    return { ruling: unproven(`Without the change, ${how}, which does not count as a failing test.`) };
  }
  let candidates = [...failures]
    .filter(([, kind]) => !hasNewTests || onlyUnloaded || kind !== 'unloaded')
    .map(([test]) => test);
  if (onlyUnloaded || (hasNewTests && failures.size === 0)) {
    const judged = await judgeLoadFailure(theCase, batch, candidates);
    if ('doubt' in judged) return { silence: judged.doubt, passAnyway };
    candidates = judged.counted;
  }

  const involved = atHead
    .filter(
      (run) =>
        byExitCode.some(({ command }) => command === run.command) ||
        candidates.some((test) => run.report?.tests.includes(test)),
    )
    .map(({ command }) => command);
  const repeat = await trial.run({ ...batch, commands: isOwn ? involved : upToLast(batch.commands, involved) });
  const again = failuresIn(theCase, comparison, repeat.runs.map(withoutCutFiles));
  const fixed = candidates.filter((test) => again.get(test) === failures.get(test));
  const flaky = candidates.filter((test) => again.get(test) !== failures.get(test));
  const steady = byExitCode.find(({ command }) => repeat.runs.some((run) => run.command === command && isRed(run)));
  if (fixed.length === 0 && !steady) {
    if (isOwn)
      return {
        flaky,
        ruling: unproven('Without the change, its tests do not fail the same way twice, so they may be flaky.'),
      };
    trial.notes.add(`${quoted(involved[0] ?? '')} failed once without the change, but not twice: it may be flaky.`);
    return { flaky, passAnyway };
  }
  const hung = fixed.filter((test) => failures.get(test) === 'hung');
  const which = hung.length > 1 ? `at least one of ${testList(hung)}` : testList(hung);
  if (hung.length > 0) trial.notes.add(`Without the change ${which} hung, twice, until it was stopped.`);
  if (onlyUnloaded) {
    const why = testsOf(runs).some(isUnexplained)
      ? 'and their runner does not tell us why'
      : 'only because something could not be imported or compiled';
    trial.notes.add(`Without the change, its tests fail ${why}. They also fail when the new code is spoiled.`);
  }
  const command = quoted(steady?.command ?? involved[0] ?? '');
  const shown =
    isOwn || (hasNewTests && !steady)
      ? "The change's tests fail without it and pass with it"
      : `${steady ? command : testList(fixed)} ${fixed.length > 1 ? 'fail without the change and pass' : 'fails without the change and passes'} with it`;
  return { shown, fixed, flaky, passAnyway };
}

/** How each test that passes at the head failed in these runs of the same commands. */
function failuresIn(
  theCase: Case,
  { atHead, hasNewTests, isBarred }: Comparison,
  runs: readonly CommandRun[],
): Map<TestResult, Failure> {
  const { project, newCode, declared } = theCase;
  const failures = new Map<TestResult, Failure>();
  for (const run of runs.filter((each) => each.result !== 'passed' && !isBarred?.(each))) {
    const tests = testsOf(atHead.filter(({ command }) => command === run.command));
    const [withIt, withoutIt] = [lookup(tests), lookup(testsOf([run]))];
    const passing = [...new Map(tests.filter(isPassing).map((test) => [idOf(test), test])).values()];
    const added = new Set(passing.filter(declared.isAdded));
    const cutShort = run.result === 'timed-out' ? 'hung' : 'failed';
    const compiledNothing =
      isRed(run) && !testsOf([run]).some(isFailing) && (!run.report?.complete || run.report.tests.length === 0);
    // A failure in shared setup, or in a test whose id varies, has an id that the head lacks.
    const strays = (some: readonly TestResult[], others: typeof withIt) =>
      some.filter((test) => test.status === 'failed' && others(test).length === 0);
    const ofNoTest = hasNewTests ? strays(testsOf([run]), withIt).slice(strays(tests, withoutIt).length) : [];
    const howItFails = (test: TestResult): Failure | undefined => {
      const results = withoutIt(test);
      const isAbsent = results.length === 0 && hasNewTests;
      const [own] = results.filter(isFailing).slice(withIt(test).filter(isFailing).length);
      const failure =
        isAbsent && declared.isAddedOrEdited(test) ? ofNoTest.find(({ file = test.file }) => file === test.file) : own;
      if (failure?.status === 'unloaded') return 'unloaded';
      if (failure?.status === 'failed') {
        const mayLackAName = isUnexplained(failure)
          ? newCode.newNames.size > 0
          : lacksANewName(project, newCode, { ...test, message: failure.message });
        return hasNewTests && mayLackAName ? 'unloaded' : 'failed';
      }
      // Some runners announce every test at once, so a test that was only waiting looks the same.
      if (failure) return added.size === 0 || declared.isAddedOrEdited(test) ? cutShort : undefined;
      if (isAbsent && compiledNothing) return 'unloaded';
      return isAbsent && cutShort === 'hung' && added.has(test) ? 'hung' : undefined;
    };
    for (const test of passing.filter((each) => hasNewTests || !added.has(each))) {
      const how = howItFails(test);
      if (how) failures.set(test, how);
    }
  }
  return failures;
}
