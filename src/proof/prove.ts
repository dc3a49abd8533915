import type { Emit } from '../contract/events.ts';
import type { Proof } from '../contract/proof.ts';
import type { Project, TestTarget } from '../ecosystems/types.ts';
import type { Testbed } from '../workspace/types.ts';
import { readChange } from './change.ts';
import { inspect } from './guard/guard.ts';
import type { OwnChange } from './guard/scope.ts';
import { findTestPart } from './test-part.ts';
import { Interruption, Trial } from './trial.ts';
import { findUnnoticedHunks } from './unnoticed.ts';
import { judge, type Ruling } from './verdict.ts';
import { placeOf, quotedList } from './wording.ts';

const TIME_LIMIT_MS = 20 * 60_000;
/** Linux takes no argument over 128 KiB, and a shell line is one argument. */
const FILES_PER_COMMAND = 500;
const HUNK_TIME_LIMIT_MS = 3 * 60_000;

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
}

export interface Prover {
  /** Rejects only on an abort or a fault of the host. */
  prove(tree: string, signal: AbortSignal): Promise<Proof>;
  /** Adds the hunks that no test notices. A proof with nothing passing at its head comes back as it is. */
  withHunks(proof: Proof, signal: AbortSignal): Promise<Proof>;
}

export function createProver(options: ProverOptions): Prover {
  const finished = new Map<string, Proof>();
  return {
    async prove(tree, signal) {
      signal.throwIfAborted();
      let proof = finished.get(tree);
      if (!proof) {
        const attempt = await attemptProof(options, tree, signal);
        proof = attempt.proof;
        if (!attempt.interrupted) finished.set(tree, proof);
      }
      options.emit('proof.completed', { verdict: proof.verdict, reason: proof.reason });
      return proof;
    },
    async withHunks(proof, signal) {
      const { testbed, emit, hunkTimeLimitMs: timeLimitMs = HUNK_TIME_LIMIT_MS } = options;
      const hunks = proof.hunks ?? (await findUnnoticedHunks({ testbed, emit, proof, timeLimitMs, signal }));
      return hunks ? { ...proof, hunks } : proof;
    },
  };
}

function commandsFor(project: Project, targets: readonly TestTarget[]): string[] {
  const batches = Map.groupBy(targets, (_, index) => Math.floor(index / FILES_PER_COMMAND));
  return [...new Set([...batches.values()].flatMap((batch) => project.testCommands(batch)))];
}

async function attemptProof(options: ProverOptions, head: string, signal: AbortSignal) {
  const { testbed, emit, base = testbed.base, timeLimitMs = TIME_LIMIT_MS, ownChange, extraChecks = [] } = options;
  const { mirror, project } = testbed;
  const change = await readChange(mirror, base, head);
  const checks = [...new Set([...project.checks(change.paths), ...extraChecks])];
  const testPart = await findTestPart(testbed, change);
  const testCommands = commandsFor(project, testPart.targets);
  const guard = await inspect(testbed, change, ownChange);

  const trial = new Trial({ testbed, emit, changedPaths: change.paths, timeLimitMs, signal });
  if (testbed.inPlace) {
    trial.notes.add('This ran over the dependencies and ignored files as they are in the folder, with no clean setup.');
  }
  if (testPart.targets.length > 0 && testCommands.length === 0) {
    const paths = quotedList(testPart.targets.map(({ path }) => path));
    trial.notes.add(`No runner is known for ${paths}; the \`test\` setting can name one.`);
  }
  if (guard.rewritten.length > 0) {
    trial.notes.add(`Existing tests now expect something else: ${quotedList(guard.rewritten.map(placeOf), 10)}.`);
  }
  if (guard.inherited.length > 0) {
    const places = quotedList(guard.inherited.map(placeOf), 10);
    trial.notes.add(`The guard objects to what the pull request did before the merge, so read ${places}.`);
  }

  const docsOnly = change.paths.length > 0 && change.paths.every((path) => project.roleOf(path) === 'docs');
  let ruling: Ruling;
  let interrupted = false;
  try {
    ruling = await judge({
      trial,
      change,
      testPart,
      guard,
      testCommands,
      checks,
      requiredChecks: extraChecks,
      docsOnly,
      dropsManifest: change.files.some(({ path, after }) => !after && project.isManifest(path)),
    });
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    ruling = { verdict: 'unproven', reason: error.message };
    // A failed build would fail again; a deadline or a download may not.
    interrupted = trial.steps.at(-1)?.stage !== 'build' || trial.steps.at(-1)?.result !== 'failed';
  }
  const { steps, notes } = trial;
  const proof: Proof = { ...ruling, base, tree: change.tree, steps, guard: guard.findings, notes: [...notes] };
  return { proof, interrupted };
}
