import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { anySignal } from '../contract/stop.ts';
import type { GitHub } from './client.ts';
import { hasStatus, mustExist, unlessMissing } from './errors.ts';
import { createOnce } from './transport.ts';

const MAX_LOG_BYTES = 2 ** 30;
const LOG_TIMEOUT_MS = 600_000;

export interface WorkflowRun {
  id: number;
  attempt: number;
  name: string;
  workflowId: number;
  /** The workflow's file. */
  path: string;
  event: string;
  status: string;
  conclusion: string | undefined;
  headSha: string;
  headBranch: string | undefined;
  /** As `owner/name`. */
  headRepository: string | undefined;
  /** Who caused the first attempt. */
  actor: string;
  /** Who caused this attempt. */
  triggeringActor: string;
  url: string;
  createdAt: string;
}

export interface Job {
  id: number;
  runId: number;
  attempt: number;
  name: string;
  status: string;
  conclusion: string | undefined;
  url: string;
  startedAt: string | undefined;
  /** What it asked for in `runs-on`. */
  labels: string[];
  steps: { number: number; name: string; conclusion: string | undefined }[];
}

export type JobLog =
  | { kind: 'saved'; bytes: number; truncated: boolean }
  /** Older than the repository keeps logs. */
  | { kind: 'expired' }
  /** The job is unfinished, or was skipped or cancelled before it wrote any. */
  | { kind: 'missing' };

/** Whether the conclusion of a run, a job or a check run is red. */
export const isFailure = (conclusion: string | null | undefined): boolean =>
  conclusion === 'failure' || conclusion === 'timed_out' || conclusion === 'startup_failure';

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);
const loginSchema = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => user?.login ?? 'ghost');

const runSchema = z
  .object({
    id: z.int(),
    run_attempt: z.int().default(1),
    name: optionalText,
    workflow_id: z.int(),
    path: z.string(),
    event: z.string(),
    status: optionalText,
    conclusion: optionalText,
    head_sha: z.string(),
    head_branch: optionalText,
    head_repository: z.object({ full_name: z.string() }).nullish(),
    actor: loginSchema,
    triggering_actor: loginSchema,
    html_url: z.string(),
    created_at: z.string(),
  })
  .transform(
    (raw): WorkflowRun => ({
      id: raw.id,
      attempt: raw.run_attempt,
      name: raw.name ?? raw.path,
      workflowId: raw.workflow_id,
      path: raw.path,
      event: raw.event,
      status: raw.status ?? 'queued',
      conclusion: raw.conclusion,
      headSha: raw.head_sha,
      headBranch: raw.head_branch,
      headRepository: raw.head_repository?.full_name,
      actor: raw.actor,
      triggeringActor: raw.triggering_actor,
      url: raw.html_url,
      createdAt: raw.created_at,
    }),
  );

const jobSchema = z
  .object({
    id: z.int(),
    run_id: z.int(),
    run_attempt: z.int().default(1),
    name: z.string(),
    status: z.string(),
    conclusion: optionalText,
    html_url: optionalText,
    started_at: optionalText,
    labels: z.array(z.string()).default([]),
    steps: z.array(z.object({ number: z.int(), name: z.string(), conclusion: optionalText })).default([]),
  })
  .transform(
    ({ run_id, run_attempt, html_url, started_at, ...rest }): Job => ({
      ...rest,
      runId: run_id,
      attempt: run_attempt,
      url: html_url ?? '',
      startedAt: started_at,
    }),
  );

/** The latest attempt, unless one is named. */
export async function getRun({ octokit, repo }: GitHub, id: number, attempt?: number): Promise<WorkflowRun> {
  const { actions } = octokit.rest;
  const request = attempt
    ? actions.getWorkflowRunAttempt({ ...repo, run_id: id, attempt_number: attempt })
    : actions.getWorkflowRun({ ...repo, run_id: id });
  return runSchema.parse((await mustExist(`the workflow run ${id}`, request)).data);
}

/** Undefined for a run that GitHub does not know, such as a local runner's. */
export async function findRun({ octokit, repo }: GitHub, id: number | undefined): Promise<WorkflowRun | undefined> {
  const response =
    id === undefined ? undefined : await unlessMissing(octokit.rest.actions.getWorkflowRun({ ...repo, run_id: id }));
  return response && runSchema.parse(response.data);
}

export interface RunFilter {
  headSha?: string;
  branch?: string;
  workflowId?: number;
  event?: string;
  /** A status or a conclusion. */
  status?: 'completed' | 'in_progress' | 'queued' | 'action_required' | 'success' | 'failure';
  createdSince?: string;
  /** 100 unless given. */
  limit?: number;
}

/** Newest first. */
export async function listRuns({ octokit, repo }: GitHub, filter: RunFilter): Promise<WorkflowRun[]> {
  const { headSha, workflowId, createdSince, limit = 100, ...rest } = filter;
  const route = `GET /repos/{owner}/{repo}/actions/${workflowId === undefined ? '' : 'workflows/{workflow_id}/'}runs`;
  const created = createdSince && `>=${createdSince}`;
  const parameters = {
    ...repo,
    ...rest,
    head_sha: headSha,
    workflow_id: workflowId,
    created,
    per_page: Math.min(limit, 100),
  };
  const runs: WorkflowRun[] = [];
  for await (const page of octokit.paginate.iterator(route, parameters)) {
    runs.push(...z.array(runSchema).parse(page.data));
    if (runs.length >= limit) break;
  }
  return runs.slice(0, limit);
}

/** The jobs of the latest attempt, unless one is named. */
export async function listJobs({ octokit, repo }: GitHub, runId: number, attempt?: number): Promise<Job[]> {
  const { actions } = octokit.rest;
  const common = { ...repo, run_id: runId, per_page: 100 };
  const jobs = attempt
    ? await octokit.paginate(actions.listJobsForWorkflowRunAttempt, { ...common, attempt_number: attempt })
    : await octokit.paginate(actions.listJobsForWorkflowRun, common);
  return z.array(jobSchema).parse(jobs);
}

/** Streams a job's log into a file, up to 1 GiB of it. */
export async function saveJobLog(
  github: GitHub,
  jobId: number,
  file: string,
  maxBytes = MAX_LOG_BYTES,
): Promise<JobLog> {
  const request = { parseSuccessResponseBody: false, timeoutMs: LOG_TIMEOUT_MS };
  let body: unknown;
  try {
    // The answer redirects to another host, and fetch does not take the token there.
    body = (await github.octokit.rest.actions.downloadJobLogsForWorkflowRun({ ...github.repo, job_id: jobId, request }))
      .data;
  } catch (error) {
    if (hasStatus(error, 404, 410)) return { kind: error.status === 410 ? 'expired' : 'missing' };
    throw error;
  }
  let bytes = 0;
  async function* capped() {
    for await (const chunk of body instanceof ReadableStream ? (body as ReadableStream<Uint8Array>) : []) {
      yield chunk.subarray(0, maxBytes - bytes);
      bytes += chunk.length;
      if (bytes > maxBytes) return;
    }
  }
  const signal = anySignal(github.signal, github.retryPolicy?.stop);
  await pipeline(capped, createWriteStream(file, { mode: 0o600 }), { signal });
  return { kind: 'saved', bytes: Math.min(bytes, maxBytes), truncated: bytes > maxBytes };
}

export type Rerun = { kind: 'started'; attempt: number } | { kind: 'refused'; reason: string };

/** Starts the attempt after `run`'s, once: if there is a later one already, that is the answer. */
export async function rerunFailedJobs(github: GitHub, run: Pick<WorkflowRun, 'id' | 'attempt'>): Promise<Rerun> {
  const find = async () => {
    const { attempt } = await getRun(github, run.id);
    return attempt > run.attempt ? attempt : undefined;
  };
  const create = async () => {
    await github.octokit.rest.actions.reRunWorkflowFailedJobs({ ...github.repo, run_id: run.id });
    return run.attempt + 1;
  };
  try {
    return { kind: 'started', attempt: (await find()) ?? (await createOnce(github, { create, find })) };
  } catch (error) {
    // Still active, too old, or re-run too often.
    if (hasStatus(error, 403)) return { kind: 'refused', reason: error.detail };
    throw error;
  }
}
