// The old tests on the old code, beside the new tests on the new code: what broke, and what is gone.
import type { TestResult } from '../ecosystems/reports/types.ts';
import { isTestData } from '../ecosystems/roles.ts';
import {
  type Case,
  commandsForFiles,
  ending,
  limitAfter,
  type Observations,
  type Ruling,
  testList,
  unproven,
} from './case.ts';
import {
  filesOf,
  idOf,
  isFailing,
  isPassing,
  lookup,
  merged,
  type Pair,
  pairTests,
  ranNothing,
  testsOf,
} from './results.ts';
import type { CommandRun } from './run-command.ts';
import { resultsOf, runUnreached } from './unreached.ts';
import { quoted, quotedList } from './wording.ts';

/** Runs of the checks at both ends, and of the change's own tests at the head. */
export interface EndRuns {
  atBase: readonly CommandRun[];
  atHead: readonly CommandRun[];
  own: readonly CommandRun[];
}

export interface Ends extends EndRuns, Pick<Observations, 'broken' | 'flaky' | 'alreadyFailing' | 'notRun'> {
  /** Set where the change broke something. */
  ruling?: Ruling | undefined;
  /** With a renamed or moved test under both its names, and without the flaky ones. */
  pairs: Pair[];
  /** The runs, at the head, of the tests that a red suite did not reach. */
  direct: readonly CommandRun[];
}

export async function compareEnds(
  theCase: Case,
  given: EndRuns,
  isExcused: (old: TestResult) => boolean,
  { isSecondRun = false } = {},
): Promise<Ends> {
  const { before, after, notRun, direct } = await tablesOf(theCase, given);
  const all = followRenames(theCase, pairTests(before, after), after);
  const atBase = lookup(before);
  const isRed = (test: TestResult | undefined) => test !== undefined && isFailing(test);
  const failedBefore = (pair: Pair) => isRed(pair.before ?? (pair.after && atBase(pair.after)[0]));

  const suspects = all.filter((pair) => pair.before?.status === 'passed' && pair.after && !isPassing(pair.after));
  const { broken, flaky, runs, secondAtHead } = await confirm(
    theCase,
    given,
    suspects.filter(({ before }) => before && !isExcused(before)),
  );
  const afters = (some: readonly Pair[]) => [...new Set(some.flatMap((pair) => pair.after ?? []))];
  const pairs = all.filter((pair) => !flaky.includes(pair));
  const failing = pairs.filter((pair) => isRed(pair.after) && pair.before?.status !== 'passed');
  const isOld = (pair: Pair) => failedBefore(pair) && !(pair.after && theCase.declared.isAdded(pair.after));
  const newlyFailing = afters(failing.filter((pair) => !isOld(pair)));
  // A flaky failure may have stopped the suite, and the tests behind it are not gone.
  const inSecond = lookup(testsOf(secondAtHead));
  const wasStopped = all.some((pair) => pair.before && !pair.after && inSecond(pair.before).length > 0);
  if (wasStopped && !isSecondRun && broken.length + newlyFailing.length === 0) {
    const ends = await compareEnds(theCase, { ...runs, atHead: secondAtHead }, isExcused, { isSecondRun: true });
    const isFlaky = new Set(afters(flaky).map(idOf));
    const steady = ends.pairs.filter((pair) => !(pair.after && isFlaky.has(idOf(pair.after))));
    const more = ends.flaky.filter((test) => !isFlaky.has(idOf(test)));
    return { ...ends, pairs: steady, flaky: [...afters(flaky), ...more] };
  }
  const alreadyFailing = afters(failing.filter(isOld));
  const neverLoaded = alreadyFailing.filter(({ status }) => status === 'unloaded' || status === 'unfinished');
  return {
    ...runs,
    pairs,
    direct,
    broken: [
      ...afters(broken).map((test) => (test.status === 'skipped' ? { ...test, message: 'It is skipped.' } : test)),
      ...newlyFailing,
    ],
    flaky: afters(flaky),
    alreadyFailing: alreadyFailing.filter((test) => !neverLoaded.includes(test)),
    notRun: [...neverLoaded, ...notRun],
    ruling: rulingOn(runs, afters(broken), newlyFailing) ?? compareChecks(theCase, runs, new Set(afters(flaky))),
  };
}

async function tablesOf(theCase: Case, { atBase, atHead, own }: EndRuns) {
  const { mirror, project, change, testPart } = theCase;
  const newPathOf = (path: string) => change.files.find(({ oldPath }) => oldPath === path)?.path ?? path;
  const [inBaseChecks, inHeadChecks] = [testsOf(atBase), testsOf(atHead)];
  const covered = filesOf(inHeadChecks).union(new Set([...filesOf(inBaseChecks)].map(newPathOf)));
  const ownOnly = testsOf(own).filter(({ file }) => file && !covered.has(file));

  const mayHaveStopped = atBase.some((run) => run.result !== 'passed' && !ranNothing(run));
  const isAffected = project.affectedBy(change.paths);
  const targets = new Set(testPart.targets.map(({ path }) => path)).intersection(filesOf(ownOnly));
  const mayHoldTests = (path: string) => {
    const [role, syntax] = [project.roleOf(path), project.testSyntax(path)];
    return role === 'test' || (role === 'support' ? syntax && !isTestData(path) : syntax?.isTestOnly);
  };
  const files = (await mirror.files(change.baseTree)).paths.filter((path) =>
    mayHaveStopped && mayHoldTests(path) ? isAffected(path) : targets.has(newPathOf(path)),
  );
  const limitOf = limitAfter([...atBase, ...atHead, ...own], 60_000);
  const base = await runUnreached(
    theCase,
    { stage: 'check-at-base', tree: change.baseTree, limitOf },
    files,
    inBaseChecks,
  );
  const neverRan = new Set(base.left.flatMap(({ path, only }) => (only ? [] : path)));
  // A test that names no file may have come from any of them.
  const isUnclear = testsOf(base.runs).some(({ file }) => !file);
  const again = base.files.filter((path) => isUnclear || !neverRan.has(path)).map(newPathOf);
  const head = await runUnreached(
    theCase,
    { stage: 'check', tree: change.tree, limitOf },
    again,
    merged(inHeadChecks, ownOnly),
  );

  const atTheHead = filesOf(head.tests);
  const notRun = base.left.flatMap(({ path, only }) => {
    const file = newPathOf(path);
    // A helper may declare tests for others to run.
    if (!only) return atTheHead.has(file) || project.roleOf(path) === 'support' ? [] : { file, name: '' };
    return only
      .filter((name) => !head.tests.some((test) => test.file === file && test.name.includes(name)))
      .map((name) => ({ file, name }));
  });
  return { before: base.tests, after: head.tests, notRun, direct: head.runs };
}

/** Joins a test that is gone to the new one that the syntax trees say it became. */
function followRenames(
  { change, guard, declared }: Case,
  pairs: readonly Pair[],
  after: readonly TestResult[],
): Pair[] {
  const newPaths = new Map(change.files.map(({ oldPath, path }) => [oldPath, path]));
  const newFileOf = ({ file = '' }: TestResult) => newPaths.get(file) ?? file;
  const successorOf = (test: TestResult) => {
    const old = declared.atBase(test);
    return old ? guard.successors.get(old) : newFileOf(test);
  };
  const free = new Set(pairs.filter((pair) => !pair.before).flatMap((pair) => pair.after ?? []));
  const gone = pairs.filter((pair) => !pair.after);
  const followed = new Map<Pair, TestResult>();
  const join = (oldKey: (test: TestResult) => unknown, newKey: (test: TestResult) => unknown) => {
    const candidates = Map.groupBy(free, newKey);
    for (const pair of gone.filter((each) => !followed.has(each))) {
      const successor = pair.before && candidates.get(oldKey(pair.before))?.shift();
      if (successor && free.delete(successor)) followed.set(pair, successor);
    }
  };
  join((test) => idOf({ ...test, file: newFileOf(test) }), idOf);
  const atHead = lookup(after);
  for (const pair of gone.filter((each) => !followed.has(each))) {
    const [file] = pair.before ? atHead({ file: newFileOf(pair.before), name: '' }).filter(isFailing) : [];
    if (file) followed.set(pair, file);
  }
  // A file that is left with no test reports itself, and stands for none of them.
  join(successorOf, (test) => (test.name ? (declared.atHead(test) ?? test.file ?? '') : test));
  const taken = new Set(followed.values());
  return pairs
    .filter((pair) => pair.before || !(pair.after && taken.has(pair.after)))
    .map((pair) => ({ ...pair, after: pair.after ?? followed.get(pair) }));
}

/** Runs both ends again before a test is called broken: first only its file, and then all that it ran with. */
async function confirm(
  theCase: Case,
  runs: EndRuns,
  suspects: readonly Pair[],
): Promise<{ broken: Pair[]; flaky: Pair[]; runs: EndRuns; secondAtHead: readonly CommandRun[] }> {
  const { trial, change } = theCase;
  if (suspects.length === 0) return { broken: [], flaky: [], runs, secondAtHead: [] };
  const limitOf = limitAfter([...runs.atBase, ...runs.own], 60_000);
  const steady = (before: readonly TestResult[], after: readonly TestResult[]) => {
    const [atBase, atHead] = [lookup(before), lookup(after)];
    const bad = (results: readonly TestResult[]) => results.filter((test) => !isPassing(test)).length;
    return suspects.filter((pair) => {
      const [was, is] = [pair.before ? atBase(pair.before) : [], pair.after ? atHead(pair.after) : []];
      return was.some(isPassing) && bad(is) > bad(was);
    });
  };
  const bothEnds = async (atBase: readonly string[], atHead: readonly string[], fewFiles: boolean) => {
    const base = trial.ahead((part) =>
      part.run({ stage: 'check-at-base', tree: change.baseTree, commands: atBase, fewFiles, limitOf }),
    );
    const head = await trial.run({ stage: 'check', tree: change.tree, commands: atHead, fewFiles, limitOf });
    return { atHead: head.runs, atBase: (await base()).runs };
  };

  const oldFiles = [...filesOf(suspects.flatMap(({ before }) => before ?? []))];
  const newFiles = [...filesOf(suspects.flatMap(({ after }) => after ?? []))];
  const narrow = await bothEnds(
    await commandsForFiles(theCase, change.baseTree, oldFiles),
    await commandsForFiles(theCase, change.tree, newFiles),
    true,
  );
  const asTargets = (files: readonly string[]) => files.map((path) => ({ path }));
  const broken = steady(resultsOf(narrow.atBase, asTargets(oldFiles)), resultsOf(narrow.atHead, asTargets(newFiles)));
  if (broken.length > 0) return { broken, flaky: [], runs, secondAtHead: [] };

  const commands = runs.atHead.map(({ command }) => command);
  const whole = await bothEnds(commands, commands, false);
  const [again, onceMore] = [lookup(testsOf(whole.atBase)), lookup(testsOf([...whole.atHead, ...narrow.atHead]))];
  const repeated = Map.groupBy(testsOf(whole.atHead), ({ file }) => file);
  const isCleared = ({ before, after }: Pair) => {
    if (!before || !after || again(before).some(isFailing) || onceMore(after).some(isPassing)) return true;
    // A test whose id varies cannot be looked up, so all of its file must pass.
    return onceMore(after).length === 0 && repeated.get(after.file)?.every(isPassing) === true;
  };
  const confirmed = new Set([
    ...steady(testsOf(whole.atBase), testsOf(whole.atHead)),
    ...suspects.filter((pair) => !isCleared(pair)),
  ]);
  const atHead = runs.atHead.map((run, index) =>
    whole.atHead[index]?.result === 'passed' ? whole.atHead[index] : run,
  );
  const atBase = runs.atBase.map((run, index) =>
    whole.atBase[index]?.result === 'failed' ? whole.atBase[index] : run,
  );
  return {
    broken: [...confirmed],
    flaky: suspects.filter((pair) => !confirmed.has(pair)),
    runs: { ...runs, atHead, atBase },
    secondAtHead: whole.atHead,
  };
}

function rulingOn(
  { atBase, atHead, own }: EndRuns,
  broken: readonly TestResult[],
  newlyFailing: readonly TestResult[],
) {
  const runOf = (test: TestResult | undefined) =>
    [...atHead, ...own].find(({ report }) => test && report?.tests.includes(test));
  const run = runOf(broken[0]);
  if (run && run.result !== 'passed' && atBase[atHead.indexOf(run)]?.result === 'passed') {
    return unproven(`The change breaks a check: ${ending(run)}.`);
  }
  if (broken.length > 0) {
    const verb = broken.some(isFailing) ? 'breaks' : 'skips';
    return unproven(`The change ${verb} ${testList(broken)}, which passed without it.`);
  }
  const command = runOf(newlyFailing[0])?.command;
  if (newlyFailing.length === 0) return undefined;
  return unproven(
    `The change's tests do not pass: ${command ? quoted(command) : 'a direct run'} fails on ${testList(newlyFailing)}.`,
  );
}

/** What single tests do not explain. */
function compareChecks(
  { trial, change }: Case,
  { atBase, atHead }: EndRuns,
  flaky: ReadonlySet<TestResult>,
): Ruling | undefined {
  for (const [index, head] of atHead.entries()) {
    const base = atBase[index];
    // What a check rewrites at the base too, in a file that the change leaves alone, is not the change's doing.
    const modified = head.modified.filter((path) => change.paths.includes(path) || !base?.modified.includes(path));
    if (modified.length > 0) {
      return unproven(
        `${quoted(head.command)} rewrites ${quotedList(modified)}, so it did not pass on the change as it stands.`,
      );
    }
    const failing = testsOf([head]).filter(isFailing);
    const isFlaky = head.report?.complete && failing.length > 0 && failing.every((test) => flaky.has(test));
    if (head.result === 'passed' || !base || isFlaky) continue;
    if (base.result === 'passed') return unproven(`The change breaks a check: ${ending(head)}.`);
    const stopsSooner = base.report?.complete && base.report.tests.length > 0 && !head.report?.complete;
    if (stopsSooner || (head.result !== 'failed' && head.result !== base.result)) {
      return unproven(`${quoted(head.command)} did not pass before either, but now ends differently.`);
    }
    if (failing.length === 0 && !ranNothing(head)) {
      trial.notes.add(
        `${ending(head)} at the base too, and names no failing test, so that is not held against the change.`,
      );
    }
  }
  return undefined;
}
