import { distil } from '../../logs/distil.ts';
import { isFailing, labelOf, testsOf } from '../../proof/results.ts';
import { COMMAND_NOT_RUNNABLE, onTree, runCommand } from '../../proof/run-command.ts';
import { quotedList } from '../../proof/wording.ts';
import { SetupFailure } from '../../workspace/setup.ts';
import type { Testbed } from '../../workspace/types.ts';
import type { Run } from '../run.ts';
import type { Evidence, Failure } from './evidence.ts';
import { covers, resembles, type Symptoms } from './likeness.ts';
import { clueIn } from './reading.ts';

const STEP_TIME_LIMIT_MS = 10 * 60_000;
/** The host's experiments leave the rest of the run's time to the model. */
const SHARE_OF_TIME = 0.6;

export type Attempt =
  | { result: 'passed' }
  | { result: 'failed'; symptoms: Symptoms; exitCode: number | null; blockedHosts: string[] }
  /** `why` completes "It could not run:". */
  | { result: 'not-run'; why: string };

/** What the sandbox showed of a failure. */
export type Reproduction =
  | { kind: 'not-run'; why: string }
  | { kind: 'passes' | 'differs' | 'unsteady'; command: string }
  | { kind: 'reproduced'; command: string; symptoms: Symptoms; atBase: 'passes' | 'same' | 'other' | 'unknown' };

/** Runs commands on any tree of the repository, each time in a fresh sandbox, until its time is up. */
export class Laboratory {
  /** Aborts when the run is cancelled, too. */
  readonly deadline: AbortSignal;
  readonly #run: Run;
  readonly #testbed: Testbed;

  constructor(run: Run, testbed: Testbed) {
    this.#run = run;
    this.#testbed = testbed;
    const time = AbortSignal.timeout(Math.ceil(run.settings.limits.minutes * 60_000 * SHARE_OF_TIME));
    this.deadline = AbortSignal.any([run.signal, run.budget.deadline, time]);
  }

  async attempt(treeish: string, command: string): Promise<Attempt> {
    try {
      this.deadline.throwIfAborted();
      return await this.#attempt(await this.#testbed.mirror.treeOf(treeish), command);
    } catch (error) {
      this.#run.signal.throwIfAborted();
      if (this.deadline.aborted) return { result: 'not-run', why: 'the time ran out' };
      if (error instanceof SetupFailure) return { result: 'not-run', why: 'setup failed' };
      throw error;
    }
  }

  async #attempt(tree: string, command: string): Promise<Attempt> {
    const { mirror, base } = this.#testbed;
    const changedPaths = (await mirror.changes(base, tree, { renames: false })).map(({ path }) => path);
    // The step may itself be the build that is broken, so it runs either way.
    const run = await onTree(this.#testbed, { tree, changedPaths, signal: this.deadline }, (context) =>
      runCommand(context, command, { timeoutMs: STEP_TIME_LIMIT_MS }),
    );
    const { result, excerpt, exitCode, blockedHosts } = run;
    if (result === 'passed') return { result };
    if (result !== 'failed')
      return { result: 'not-run', why: `it ${result === 'killed' ? 'was killed' : 'timed out'}` };
    const distilled = await distil(excerpt, { tokens: Buffer.byteLength(excerpt) + 1, lineNumbers: false });
    const symptoms = { ...distilled, failedTests: testsOf([run]).filter(isFailing).map(labelOf) };
    return { result, symptoms, exitCode, blockedHosts };
  }

  /** Repeats a failure twice on `tested`, then once on `base`. Where its step is unknown, the project's checks stand in. */
  async reproduce(failure: Failure, { tested, base }: { tested: string; base?: string }): Promise<Reproduction> {
    const { step, lead } = failure;
    if ('command' in step) return this.#reproduceWith(step.command, failure, tested, base);
    if (lead.failures.length > 0 && !clueIn(lead)) {
      const { mirror, project } = this.#testbed;
      const changed = base ? await mirror.changes(base, tested, { renames: false }) : [];
      for (const check of project.checks(changed.map(({ path }) => path))) {
        const reproduction = await this.#reproduceWith(check, failure, tested, base);
        if (reproduction.kind === 'reproduced') return reproduction;
      }
    }
    return { kind: 'not-run', why: step.whyNot };
  }

  async #reproduceWith(command: string, { lead }: Failure, tested: string, base?: string): Promise<Reproduction> {
    this.#run.emit('run.progress', { text: 'Repeating the failed step in the sandbox' });
    const first = await this.attempt(tested, command);
    if (first.result === 'not-run') return { kind: 'not-run', why: first.why };
    if (first.result === 'passed') return { kind: 'passes', command };
    const { symptoms, blockedHosts, exitCode } = first;
    const alike = resembles(symptoms, lead);
    if (blockedHosts.length > 0 && (!alike || clueIn(lead))) {
      return { kind: 'not-run', why: `it needs ${quotedList(blockedHosts)}, which \`network.allow\` can permit` };
    }
    if (!alike && COMMAND_NOT_RUNNABLE.includes(exitCode ?? 0)) return { kind: 'not-run', why: 'a program is missing' };
    if (!alike && lead.failures.length > 0) return { kind: 'differs', command };
    if ((await this.attempt(tested, command)).result === 'passed') return { kind: 'unsteady', command };

    const before = base === undefined ? undefined : await this.attempt(base, command);
    const reproduced = { kind: 'reproduced', command, symptoms } as const;
    if (before?.result === 'passed') return { ...reproduced, atBase: 'passes' };
    // With nothing from CI to compare with, a step that never passes here may only lack something that CI has.
    if (!alike)
      return { kind: 'not-run', why: 'it fails here with or without the change, and CI left nothing to compare' };
    if (before?.result !== 'failed') return { ...reproduced, atBase: 'unknown' };
    return { ...reproduced, atBase: covers(before.symptoms, symptoms) ? 'same' : 'other' };
  }
}

/** The failed steps that a proof can demand: they fail in the sandbox as in CI, and not so at `base`. */
export async function stepsToRepair(
  run: Run,
  { failures }: Evidence,
  at: { testbed: Testbed | undefined; base: string },
) {
  const { testbed, base } = at;
  if (!testbed) return [];
  const laboratory = new Laboratory(run, testbed);
  const commands = new Set<string>();
  for (const failure of failures) {
    const reproduction = await laboratory.reproduce(failure, { tested: testbed.base, base });
    if (reproduction.kind === 'reproduced' && reproduction.atBase !== 'same') commands.add(reproduction.command);
  }
  return [...commands];
}
