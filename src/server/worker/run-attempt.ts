import type { Logger } from 'pino';
import { z } from 'zod';
import type { Transcript } from '../../agent/transcript.ts';
import { messageOf, UserError } from '../../contract/errors.ts';
import type { RunEvent } from '../../contract/events.ts';
import type { RunResult } from '../../contract/result.ts';
import type { Settlement } from '../../queue/consume.ts';
import type { Attempt } from '../../store/attempt.ts';
import { bareResult } from '../../store/control.ts';
import type { RunState, StoredRun } from '../../store/types.ts';
import { needsModel } from '../../tasks/choose.ts';
import { type Host, type Journal, RunAbandoned } from '../../tasks/host.ts';
import type { Context } from '../context.ts';
import type { Attendance } from '../services.ts';
import { resolveWorkdir } from '../workdir.ts';
import { Funds } from './funds.ts';
import { JournalWriter } from './journal.ts';
import { Listener } from './listener.ts';
import { operatorHost } from './operator.ts';

export const MAX_RESTARTS = 3;
/** The pause after each passing fault. They add up to a quarter of an hour. */
const RETRY_SECONDS = [1, 5, 30, 120, 300, 450];

const DIED = `The run's worker died ${MAX_RESTARTS + 1} times, so it was given up. Look for a lack of memory or disk on the server, then ask again.`;

const withPatch = z.object({ patch: z.string() });
const patchOfConclusion = z.union([
  withPatch,
  z.object({ work: withPatch }).transform(({ work }) => work),
  z.object({ repair: withPatch }).transform(({ repair }) => repair),
]);

/** One worker's attempt at one run: from the pinned request, or from a stored conclusion, to a stored result. */
export class RunAttempt {
  readonly #context: Context;
  readonly #start: RunState;
  readonly #log: Logger;
  readonly #journal: JournalWriter;
  readonly #funds: Funds;
  /** Stored only with the conclusion or the result, so that a restart begins where this attempt did. */
  #transcript: Transcript | undefined;
  #conclusion: unknown;
  #usage: RunState['usage'];

  constructor(context: Context, attempt: Attempt, claimLost: AbortSignal) {
    this.#context = context;
    this.#start = attempt.start;
    this.#usage = attempt.start.usage;
    this.#log = context.log.child({ runId: attempt.start.id, attempt: attempt.start.attempt });
    this.#journal = new JournalWriter(attempt, claimLost);
    this.#funds = new Funds(context.config.usdPerDay, () => this.#journal.read(context.store.spentToday));
  }

  /** When `handOver` aborts, the run is left for another process. */
  async carryOut(handOver: AbortSignal): Promise<Settlement> {
    const { metrics } = this.#context;
    try {
      const result = await this.#result(handOver);
      const unpublished = result.status === 'failed' ? patchOfConclusion.safeParse(this.#conclusion).data : undefined;
      const kept = { ...result, patch: result.patch ?? unpublished?.patch };
      await this.#journal.write((attempt) => attempt.finish(kept, { transcript: this.#transcript }));
      const { status, outcome, durationMs, usage } = result;
      metrics.add('pullwright_runs_finished_total', 1, { status });
      metrics.add('pullwright_run_seconds_total', durationMs / 1000);
      this.#log.info({ status, outcome, durationMs, costUsd: usage.costUsd }, 'run finished');
      return 'done';
    } catch (error) {
      const fault = !(error instanceof RunAbandoned);
      this.#log.warn(fault ? { err: error } : { reason: error.message }, 'run given back');
      // A lost run has nothing to give back.
      await this.#journal.write((attempt) => attempt.giveBack({ fault })).catch(() => {});
      return { againInMs: fault ? (RETRY_SECONDS[this.#start.faults] ?? 0) * 1000 : 0 };
    }
  }

  get #willRetry(): boolean {
    return this.#start.faults < RETRY_SECONDS.length;
  }

  async #result(handOver: AbortSignal): Promise<RunResult> {
    const { runs } = this.#context.store;
    const { id, restarts } = this.#start;
    let attendance: Attendance | undefined;
    let result: RunResult;
    try {
      this.#conclusion = await this.#journal.read(() => runs.document(id, 'conclusion'));
      // Even saying that the run was given up has killed a worker.
      if (restarts > MAX_RESTARTS + 1) throw new UserError(DIED);
      const run = await this.#journal.read(() => runs.get(id));
      if (!run) throw new UserError('The run is no longer stored.');
      this.#log.info(
        { threadId: run.request.threadId, task: run.request.task, actor: run.request.actor },
        'run started',
      );
      attendance = await this.#admit(run);
      result = await this.#execute(run, attendance, handOver);
    } catch (error) {
      if (error instanceof RunAbandoned || (this.#willRetry && !(error instanceof UserError))) throw error;
      result = bareResult({ ...this.#start, usage: this.#usage }, 'failed', messageOf(error));
    }
    this.#journal.lost.throwIfAborted();
    await attendance?.finished?.(result).catch((err) => this.#log.warn({ err }, "the run's end was not shown"));
    return result;
  }

  async #admit(run: StoredRun): Promise<Attendance | undefined> {
    const { app, config } = this.#context;
    const { origin } = run.request;
    if (origin.kind === 'github') return app ? app.attend(run) : config.github && { github: config.github };
    if ((await resolveWorkdir(origin.workdir, this.#context)) === origin.workdir) return undefined;
    throw new UserError(`${origin.workdir} has become a link since the run was asked for. Ask again.`);
  }

  async #execute(run: StoredRun, attendance: Attendance | undefined, handOver: AbortSignal): Promise<RunResult> {
    const { config, store, folder } = this.#context;
    const { lost } = this.#journal;
    using listener = new Listener(store, this.#journal, this.#start);
    await using cache = await folder.cache.lease(run.group);
    const { github, runUrl } = attendance ?? {};
    const host: Host = {
      ...operatorHost(this.#context),
      runUrl,
      // Publishing heeds no signal, so it is the lack of a token that stops a worker which has lost the run.
      github: github && {
        ...github,
        token: async (how) => (lost.aborted ? Promise.reject(lost.reason) : github.token(how)),
      },
      folders: { scratch: folder.scratch, mirrors: cache.mirrors, setups: cache.setups },
      // Finished work is published, cancelled or not.
      signal: AbortSignal.any([lost, handOver, ...(this.#conclusion === undefined ? [listener.cancelled] : [])]),
      journal: await this.#openJournal(run),
      events: (event) => this.#record(event),
      approver: (question, signal) => listener.decisionOn(question, config.approvalMs, signal),
      threads: {
        load: async (threadId) => this.#transcript ?? this.#journal.read(() => store.runs.transcript(threadId)),
        save: async (_threadId, transcript) => {
          this.#transcript = transcript;
        },
      },
      outOfFunds: this.#funds.refusal,
      onBug: (err) => this.#log.error({ err }, 'run hit an unexpected error'),
    };
    const { executeRun } = await import('../../runs/execute.ts');
    return await executeRun(run.request, host);
  }

  async #openJournal({ id, request }: StoredRun): Promise<Journal> {
    const { restarts, usage, workedMs, attempt } = this.#start;
    let { lastEventId } = this.#start;
    if (attempt > 1 && restarts <= MAX_RESTARTS) {
      const text = this.#conclusion === undefined ? 'Starting over after an interruption' : 'Publishing again';
      const at = new Date().toISOString();
      this.#journal.append({ id: ++lastEventId, type: 'run.progress', runId: id, at, data: { text } });
    }
    await this.#funds.update();
    const thread = await this.#journal.read(() => this.#context.store.runs.ofThread(request.threadId));
    return {
      lastEventId,
      spent: usage,
      workedMs,
      threadSpentUsd: thread.reduce((sum, other) => sum + (other.id === id ? 0 : (other.usage.costUsd ?? 0)), 0),
      refusal: restarts > MAX_RESTARTS ? DIED : needsModel(request) ? this.#funds.refusal() : undefined,
      willRetry: this.#willRetry,
      conclusion: this.#conclusion,
      saveConclusion: async (conclusion) => {
        await this.#journal.write((attempt) => attempt.addDocuments({ conclusion, transcript: this.#transcript }));
        this.#conclusion = conclusion;
      },
    };
  }

  #record(event: RunEvent): void {
    // The store writes the last event itself, together with the result.
    if (event.type !== 'agent.finished') this.#journal.append(event);
    if (event.type !== 'model.responded') return;
    const { metrics } = this.#context;
    const { usage, total } = event.data;
    this.#usage = total;
    this.#funds.update(usage.costUsd ?? 0).catch(() => {});
    metrics.add('pullwright_model_cost_usd_total', usage.costUsd ?? 0);
    for (const kind of ['input', 'cached', 'output'] as const) {
      metrics.add('pullwright_model_tokens_total', usage[`${kind}Tokens`], { kind });
    }
  }
}
