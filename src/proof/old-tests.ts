// The old tests on the new code. Whatever the trick in a test file, an old test that fails here shows what it hides.
import type { GuardFinding } from '../contract/proof.ts';
import type { TestResult } from '../ecosystems/reports/types.ts';
import type { Replacement } from '../git/write.ts';
import { type Case, commandsForFiles, limitAfter, type Observations } from './case.ts';
import type { ChangedFile } from './change.ts';
import { literalsOf } from './guard/test-file.ts';
import type { Ends } from './regressions.ts';
import { filesOf, idOf, isFailing, isPassing, labelOf, lookup, merged, type Pair, testsOf } from './results.ts';
import type { CommandRun } from './run-command.ts';
import { droppedCall, onlyGainsFakes, reachesOtherFiles, withoutAdditions } from './test-edits.ts';
import { belongsToTests, withInlineTestsOf } from './test-part.ts';
import type { Batch } from './trial.ts';
import { runUnreached } from './unreached.ts';
import { quoted, quotedList } from './wording.ts';

const MAX_FINDINGS = 50;

export interface OldTestsRun {
  batch: Batch;
  /** The files whose tests the edits can affect. Undefined where that is any of them. */
  files: ReadonlySet<string> | undefined;
  runs: readonly CommandRun[];
}

export interface Review extends Pick<Observations, 'changed' | 'adapted' | 'flaky' | 'findings'> {
  /** Every old test that the edits can affect was seen on the new code. */
  isWhole: boolean;
}

/** Undefined where no edit can affect an old test. `own` are the runs of the change's own tests. */
export async function runOldTests(theCase: Case, own: readonly CommandRun[]): Promise<OldTestsRun | undefined> {
  const { trial, mirror, project, change, guard, checks } = theCase;
  const restored: Replacement[] = [];
  const edited = new Set<string>();
  for (const { path, oldPath, before, after, oldText, newText } of change.files) {
    if (after && belongsToTests(project, path)) restored.push({ path, content: null });
    if (before && belongsToTests(project, oldPath)) {
      restored.push({ path: oldPath, entry: before });
      if (project.roleOf(oldPath) === 'test') edited.add(oldPath);
    } else if (before && after) {
      const content = await withInlineTestsOf(project, path, { source: newText, tests: oldText });
      if (content !== undefined) restored.push({ path, content });
      if (content !== undefined) edited.add(path);
    }
  }
  const { paths } = await mirror.files(change.baseTree);
  const ownerOf = ({ oldPath }: ChangedFile) => {
    const owner = oldPath.replace(/__snapshots__\/([^/]+)\.snap$|([^/]+)\.snapshot$/, '$1$2');
    return owner !== oldPath && paths.includes(owner) ? owner : undefined;
  };
  // New data changes nothing until some code reads it.
  const support = change.files.filter(
    ({ path, before }) => project.roleOf(path) === 'support' && (before || project.testSyntax(path)),
  );
  for (const owner of support.flatMap((file) => ownerOf(file) ?? [])) edited.add(owner);
  const reachesAny =
    support.some((file) => !ownerOf(file)) ||
    guard.oldFiles.some(({ path, tests }) => tests.length === 0 && project.roleOf(path) === 'test') ||
    guard.newFiles.some((file) => reachesOtherFiles(theCase, file));
  if (edited.size === 0 && !reachesAny) return undefined;

  const tree = await mirror.buildTree(change.tree, [...new Map(restored.map((each) => [each.path, each])).values()]);
  const direct = await commandsForFiles(theCase, tree, edited);
  const isWhole =
    checks.length > 0 && (reachesAny || direct.length === 0 || own.some(({ result }) => result !== 'passed'));
  const batch: Batch = isWhole
    ? { stage: 'old-tests', tree, commands: checks }
    : { stage: 'old-tests', tree, commands: direct, fewFiles: true, limitOf: limitAfter(own, 120_000) };
  return { batch, files: reachesAny ? undefined : edited, runs: (await trial.run(batch)).runs };
}

export async function reviewOldTests(
  theCase: Case,
  ends: Ends,
  old: OldTestsRun | undefined,
  isExcused: (test: TestResult) => boolean,
): Promise<Review> {
  const { trial, guard, declared } = theCase;
  const pairs = ends.pairs.filter(({ before }) => before && before.status !== 'skipped' && !isExcused(before));
  const passed = pairs.flatMap(({ before }) => (before?.status === 'passed' ? before : []));
  const wanted = [...filesOf(passed)].filter((file) => old && (old.files?.has(file) ?? true));
  const onNewCode = old ? await withTheRest(theCase, ends, old.batch, old.runs, wanted) : [];
  const loaded = filesOf(onNewCode.filter(({ status }) => status !== 'unloaded'));
  const unloaded = wanted.filter((file) => !loaded.has(file));
  if (unloaded.length > 0) {
    trial.notes.add(
      `The old tests in ${quotedList(unloaded)} do not load with the change, so their edits were judged by syntax alone.`,
    );
  }

  const [atBase, inOldTests] = [lookup(pairs.flatMap(({ before }) => before ?? [])), lookup(onNewCode)];
  const failures = (results: readonly TestResult[]) =>
    results.filter((test) => isFailing(test) && test.status !== 'unloaded').length;
  const failsIn = (table: typeof atBase, { before }: Pair) =>
    before?.status === 'passed' && failures(table(before)) > failures(atBase(before));
  const altered = pairs.filter((pair) => failsIn(inOldTests, pair));
  const { changed, adapted, loosened } = await judgeNewForms(
    theCase,
    ends,
    altered.filter(({ after }) => after),
    old,
  );

  // As with a broken test, one failure is not enough.
  const loosenedFiles = [...filesOf([...loosened.keys()].flatMap(({ before }) => before ?? []))];
  const again = lookup(old && loosened.size > 0 ? await rerun(theCase, ends, old.batch, loosenedFiles) : []);
  const flaky = [...loosened.keys()].filter(
    (pair) => pair.before && again(pair.before).some(isPassing) && !failsIn(again, pair),
  );

  const lost = await findLost(theCase, ends, pairs, (test) =>
    unloaded.includes(test.file ?? '') ? undefined : inOldTests(test),
  );
  const hidden = pairs.filter(({ before, after }) => before && isFailing(before) && after?.status === 'skipped');
  const findings = [
    ...lost.map((test) =>
      finding(theCase, 'deleted-test', { before: test }, 'ran without the change, and does not run with it'),
    ),
    ...hidden.map((pair) => finding(theCase, 'skipped-test', pair, 'failed without the change, and is now skipped')),
    ...[...loosened]
      .filter(([pair]) => !flaky.includes(pair))
      .map(([pair, how]) => finding(theCase, 'loosened-test', pair, how)),
  ];
  const keyOf = ({ path, test }: GuardFinding) => `${path}\0${test}`;
  const known = new Set(guard.findings.map(keyOf));
  const wasFailing = ({ before, after }: Pair) =>
    before && isFailing(before) && after && declared.isAddedOrEdited(after);
  return {
    changed,
    adapted,
    flaky: flaky.flatMap(({ after }) => after ?? []),
    findings: [...new Map(findings.map((each) => [keyOf(each), each])).values()]
      .filter((each) => !known.has(keyOf(each)))
      .slice(0, MAX_FINDINGS),
    isWhole: wanted.length > 0 && unloaded.length === 0 && !pairs.some(wasFailing),
  };
}

/** Adds a run the other way, directly or through the checks, for the tests that the first one did not reach. */
async function withTheRest(
  theCase: Case,
  ends: Ends,
  batch: Batch,
  runs: readonly CommandRun[],
  files: readonly string[],
) {
  const { trial, checks } = theCase;
  const limitOf = limitAfter([...ends.atHead, ...ends.own], 60_000);
  let tests = testsOf(runs);
  const loadedIn = (some: readonly TestResult[]) => filesOf(some.filter(({ status }) => status !== 'unloaded'));
  // Where a direct run works at the head, the checks would not load the file either.
  const known = loadedIn([...tests, ...testsOf(ends.own).filter(isPassing)]);
  if (batch.fewFiles && files.some((file) => !known.has(file))) {
    tests = merged(tests, testsOf((await trial.run({ ...batch, commands: checks, fewFiles: false, limitOf })).runs));
  }
  const loaded = loadedIn(tests);
  const worthTrying = files.filter((file) => !batch.fewFiles || loaded.has(file));
  return (await runUnreached(theCase, { ...batch, limitOf }, worthTrying, tests)).tests;
}

async function rerun(theCase: Case, ends: Ends, batch: Batch, files: readonly string[]) {
  const commands = batch.fewFiles ? await commandsForFiles(theCase, batch.tree, files) : batch.commands;
  const limitOf = limitAfter([...ends.atHead, ...ends.own], 60_000);
  return withTheRest(theCase, ends, batch, (await theCase.trial.run({ ...batch, commands, limitOf })).runs, files);
}

/** For tests whose old form fails with the change: whether the new form tells the old code from the new. */
async function judgeNewForms(theCase: Case, ends: Ends, altered: readonly Pair[], old: OldTestsRun | undefined) {
  const { trial, mirror, testPart, declared } = theCase;
  const [changed, adapted]: [TestResult[], TestResult[]] = [[], []];
  const loosened = new Map<Pair, string>();
  if (!old || altered.length === 0) return { changed, adapted, loosened };
  const tree = await mirror.buildTree(testPart.tree, await withoutAdditions(theCase));
  const files = [...filesOf(altered.flatMap(({ after }) => after ?? []))];
  const onOldCode = await rerun(theCase, ends, { ...old.batch, stage: 'edited-tests', tree }, files);
  const [resultsOf, loaded] = [lookup(onOldCode), filesOf(onOldCode.filter(({ status }) => status !== 'unloaded'))];
  const atHead = lookup(ends.pairs.flatMap(({ after }) => after ?? []));

  for (const pair of altered) {
    const { before, after } = pair;
    if (!before || !after) continue;
    const was = declared.atBase(before);
    const dropped = droppedCall(theCase, was);
    const didLoad = after.file ? loaded.has(after.file) : onOldCode.length > 0;
    if (dropped) loosened.set(pair, `fails with the change as it was, and no longer calls ${quoted(dropped)}`);
    else if (!didLoad) {
      changed.push(after);
      trial.notes.add(
        `The edited ${quoted(after.file ?? 'tests')} does not load without the change, so it was judged by syntax alone.`,
      );
    } else if (resultsOf(after).filter(isFailing).length > atHead(after).filter(isFailing).length) changed.push(after);
    else if (await onlyGainsFakes(theCase, after.file ?? '', was)) adapted.push(after);
    else loosened.set(pair, 'fails with the change as it was, and now passes both with and without it');
  }
  return { changed, adapted, loosened };
}

/** The tests that ran at the base, and that nothing at the head stands for. */
async function findLost(
  theCase: Case,
  ends: Ends,
  pairs: readonly Pair[],
  onNewCode: (test: TestResult) => TestResult[] | undefined,
) {
  const { trial, project, change, guard, declared, checks } = theCase;
  const running = new Set(ends.pairs.map(({ after }) => after && declared.atHead(after)));
  // Its assertions or rows went into another test, a loop or a table.
  const livesOn = (test: TestResult) => {
    const was = declared.atBase(test);
    const is = was && guard.successors.get(was);
    const holds = onNewCode(test)?.some(isPassing) && !onNewCode(test)?.some(isFailing);
    if (!was || !(holds ?? true)) return false;
    return (
      !is ||
      (running.has(is) &&
        `${was.tokens}` !== `${is.tokens}` &&
        new Set(literalsOf(was)).isSubsetOf(new Set(literalsOf(is))))
    );
  };
  const gone = pairs.flatMap(({ before, after }) =>
    before && !after && before.name !== '' && !livesOn(before) ? before : [],
  );
  const filesAtHead = filesOf(ends.pairs.flatMap(({ after }) => after ?? []));
  const emptied = pairs.flatMap(({ before, after }) =>
    before?.name === '' && isPassing(before) && !after && !filesAtHead.has(before.file ?? '') ? before : [],
  );

  // A new id stands for an old one only where the edit explains it, or where the id differs on every run.
  const isExplained = (test: TestResult) =>
    onNewCode(test)?.length !== 0 ||
    (change.paths.includes(test.file ?? '') && !belongsToTests(project, test.file ?? ''));
  const replaced = pairs.flatMap(({ before, after }) =>
    before && after && before.name !== after.name && before.name && !isExplained(before) ? before : [],
  );
  if (replaced.length === 0) return [...gone, ...emptied];
  const direct = await commandsForFiles(theCase, change.baseTree, filesOf(replaced));
  const batch: Batch = {
    stage: 'check-at-base',
    tree: change.baseTree,
    commands: direct.length > 0 ? direct : checks,
    fewFiles: direct.length > 0,
  };
  const repeated = new Set(
    (await withTheRest(theCase, ends, batch, (await trial.run(batch)).runs, [...filesOf(replaced)])).map(idOf),
  );
  return [...gone, ...emptied, ...replaced.filter((test) => repeated.has(idOf(test)))];
}

function finding({ declared }: Case, rule: GuardFinding['rule'], { before, after }: Pair, what: string): GuardFinding {
  const test = after ?? before ?? { file: '', name: '' };
  const declaration = after ? declared.atHead(after) : declared.atBase(test);
  return {
    rule,
    path: test.file ?? '',
    line: after && declaration?.node.line,
    test: declaration?.name ?? (test.name || undefined),
    detail: `The test ${quoted(before?.name || labelOf(test))} ${what}.`,
  };
}
