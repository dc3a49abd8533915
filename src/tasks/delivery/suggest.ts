import { messageOf } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import type { Post } from '../../github/markers.ts';
import { getPull } from '../../github/pulls.ts';
import { ensureReview } from '../../github/reviews.ts';
import { paragraphs, verdictOf } from '../report/parts.ts';
import { readPullDiff } from '../review/pull-diff.ts';
import { suggestChange, suggestionBlock } from '../review/suggestions.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { PullWork } from './pull-work.ts';

const MAX_SUGGESTIONS = 30;
const KEY_PREFIX = 'suggestions:';

export const isOurSuggestion = ({ marker }: Post): boolean => marker?.key.startsWith(KEY_PREFIX) ?? false;

/**
 * Posts the change as one review of suggestions, and gives its address. Only where they carry all of it, since a part
 * of a change is not what was proven.
 */
export async function suggest(run: Run, subject: PullSubject, work: PullWork): Promise<string | undefined> {
  const { github, mirror } = hostedOf(run);
  const { change, merged } = work;
  if (!change || merged) return undefined;
  try {
    const pull = await getPull(github, subject.number);
    if (pull.state === 'closed' || pull.headSha !== change.base) {
      const text = `The pull request changed during the run. The patch is for ${change.base.slice(0, 7)}.`;
      run.emit('run.notice', { text });
      return undefined;
    }
    const tree = await mirror.restoreChange(change);
    const base = await mirror.mergeBase(change.base, await mirror.fetch(`refs/heads/${pull.baseRef}`));
    if (!base) return undefined;
    const { suggestions, complete } = await suggestChange(mirror, await readPullDiff(mirror, base, change.base), tree);
    const isPostable = suggestions.every(({ text }) => run.redact(text) === text);
    if (!complete || !isPostable || suggestions.length === 0 || suggestions.length > MAX_SUGGESTIONS) return undefined;

    const key = KEY_PREFIX + run.request.id;
    const lead =
      suggestions.length === 1
        ? '**Apply the suggestion below.**'
        : `**Apply all ${suggestions.length} suggestions in one batch,** under “Files changed”. The verdict is for the whole change.`;
    const posted = await ensureReview(github, pull.number, {
      key,
      commit: change.base,
      body: run.redact(paragraphs(lead, verdictOf(work))),
      comments: suggestions.map(({ text, ...anchor }) => ({ ...anchor, key, body: suggestionBlock(text) })),
    });
    return posted.kind === 'posted' ? posted.review.url : undefined;
  } catch (error) {
    if (isWorthRetrying(run, error)) throw error;
    run.emit('run.notice', { text: `The suggestions could not be posted. ${messageOf(error)}` });
    return undefined;
  }
}
