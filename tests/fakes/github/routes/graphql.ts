import { route } from '../http.ts';
import { isOutdated } from '../reviews.ts';
import { covers } from '../world.ts';

const failure = (type, message) => ({ data: null, errors: [{ type, message }] });
const NOT_FOUND = failure('NOT_FOUND', 'Could not resolve to a node with that id.');

const allPulls = (world) =>
  [...world.repositories.values()].flatMap((repo) => repo.pulls.map((pull) => ({ repo, pull })));

function setDraft(world, { id }, draft, field) {
  const { repo, pull } = allPulls(world).find((each) => `PR_${each.pull.id}` === id) ?? {};
  if (!pull) return NOT_FOUND;
  if (draft && !repo.settings.drafts)
    return failure('UNPROCESSABLE', 'Draft pull requests are not supported in this repository.');
  pull.draft = draft;
  return { data: { [field]: { pullRequest: { isDraft: draft } } } };
}

function resolveThread(world, { id }) {
  const thread = allPulls(world)
    .flatMap(({ pull }) => pull.threads)
    .find((each) => each.id === id);
  if (!thread) return NOT_FOUND;
  thread.resolved = true;
  return { data: { resolveReviewThread: { thread: { isResolved: true } } } };
}

function listThreads(world, { owner, repo: name, number, after }) {
  const repo = world.repositories.get(`${owner}/${name}`.toLowerCase());
  const pull = repo?.topics.get(number);
  if (!pull?.isPull) return NOT_FOUND;
  const end = Number(after ?? 0) + 100;
  const nodes = pull.threads.slice(end - 100, end).map((thread) => ({
    id: thread.id,
    isResolved: thread.resolved,
    isOutdated: isOutdated(repo, pull, thread),
    comments: { nodes: [{ fullDatabaseId: String(thread.comments[0].id) }] },
  }));
  const pageInfo = { hasNextPage: end < pull.threads.length, endCursor: String(end) };
  return { data: { repository: { pullRequest: { reviewThreads: { pageInfo, nodes } } } } };
}

const READ = { pull_requests: 'read' };
const WRITE = { pull_requests: 'write', contents: 'write' };

/** There is no GraphQL engine here: an operation is known by its field, and answered in the shape that src/github asks for. */
const OPERATIONS = {
  reviewThreads: [READ, listThreads],
  resolveReviewThread: [WRITE, resolveThread],
  markPullRequestReadyForReview: [WRITE, (world, variables, field) => setDraft(world, variables, false, field)],
  convertPullRequestToDraft: [WRITE, (world, variables, field) => setDraft(world, variables, true, field)],
};

export const graphqlRoute = route('POST /graphql', 'metadata=read', ({ world, body, caller }) => {
  const field = Object.keys(OPERATIONS).find((name) => body.query.includes(`${name}(`));
  if (!field) throw new Error(`Unknown GraphQL operation: ${body.query}`);
  const [needs, run] = OPERATIONS[field];
  const allowed = Object.entries(needs).every(([name, level]) => covers(caller.permissions[name], level));
  return allowed ? run(world, body.variables, field) : failure('FORBIDDEN', 'Resource not accessible by integration');
});
