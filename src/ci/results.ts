// What CI has said of a commit: in workflow runs, in other systems' check runs, and in commit statuses.
import { UserError } from '../contract/errors.ts';
import type { GitHubOrigin } from '../contract/request.ts';
import { getRun, isFailure, type Job, listRuns, type WorkflowRun } from '../github/actions.ts';
import { type CheckRun, getCheckRun, listAnnotations, listCheckRuns } from '../github/checks.ts';
import type { GitHub } from '../github/client.ts';
import { GitHubRefusal } from '../github/errors.ts';
import { type CommitStatus, listStatuses } from '../github/statuses.ts';

/** Events that test a commit. A run for a comment or for another run only borrows the default branch's. */
const CI_EVENTS = ['pull_request', 'pull_request_target', 'merge_group', 'push', 'schedule', 'workflow_dispatch'];
/** Two workflows can give us two accounts, so the name counts too. */
export const isOurName = (name: string): boolean => /^pullwright\b/i.test(name);
const QUEUE_BRANCH = /^gh-readonly-queue\/.+\/pr-(\d+)-([\da-f]{40})$/;

/** Starts the error of a verify job that fails on its verdict. It is how that job is known again, whatever its name. */
export const UNPROVEN_ERROR = 'Pullwright verify: unproven.';

export type CiState = 'failing' | 'awaiting-approval' | 'pending' | 'passing' | 'none';

type OtherSystem = { kind: 'check_run'; check: CheckRun } | { kind: 'status'; check: CommitStatus };

export type CiResult = { kind: 'workflow_run'; run: WorkflowRun } | OtherSystem;

/** One job of a workflow's run, or another system's result. A run that could not start has no job. */
export type Check = { kind: 'workflow_run'; run: WorkflowRun; job?: Job } | OtherSystem;

const PREFIXES = { check_run: 'check', status: 'status' };

export const statusOf = (result: CiResult): WorkflowRun | CheckRun | CommitStatus =>
  result.kind === 'workflow_run' ? result.run : result.check;

/** Names what reports on every commit: a workflow, or another system's check. It is stored. */
export const sourceOf = (result: CiResult): string =>
  result.kind === 'workflow_run'
    ? `workflow:${result.run.workflowId}`
    : `${PREFIXES[result.kind]}:${result.check.name}`;

/** Names one attempt. It is stored. */
export const resultKey = (result: CiResult): string =>
  result.kind === 'workflow_run'
    ? `run:${result.run.id}:${result.run.attempt}`
    : `${PREFIXES[result.kind]}:${result.check.id}`;

/** Orders the results of one source. Another system's check is heeded only on a branch's head, so its time is now. */
export const startOf = (result: CiResult): string =>
  result.kind === 'workflow_run' ? result.run.createdAt : new Date().toISOString();

export const isFromFork = ({ repo }: GitHub, { headRepository }: WorkflowRun): boolean =>
  headRepository?.toLowerCase() !== `${repo.owner}/${repo.repo}`.toLowerCase();

/** A pull request's branch can have any name. */
export const isOnBranch = (github: GitHub, run: WorkflowRun, branch: string): boolean =>
  run.headBranch === branch && !run.event.startsWith('pull_request') && !isFromFork(github, run);

/** As it stands now: a run's latest attempt, or the status that has taken this one's place. */
export async function readResult(github: GitHub, ci: NonNullable<GitHubOrigin['ci']>): Promise<CiResult> {
  if (ci.kind === 'workflow_run') return { kind: ci.kind, run: await getRun(github, ci.id) };
  if (ci.kind !== 'status') return { kind: ci.kind, check: await getCheckRun(github, ci.id) };
  const all = await listStatuses(github, ci.commit);
  const named = all.find(({ id }) => id === ci.id)?.name;
  const check = all.find(({ name }) => name === named);
  if (!check) throw new UserError(`GitHub has no status ${ci.id} on the commit ${ci.commit.slice(0, 7)}.`);
  return { kind: ci.kind, check };
}

export const isCiRun = ({ event, name }: WorkflowRun): boolean => CI_EVENTS.includes(event) && !isOurName(name);

export async function isOtherSystem(github: GitHub, { app, name }: Pick<CheckRun, 'app' | 'name'>): Promise<boolean> {
  return app !== 'github-actions' && !isOurName(name) && `${app}[bot]` !== (await github.login());
}

export async function isVerifyJob(github: GitHub, job: Pick<Job, 'id' | 'conclusion'>): Promise<boolean> {
  if (!isFailure(job.conclusion)) return false;
  return (await listAnnotations(github, job.id)).some(({ message }) => message.startsWith(UNPROVEN_ERROR));
}

/** The pull request that a merge queue's branch tests, and the commit that it was put on. */
export function queueEntryOf(branch: string | undefined): { number: number; base: string } | undefined {
  const [, number, base] = QUEUE_BRANCH.exec(branch ?? '') ?? [];
  return base ? { number: Number(number), base } : undefined;
}

/** The latest of each name. A workflow or an installation that was set up earlier may lack the permission for them. */
export async function latestStatuses(github: GitHub, commit: string): Promise<CommitStatus[]> {
  const all = await listStatuses(github, commit).catch((error: unknown) => {
    if (error instanceof GitHubRefusal && error.reason === 'permission') return [];
    throw error;
  });
  const others = all.filter(({ name }) => !isOurName(name));
  return [...Map.groupBy(others, ({ name }) => name).values()].flatMap((statuses) => statuses.slice(0, 1));
}

/** The latest word of each workflow and each other system on a commit, less our own. */
export async function resultsOf(github: GitHub, commit: string): Promise<CiResult[]> {
  const [runs, checks, statuses] = await Promise.all([
    listRuns(github, { headSha: commit }),
    listCheckRuns(github, commit),
    latestStatuses(github, commit),
  ]);
  const byWorkflow = Map.groupBy(runs.filter(isCiRun), ({ workflowId, event }) => `${workflowId} ${event}`);
  const results = [...byWorkflow.values()].flatMap(([run]): CiResult[] => (run ? [{ kind: 'workflow_run', run }] : []));
  for (const check of checks) if (await isOtherSystem(github, check)) results.push({ kind: 'check_run', check });
  return [...results, ...statuses.map((check) => ({ kind: 'status' as const, check }))];
}

export function stateOf(results: readonly CiResult[]): CiState {
  const all = results.map(statusOf);
  if (all.some(({ conclusion }) => isFailure(conclusion))) return 'failing';
  if (all.some(({ status, conclusion }) => [status, conclusion].includes('action_required')))
    return 'awaiting-approval';
  if (all.some(({ status }) => status !== 'completed')) return 'pending';
  return all.some(({ conclusion }) => conclusion === 'success') ? 'passing' : 'none';
}

/** Whether nothing fails, and what failed before has passed. A source that this commit never started is not awaited. */
export function hasRecovered(results: readonly CiResult[], sources: readonly string[]): boolean {
  const state = stateOf(results);
  const again = results.filter((result) => sources.includes(sourceOf(result)));
  if (state === 'failing' || again.some((result) => statusOf(result).conclusion !== 'success')) return false;
  return state === 'passing' || (again.length > 0 && new Set(again.map(sourceOf)).size === sources.length);
}

/** Says why a commit's checks have neither passed nor failed, with the remedy. */
export function whyCiHasNotRun(state: 'awaiting-approval' | 'none', commit: string): string {
  const short = commit.slice(0, 7);
  return state === 'awaiting-approval'
    ? `CI awaits approval on ${short}, so it has neither passed nor failed. Someone with write access can approve its runs on the pull request.`
    : `No check has run on ${short}, so CI has neither passed nor failed. If one should have, close and reopen the pull request, or give Pullwright an App's token.`;
}
