import { z } from 'zod';
import type { GitHub } from './client.ts';
import { hasStatus } from './errors.ts';
import { type MarkedBody, type Post, postSchema, toPost, withMarker } from './markers.ts';
import { createOnce } from './transport.ts';

export interface Review extends Post {
  id: number;
  url: string;
  state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED';
  commit: string | undefined;
  submittedAt: string;
}

export interface InlineComment extends MarkedBody {
  path: string;
  /** The last line of the range. */
  line: number;
  startLine?: number;
  /** `LEFT` for deleted lines. */
  side?: 'LEFT' | 'RIGHT';
}

const reviewSchema = postSchema.extend({
  id: z.int(),
  html_url: z.string(),
  state: z.enum(['APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED']),
  commit_id: z.string().nullable(),
  submitted_at: z.string(),
});

function toReview(data: unknown, ownLogin: string): Review {
  const raw = reviewSchema.parse(data);
  const { id, html_url: url, state, submitted_at: submittedAt } = raw;
  return { ...toPost(raw, ownLogin), id, url, state, submittedAt, commit: raw.commit_id ?? undefined };
}

/** The submitted reviews, oldest first. */
export async function listReviews(github: GitHub, number: number): Promise<Review[]> {
  const { octokit, repo } = github;
  const login = await github.login();
  const items = await octokit.paginate(octokit.rest.pulls.listReviews, { ...repo, pull_number: number, per_page: 100 });
  return items.filter((item) => item.state !== 'PENDING').map((item) => toReview(item, login));
}

/**
 * Posts one `COMMENT` review for each key, never an approval. A single anchor outside the diff fails the whole review,
 * and nothing is posted: move the comments into the body and call again.
 */
export async function ensureReview(
  github: GitHub,
  number: number,
  review: MarkedBody & { commit: string; comments: readonly InlineComment[] },
): Promise<{ kind: 'posted'; review: Review } | { kind: 'bad_anchor'; detail: string }> {
  const parameters = {
    ...github.repo,
    pull_number: number,
    commit_id: review.commit,
    event: 'COMMENT' as const,
    body: withMarker(review),
    comments: review.comments.map(toAnchored),
  };
  const login = await github.login();
  const find = async () => (await listReviews(github, number)).find(({ marker }) => marker?.key === review.key);
  const create = async () => toReview((await github.octokit.rest.pulls.createReview(parameters)).data, login);
  try {
    return { kind: 'posted', review: (await find()) ?? (await createOnce(github, { create, find })) };
  } catch (error) {
    const badAnchor =
      hasStatus(error, 422) && /could not be resolved|part of the|diff (entry|hunk)/i.test(error.detail);
    if (badAnchor) return { kind: 'bad_anchor', detail: error.detail };
    throw error;
  }
}

function toAnchored(comment: InlineComment) {
  const { path, line, startLine = line, side = 'RIGHT' } = comment;
  const range = startLine < line && { start_line: startLine, start_side: side };
  return { path, line, side, ...range, body: withMarker(comment) };
}
