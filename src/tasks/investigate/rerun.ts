import { setTimeout as sleep } from 'node:timers/promises';
import { getRun, rerunFailedJobs, type WorkflowRun } from '../../github/actions.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { inlineCode } from '../../github/text/format.ts';
import { readWorkflow } from '../../workflows/outline.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Comparison, Scope } from './scope.ts';

/** The finished attempt, or a sentence of Markdown that says why there is none. */
export type RerunOutcome = WorkflowRun | string;

async function objectionTo(run: Run, failed: WorkflowRun, scope: Scope, { tested, base }: Comparison) {
  const { mirror } = hostedOf(run);
  if (!run.settings.ci.rerun) return '`ci.rerun` is off';
  if (scope.kind !== 'pull' || failed.event !== 'pull_request') return "only a pull request's runs are";
  if (failed.attempt > 1) return 'it has been once already';
  for (const tree of new Set([scope.code.commit, tested])) {
    const { hasEnvironment, complete } = await readWorkflow(await mirror.files(tree), failed.path);
    // A re-run takes the jobs that depend on the failed ones with it.
    if (hasEnvironment) return 'the workflow has a deployment environment';
    if (!complete) return 'a part of the workflow cannot be read here, and may deploy';
  }
  if (base && (await readWorkflow(await mirror.files(base), failed.path)).hasEnvironment) {
    return 'the workflow has a deployment environment';
  }
  // Where the workflow has a concurrency group, an old commit's run would cancel the new one's.
  return (await mirror.lookup(scope.code.ref, run.signal)) === failed.headSha ? undefined : 'the head has moved on';
}

interface RerunContext {
  scope: Scope;
  comparison: Comparison;
  deadline: AbortSignal;
}

/** Re-runs the failed jobs where that is safe, and waits for them until `deadline`. */
export async function rerunOnce(run: Run, failed: WorkflowRun, at: RerunContext): Promise<RerunOutcome> {
  const outcome = await publisherOf(run).write(() => rerunAndWait(run, failed, at));
  return outcome ?? 'It was not re-run: this is a dry run.';
}

async function rerunAndWait(run: Run, failed: WorkflowRun, at: RerunContext): Promise<RerunOutcome> {
  const { github, pollMs } = hostedOf(run);
  const objection = await objectionTo(run, failed, at.scope, at.comparison);
  if (objection) return `It was not re-run: ${objection}.`;
  const rerun = await rerunFailedJobs(github, failed).catch((error: unknown) => {
    if (!(error instanceof GitHubRefusal && error.reason === 'permission')) throw error;
    return undefined;
  });
  if (!rerun) return 'It was not re-run: the token lacks `actions: write`.';
  if (rerun.kind === 'refused') return `It was not re-run: GitHub answered ${inlineCode(rerun.reason)}.`;

  run.emit('run.progress', { text: 'Waiting for a re-run of the failed jobs' });
  do {
    const latest = await getRun(github, failed.id);
    if (latest.attempt >= rerun.attempt && latest.status === 'completed') return latest;
  } while (await sleep(pollMs, true, { signal: at.deadline }).catch(() => false));
  run.signal.throwIfAborted();
  return `[A re-run](${failed.url}) was started, and did not end within the time limit.`;
}
