import { z } from 'zod';
import { asData } from '../../agent/untrusted.ts';
import type { Mirror } from '../../git/mirror.ts';
import { MissingRevision } from '../../git/remote.ts';
import { markerData } from '../../github/markers.ts';
import { listReviews } from '../../github/reviews.ts';
import { visibleText } from '../../github/text/visible.ts';
import { listReviewThreads, type ReviewThread } from '../../github/threads.ts';
import { placeOf } from '../../proof/wording.ts';
import { hostedOf, type Run } from '../run.ts';
import { wasSeen } from '../thread/discussion.ts';
import { taskStateOf } from '../thread/record.ts';
import { type Trace, traceSchema } from './findings.ts';
import { MENDED_KEY, type OpenFinding } from './mended.ts';
import type { PullRange } from './pull-range.ts';

const MAX_THREADS = 60;
const MAX_COMMENT_LENGTH = 400;

export const FINDING_KEY = 'finding';

/** What a finished review leaves in its status comment. It is stored data: add only optional fields. */
export const checkpointSchema = z.object({ pull: z.int(), head: z.string(), base: z.string(), at: z.iso.datetime() });

/** What the marker of a review of ours holds. A review that finds nothing is not posted. */
const reviewRecordSchema = checkpointSchema.extend({ findings: z.array(traceSchema) });

/** What the marker of an inline finding holds: which of its review's findings it is. */
const findingMarkerSchema = z.object({ index: z.int() });

export type Checkpoint = z.infer<typeof checkpointSchema>;
export type ReviewRecord = z.infer<typeof reviewRecordSchema>;

export interface History {
  last: Checkpoint | undefined;
  /** Every finding that we have posted, but for those that a review found mended: they can come back. */
  traces: Trace[];
  open: OpenFinding[];
  /** What has been raised, by anyone, for the model. Empty if nothing has. */
  raised: string;
}

export async function readHistory(run: Run, pull: number): Promise<History> {
  const { github, thread } = hostedOf(run);
  const [reviews, threads, comments] = await Promise.all([
    listReviews(github, pull),
    listReviewThreads(github, pull),
    thread.comments(),
  ]);
  const records = reviews.flatMap((review) => markerData(review, reviewRecordSchema) ?? []);
  const checkpoints = comments.flatMap((comment) => taskStateOf(comment, checkpointSchema) ?? []);
  const last = [...records, ...checkpoints]
    .filter((checkpoint) => checkpoint.pull === pull)
    .sort((one, other) => one.at.localeCompare(other.at))
    .at(-1);
  const isMended = (thread: ReviewThread) => thread.comments.some(({ marker }) => marker?.key === MENDED_KEY);
  const indexOf = (thread: ReviewThread) => markerData(thread.comments[0], findingMarkerSchema)?.index;
  const traces = reviews.flatMap((review) => {
    const mended = threads.filter((thread) => isMended(thread) && thread.comments[0]?.reviewId === review.id);
    const indexes = mended.map(indexOf);
    return markerData(review, reviewRecordSchema)?.findings.filter((_, index) => !indexes.includes(index)) ?? [];
  });
  const standing = threads.filter((thread) => !isMended(thread)).slice(-MAX_THREADS);
  const open = standing
    .filter(({ resolved, comments: [first] }) => first?.marker?.key === FINDING_KEY && !resolved)
    .map((thread) => {
      const review = reviews.find(({ id }) => id === thread.comments[0]?.reviewId);
      const trace = markerData(review, reviewRecordSchema)?.findings[indexOf(thread) ?? -1];
      return { ...thread, commit: review?.commit, marks: trace?.marks ?? [] };
    });
  const lines = [
    ...traces.slice(-MAX_THREADS).map(({ path, title }) => `Finding in ${path}: ${title}`),
    ...standing.map((each) => describeThread(run, each)),
  ];
  const raised = lines.length > 0 ? asData('what has been raised before', lines.join('\n')) : '';
  return { last, traces, open, raised };
}

function describeThread(run: Run, thread: ReviewThread): string {
  const seen = thread.comments.filter((comment) => comment.marker || wasSeen(run, comment));
  const said = seen
    .filter((_, index) => index === 0 || index === seen.length - 1)
    .map(({ author, body }) => `  ${author}: ${visibleText(body).replace(/\s+/g, ' ').slice(0, MAX_COMMENT_LENGTH)}`);
  return [`${thread.resolved ? 'Resolved' : 'Open'} thread at ${placeOf(thread)}`, ...said].join('\n').toWellFormed();
}

/**
 * The tree that the head differs from by only what is new since a review. After a rebase or a merge, that is the
 * reviewed change merged into the new base. Undefined when the reviewed commit is gone.
 */
export async function reviewedTree(
  mirror: Mirror,
  last: Pick<Checkpoint, 'head' | 'base'>,
  { base }: Pick<PullRange, 'base'>,
  signal?: AbortSignal,
): Promise<string | undefined> {
  try {
    for (const commit of [last.head, last.base]) await mirror.fetch(commit, { signal });
  } catch (error) {
    if (error instanceof MissingRevision) return undefined;
    throw error;
  }
  if (last.base === base) return mirror.treeOf(last.head);
  const { tree, conflicts } = await mirror.mergeTrees({ base: last.base, ours: base, theirs: last.head });
  if (conflicts.includes('.')) return undefined;
  if (conflicts.length === 0) return tree;
  // Someone resolved these by hand, so all that the pull request does to them is read again.
  const entries = await mirror.entries(base);
  const asAtBase = conflicts.map((path) => ({ path, entry: entries.get(path) }));
  return mirror.buildTree(tree, asAtBase);
}
