import type { GitHubOrigin } from '../../contract/request.ts';
import { getRun, isFailure, type Job, listRuns, type WorkflowRun } from '../../github/actions.ts';
import { type CheckRun, getCheckRun, listCheckRuns } from '../../github/checks.ts';
import type { GitHub } from '../../github/client.ts';

/** Events that test a commit. A run for a comment or for another run only borrows the default branch's. */
const CI_EVENTS = ['pull_request', 'pull_request_target', 'merge_group', 'push', 'schedule', 'workflow_dispatch'];
/** Two workflows can give us two accounts, so the name counts too. */
const OUR_NAME = /^pullwright\b/i;
const QUEUE_BRANCH = /^gh-readonly-queue\/.+\/pr-(\d+)-([\da-f]{40})$/;

export type CiState = 'failing' | 'awaiting-approval' | 'pending' | 'passing' | 'none';

/** A workflow's run, or another CI system's check run. */
export type CiResult = { kind: 'workflow_run'; run: WorkflowRun } | { kind: 'check_run'; check: CheckRun };

/** One job of a workflow's run, or another system's check run. A run that could not start has no job. */
export type Check = { kind: 'workflow_run'; run: WorkflowRun; job?: Job } | { kind: 'check_run'; check: CheckRun };

export const statusOf = (result: CiResult): WorkflowRun | CheckRun =>
  result.kind === 'workflow_run' ? result.run : result.check;

/** Names what reports on every commit: a workflow, or another system's check. It is stored. */
export const sourceOf = (result: CiResult): string =>
  result.kind === 'workflow_run' ? `workflow:${result.run.workflowId}` : `check:${result.check.name}`;

/** Names one attempt. It is stored. */
export const resultKey = (result: CiResult): string =>
  result.kind === 'workflow_run' ? `run:${result.run.id}:${result.run.attempt}` : `check:${result.check.id}`;

/** Orders the results of one source. Another system's check is heeded only on a branch's head, so its time is now. */
export const startOf = (result: CiResult): string =>
  result.kind === 'workflow_run' ? result.run.createdAt : new Date().toISOString();

export const isFromFork = ({ repo }: GitHub, { headRepository }: WorkflowRun): boolean =>
  headRepository?.toLowerCase() !== `${repo.owner}/${repo.repo}`.toLowerCase();

/** A pull request's branch can have any name. */
export const isOnBranch = (github: GitHub, run: WorkflowRun, branch: string): boolean =>
  run.headBranch === branch && !run.event.startsWith('pull_request') && !isFromFork(github, run);

export async function readResult(github: GitHub, { kind, id }: NonNullable<GitHubOrigin['ci']>): Promise<CiResult> {
  return kind === 'workflow_run'
    ? { kind, run: await getRun(github, id) }
    : { kind, check: await getCheckRun(github, id) };
}

export const isCiRun = ({ event, name }: WorkflowRun): boolean => CI_EVENTS.includes(event) && !OUR_NAME.test(name);

export async function isOtherSystem(github: GitHub, { app, name }: Pick<CheckRun, 'app' | 'name'>): Promise<boolean> {
  return app !== 'github-actions' && !OUR_NAME.test(name) && `${app}[bot]` !== (await github.login());
}

/** The pull request that a merge queue's branch tests, and the commit that it was put on. */
export function queueEntryOf(branch: string | undefined): { number: number; base: string } | undefined {
  const [, number, base] = QUEUE_BRANCH.exec(branch ?? '') ?? [];
  return base ? { number: Number(number), base } : undefined;
}

/** The latest word of each workflow and each other system on a commit, less our own. */
export async function resultsOf(github: GitHub, commit: string): Promise<CiResult[]> {
  const [runs, checks] = await Promise.all([listRuns(github, { headSha: commit }), listCheckRuns(github, commit)]);
  const byWorkflow = Map.groupBy(runs.filter(isCiRun), ({ workflowId, event }) => `${workflowId} ${event}`);
  const results = [...byWorkflow.values()].flatMap(([run]): CiResult[] => (run ? [{ kind: 'workflow_run', run }] : []));
  for (const check of checks) if (await isOtherSystem(github, check)) results.push({ kind: 'check_run', check });
  return results;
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
