import type { TestResult } from '../ecosystems/reports/types.ts';
import { distil } from '../logs/distil.ts';
import { testsOf } from '../proof/results.ts';
import { COMMAND_NOT_RUNNABLE, type CommandRun, onTree, runCommand } from '../proof/run-command.ts';
import { quotedList } from '../proof/wording.ts';
import { type Sandbox, SandboxRefusal } from '../sandbox/types.ts';
import { SetupFailure } from '../workspace/setup.ts';
import type { Testbed } from '../workspace/types.ts';
import { allOf, type LocalFailure, lookFor, type Overlap, overlapWith, repeated, saysWhatFailed } from './compare.ts';
import type { Evidence, Failure } from './evidence.ts';
import { type CiContext, clueIn, EXCERPT_TOKENS } from './reading.ts';

const STEP_TIME_LIMIT_MS = 10 * 60_000;
const MAX_OUTPUT_BYTES = 16 * 2 ** 20;
/** The host's experiments leave the rest of the run's time to the model. */
const SHARE_OF_TIME = 0.6;

type Attempt =
  | { result: 'passed'; tests: readonly TestResult[] }
  | ({ result: 'failed'; exitCode: number | null; blockedHosts: string[] } & LocalFailure)
  /** `why` completes "It was not repeated in the sandbox:". */
  | { result: 'not-run'; why: string };

/** On another tree the command `passes`, fails in the `same` way, or fails only in some `other` way. */
export type Presence = 'passes' | 'same' | 'other' | 'unknown';

export interface Reproduced {
  kind: 'reproduced';
  command: string;
  failure: LocalFailure;
  overlap: Overlap;
  atBase: Presence;
}

/** What the sandbox showed of a failure. */
export type Reproduction =
  | { kind: 'not-run'; why: string }
  | { kind: 'passes' | 'differs'; command: string }
  | { kind: 'unsteady'; command: string; overlap: Overlap }
  | Reproduced;

/** Runs commands on any tree of the repository, each time in a fresh sandbox, until its time is up. */
export class Reproducer {
  /** Aborts when the run is cancelled, too. */
  readonly deadline: AbortSignal;
  readonly #context: CiContext;
  readonly #testbed: Testbed;
  /** Several failures often come down to one command. */
  readonly #attempts = new Map<string, Promise<Attempt>>();

  constructor(context: CiContext, testbed: Testbed) {
    this.#context = context;
    this.#testbed = testbed;
    const time = AbortSignal.timeout(Math.ceil(context.minutes * 60_000 * SHARE_OF_TIME));
    this.deadline = AbortSignal.any([context.signal, context.deadline, time]);
  }

  /** Repeats a failure twice on `tested`, then once on `base`. Where its step is unknown, the project's checks stand in. */
  async reproduce(failure: Failure, { tested, base }: { tested: string; base?: string }): Promise<Reproduction> {
    const { step, lead } = failure;
    if ('command' in step) return this.#reproduceWith(step.command, failure, tested, base);
    if (lead.check.kind === 'status' || (saysWhatFailed(lead) && !clueIn(lead))) {
      const { mirror, project } = this.#testbed;
      const changed = base ? await mirror.changes(base, tested, { renames: false }) : [];
      for (const check of project.checks(changed.map(({ path }) => path))) {
        const reproduction = await this.#reproduceWith(check, failure, tested, base);
        if (reproduction.kind === 'reproduced') return reproduction;
      }
    }
    return { kind: 'not-run', why: step.whyNot };
  }

  async presenceOn(treeish: string, { command, failure, overlap }: Omit<Reproduced, 'atBase'>): Promise<Presence> {
    const attempt = await this.#attempt(treeish, command);
    if (attempt.result === 'failed') return lookFor(overlap, failure, attempt);
    return attempt.result === 'passed' ? 'passes' : 'unknown';
  }

  async #reproduceWith(command: string, { lead }: Failure, tested: string, base?: string): Promise<Reproduction> {
    this.#context.emit('run.progress', { text: 'Repeating the failed step in the sandbox' });
    const failure = await this.#attempt(tested, command);
    if (failure.result === 'not-run') return { kind: 'not-run', why: failure.why };
    if (failure.result === 'passed') return { kind: 'passes', command };
    const { blockedHosts, exitCode } = failure;
    const withCi = overlapWith(lead, failure);
    if (blockedHosts.length > 0 && (!withCi || clueIn(lead))) {
      return { kind: 'not-run', why: `it needs ${quotedList(blockedHosts)}, which \`network.allow\` can permit` };
    }
    if (!withCi && COMMAND_NOT_RUNNABLE.includes(exitCode ?? 0))
      return { kind: 'not-run', why: 'a program is missing' };
    if (!withCi && saysWhatFailed(lead)) return { kind: 'differs', command };

    const overlap = withCi ?? allOf(failure);
    const second = await this.#attempt(tested, command, 2);
    if (second.result === 'not-run') return { kind: 'not-run', why: second.why };
    const { failedAgain, allPassed } = repeated(overlap, failure, second.tests);
    if (second.result === 'passed' || allPassed) return { kind: 'unsteady', command, overlap };
    if (overlap.tests.length > 0 && failedAgain.length === 0) return { kind: 'differs', command };

    const steady = { kind: 'reproduced', command, failure, overlap: { ...overlap, tests: failedAgain } } as const;
    const atBase = base === undefined ? 'unknown' : await this.presenceOn(base, steady);
    // With nothing from CI to compare with, a step that never passes here may only lack something that CI has.
    const isNew = atBase === 'passes' || (atBase === 'other' && failedAgain.length > 0);
    if (withCi || isNew) return { ...steady, atBase };
    return { kind: 'not-run', why: 'it fails here with or without the change, and CI left nothing to compare' };
  }

  #attempt(treeish: string, command: string, number = 1): Promise<Attempt> {
    const key = JSON.stringify([treeish, command, number]);
    const attempt =
      this.#attempts.get(key) ??
      this.#run(treeish, command).catch((error): Attempt => {
        this.#context.signal.throwIfAborted();
        if (this.deadline.aborted) return { result: 'not-run', why: 'the time ran out' };
        if (error instanceof SetupFailure) return { result: 'not-run', why: 'setup failed' };
        throw error;
      });
    this.#attempts.set(key, attempt);
    return attempt;
  }

  async #run(treeish: string, command: string): Promise<Attempt> {
    this.deadline.throwIfAborted();
    const { mirror, base } = this.#testbed;
    const tree = await mirror.treeOf(treeish);
    const changedPaths = (await mirror.changes(base, tree, { renames: false })).map(({ path }) => path);
    // The step may itself be the build that is broken, so it runs either way.
    return onTree(this.#testbed, { tree, changedPaths, signal: this.deadline }, async (context) => {
      const run = await runCommand(context, command, { timeoutMs: STEP_TIME_LIMIT_MS });
      const { result, exitCode, blockedHosts } = run;
      const tests = testsOf([run]);
      if (result === 'passed') return { result, tests };
      if (result !== 'failed')
        return { result: 'not-run', why: result === 'killed' ? 'it was killed' : 'it timed out' };
      const output = await distil(await outputOf(context.sandbox, run), { tokens: EXCERPT_TOKENS, lineNumbers: false });
      return { ...output, result, tests, exitCode, blockedHosts };
    });
  }
}

/** The whole of it, so that it is cut down just as CI's log is. */
async function outputOf(sandbox: Sandbox, { outputPath, excerpt }: CommandRun): Promise<string> {
  try {
    const { content } = await sandbox.readFile(outputPath, { maxBytes: MAX_OUTPUT_BYTES });
    return content.length < MAX_OUTPUT_BYTES ? new TextDecoder().decode(content) : excerpt;
  } catch (error) {
    if (error instanceof SandboxRefusal) return excerpt;
    throw error;
  }
}

/** The failed steps that a proof can demand: they fail in the sandbox as in CI, and not so at `base`. */
export async function stepsToRepair(
  context: CiContext,
  { failures }: Evidence,
  { testbed, base }: { testbed: Testbed; base: string },
): Promise<string[]> {
  const reproducer = new Reproducer(context, testbed);
  const commands = new Set<string>();
  for (const failure of failures) {
    const reproduction = await reproducer.reproduce(failure, { tested: testbed.base, base });
    if (reproduction.kind === 'reproduced' && reproduction.atBase !== 'same') commands.add(reproduction.command);
  }
  return [...commands];
}
