import { availableParallelism } from 'node:os';
import type { Emit } from '../contract/events.ts';
import { type Probe, type ProofStep, probeSchema } from '../contract/proof.ts';
import { once } from '../contract/turns.ts';
import { missingTool } from '../ecosystems/missing-tool.ts';
import { SetupFailure } from '../workspace/setup.ts';
import type { Testbed } from '../workspace/types.ts';
import { type CommandOptions, type CommandRun, onTree, runCommand } from './run-command.ts';
import { quoted, quotedList } from './wording.ts';

export type Stage = 'before' | 'after' | 'check' | 'check-at-base' | Probe['stage'];

const PROGRESS: Record<Stage, string> = {
  after: "Running the change's tests",
  check: 'Running the checks',
  before: "Running the change's tests without the rest of it",
  'check-at-base': 'Running the checks without the change',
  'old-tests': 'Running the old tests with the change',
  'edited-tests': 'Running the edited tests without the change',
  mutant: 'Spoiling the new code to see whether its tests notice',
};

/** Commands that run in order in one fresh sandbox, so that one may use what another built. */
export interface Batch {
  stage: Stage;
  tree: string;
  commands: readonly string[];
  fewFiles?: boolean;
  /** Without it, a batch with no commands opens no sandbox. */
  onlyBuilds?: boolean;
  limitOf?(command: string): CommandOptions['timeoutMs'];
  /** Hears of each run as it ends. True leaves the remaining commands out. */
  onRun?(run: CommandRun): boolean | undefined;
}

export interface BatchResult {
  runs: CommandRun[];
  failedBuilds: CommandRun[];
}

/** The proof could not be carried out. The message is the reason for `unproven`. */
export class Interruption extends Error {
  override name = 'Interruption';
}

/** Builds, then runs the commands even where that failed: the tests may not need the build. */
export function runBatch(
  testbed: Testbed,
  { tree, commands, fewFiles, limitOf, onRun }: Batch,
  { changedPaths, signal }: { changedPaths: readonly string[]; signal: AbortSignal },
): Promise<BatchResult> {
  return onTree(testbed, { tree, changedPaths, signal }, async (context, ...failedBuilds) => {
    const runs: CommandRun[] = [];
    for (const command of commands) {
      const run = await runCommand(context, command, { timeoutMs: limitOf?.(command), fewFiles });
      runs.push(run);
      if (onRun?.(run)) break;
    }
    return { runs, failedBuilds };
  });
}

export interface TrialOptions {
  testbed: Testbed;
  emit: Emit;
  changedPaths: readonly string[];
  timeLimitMs: number;
  signal: AbortSignal;
}

/** What a trial shares with the parts of it that run ahead. */
interface Shared {
  deadline: AbortSignal;
  closing: AbortController;
  pending: Promise<unknown>[];
}

/** Runs one proof's commands within its deadline, and keeps the record. */
export class Trial {
  readonly steps: ProofStep[] = [];
  readonly probes: Probe[] = [];
  readonly notes = new Set<string>();
  readonly signal: AbortSignal;
  readonly #options: TrialOptions;
  readonly #shared: Shared;

  constructor(options: TrialOptions, shared?: Shared) {
    this.#options = options;
    const deadline = shared?.deadline ?? AbortSignal.timeout(Math.ceil(options.timeLimitMs));
    this.#shared = shared ?? { deadline, closing: new AbortController(), pending: [] };
    this.signal = AbortSignal.any([options.signal, deadline, this.#shared.closing.signal]);
  }

  /** Rejects with `Interruption`, or with the caller's abort. `start` is for a result that was made elsewhere. */
  async run(batch: Batch, start = () => this.start(batch)): Promise<BatchResult> {
    const { stage, commands } = batch;
    if (commands.length === 0 && !batch.onlyBuilds) return { runs: [], failedBuilds: [] };
    this.#options.emit('run.progress', { text: PROGRESS[stage] });
    const isAtHead = stage === 'after' || stage === 'check';
    const result = await this.#attempt(start);
    if (result instanceof SetupFailure) {
      this.#addSetup('setup', result);
      this.notes.add(result.remedy);
      throw new Interruption(`Setup fails ${isAtHead ? 'with' : 'without'} the change, so the proof cannot run.`);
    }
    for (const run of isAtHead || stage === 'check-at-base' ? result.failedBuilds : []) {
      this.#record(isAtHead ? 'build' : 'build-at-base', run);
    }
    for (const run of result.runs) this.#record(stage, run);
    return result;
  }

  start(batch: Batch): Promise<BatchResult> {
    const { testbed, changedPaths } = this.#options;
    return runBatch(testbed, batch, { changedPaths, signal: this.signal });
  }

  /**
   * Starts a part of the proof now, where there is room. Its runs join the record only when its result is asked for,
   * so the record does not depend on which part is quicker.
   */
  ahead<Result>(work: (trial: Trial) => Promise<Result>): () => Promise<Result> {
    const { testbed, emit } = this.#options;
    if (testbed.inPlace || availableParallelism() === 1) return once(() => work(this));
    const progressOnly: Emit = (type, data) => type === 'run.progress' && emit(type, data);
    const part = new Trial({ ...this.#options, emit: progressOnly }, this.#shared);
    const result = work(part);
    this.#shared.pending.push(result.catch(() => undefined));
    return once(() =>
      result.finally(() => {
        for (const step of part.steps) this.#add(step);
        this.probes.push(...part.probes);
        for (const note of part.notes) this.notes.add(note);
      }),
    );
  }

  /** Ends what still runs ahead. */
  async close(): Promise<void> {
    const { closing, pending } = this.#shared;
    closing.abort();
    while (pending.length > 0) await pending.pop();
  }

  /** Where `tree` was checked out and its setup failed, tries that once more. Names the command if it fails again. */
  async brokenSetup(tree: string): Promise<string | undefined> {
    const { testbed } = this.#options;
    const first = testbed.setupFailure;
    if (!first || tree !== (await testbed.mirror.treeOf(testbed.base))) return undefined;
    const second = await this.#attempt(() => testbed.withTree(tree, async () => undefined, this.signal));
    for (const failure of second ? [first, second] : []) this.#addSetup('check-at-base', failure);
    return second?.command;
  }

  async #attempt<Result>(start: () => Promise<Result>): Promise<Result | SetupFailure> {
    const { signal, timeLimitMs } = this.#options;
    try {
      this.signal.throwIfAborted();
      return await start();
    } catch (error) {
      signal.throwIfAborted();
      if (this.#shared.deadline.aborted) {
        const span =
          timeLimitMs < 120_000 ? `${Math.ceil(timeLimitMs / 1000)} s` : `${Math.round(timeLimitMs / 60_000)} minutes`;
        throw new Interruption(`The proof ran out of time after ${span}.`);
      }
      if (error instanceof SetupFailure) return error;
      throw error;
    }
  }

  #addSetup(stage: ProofStep['stage'], { command, excerpt }: SetupFailure): void {
    this.steps.push({ stage, command, result: 'failed', exitCode: null, durationMs: 0, excerpt });
  }

  #record(
    stage: ProofStep['stage'] | Probe['stage'],
    { outputPath, report, modified, blockedHosts, ...run }: CommandRun,
  ): void {
    const step = { ...run, ...(!report && !stage.startsWith('build') && { exitCodeOnly: true }) };
    if (isProbe(stage)) this.probes.push({ stage, ...step });
    else this.#add({ stage, ...step });
    const missing =
      run.result !== 'passed' &&
      !report?.tests.length &&
      /^(after|check|build)$/.test(stage) &&
      missingTool(run.excerpt);
    if (missing) this.notes.add(missing);
    if (blockedHosts.length > 0 && run.result !== 'passed') {
      this.notes.add(
        `${quoted(run.command)} could not reach ${quotedList(blockedHosts)}; \`network.allow\` can permit that.`,
      );
    }
  }

  #add(step: ProofStep): void {
    this.steps.push(step);
    this.#options.emit('test.completed', step);
  }
}

const isProbe = (stage: string): stage is Probe['stage'] => probeSchema.shape.stage.safeParse(stage).success;
