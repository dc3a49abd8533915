import { asData } from '../../agent/untrusted.ts';
import type { PullSubject } from '../../contract/request.ts';
import type { GitHub } from '../../github/client.ts';
import type { Post } from '../../github/markers.ts';
import { canWrite } from '../../github/permissions.ts';
import { listReviews } from '../../github/reviews.ts';
import { listReviewThreads, type ReviewThread } from '../../github/threads.ts';
import { counted, placeOf } from '../../proof/wording.ts';
import { isOurSuggestion } from '../delivery/suggest.ts';
import { hostedOf, type Run } from '../run.ts';
import { postAsData, wasSeen } from '../thread/discussion.ts';

const THREAD_CHARACTERS = 120_000;
const LATEST_SUMMARIES = 10;
const LATEST_REPLIES = 10;
const CONTEXT_LINES = 8;
const CONTEXT_CHARACTERS = 2000;

/** What reviewers have said, as it stood when the person asked. */
export interface Feedback {
  /** The reviews' summaries, one block each. */
  summaries: string[];
  /** The open threads, each with the text that shows it to the model. */
  threads: (ReviewThread & { text: string })[];
}

export async function readFeedback(run: Run, { number }: PullSubject): Promise<Feedback> {
  const { github } = hostedOf(run);
  const [reviews, all] = await Promise.all([listReviews(github, number), listReviewThreads(github, number)]);
  const asking = askingReview(run, all);
  const signature = signer(github);

  const summaries: string[] = [];
  const readable = reviews.filter(
    ({ body, state, submittedAt }) => body.trim() && state !== 'DISMISSED' && wasSeen(run, { updatedAt: submittedAt }),
  );
  for (const review of readable.slice(-LATEST_SUMMARIES)) {
    // That summary is the request itself, in its pinned words.
    if (asking.bySummary && review.id === asking.id) continue;
    summaries.push(await postAsData(`review by ${await signature(review)}`, review.body));
  }

  // GitHub dates a review's comments a moment after the review.
  const isPinned = (comment: ReviewThread['comments'][number]) =>
    comment.marker !== undefined ||
    (asking.id !== undefined && comment.reviewId === asking.id) ||
    wasSeen(run, comment);
  const open = all.filter(({ resolved, comments }) => !resolved && !comments.every(isOurSuggestion));
  const pinned = open.filter(({ comments: [first] }) => first && isPinned(first));
  const threads: Feedback['threads'] = [];
  let room = THREAD_CHARACTERS;
  for (const whole of pinned) {
    const thread = { ...whole, comments: whole.comments.filter(isPinned) };
    const text = await describeThread(thread, signature);
    if (text.length > room) continue;
    room -= text.length;
    threads.push({ ...thread, text });
  }

  const leftOut = (count: number, why: string) =>
    count > 0 &&
    run.emit('run.notice', { text: `Skipped ${counted(count, 'open thread')} ${why}. Ask again for the rest.` });
  leftOut(open.length - pinned.length, 'written or edited after the request');
  leftOut(pinned.length - threads.length, 'for want of room');
  return { summaries, threads };
}

/** The thread in which the person asked, up to their comment. */
export async function describeAskingThread(run: Run, thread: ReviewThread, asking: number): Promise<string> {
  const comments = thread.comments.filter((each) => each.id < asking && (each.marker || wasSeen(run, each)));
  return describeThread({ ...thread, comments }, signer(hostedOf(run).github));
}

function askingReview({ request: { origin } }: Run, threads: readonly ReviewThread[]) {
  const asking = origin.kind === 'github' ? origin.comment : undefined;
  if (asking?.kind === 'review') return { id: asking.id, bySummary: true };
  const inline = asking?.kind === 'inline' ? threads.flatMap(({ comments }) => comments) : [];
  return { id: inline.find(({ id }) => id === asking?.id)?.reviewId, bySummary: false };
}

/** Anyone can review a public pull request, so the model is told whose word is a maintainer's. */
function signer(github: GitHub): (post: Post) => Promise<string> {
  const writers = new Map<string, boolean>();
  return async ({ author, authorIsBot, marker }) => {
    if (marker) return 'you';
    if (authorIsBot) return author;
    if (!writers.has(author)) writers.set(author, await canWrite(github, author));
    return writers.get(author) ? author : `${author}, who has no write access`;
  };
}

async function describeThread(thread: ReviewThread, signature: (post: Post) => Promise<string>): Promise<string> {
  const { id, path, line, startLine = line, outdated, diffHunk, comments } = thread;
  const place = placeOf({ path, line: startLine, endLine: line });
  const code = diffHunk.trimEnd().split('\n').slice(-CONTEXT_LINES).join('\n').slice(-CONTEXT_CHARACTERS);
  const blocks = [
    `Open thread ${id}${outdated ? ', on lines that have changed since' : ''}:`,
    asData(`diff at ${place}`, code.toWellFormed()),
  ];
  for (const comment of [...comments.slice(0, 1), ...comments.slice(1).slice(-LATEST_REPLIES)]) {
    blocks.push(await postAsData(`comment by ${await signature(comment)}`, comment.body));
  }
  return blocks.join('\n');
}
