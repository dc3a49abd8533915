import { type CiResult, isFromFork, isOnBranch, readResult, resultsOf, statusOf } from '../../ci/results.ts';
import { bumpsPackages, watchesBranch } from '../../ci/watched.ts';
import type { GitHubOrigin, PullSubject } from '../../contract/request.ts';
import type { CommitInfo } from '../../git/history.ts';
import { isFailure, listRuns, type WorkflowRun } from '../../github/actions.ts';
import type { GitHub } from '../../github/client.ts';
import { hostedOf, type Run } from '../run.ts';
import type { CheckoutChoice } from '../session/checkout.ts';
import { fetchPullHead } from '../thread/pull-head.ts';

/** Six halvings find the culprit among them. */
const MAX_SUSPECTS = 64;
const MAX_BASE_COMMITS = 200;

/** Where CI ran. */
export interface Scope {
  /** `branch` is one that `ci.branches` watches. */
  kind: 'pull' | 'queue' | 'branch' | 'other';
  code: CheckoutChoice;
  results: CiResult[];
}

/** What CI tested, and what it is compared with. */
export interface Comparison {
  /** The commit, or the tree of its merge with `base`. */
  tested: string;
  base?: string;
  /** On a branch: the commits after `base`, oldest first. */
  suspects: CommitInfo[];
}

async function greenRuns(github: GitHub, { workflowId, headBranch: branch }: WorkflowRun): Promise<WorkflowRun[]> {
  if (!branch) return [];
  const runs = await listRuns(github, { workflowId, branch, status: 'success' });
  return runs.filter((run) => isOnBranch(github, run, branch));
}

/** A run of the same workflow on the same branch that came after this one, and passed. */
export async function laterSuccess(run: Run, failed: WorkflowRun): Promise<WorkflowRun | undefined> {
  return (await greenRuns(hostedOf(run).github, failed)).find(({ id }) => id > failed.id);
}

/** The scope, or why the failure is stale. */
export async function findScope(run: Run, { subject, ci, range }: GitHubOrigin): Promise<Scope | string> {
  const { github, mirror, defaultBranch } = hostedOf(run);
  const { signal, request, settings } = run;
  const named = ci && (await readResult(github, ci));
  const workflowRun = named?.kind === 'workflow_run' ? named.run : undefined;
  if (subject.kind === 'pull' && !range) return onPull(run, subject, named);
  if (!named) return 'There is no pull request or workflow run to investigate.';

  const commit = statusOf(named).headSha;
  const asked = subject.kind === 'repository' ? subject.branch : undefined;
  const branch = asked && watchesBranch(settings.ci, defaultBranch, asked) ? asked : undefined;
  if (branch && workflowRun && request.automatic) {
    const later = await laterSuccess(run, workflowRun);
    if (later) return `The workflow has passed on ${later.headSha.slice(0, 7)} since it failed.`;
  }
  await mirror.fetch(commit, { signal });
  const isOutside = (run: WorkflowRun) => isFromFork(github, run) || (!branch && bumpsPackages(settings.ci, run.actor));
  const fork =
    subject.kind === 'pull'
      ? subject.fork || bumpsPackages(settings.ci, subject.author)
      : workflowRun && isOutside(workflowRun);
  const code = { mirror, commit, fork, ref: branch ?? commit };
  return { kind: subject.kind === 'pull' ? 'queue' : branch ? 'branch' : 'other', code, results: [named] };
}

async function onPull(run: Run, subject: PullSubject, named: CiResult | undefined): Promise<Scope | string> {
  const { github, mirror } = hostedOf(run);
  const failed = named && statusOf(named).headSha;
  const head = failed && (await mirror.lookup(`refs/pull/${subject.number}/head`, run.signal));
  if (failed && head !== failed) return `The pull request has moved on since ${failed.slice(0, 7)} failed.`;
  const code = await fetchPullHead(run, subject);
  return { kind: 'pull', code, results: await resultsOf(github, code.commit) };
}

export async function compareWith(run: Run, { subject, range }: GitHubOrigin, scope: Scope): Promise<Comparison> {
  const { mirror, defaultHead } = hostedOf(run);
  const { signal } = run;
  const head = scope.code.commit;
  const failedRuns = scope.results.flatMap((result) =>
    result.kind === 'workflow_run' && isFailure(result.run.conclusion) ? [result.run] : [],
  );
  if (scope.kind === 'branch') return sinceLastGreen(run, head, failedRuns[0]);
  if (range) return { tested: head, base: await mirror.fetch(range.base, { signal }), suspects: [] };

  const tip = subject.kind === 'pull' ? await mirror.fetch(`refs/heads/${subject.baseRef}`, { signal }) : defaultHead;
  const mergeBase = await mirror.mergeBase(head, tip, signal);
  if (mergeBase === head) return sinceLastGreen(run, head, undefined);
  const unmerged = { tested: head, base: mergeBase, suspects: [] };
  // A `pull_request` run tests the merge with the base branch as it stood then.
  const started = failedRuns.find(({ event }) => event === 'pull_request')?.createdAt;
  if (!started || !mergeBase || mergeBase === tip) return unmerged;
  const newer = await mirror.commits({ head: tip, since: mergeBase, limit: MAX_BASE_COMMITS, signal });
  const base = newer.find(({ committedAt }) => Date.parse(committedAt) <= Date.parse(started))?.id;
  const merge = base && (await mirror.mergeCommits(head, base));
  return merge && merge.conflicts.length === 0 ? { tested: merge.tree, base, suspects: [] } : unmerged;
}

async function sinceLastGreen(run: Run, head: string, failed: WorkflowRun | undefined): Promise<Comparison> {
  const { github, mirror } = hostedOf(run);
  const history = await mirror.commits({ head, limit: MAX_SUSPECTS + 1, signal: run.signal });
  const green = new Set((failed ? await greenRuns(github, failed) : []).map(({ headSha }) => headSha));
  const lastGreen = history.findIndex(({ id }, index) => index > 0 && green.has(id));
  const count = lastGreen > 0 ? lastGreen : history.length - 1;
  return {
    tested: head,
    base: count > 0 ? history[count]?.id : undefined,
    suspects: history.slice(0, count).reverse(),
  };
}
