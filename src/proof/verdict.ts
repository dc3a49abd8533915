import type { Proof } from '../contract/proof.ts';
import type { Change } from './change.ts';
import type { Inspection } from './guard/guard.ts';
import { isFailing, isGreen, ranNothing, testsOf } from './results.ts';
import { COMMAND_NOT_RUNNABLE, type CommandRun as TestRun } from './run-command.ts';
import type { TestPart } from './test-part.ts';
import type { Trial } from './trial.ts';
import { placeOf, quoted, quotedList } from './wording.ts';

export type Ruling = Pick<Proof, 'verdict' | 'reason'>;

export interface Case {
  trial: Trial;
  change: Change;
  testPart: TestPart;
  guard: Inspection;
  testCommands: readonly string[];
  checks: readonly string[];
  /** Those of the checks that the change was made to repair. */
  requiredChecks: readonly string[];
  docsOnly: boolean;
  dropsManifest: boolean;
}

const ENDINGS = { passed: 'passes', failed: 'fails', 'timed-out': 'times out', killed: 'is killed' };
const MISSING_NAME = /is not a (?:function|constructor)|has no attribute/;

const unproven = (reason: string): Ruling => ({ verdict: 'unproven', reason });
const failedTests = (run: TestRun) =>
  testsOf([run])
    .filter((test) => isFailing(test) && test.name)
    .map(({ name }) => name);
const failedToLoad = (run: TestRun) =>
  testsOf([run]).some(({ status }) => status === 'unloaded') ||
  (run.report?.complete === false && run.report.tests.length === 0);
const isRed = (run: TestRun) =>
  run.result === 'failed' && !ranNothing(run) && !COMMAND_NOT_RUNNABLE.includes(run.exitCode ?? 0);

/** The head goes first: what fails there settles the verdict with no run at the base. */
export async function judge(theCase: Case): Promise<Ruling> {
  const { trial, change, guard, testCommands, checks } = theCase;
  const [finding, ...more] = guard.findings;
  const others = more.length > 0 ? ` (and ${more.length} more)` : '';
  const objection = finding && unproven(`The guard objects to ${quoted(placeOf(finding))}${others}. ${finding.detail}`);

  const after = await trial.run('after', change.tree, testCommands);
  const failed = after.find((run) => run.result !== 'passed' && !ranNothing(run));
  if (failed) return objection ?? unproven(`The change's tests do not pass: ${ending(failed)}.`);
  for (const { command } of after.filter(ranNothing)) trial.notes.add(`${quoted(command)} ran no test.`);
  const tests = after.filter(isGreen).map(({ command }) => command);
  if (after.length > 0 && tests.length === 0 && guard.addsTests) {
    return objection ?? unproven("The test runner ran none of the change's tests.");
  }

  const atHead = await trial.run('check', change.tree, checks);
  if (objection) return objection;
  for (const { command } of atHead.filter(ranNothing)) trial.notes.add(`${quoted(command)} ran no test.`);
  const setup = await trial.brokenSetup(change.baseTree);
  if (setup) return judgeSetupRepair(theCase, setup, [...after.filter(isGreen), ...atHead]);
  const broken = await findBrokenCheck(theCase, atHead);
  if (broken) return broken;

  const before = await runTestsBefore(theCase, tests);
  if (typeof before === 'object') return before;
  const green = atHead.filter(isGreen).map(({ command }) => command);
  return (await findRepairedCheck(theCase, green, before)) ?? withNothingFailing(theCase, green, before);
}

function ending(run: TestRun): string {
  const { command, result } = run;
  const names = failedTests(run).length > 0 ? ` on ${quotedList(failedTests(run))}` : '';
  return `${quoted(command)} ${ENDINGS[result]}${names}`;
}

/** Nothing runs without the change, so no failure with it can be excused as an old one. */
function judgeSetupRepair({ guard, dropsManifest }: Case, setup: string, atHead: readonly TestRun[]): Ruling {
  const fails = `${quoted(setup)} fails without the change`;
  const failing = atHead.find((run) => run.result !== 'passed');
  if (failing) return unproven(`${fails}. With it, setup works but ${ending(failing)}.`);
  if (!atHead.some(isGreen)) return unproven(`${fails}, and no test or check shows that setup works with it.`);
  if (dropsManifest || guard.rewritten.length > 0) {
    const how = dropsManifest ? 'deletes a manifest or lockfile' : 'makes tests expect something else';
    return unproven(`${fails}. The change ${how}, which needs a person's word.`);
  }
  return { verdict: 'proven', reason: `${fails}. With it, setup works and every check passes.` };
}

/** A check may need what an earlier one built, so those run too. */
const upToLast = (checks: readonly string[], wanted: readonly string[]) =>
  checks.slice(0, checks.findLastIndex((check) => wanted.includes(check)) + 1);

async function findBrokenCheck(theCase: Case, atHead: readonly TestRun[]): Promise<Ruling | undefined> {
  const { trial, change, checks, requiredChecks } = theCase;
  const failing = atHead.filter((run) => run.result !== 'passed');
  const unrepaired = failing.find(({ command }) => requiredChecks.includes(command));
  if (unrepaired) return unproven(`The failed step is not repaired: ${ending(unrepaired)}.`);

  const commands = failing.map(({ command }) => command);
  const atBase = await trial.run('check-at-base', change.baseTree, upToLast(checks, commands));
  for (const [index, base] of atBase.entries()) {
    const head = atHead[index];
    if (!head || head.result === 'passed') continue;
    if (base.result === 'passed') return unproven(`The change breaks a check: ${ending(head)}.`);
    const known = new Set(failedTests(base));
    const newly = failedTests(head).filter((name) => !known.has(name));
    if (newly.length > 0) {
      return unproven(`${quoted(head.command)} failed already, and now also fails on ${quotedList(newly)}.`);
    }
    if (head.result !== base.result || (failedToLoad(head) && !failedToLoad(base))) {
      return unproven(
        `${quoted(head.command)} did not pass before either, but now ${ENDINGS[head.result]} differently.`,
      );
    }
    trial.notes.add(`${quoted(head.command)} ${ENDINGS[head.result]} at the base too, so it counts as absent.`);
  }
  return undefined;
}

/** Why the change's tests leave the verdict to the checks. */
type Silence = 'not-run' | 'pass-anyway' | 'follow-a-rename' | 'need-a-dependency';

async function runTestsBefore(theCase: Case, tests: readonly string[]): Promise<Ruling | Silence> {
  const { trial, change, testPart, guard } = theCase;
  if (tests.length === 0 || testPart.tree === change.tree) return 'not-run';
  const first = await trial.run('before', testPart.tree, tests);
  const red = first.filter(isRed);
  if (red.length === 0) {
    const odd = first.find((run) => run.result !== 'passed');
    if (!odd) return 'pass-anyway';
    const how = odd.result === 'failed' ? `${quoted(odd.command)} runs no test` : ending(odd);
    return unproven(`Without the change, ${how}, which does not count as a failing test.`);
  }
  if (!guard.addsTests && red.every(missesAName)) return 'follow-a-rename';
  if (testPart.withManifests && red.every((run) => failedToLoad(run) || !namesTests(run))) {
    if (testPart.withManifests === change.tree) return 'need-a-dependency';
    const equipped = await trial.run('before', testPart.withManifests, tests);
    if (equipped.every(isGreen)) return 'need-a-dependency';
  }

  const commands = red.map(({ command }) => command);
  const second = await trial.run('before', testPart.tree, commands);
  const steady = red.filter((run, index) => failsAlike(run, second[index]));
  if (steady.length === 0) {
    return unproven('Without the change, its tests do not fail the same way twice, so they may be flaky.');
  }
  noteLoadFailure(theCase, steady);
  return { verdict: 'proven', reason: "The change's tests fail without it and pass with it, and no check broke." };
}

const missesAName = (run: TestRun) => failedToLoad(run) || MISSING_NAME.test(run.excerpt);

const namesTests = (run: TestRun) => failedTests(run).length > 0;

function failsAlike(first: TestRun, second: TestRun | undefined): boolean {
  if (!second || !isRed(second)) return false;
  const names = new Set(failedTests(first));
  return names.size === 0 || failedTests(second).some((name) => names.has(name));
}

function noteLoadFailure({ trial }: Case, failures: readonly TestRun[]): void {
  if (!failures.every(failedToLoad)) return;
  const extent = failures.some(namesTests) ? 'at least in part' : 'only';
  trial.notes.add(`"Before" failed ${extent} because something could not be imported or compiled.`);
}

async function findRepairedCheck(theCase: Case, green: readonly string[], tests: Silence): Promise<Ruling | undefined> {
  const { trial, change, testPart, guard, checks, requiredChecks, docsOnly } = theCase;
  // A check that the change itself defines fails at the base for want of its definition.
  const candidates = docsOnly || guard.addsChecks ? green.filter((check) => requiredChecks.includes(check)) : green;
  const withNewTests = testPart.tree !== change.tree && (tests === 'not-run' || tests === 'pass-anyway');
  // The repair may lie in the test part itself.
  const withOldTests = !withNewTests || requiredChecks.length > 0;
  const trees = new Set([withNewTests && testPart.tree, withOldTests && change.baseTree]);

  for (const tree of trees) {
    if (!tree || tree === change.tree) continue;
    const first = await trial.run('check-at-base', tree, upToLast(checks, candidates));
    const red = first.find((run) => candidates.includes(run.command) && isRed(run));
    if (!red) continue;
    const second = await trial.run('check-at-base', tree, upToLast(checks, [red.command]));
    if (!failsAlike(red, second.at(-1))) {
      trial.notes.add(`${quoted(red.command)} failed once without the change, but not twice: it may be flaky.`);
      continue;
    }
    if (tree !== testPart.tree && guard.rewritten.length > 0) {
      return unproven(
        `${quoted(red.command)} passes now that its tests expect something else, which needs a person's word.`,
      );
    }
    noteLoadFailure(theCase, [red]);
    return { verdict: 'proven', reason: `${quoted(red.command)} fails without the change and passes with it.` };
  }
  return undefined;
}

function withNothingFailing(theCase: Case, green: readonly string[], tests: Silence): Ruling {
  const { change, testPart, checks, docsOnly } = theCase;
  let shown = 'No test shows what the change does';
  if (tests === 'pass-anyway') shown = "The change's tests pass without the rest of it too, so they do not show a fix";
  else if (tests === 'follow-a-rename') shown = 'The tests only follow code that was moved or renamed';
  else if (tests === 'need-a-dependency') shown = 'Without the change, its tests lack only a dependency';
  else if (docsOnly) shown = 'Only documentation changes';
  else if (testPart.tree === change.tree) shown = change.files.length > 0 ? 'Only tests change' : 'Nothing changes';

  if (green.length > 0) return { verdict: 'checked', reason: `${shown}; no check broke.` };
  const gap = checks.length > 0 ? 'no check both runs and passes' : 'the repository has no checks to run';
  return unproven(`${shown}, and ${gap}.`);
}
