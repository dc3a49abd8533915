import type { Emit } from '../contract/events.ts';
import type { ProofStep } from '../contract/proof.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { SetupFailure } from '../workspace/setup.ts';
import type { Testbed } from '../workspace/types.ts';
import { build, runCommand, type CommandRun as TestRun } from './run-command.ts';
import { quoted, quotedList } from './wording.ts';

type Stage = 'before' | 'after' | 'check' | 'check-at-base';

const PROGRESS: Record<Stage, string> = {
  after: "Running the change's tests",
  check: 'Running the checks',
  before: "Running the change's tests without the rest of it",
  'check-at-base': 'Running the checks without the change',
};

/** The proof could not be carried out. The message is the reason for `unproven`. */
export class Interruption extends Error {
  override name = 'Interruption';
}

export interface TrialOptions {
  testbed: Testbed;
  emit: Emit;
  changedPaths: readonly string[];
  timeLimitMs: number;
  signal: AbortSignal;
}

/** Runs one proof's commands, each batch in a fresh sandbox, and keeps the record. */
export class Trial {
  readonly steps: ProofStep[] = [];
  readonly notes = new Set<string>();
  readonly #options: TrialOptions;
  readonly #deadline: AbortSignal;
  readonly #signal: AbortSignal;
  #slowestMs = 0;

  constructor(options: TrialOptions) {
    this.#options = options;
    this.#deadline = AbortSignal.timeout(Math.ceil(options.timeLimitMs));
    this.#signal = AbortSignal.any([options.signal, this.#deadline]);
  }

  /** Builds `tree` and runs the commands in order. Rejects with `Interruption`, or with the caller's abort. */
  async run(stage: Stage, tree: string, commands: readonly string[]): Promise<TestRun[]> {
    if (commands.length === 0) return [];
    this.#options.emit('run.progress', { text: PROGRESS[stage] });
    const runs = await this.#on(tree, (sandbox) => this.#runIn(sandbox, tree, stage, commands));
    if (!(runs instanceof SetupFailure)) return runs;
    this.#recordSetup('setup', runs);
    this.notes.add(runs.remedy);
    throw new Interruption(`Setup fails ${isAtHead(stage) ? 'with' : 'without'} the change, so the proof cannot run.`);
  }

  /** Where `tree` was checked out and its setup failed, tries that once more. Names the command if it fails again. */
  async brokenSetup(tree: string): Promise<string | undefined> {
    const { mirror, base, setupFailure: first } = this.#options.testbed;
    if (!first || tree !== (await mirror.treeOf(base))) return undefined;
    const second = await this.#on(tree, async () => undefined);
    for (const failure of second ? [first, second] : []) this.#recordSetup('check-at-base', failure);
    return second?.command;
  }

  async #on<Result>(tree: string, use: (sandbox: Sandbox) => Promise<Result>): Promise<Result | SetupFailure> {
    const { testbed, signal, timeLimitMs } = this.#options;
    try {
      this.#signal.throwIfAborted();
      return await testbed.withTree(tree, use, this.#signal);
    } catch (error) {
      signal.throwIfAborted();
      if (this.#deadline.aborted) throw new Interruption(`The proof ran out of time after ${inWords(timeLimitMs)}.`);
      if (error instanceof SetupFailure) return error;
      throw error;
    }
  }

  #recordSetup(stage: ProofStep['stage'], { command, excerpt }: SetupFailure): void {
    this.steps.push({ stage, command, result: 'failed', exitCode: null, durationMs: 0, excerpt });
  }

  async #runIn(sandbox: Sandbox, tree: string, stage: Stage, commands: readonly string[]): Promise<TestRun[]> {
    const { testbed, changedPaths, timeLimitMs } = this.#options;
    const place = {
      sandbox,
      project: testbed.project,
      signal: this.#signal,
      entries: await testbed.mirror.entries(tree),
    };
    const failedBuild = await build(place, changedPaths);
    if (failedBuild) {
      this.#record(isAtHead(stage) ? 'build' : 'build-at-base', failedBuild);
      // Without the change, a build may fail only because it compiles the new tests. They are still worth running.
      if (isAtHead(stage) || failedBuild.result !== 'failed') {
        this.notes.add('Where a detected build cannot work offline, setting both `test` and `checks` leaves it out.');
        const side = isAtHead(stage) ? 'with' : 'without';
        throw new Interruption(`The build ${quoted(failedBuild.command)} does not pass ${side} the change.`);
      }
    }
    // A bug that hangs must not use up the whole deadline.
    const timeoutMs = isAtHead(stage) ? undefined : Math.ceil(Math.max(timeLimitMs / 10, 10 * this.#slowestMs));
    const runs: TestRun[] = [];
    for (const command of commands) {
      const run = await runCommand(place, command, { timeoutMs, fewFiles: stage === 'after' || stage === 'before' });
      this.#record(stage, run);
      if (isAtHead(stage)) this.#slowestMs = Math.max(this.#slowestMs, run.durationMs);
      runs.push(run);
    }
    return runs;
  }

  #record(stage: ProofStep['stage'], { outputPath, report, modified, blockedHosts: hosts, ...run }: TestRun): void {
    this.#options.signal.throwIfAborted();
    const cutOff = run.result === 'killed' && this.#deadline.aborted;
    const step = { stage, ...run, result: cutOff ? 'timed-out' : run.result } as const;
    this.steps.push(step);
    this.#options.emit('test.completed', step);
    if (hosts.length > 0 && run.result !== 'passed') {
      this.notes.add(`${quoted(run.command)} could not reach ${quotedList(hosts)}; \`network.allow\` can permit that.`);
    }
    this.#deadline.throwIfAborted();
  }
}

const isAtHead = (stage: Stage) => stage === 'after' || stage === 'check';

const inWords = (ms: number) => (ms < 120_000 ? `${Math.ceil(ms / 1000)} s` : `${Math.round(ms / 60_000)} minutes`);
