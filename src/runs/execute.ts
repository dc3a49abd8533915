import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createBudget, type SharedBudget } from '../agent/budget.ts';
import { messageOf, UserError } from '../contract/errors.ts';
import { withApi } from '../contract/model-access.ts';
import { type RunRequest, type RunRequestInput, runRequestSchema } from '../contract/request.ts';
import { type RunResult, runResultSchema } from '../contract/result.ts';
import { checkKey, routeFor } from '../model/route.ts';
import { removeFolder } from '../sandbox/folders.ts';
import { mergeLayers } from '../settings/load.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { chooseTask, needsModel } from '../tasks/choose.ts';
import { type Host, RunAbandoned, requireModelKey } from '../tasks/host.ts';
import { isWorthRetrying, type Run } from '../tasks/run.ts';
import { whyCancelled } from '../tasks/session/answer.ts';
import type { Report } from '../tasks/task.ts';
import { inFolder, type OriginAdapter } from './origin.ts';
import { EventRecorder } from './recorder.ts';

/**
 * Carries a request through its task to a result. Failures are results too. It rejects only for a host with a journal:
 * when the run is abandoned, or when publishing should be tried again. Without `sharedBudget`, the month's spend is read
 * from our comments.
 */
export async function executeRun(input: RunRequestInput, host: Host, sharedBudget?: SharedBudget): Promise<RunResult> {
  const execution = new Execution(runRequestSchema.parse(input), host, sharedBudget);
  const scratch = await mkdtemp(join(host.folders?.scratch ?? tmpdir(), 'pullwright-'));
  try {
    return await execution.execute(scratch);
  } finally {
    await removeFolder(scratch);
  }
}

class Execution {
  readonly #request: RunRequest;
  readonly #host: Host;
  readonly #willRetry: boolean;
  readonly #recorder: EventRecorder;
  readonly #stopper = new AbortController();
  readonly #signal: AbortSignal;
  #origin: OriginAdapter | undefined;
  #sharedBudget: SharedBudget | undefined;
  #concluded: boolean;

  constructor(request: RunRequest, host: Host, sharedBudget: SharedBudget | undefined) {
    this.#sharedBudget = sharedBudget;
    this.#request = request;
    this.#host = host;
    this.#willRetry = host.journal?.willRetry ?? false;
    this.#recorder = new EventRecorder(request.id, host);
    this.#signal = AbortSignal.any([host.signal, this.#stopper.signal]);
    this.#concluded = host.journal?.conclusion !== undefined;
  }

  async execute(scratch: string): Promise<RunResult> {
    try {
      const report = await this.#perform(scratch).catch((error) => this.#failure(error));
      try {
        await this.#origin?.announce(report);
        return await this.#finish(report);
      } catch (error) {
        if (isWorthRetrying({ willRetry: this.#willRetry }, error)) throw error;
        const refusal = `The result could not be posted, and is kept in this run's output: the job's summary, the terminal or the run's page. ${messageOf(error)}`;
        const failure = await this.#failure(new UserError(refusal));
        return await this.#finish({
          ...report,
          status: 'failed',
          error: refusal,
          report: `${failure.report}\n\n${report.report}`,
        });
      }
    } finally {
      this.#origin?.close();
    }
  }

  async #perform(scratch: string): Promise<Report> {
    const { journal } = this.#host;
    const run = await this.#prepare(scratch);
    const task = await chooseTask(this.#request);
    const publish = async (conclusion: unknown) => {
      const report = await task.publish(run, conclusion);
      // Being handed over ends a wait as a stop does, and the next worker can do better than this failure.
      if (report.status === 'failed') this.#throwIfAbandoned();
      return report;
    };
    if (this.#concluded) return publish(task.conclusion.parse(journal?.conclusion));
    if (journal?.refusal) throw new UserError(journal.refusal);
    if (needsModel(this.#request)) await this.#requireModel(run);
    const conclusion = await task.work(run);
    this.#throwIfAbandoned();
    await journal?.saveConclusion(conclusion);
    this.#concluded = true;
    return publish(conclusion);
  }

  /** Before setup, which would take minutes for nothing. */
  async #requireModel({ settings, budget, signal }: Run): Promise<void> {
    requireModelKey(this.#host);
    checkKey(routeFor(withApi(this.#host.model, settings.modelApi), settings.model), settings.model);
    const run = { usdPerMonth: settings.limits.usdPerMonth, spentUsd: budget.total.costUsd ?? 0, reserveUsd: 0 };
    const refusal = await this.#sharedBudget?.(run, signal);
    if (refusal) throw new UserError(refusal);
  }

  async #prepare(scratch: string): Promise<Run> {
    const [request, host, recorder, signal] = [this.#request, this.#host, this.#recorder, this.#signal];
    const { origin, overrides } = request;
    const stop = (reason: Error) => this.#stopper.abort(reason);
    this.#origin =
      origin.kind === 'folder'
        ? inFolder(origin, host)
        : (await import('./on-github.ts')).onGitHub({ request, origin, host, recorder, scratch, signal, stop });
    const { readTrusted, layers, subfolder, hosted, threadSpentUsd, approver } = await this.#origin.open();
    const settings = resolveSettings(mergeLayers(layers), overrides, host.policy, {
      task: request.task,
      access: host.model,
    });
    const permissionMode = overrides.permissionMode ?? 'workspace-write';
    const { emit, redact, usage: spent } = recorder;
    if (!this.#concluded) emit('agent.started', { task: request.task, model: settings.model, permissionMode });
    if (!this.#sharedBudget && hosted && settings.limits.usdPerMonth !== undefined) {
      const { budgetFromComments } = await import('./monthly-limit.ts');
      this.#sharedBudget = budgetFromComments(hosted.github, request.id, hosted.pollMs);
    }
    const budget = createBudget({
      limits: settings.limits,
      spent,
      // Comments can be deleted, and stored runs expire.
      threadSpentUsd: Math.max(threadSpentUsd ?? 0, host.journal?.threadSpentUsd ?? 0),
      startedAt: Date.now() - (host.journal?.workedMs ?? 0),
      outOfFunds: host.outOfFunds,
      sharedBudget: this.#sharedBudget,
    });
    const { machine, policy, registryCredentials, model, threads } = host;
    return {
      request,
      workspaceHost: { machine, policy, registryCredentials, setupsFolder: host.folders?.setups },
      agentHost: { model, threads, approver, env: machine.env },
      willRetry: this.#willRetry,
      onBug: (error) => host.onBug?.(error),
      settings,
      permissionMode,
      signal,
      emit,
      budget,
      readTrusted,
      layers,
      subfolder,
      hosted,
      scratch,
      redact,
      addSecret: (secret) => recorder.addSecret(secret),
    };
  }

  #throwIfAbandoned(): void {
    if (this.#signal.reason instanceof RunAbandoned) throw this.#signal.reason;
  }

  async #failure(cause: unknown): Promise<Report> {
    this.#throwIfAbandoned();
    if (this.#concluded && isWorthRetrying({ willRetry: this.#willRetry }, cause)) throw cause;
    const cancelled = this.#signal.aborted && !this.#concluded;
    if (!cancelled && !(cause instanceof UserError)) this.#host.onBug?.(cause);
    const explained =
      cause instanceof UserError ? cause.message : `An unexpected error ended the run: ${messageOf(cause)}`;
    const ending = cancelled
      ? { status: 'cancelled' as const, error: whyCancelled(this.#signal) }
      : { status: 'failed' as const, error: explained };
    const { endingLine } = await import('../tasks/report/parts.ts');
    return { ...ending, summary: '', nextActions: [], report: endingLine(ending) };
  }

  async #finish(report: Report): Promise<RunResult> {
    const recorder = this.#recorder;
    const { footerOf } = await import('./footer.ts');
    // A masked patch would not apply.
    const { patch, ...rest } = report;
    const result = runResultSchema.parse({
      ...recorder.redactAll({ ...rest, report: `${report.report}\n\n${footerOf(recorder, this.#host)}` }),
      patch,
      usage: recorder.usage,
      durationMs: Date.now() - recorder.startedAt,
    });
    const { status, outcome, summary, error, usage, proof } = result;
    recorder.emit('agent.finished', { status, outcome, verdict: proof?.verdict, summary, error, usage });
    return result;
  }
}
