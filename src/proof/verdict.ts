// The order of the proof's runs, and the verdict that follows from them.
import type { GuardFinding } from '../contract/proof.ts';
import { blamesATool, missingTool } from '../ecosystems/missing-tool.ts';
import type { TestResult } from '../ecosystems/reports/types.ts';
import { type Case, commandsFor, ending, type Observations, type Ruling, testList, unproven } from './case.ts';
import { type Evidence, findRepairedCheck, runOwnTests, type Silence } from './fixes.ts';
import { reviewOldTests, runOldTests } from './old-tests.ts';
import { compareEnds, type Ends } from './regressions.ts';
import { filesOf, idOf, isFailing, isGreen, isPassing, lookup, ranNothing, testsOf } from './results.ts';
import type { CommandRun } from './run-command.ts';
import type { BatchResult } from './trial.ts';
import { counted, placeOf, quoted, quotedList } from './wording.ts';

export interface Judging {
  /** The checks at each end, which may be running already. */
  atHead(): Promise<BatchResult>;
  atBase(): Promise<BatchResult>;
  /** When the change's own tests count as hung. */
  limitOfTests(): Promise<number | undefined>;
  /** Answers with the first failure that is known, for a model that waits. */
  failFast: boolean;
  /** Findings that a writer asked for, or that a merge only carries along. */
  excused(findings: readonly GuardFinding[]): GuardFinding[];
}

export interface Judgement extends Ruling {
  /** With more runs, there might be more to say. */
  isEarly?: boolean;
}

const SILENCES: Record<Silence, string> = {
  'not-run': 'No test shows what the change does',
  'pass-anyway': "The change's tests pass without the rest of it too, so they do not show a fix",
  'follow-a-rename': 'The tests only follow code that was moved or renamed',
  'need-a-dependency': 'Without the change, its tests lack only a dependency',
  'assert-nothing': "The change's tests load new code and assert nothing about it",
  'notice-nothing': "The change's tests load new code, and do not fail when it is spoiled",
};

export function objectionTo([finding, ...more]: readonly GuardFinding[]): Ruling | undefined {
  const others = more.length > 0 ? ` (and ${more.length} more)` : '';
  return (
    finding && unproven(`The guard objects to ${quoted(placeOf(finding) || 'a test')}${others}. ${finding.detail}`)
  );
}

/** Fills in `seen` as it goes, so that a proof that is cut short still says what it saw. */
export async function judge(theCase: Case, judging: Judging, seen: Observations): Promise<Judgement> {
  const { trial, project, change, testPart, guard, declared, checks, requiredChecks } = theCase;
  const { failFast, excused, limitOfTests } = judging;
  const commands = commandsFor(project, testPart.targets);
  const own = await trial.run({ stage: 'after', tree: change.tree, commands, fewFiles: true, limitOf: limitOfTests });
  const brokenBuild = await judgeBuilds(theCase, judging, own);
  if (brokenBuild) return brokenBuild;
  const newlyFailing = testsOf(own.runs).filter((test) => isFailing(test) && declared.isAdded(test));
  const failedRun = own.runs.find((run) => newlyFailing.some((test) => run.report?.tests.includes(test)));
  if (failFast && failedRun) {
    seen.broken = newlyFailing;
    return { ...unproven(`The change's tests do not pass: ${ending(failedRun)}.`), isEarly: true };
  }

  const setup = await trial.brokenSetup(change.baseTree);
  if (setup)
    return judgeSetupRepair(theCase, setup, [
      ...own.runs.filter((run) => !ranNothing(run)),
      ...(await judging.atHead()).runs,
    ]);
  // These need only the change's own files, so they run beside the checks.
  const ahead = trial.ahead(async (part) => {
    const evidence = await runOwnTests({ ...theCase, trial: part }, own.runs);
    return { evidence, oldTests: await runOldTests({ ...theCase, trial: part }, own.runs) };
  });

  const head = await judging.atHead();
  const build = await judgeBuilds(theCase, judging, head);
  if (build) return build;
  const unrepaired = head.runs.find(({ command, result }) => result !== 'passed' && requiredChecks.includes(command));
  if (unrepaired) return unproven(`The failed step is not repaired: ${ending(unrepaired)}.`);
  const isUnclear = (run: CommandRun) =>
    run.result !== 'passed' || run.modified.length > 0 || (run.report && !theCase.docsOnly);
  const atBase = head.runs.some(isUnclear) ? (await judging.atBase()).runs : [];
  const pardoned = [...guard.inherited, ...excused(guard.findings)];
  const isExcused = (old: TestResult) =>
    pardoned.some(({ path, test }) => path === old.file && (test === undefined || test === declared.atBase(old)?.name));

  let ends = await compareEnds(theCase, { atBase, atHead: head.runs, own: own.runs }, isExcused);
  const stoppedEarly = head.runs.length < checks.length;
  if (stoppedEarly && !ends.ruling) {
    const { runs } = await trial.run({ stage: 'check', tree: change.tree, commands: checks });
    const rest = await compareEnds(theCase, { ...ends, atHead: runs }, isExcused);
    ends = { ...rest, flaky: [...ends.flaky, ...rest.flaky] };
  }
  const { broken, flaky, alreadyFailing, notRun } = ends;
  const hasBase = atBase.length > 0 || checks.length === 0;
  const stillPassing = ends.pairs.flatMap(({ before, after }) =>
    after && isPassing(after) && (!hasBase || before?.status === 'passed') ? after : [],
  );
  Object.assign(seen, { broken, flaky, alreadyFailing, notRun, stillPassing });
  const failure = ends.ruling ?? judgeOwnRuns(theCase, ends);
  if (failure) return { ...failure, isEarly: stoppedEarly };
  for (const { command } of [...own.runs, ...ends.atHead].filter(ranNothing))
    trial.notes.add(`${quoted(command)} ran no test.`);

  const { evidence: ownEvidence, oldTests } = await ahead();
  const review = await reviewOldTests(theCase, ends, oldTests, isExcused);
  Object.assign(seen, { changed: review.changed, adapted: review.adapted, findings: review.findings });
  if (guard.rewritten.length > 0 && !review.isWhole) {
    trial.notes.add(`Existing tests now expect something else: ${quotedList(guard.rewritten.map(placeOf), 10)}.`);
  }
  const findings = [...guard.findings, ...review.findings];
  const isSettled = ownEvidence.shown || ownEvidence.ruling || findings.length > excused(findings).length;
  const baseRuns = async () => (atBase.length > 0 ? ends.atBase : (await judging.atBase()).runs);
  const evidence = isSettled ? ownEvidence : await findRepairedCheck(theCase, ends, baseRuns, ownEvidence);
  const isFlaky = new Set([...flaky, ...review.flaky].map(idOf));
  seen.fixed = evidence.fixed?.filter((test) => !isFlaky.has(idOf(test))) ?? [];
  seen.passAnyway = evidence.passAnyway ?? [];
  seen.flaky = [...flaky, ...review.flaky, ...(evidence.flaky ?? [])];
  if (evidence.fixed?.length && seen.fixed.length === 0)
    return unproven(`Only ${testList(evidence.fixed)} shows the change, and it is flaky.`);
  return evidence.ruling ?? conclude(theCase, ends, evidence);
}

/** Undefined where every build that fails does so without the change too. */
async function judgeBuilds({ trial, change, checks }: Case, { atBase }: Judging, { failedBuilds }: BatchResult) {
  if (failedBuilds.length === 0) return undefined;
  const base = await (checks.length > 0
    ? atBase()
    : trial.run({ stage: 'check-at-base', tree: change.baseTree, commands: [], onlyBuilds: true }));
  for (const { command, result } of failedBuilds) {
    const name = `The build ${quoted(command)}`;
    if (!base.failedBuilds.some((run) => run.command === command && run.result === result)) {
      return unproven(`${name} does not pass with the change.`);
    }
    trial.notes.add(`${name} fails without the change too. The tests ran without what it would make.`);
  }
  return undefined;
}

/** Nothing runs without the change, so no failure with it can be excused as an old one. */
function judgeSetupRepair({ project, change, guard }: Case, setup: string, atHead: readonly CommandRun[]): Ruling {
  const fails = `${quoted(setup)} fails without the change`;
  const failing = atHead.find((run) => run.result !== 'passed');
  if (failing) return unproven(`${fails}. With it, setup works but ${ending(failing)}.`);
  if (!atHead.some(isGreen)) return unproven(`${fails}, and no test or check shows that setup works with it.`);
  const dropsManifest = change.files.some(({ path, after }) => !after && project.isManifest(path));
  if (dropsManifest || guard.rewritten.length > 0) {
    const how = dropsManifest ? 'deletes a manifest or lockfile' : 'makes tests expect something else';
    return unproven(`${fails}. The change ${how}, which needs a person's word.`);
  }
  return { verdict: 'proven', reason: `${fails}. With it, setup works and every check passes.` };
}

/** A direct run may fail for want of what the checks provide. It counts where they have nothing to say. */
function judgeOwnRuns({ testPart, declared }: Case, { own, atHead, pairs, notRun }: Ends): Ruling | undefined {
  const [inChecks, covered] = [lookup(testsOf(atHead)), filesOf(testsOf(atHead))];
  const failed = own.find((run) => {
    const failing = testsOf([run]).filter(isFailing);
    if (failing.length > 0)
      return failing.some((test) => test.name && declared.isAdded(test) && !inChecks(test).some(isPassing));
    return run.result !== 'passed' && !ranNothing(run) && testPart.targets.some(({ path }) => !covered.has(path));
  });
  if (!failed) return undefined;
  const missing = testsOf([failed]).length === 0 && missingTool(failed.excerpt);
  if (missing) return unproven(`The tests cannot run. ${missing}`);
  const results = [...pairs.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()), ...testsOf([failed])];
  const nothingRuns = notRun.length > 0 && results.every(({ status }) => status === 'unloaded');
  const what = nothingRuns ? 'No test runs here, with or without the change' : "The change's tests do not pass";
  return unproven(`${what}: ${ending(failed)}.`);
}

function conclude(theCase: Case, ends: Ends, { shown, silence = 'not-run' }: Evidence): Ruling {
  const { project, change, testPart, guard, declared, checks, docsOnly } = theCase;
  const { atHead, own, notRun, pairs } = ends;
  const files = notRun.filter(({ name }) => name === '').length;
  const gaps = [
    files > 0 && counted(files, 'test file'),
    notRun.length > files && counted(notRun.length - files, 'test'),
  ];
  const isAllGreen = atHead.every((run) => run.result === 'passed' || ranNothing(run));
  const gap = notRun.length > 0 && `${gaps.filter(Boolean).join(' and ')} did not run`;
  const rest = isAllGreen ? 'no check broke' : 'no test that passed before fails now';
  if (shown) {
    const isOfOwnTests = shown.startsWith("The change's");
    if (gap) return { verdict: 'proven', reason: `${shown}, but ${gap}.` };
    return { verdict: 'proven', reason: isOfOwnTests || !isAllGreen ? `${shown}, and ${rest}.` : `${shown}.` };
  }

  const added = testsOf([...own, ...atHead]).filter(declared.isAdded);
  const ranNoneAdded = added.every(({ status }) => status === 'skipped');
  if (guard.added.size > 0 && own.length > 0 && own.every(ranNothing) && ranNoneAdded) {
    return unproven("The test runner ran none of the change's tests.");
  }
  let what = SILENCES[silence];
  if (silence === 'not-run' && docsOnly) what = 'Only documentation changes';
  else if (testPart.tree === change.tree) what = change.files.length > 0 ? 'Only tests change' : 'Nothing changes';
  else if (pairs.some(({ after }) => after?.status === 'failed' && declared.isAddedOrEdited(after)))
    what = 'A test that the change edits still fails';
  else if (added.length > 0 && ranNoneAdded) what = `The change's new tests are skipped here: ${testList(added)}`;
  if (atHead.some(isGreen) || testsOf(atHead).some(isPassing))
    return { verdict: 'checked', reason: `${what}; ${gap || rest}.` };
  if (checks.length > 0) return unproven(`${what}, and no check both runs and passes.`);
  const missing = project.recipe.leftOut.find(({ reason }) => blamesATool(reason));
  return unproven(
    missing ? `The checks cannot run. ${missing.reason}` : `${what}, and the repository has no checks to run.`,
  );
}
