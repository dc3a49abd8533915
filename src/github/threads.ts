import { z } from 'zod';
import type { GitHub } from './client.ts';
import { type Comment, toComment } from './comments.ts';
import { type MarkedBody, withMarker } from './markers.ts';
import { createOnce } from './transport.ts';

export interface ReviewThread {
  /** The GraphQL id. */
  id: string;
  path: string;
  /** In the current head; undefined once the thread is outdated. */
  line: number | undefined;
  startLine: number | undefined;
  resolved: boolean;
  outdated: boolean;
  /** The lines that the first comment was written on. */
  diffHunk: string;
  /** Oldest first, and never empty. */
  comments: (Comment & { reviewId: number | undefined })[];
}

const THREADS_QUERY = `query($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { id isResolved isOutdated comments(first: 1) { nodes { fullDatabaseId } } }
  } } }
}`;

const threadStateSchema = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  isOutdated: z.boolean(),
  comments: z.object({ nodes: z.array(z.object({ fullDatabaseId: z.coerce.number() })) }),
});
const threadPageSchema = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(threadStateSchema),
});
const threadsReplySchema = z.object({
  repository: z.object({ pullRequest: z.object({ reviewThreads: threadPageSchema }) }),
});

const anchorSchema = z.object({
  in_reply_to_id: z.int().nullish(),
  pull_request_review_id: z.int().nullish(),
  path: z.string(),
  line: z.int().nullish(),
  start_line: z.int().nullish(),
  diff_hunk: z.string(),
});

/** REST has the comments, with logins as everywhere else. Only GraphQL knows the threads and their resolution. */
export async function listReviewThreads(github: GitHub, number: number): Promise<ReviewThread[]> {
  const [states, byRoot] = await Promise.all([listThreadStates(github, number), listInlineComments(github, number)]);
  return states.flatMap((state) => {
    const entries = byRoot.get(state.comments.nodes[0]?.fullDatabaseId ?? 0) ?? [];
    const anchor = entries[0]?.anchor;
    if (!anchor) return [];
    return {
      id: state.id,
      path: anchor.path,
      line: anchor.line ?? undefined,
      startLine: anchor.start_line ?? undefined,
      resolved: state.isResolved,
      outdated: state.isOutdated,
      diffHunk: anchor.diff_hunk,
      comments: entries.map((entry) => ({
        ...entry.comment,
        reviewId: entry.anchor.pull_request_review_id ?? undefined,
      })),
    };
  });
}

async function listThreadStates(github: GitHub, number: number): Promise<z.infer<typeof threadStateSchema>[]> {
  const states = [];
  let after: string | null = null;
  do {
    const reply = await github.graphql(THREADS_QUERY, { ...github.repo, number, after });
    const { nodes, pageInfo } = threadsReplySchema.parse(reply).repository.pullRequest.reviewThreads;
    states.push(...nodes);
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after);
  return states;
}

/** Grouped by the id of each thread's first comment. */
async function listInlineComments(github: GitHub, number: number) {
  const { octokit, repo } = github;
  const login = await github.login();
  const items = await octokit.paginate(octokit.rest.pulls.listReviewComments, {
    ...repo,
    pull_number: number,
    per_page: 100,
  });
  const entries = items.map((item) => ({ comment: toComment(item, login), anchor: anchorSchema.parse(item) }));
  entries.sort((a, b) => a.comment.id - b.comment.id);
  return Map.groupBy(entries, ({ comment, anchor }) => anchor.in_reply_to_id ?? comment.id);
}

/** Leaves exactly one reply of ours with this key in the thread. */
export async function ensureReply(
  github: GitHub,
  number: number,
  thread: ReviewThread,
  content: MarkedBody,
): Promise<Comment> {
  const root = thread.comments[0]?.id ?? 0;
  const parameters = { ...github.repo, pull_number: number, comment_id: root, body: withMarker(content) };
  const login = await github.login();
  const find = async () =>
    (await listInlineComments(github, number)).get(root)?.find(({ comment }) => comment.marker?.key === content.key)
      ?.comment;
  const create = async () =>
    toComment((await github.octokit.rest.pulls.createReplyForReviewComment(parameters)).data, login);
  return (await find()) ?? createOnce(github, { create, find });
}

export async function resolveThread(github: GitHub, id: string): Promise<void> {
  await github.graphql(
    'mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { isResolved } } }',
    { id },
  );
}
