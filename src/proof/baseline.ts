import { posix } from 'node:path';
import { unlessAborted } from '../contract/turns.ts';
import type { Testbed } from '../workspace/types.ts';
import { filesOf, testsOf } from './results.ts';
import type { CommandRun } from './run-command.ts';
import { type Batch, type BatchResult, runBatch, type Trial } from './trial.ts';

/** A bug that hangs at the base must not use up the deadline, and nor must a hang that the change brings. */
const limitAtBase = ({ result, durationMs }: CommandRun) => (result === 'passed' ? 30_000 : 300_000) + 3 * durationMs;
const limitAtHead = (...atBase: CommandRun[]) => atBase.reduce((sum, run) => sum + 5 * run.durationMs, 120_000);

/** The time of a run that stopped early says nothing of how long the command needs. */
const ranToItsEnd = ({ result, report }: CommandRun) =>
  result === 'passed' || (result === 'failed' && report?.complete === true && report.tests.some(({ name }) => name));

/** One run of the checks on the base. */
export class BaseRun {
  readonly commands: readonly string[];
  readonly finished = new Map<string, CommandRun>();
  readonly #limits: Map<string, Record<'base' | 'head', PromiseWithResolvers<number>>>;
  /** Settles only if every check runs to its end. */
  readonly #whole = Promise.withResolvers<CommandRun[]>();

  constructor(commands: readonly string[]) {
    this.commands = commands;
    this.#limits = new Map(
      commands.map((command) => [command, { base: Promise.withResolvers(), head: Promise.withResolvers() }]),
    );
  }

  batch(tree: string): Batch {
    return {
      stage: 'check-at-base',
      tree,
      commands: this.commands,
      limitOf: (command) => this.#limits.get(command)?.base.promise,
      onRun: (run) => {
        this.finished.set(run.command, run);
        if (ranToItsEnd(run)) this.#limits.get(run.command)?.head.resolve(limitAtHead(run));
        const runs = [...this.finished.values()];
        if (runs.length === this.commands.length && runs.every(ranToItsEnd)) this.#whole.resolve(runs);
        return false;
      },
    };
  }

  limitAtHead(command: string): Promise<number> | undefined {
    return this.#limits.get(command)?.head.promise;
  }

  /** For test files at the head. The base says how long they take only where it ran others in their folders. */
  async limitOfTests(paths: readonly string[]): Promise<number | undefined> {
    const runs = await this.#whole.promise;
    const folders = new Set([...filesOf(testsOf(runs))].map(posix.dirname));
    return paths.every((path) => folders.has(posix.dirname(path))) ? limitAtHead(...runs) : undefined;
  }

  hearFromHead(run: CommandRun): void {
    if (ranToItsEnd(run)) this.#limits.get(run.command)?.base.resolve(limitAtBase(run));
  }
}

/** The checks on the base. They run once, however many trees are proven against it. */
export class Baseline {
  readonly #testbed: Testbed;
  #kept: { run: BaseRun; result: Promise<BatchResult>; stop: AbortController } | undefined;

  constructor(testbed: Testbed) {
    this.#testbed = testbed;
  }

  /** Runs the checks before there is a change. It lasts until `stop`, or until a proof needs other checks. */
  prepare(tree: string, commands: readonly string[]): Promise<BatchResult> {
    const [run, stop] = [new BaseRun(commands), new AbortController()];
    const result = runBatch(this.#testbed, run.batch(tree), { changedPaths: [], signal: stop.signal });
    this.#kept = { run, result, stop };
    return result.catch((error: unknown) => {
      if (this.#kept?.run === run) this.#kept = undefined;
      throw error;
    });
  }

  async stop(): Promise<void> {
    const kept = this.#kept;
    this.#kept = undefined;
    kept?.stop.abort();
    await kept?.result.catch(() => undefined);
  }

  /** The run that serves these checks, and a way to wait for it and put it on a trial's record. */
  of(tree: string, commands: readonly string[]): { run: BaseRun; results(trial: Trial): Promise<BatchResult> } {
    const { commands: known = [], finished } = this.#kept?.run ?? {};
    // A limit that came from one head says nothing for the next.
    const serves = (command: string) => known.includes(command) && finished?.get(command)?.result !== 'timed-out';
    const kept = commands.every(serves) ? this.#kept : undefined;
    const run = kept?.run ?? new BaseRun(commands);
    const obtain = async (trial: Trial): Promise<BatchResult> => {
      if (kept) {
        const { runs, failedBuilds } = await unlessAborted(kept.result, trial.signal);
        return {
          runs: commands.flatMap((command) => runs.find((each) => each.command === command) ?? []),
          failedBuilds,
        };
      }
      await this.stop();
      const result = await trial.start(run.batch(tree));
      this.#kept = { run, result: Promise.resolve(result), stop: new AbortController() };
      return result;
    };
    return { run, results: (trial) => trial.run({ stage: 'check-at-base', tree, commands }, () => obtain(trial)) };
  }
}
