import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { messageOf, UserError } from '../../contract/errors.ts';
import type { RunEvent } from '../../contract/events.ts';
import type { GitHubAccess } from '../../contract/github-access.ts';
import type { RunResult } from '../../contract/result.ts';
import { RateLimited } from '../../github/errors.ts';
import type { JobOutcome } from '../../queue/consume.ts';
import { removeFolder } from '../../sandbox/folders.ts';
import { pickCpus } from '../../sandbox/limits.ts';
import type { Attempt } from '../../store/attempt.ts';
import { emptyResult } from '../../store/control.ts';
import type { RunState, StoredRun } from '../../store/types.ts';
import { RunAbandoned } from '../../tasks/host.ts';
import { capsOn } from '../caps.ts';
import type { RunAccess, ServerContext } from '../context.ts';
import { unpackError } from '../subprocess/channel.ts';
import { Subprocess, SubprocessDied } from '../subprocess/subprocess.ts';
import { resolveWorkdir } from '../workdir.ts';
import { patchOfConclusion } from './documents.ts';
import type { RunInput, ServerCallbacks } from './jobs.ts';
import { JournalWriter } from './journal.ts';
import { RunWatcher } from './run-watcher.ts';

const MAX_RESTARTS = 3;
/** The pause after each passing fault. They add up to a quarter of an hour. */
const RETRY_SECONDS = [1, 5, 30, 120, 300, 450];
const AFTER_DEATH_MS = 1000;

const DIED = `The run's worker died ${MAX_RESTARTS + 1} times, so it was given up. Look for a lack of memory or disk on the server, then ask again.`;

/** What the operator sets for every run alike. It goes to a subprocess, so it is plain data. */
export function operatorHost({ config, folder }: ServerContext): RunInput['host'] {
  const { env, policy, secrets, registryCredentials, pollMs } = config;
  const share = { diskBytes: config.diskBytesPerRun, cpus: pickCpus(config.cpusPerRun) };
  return {
    machine: { env, hiddenPaths: folder.hiddenPaths, share },
    model: { ...config.model, keySource: "The server's operator must set OPENAI_API_KEY or ANTHROPIC_API_KEY." },
    policy,
    secrets,
    registryCredentials,
    pollMs,
  };
}

/** One worker's attempt at one run: from the pinned request, or from a stored conclusion, to a stored result. */
export class RunAttempt {
  readonly #context: ServerContext;
  readonly #start: RunState;
  readonly #log: Logger;
  readonly #journal: JournalWriter;
  #transcript: unknown;
  #conclusion: unknown;
  #usage: RunState['usage'];

  constructor(context: ServerContext, attempt: Attempt, claimLost: AbortSignal) {
    this.#context = context;
    this.#start = attempt.start;
    this.#usage = attempt.start.usage;
    this.#log = context.log.child({ runId: attempt.start.id, attempt: attempt.start.attempt });
    this.#journal = new JournalWriter(attempt, claimLost);
  }

  /** When `handOver` aborts, the run is left for another process. */
  async run(handOver: AbortSignal): Promise<JobOutcome> {
    const { metrics } = this.#context;
    try {
      const result = await this.#result(handOver);
      const unpublished = result.status === 'failed' ? patchOfConclusion(this.#conclusion) : undefined;
      const kept = { ...result, patch: result.patch ?? unpublished };
      await this.#journal.write((attempt) => attempt.finish(kept, { transcript: this.#transcript }));
      const { status, outcome, durationMs, usage } = result;
      metrics.add('pullwright_runs_finished_total', 1, { status });
      metrics.add('pullwright_run_seconds_total', durationMs / 1000);
      this.#log.info({ status, outcome, durationMs, costUsd: usage.costUsd }, 'run finished');
      return 'done';
    } catch (error) {
      if (error instanceof SubprocessDied) {
        // It is not given back, so the next attempt counts a death.
        this.#log.warn({ reason: error.message }, 'run died');
        return { againInMs: AFTER_DEATH_MS };
      }
      const fault = !(error instanceof RunAbandoned);
      this.#log.warn(fault ? { err: error } : { reason: error.message }, 'run given back');
      // A lost run has nothing to give back.
      await this.#journal.write((attempt) => attempt.release({ fault })).catch(() => {});
      if (error instanceof RateLimited) return { againInMs: error.retryAfterMs };
      return { againInMs: fault ? (RETRY_SECONDS[this.#start.faults] ?? 0) * 1000 : 0 };
    }
  }

  get #willRetry(): boolean {
    return this.#start.faults < RETRY_SECONDS.length;
  }

  async #result(handOver: AbortSignal): Promise<RunResult> {
    const { runs } = this.#context.store;
    const { id, restarts } = this.#start;
    let access: RunAccess | undefined;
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
      using watcher = new RunWatcher(this.#context.store, this.#journal, this.#start);
      // Finished work is published, cancelled or not.
      const cancelled = this.#conclusion === undefined ? [watcher.cancelled] : [];
      const signal = AbortSignal.any([this.#journal.lost, handOver, ...cancelled]);
      access = await this.#authorize(run, signal);
      result = await this.#execute(run, access, watcher, signal);
    } catch (error) {
      if (error instanceof RunAbandoned || error instanceof SubprocessDied) throw error;
      if (this.#willRetry && (error instanceof RateLimited || !(error instanceof UserError))) throw error;
      result = emptyResult({ ...this.#start, usage: this.#usage }, 'failed', messageOf(error));
    }
    this.#journal.lost.throwIfAborted();
    await access?.finished?.(result).catch((err) => this.#log.warn({ err }, "the run's end was not shown"));
    return result;
  }

  async #authorize(run: StoredRun, stop: AbortSignal): Promise<RunAccess | undefined> {
    const { app, config } = this.#context;
    const { origin } = run.request;
    if (origin.kind === 'github')
      return app ? app.startRun(run.request, stop) : config.github && { github: config.github };
    if ((await resolveWorkdir(origin.workdir, this.#context)) === origin.workdir) return undefined;
    throw new UserError(`${origin.workdir} has become a link since the run was asked for. Ask again.`);
  }

  async #execute(
    run: StoredRun,
    access: RunAccess | undefined,
    watcher: RunWatcher,
    signal: AbortSignal,
  ): Promise<RunResult> {
    const { folder } = this.#context;
    await using cache = await folder.cache.lease(run.group);
    // A subprocess that is killed cannot tidy up, so its folders are made and removed here.
    await using folders = new AsyncDisposableStack();
    const scratch = folders.adopt(await mkdtemp(join(folder.scratch, 'run-')), removeFolder);
    const temporary = folders.adopt(await mkdtemp(join(folder.temporary, 'r')), removeFolder);
    await using subprocess = new Subprocess(temporary, this.#log);

    const input: RunInput = {
      request: run.request,
      host: {
        ...operatorHost(this.#context),
        runUrl: access?.runUrl,
        folders: { scratch, mirrors: cache.mirrors, setups: cache.setups },
      },
      github: access && withoutToken(access.github),
      journal: await this.#openJournal(run),
    };
    const callbacks = this.#callbacks(run, access?.github, watcher);
    const { result, transcript } = await subprocess.run('executeRun', input, callbacks, signal);
    this.#transcript = transcript;
    return result;
  }

  async #openJournal({ id, request }: StoredRun): Promise<RunInput['journal']> {
    const { restarts, usage, workedMs, attempt } = this.#start;
    let { lastEventId } = this.#start;
    if (attempt > 1 && restarts <= MAX_RESTARTS) {
      const text = this.#conclusion === undefined ? 'Starting over after an interruption' : 'Publishing again';
      const at = new Date().toISOString();
      await this.#addEvents([{ id: ++lastEventId, type: 'run.progress', runId: id, at, data: { text } }]);
    }
    const thread = await this.#journal.read(() => this.#context.store.runs.ofThread(request.threadId));
    return {
      lastEventId,
      spent: usage,
      workedMs,
      threadSpentUsd: thread.reduce((sum, other) => sum + (other.id === id ? 0 : (other.usage.costUsd ?? 0)), 0),
      refusal: restarts > MAX_RESTARTS ? DIED : undefined,
      willRetry: this.#willRetry,
    };
  }

  #callbacks({ request }: StoredRun, github: GitHubAccess | undefined, watcher: RunWatcher): ServerCallbacks {
    const { config, store } = this.#context;
    const journal = this.#journal;
    return {
      async token(options) {
        // Publishing heeds no signal, so it is the lack of a token that stops a worker which has lost the run.
        journal.lost.throwIfAborted();
        if (!github) throw new Error('The run is not on GitHub.');
        return github.token(options);
      },
      addEvents: (events) => this.#addEvents(events),
      decisionOn: (question) => watcher.decisionOn(question, config.approvalMs),
      latestWithTranscript: (threadId) => journal.read(() => store.runs.latestWithTranscript(threadId)),
      loadDocument: (runId, key) => journal.read(() => store.runs.document(runId, key)),
      saveDocumentPart: (key, text) => journal.write((attempt) => attempt.addDocumentPart(key, text)),
      saveConclusion: async (conclusion, transcript) => {
        await journal.write((attempt) => attempt.addDocuments({ conclusion, transcript }));
        this.#conclusion = conclusion;
      },
      async reserveFunds(usd, usdPerMonth) {
        const caps = capsOn(request.origin, config, usdPerMonth);
        if (caps.length === 0) return {};
        if (usd <= 0) return { refusal: (await journal.read(() => store.firstReached(caps)))?.refusal };
        const answer = await journal.write((attempt) => attempt.reserve(caps, usd));
        return answer === 'busy' ? answer : { refusal: answer === 'granted' ? undefined : answer.reached.refusal };
      },
      logBug: async (error) => this.#log.error({ err: unpackError(error) }, 'run hit an unexpected error'),
    };
  }

  async #addEvents(events: RunEvent[]): Promise<void> {
    const { metrics } = this.#context;
    for (const { type, data } of events) {
      if (type !== 'model.responded') continue;
      this.#usage = data.total;
      metrics.add('pullwright_model_cost_usd_total', data.usage.costUsd ?? 0);
      for (const kind of ['input', 'cached', 'output'] as const) {
        metrics.add('pullwright_model_tokens_total', data.usage[`${kind}Tokens`], { kind });
      }
    }
    await this.#journal.write((attempt) => attempt.addEvents(events));
  }
}

const withoutToken = ({ token: _token, ...rest }: GitHubAccess) => rest;
