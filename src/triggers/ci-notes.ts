import { type CiResult, hasRecovered, resultsOf, sourceOf, startOf, statusOf, whyCiHasNotRun } from '../ci/results.ts';
import type { GitHub } from '../github/client.ts';
import { editComment, ensureComment, findComment } from '../github/comments.ts';
import type { Pull } from '../github/pulls.ts';
import { ownPullOf } from '../tasks/delivery/pull-body.ts';
import { DEFAULT_POLL_MS } from '../tasks/host.ts';
import { closeRecovered } from '../tasks/investigate/issues.ts';
import { renderResolved } from '../tasks/investigate/render.ts';
import { pullStateOf, shownFailure } from '../tasks/investigate/state.ts';
import { hasDied, type RunRecord, recordOf, standingKey, withTaskState } from '../tasks/thread/record.ts';
import { type Decision, done, type TriggerContext } from './decision.ts';

const KEY = standingKey('investigate');

/** A success starts no run. It only marks what we said earlier as resolved. */
export async function noteSuccess(
  github: GitHub,
  result: CiResult,
  target: { pull: Pull } | { branch: string; isDefault: boolean },
): Promise<Decision> {
  const commit = statusOf(result).headSha;
  if ('branch' in target) {
    const branch = target.isDefault ? undefined : target.branch;
    const closed = await closeRecovered(github, {
      source: sourceOf(result),
      branch,
      commit,
      startedAt: startOf(result),
    });
    return done(closed.length > 0 ? `CI is green again: closed #${closed.join(', #')}.` : 'CI passed.');
  }
  const comment = await findComment(github, target.pull.number, KEY);
  const record = recordOf(comment);
  const { open, ...taskState } = pullStateOf(comment);
  if (!comment || !record || !open) return done('CI passed.');
  if (record.state !== 'done' && !hasDied(comment, DEFAULT_POLL_MS)) return done('An investigation is under way.');
  const isSameCommit = commit === open.commit;
  // The head's own checks say nothing about a failure in the merge queue, until the head changes.
  if (open.queuedHead === commit) return done('CI passed, but not in the merge queue.');
  if (!hasRecovered(await resultsOf(github, commit), open.sources)) return done('Other checks have yet to pass.');

  const wasRepeated =
    isSameCommit && (result.kind === 'workflow_run' ? result.run.attempt > 1 : result.kind === 'check_run');
  const isFlaky = wasRepeated && (open.verdict === 'unknown' || open.verdict === 'caused_by_change');
  const remark = isFlaky ? 'The same commit both failed and passed, so the failure was `flaky`.' : '';
  const earlier = shownFailure(comment)?.verdict && comment.body;
  const body = renderResolved({ links: github.links, commit }, earlier, remark);
  await editComment(github, comment.id, {
    key: KEY,
    data: withTaskState({ ...record, state: 'done' }, taskState),
    body,
  });
  return done('CI is green again: the diagnosis is marked resolved.');
}

/** An earlier comment stays: whatever pushed after it has said that CI will wait. */
export async function noteAwaitingApproval({ github, runId }: TriggerContext, pull: Pull): Promise<Decision> {
  const body = ownPullOf(pull) && whyCiHasNotRun('awaiting-approval', pull.headSha);
  if (!body || (await findComment(github, pull.number, KEY))) return done('CI awaits approval.');
  const taskState = { open: { runId, commit: pull.headSha, fingerprints: [], sources: [], seen: [] } };
  const aliveAt = new Date().toISOString();
  const record: RunRecord = { runId, task: 'investigate', state: 'done', aliveAt, costUsd: 0, earlierCostUsd: 0 };
  await ensureComment(github, pull.number, { key: KEY, data: withTaskState(record, taskState), body });
  return done(body);
}
