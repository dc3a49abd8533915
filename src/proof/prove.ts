import type { Emit } from '../contract/events.ts';
import type { GuardFinding, Proof, TestGroup, TestSummary } from '../contract/proof.ts';
import { once } from '../contract/turns.ts';
import { recipeNotes } from '../ecosystems/recipe-notes.ts';
import type { TestResult } from '../ecosystems/reports/types.ts';
import type { Testbed } from '../workspace/types.ts';
import { Baseline } from './baseline.ts';
import { type Case, commandsFor, type Observations, unproven } from './case.ts';
import { type Change, readChange } from './change.ts';
import { askedRemovals, type WritersCommand } from './guard/asked.ts';
import { declarationsIn } from './guard/declared.ts';
import { inspect } from './guard/guard.ts';
import type { OwnChange } from './guard/scope.ts';
import { readNewCode } from './new-code.ts';
import { filesOf, idOf, testsOf } from './results.ts';
import { withObservedRoles } from './roles.ts';
import type { CommandRun } from './run-command.ts';
import { findTestPart } from './test-part.ts';
import { type Batch, Interruption, Trial } from './trial.ts';
import { findUnnoticedHunks } from './unnoticed.ts';
import { type Judgement, type Judging, judge, objectionTo } from './verdict.ts';
import { placeOf, quotedList } from './wording.ts';

const TIME_LIMIT_MS = 20 * 60_000;
const HUNK_TIME_LIMIT_MS = 3 * 60_000;
const MAX_NAMED_TESTS = 50;
const MAX_NAME_CHARS = 300;

export interface ProverOptions {
  testbed: Testbed;
  emit: Emit;
  /** The commit to compare with, when it is not the one that was set up. */
  base?: string;
  /** For each proof. */
  timeLimitMs?: number;
  /** For `withHunks`. */
  hunkTimeLimitMs?: number;
  /** Marks the change as ours, which adds the guard's rules on protected paths and size. */
  ownChange?: OwnChange;
  /** The failed steps of a CI run. Unlike other checks, they must pass even where they failed at the base. */
  extraChecks?: readonly string[];
  /** What was asked for, which may include that a test be removed. */
  command?: WritersCommand | undefined;
}

export interface Prover {
  /** Starts the checks on the base, for every later proof to use. Call `close` afterwards. */
  prepare(): Promise<CommandRun[]>;
  /** Rejects only on an abort or a fault of the host. With `failFast`, it answers with the first failure it finds. */
  prove(tree: string, signal: AbortSignal, options?: { failFast: boolean }): Promise<Proof>;
  /** Finishes a proof that `failFast` cut short. Any other comes back as it is. */
  complete(proof: Proof, signal: AbortSignal): Promise<Proof>;
  /** Adds the hunks that no test notices. A proof with nothing passing at its head comes back as it is. */
  withHunks(proof: Proof, signal: AbortSignal): Promise<Proof>;
  close(): Promise<void>;
}

export function createProver(options: ProverOptions): Prover {
  const { testbed, emit, base = testbed.base, extraChecks = [], hunkTimeLimitMs = HUNK_TIME_LIMIT_MS } = options;
  const baseline = new Baseline(testbed);
  const finished = new Map<string, Proof>();
  const early = new WeakSet<Proof>();
  const prover: Prover = {
    async prepare() {
      const checks = [...new Set([...testbed.project.checks([]), ...extraChecks])];
      return checks.length > 0 ? (await baseline.prepare(base, checks)).runs : [];
    },
    async prove(tree, signal, { failFast } = { failFast: false }) {
      signal.throwIfAborted();
      let proof = finished.get(tree);
      if (!proof) {
        const attempt = await attemptProof({ ...options, base }, baseline, { tree, signal, failFast });
        proof = attempt.proof;
        if (attempt.ending === 'early') early.add(proof);
        if (attempt.ending === 'finished') finished.set(tree, proof);
      }
      emit('proof.completed', { verdict: proof.verdict, reason: proof.reason });
      return proof;
    },
    complete: async (proof, signal) => (early.has(proof) ? prover.prove(proof.tree, signal) : proof),
    async withHunks(proof, signal) {
      const hunks =
        proof.hunks ??
        (await findUnnoticedHunks({ testbed, emit, proof, extraChecks, timeLimitMs: hunkTimeLimitMs, signal }));
      const whole = hunks ? { ...proof, hunks } : proof;
      if (finished.get(proof.tree) === proof) finished.set(proof.tree, whole);
      return whole;
    },
    close: () => baseline.stop(),
  };
  return prover;
}

async function attemptProof(
  options: ProverOptions & { base: string },
  baseline: Baseline,
  { tree, signal, failFast }: { tree: string; signal: AbortSignal; failFast: boolean },
) {
  const { testbed, emit, base, timeLimitMs = TIME_LIMIT_MS, command } = options;
  const change = await readChange(testbed.mirror, base, tree);
  const trial = new Trial({ testbed, emit, changedPaths: change.paths, timeLimitMs, signal });
  const excused = (findings: readonly GuardFinding[]) => askedRemovals(findings, command);
  const seen: Observations = {
    ...{ fixed: [], broken: [], stillPassing: [], changed: [], adapted: [], passAnyway: [] },
    ...{ alreadyFailing: [], flaky: [], notRun: [], findings: [] },
  };
  let read: GuardFinding[] = [];
  let judgement: Judgement;
  let ending: 'finished' | 'early' | 'interrupted' = 'finished';
  try {
    const { theCase, ends } = await openCase(options, baseline, { trial, change, failFast });
    read = theCase.guard.findings;
    const isRefused = failFast && read.length > excused(read).length;
    judgement = isRefused
      ? { ...unproven(''), isEarly: true }
      : await judge(theCase, { ...ends, failFast, excused }, seen);
    if (judgement.isEarly) ending = 'early';
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    judgement = unproven(error.message);
    ending = 'interrupted';
  } finally {
    await trial.close();
  }

  const found = [...read, ...seen.findings];
  const removed = excused(found);
  const guard = found.filter((finding) => !removed.includes(finding));
  const { verdict, reason } = objectionTo(guard) ?? judgement;
  const { steps, probes, notes } = trial;
  const tests = summaryOf(seen, removed, command);
  const proof: Proof = {
    verdict,
    reason,
    base,
    tree: change.tree,
    steps,
    probes,
    ...(tests && { tests }),
    guard,
    notes: [...notes],
  };
  return { proof, ending };
}

/** Starts the checks at both ends, and reads the change while they run. */
async function openCase(
  { testbed, ownChange, extraChecks = [] }: ProverOptions,
  baseline: Baseline,
  { trial, change, failFast }: { trial: Trial; change: Change; failFast: boolean },
): Promise<{ theCase: Case; ends: Pick<Judging, 'atHead' | 'atBase' | 'limitOfTests'> }> {
  const { mirror } = testbed;
  const checks = [...new Set([...testbed.project.checks(change.paths), ...extraChecks])];
  const docsOnly = change.paths.length > 0 && change.paths.every((path) => testbed.project.roleOf(path) === 'docs');
  const { run: base, results } = baseline.of(change.baseTree, checks);
  const batch: Batch = {
    stage: 'check',
    tree: change.tree,
    commands: checks,
    limitOf: (command) => base.limitAtHead(command),
    onRun(run) {
      base.hearFromHead(run);
      return failFast && run.result !== 'passed' && base.finished.get(run.command)?.result === 'passed';
    },
  };
  const atHead = trial.ahead((part) => part.run(batch));
  const atBase = docsOnly || testbed.setupFailure ? once(() => results(trial)) : trial.ahead(results);

  const project = await withObservedRoles(testbed, change, async () => {
    const ends = [await atHead(), ...(testbed.setupFailure ? [] : [await atBase()])];
    return filesOf(testsOf(ends.flatMap(({ runs }) => runs)));
  });
  const testPart = await findTestPart({ mirror, project }, change);
  const guard = await inspect({ mirror, project }, change, ownChange);
  for (const note of recipeNotes(project)) trial.notes.add(note);
  if (testbed.inPlace) {
    trial.notes.add('This ran over the dependencies and ignored files as they are in the folder, with no clean setup.');
  }
  if (testPart.targets.length > 0 && commandsFor(project, testPart.targets).length === 0) {
    const paths = quotedList(testPart.targets.map(({ path }) => path));
    trial.notes.add(`No runner is known for ${paths}; the \`test\` setting can name one.`);
  }
  if (guard.inherited.length > 0) {
    const places = quotedList(guard.inherited.map(placeOf), 10);
    trial.notes.add(`The guard objects to what the pull request did before the merge, so read ${places}.`);
  }
  const newCode = await readNewCode(project, change);
  const declared = declarationsIn(guard);
  const theCase = {
    trial,
    mirror,
    project,
    change,
    testPart,
    newCode,
    guard,
    declared,
    checks,
    requiredChecks: extraChecks,
    docsOnly,
  };
  const limitOfTests = () => base.limitOfTests(testPart.targets.map(({ path }) => path));
  return { theCase, ends: { atHead, atBase, limitOfTests } };
}

/** Undefined where no runner reported a test. */
function summaryOf(
  seen: Observations,
  removed: readonly GuardFinding[],
  command?: WritersCommand,
): TestSummary | undefined {
  const { findings, stillPassing, ...groups } = seen;
  if (Object.values(groups).flat().length + stillPassing.length + removed.length === 0) return undefined;
  const groupOf = (tests: readonly Omit<TestResult, 'status'>[]): TestGroup => ({
    count: tests.length,
    tests: tests
      .slice(0, MAX_NAMED_TESTS)
      .map(({ file, name, message }) => ({ file, name: name.slice(0, MAX_NAME_CHARS).toWellFormed(), message })),
  });
  const counted = new Set([...seen.fixed, ...seen.changed].map(idOf));
  return {
    fixed: groupOf(seen.fixed),
    broken: groupOf(seen.broken),
    stillPassing: stillPassing.filter((test) => !counted.has(idOf(test))).length,
    changed: groupOf(seen.changed),
    adapted: groupOf(seen.adapted),
    passAnyway: groupOf(seen.passAnyway),
    alreadyFailing: groupOf(seen.alreadyFailing),
    flaky: groupOf(seen.flaky),
    notRun: groupOf(seen.notRun),
    removed: groupOf(removed.map(({ path, test = '' }) => ({ file: path, name: test }))),
    ...(removed.length > 0 && { removedFor: command?.actor }),
  };
}
