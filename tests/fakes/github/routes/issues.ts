import { checkLength, created, found, invalid, paged, Reply, route } from '../http.ts';
import { commentJson, issueJson, userJson } from '../shapes.ts';
import { timestamp } from '../world.ts';
import { withHtml } from './downloads.ts';

const READ = 'issues=read;pull_requests=read';
const WRITE = 'issues=write;pull_requests=write';

const topicOf = ({ repo, params }) => found(repo.topics.get(Number(params.number)));
const commentOf = ({ repo, params }) =>
  found([...repo.topics.values()].flatMap((topic) => topic.comments).find(({ id }) => id === Number(params.id)));

const changedSince =
  ({ query }) =>
  ({ updatedAt }) =>
    !query.since || Date.parse(updatedAt) >= Date.parse(query.since);

export function checkText({ title, body }) {
  if (title === '') throw invalid('title cannot be blank');
  checkLength('title', title, 256);
  checkLength('Body', body);
}

export function update(post, changes) {
  checkText(changes);
  for (const field of ['title', 'body', 'state']) if (field in changes) post[field] = changes[field];
  post.updatedAt = timestamp();
  return post;
}

export function addReaction(post, { body: { content }, caller: { login } }) {
  const repeated = post.reactions.some((reaction) => reaction.content === content && reaction.author === login);
  if (!repeated) post.reactions.push({ content, author: login });
  return new Reply(repeated ? 200 : 201, { content, user: userJson(login) });
}

export const issueRoutes = [
  // It knows one `repo:`, `is:issue` and quoted words.
  route('GET /search/issues', 'issues=read', (request) => {
    const { world, query, caller } = request;
    const repo = world.repositories.get(/\brepo:(\S+)/.exec(query.q)?.[1].toLowerCase());
    if (!repo || (repo.private && !repo.isOpenTo(caller))) throw invalid('The repository cannot be searched');
    const words = [...query.q.toLowerCase().matchAll(/"([^"]+)"/g)].map(([, word]) => word);
    const hits = [...repo.topics.values()]
      .filter(({ isPull }) => !(isPull && query.q.includes('is:issue')))
      .filter(({ title, body }) => words.every((word) => `${title} ${body ?? ''}`.toLowerCase().includes(word)))
      .map((topic) => issueJson(repo, topic));
    return paged(request, hits, 'items');
  }),

  route('GET ~/issues', 'issues=read', (request) => {
    const { repo, query } = request;
    const { state = 'open', creator } = query;
    const topics = [...repo.topics.values()].filter(
      (topic) => [topic.state, 'all'].includes(state) && topic.author === (creator ?? topic.author),
    );
    return paged(
      request,
      topics
        .filter(changedSince(request))
        .reverse()
        .map((topic) => issueJson(repo, topic)),
    );
  }),

  route('POST ~/issues', 'issues=write', ({ repo, body, caller }) => {
    checkText(body);
    return created(
      issueJson(
        repo,
        repo.openIssue({ title: body.title, body: body.body, labels: body.labels, author: caller.login }),
      ),
    );
  }),

  route('GET ~/issues/comments', READ, (request) => {
    const comments = [...request.repo.topics.values()].flatMap((topic) => topic.comments).filter(changedSince(request));
    return paged(
      request,
      comments.map((comment) => commentJson(request.repo, comment)),
    );
  }),

  route('GET ~/issues/:number', READ, (request) => withHtml(request, issueJson(request.repo, topicOf(request)))),
  route('PATCH ~/issues/:number', WRITE, (request) => issueJson(request.repo, update(topicOf(request), request.body))),
  route('POST ~/issues/:number/reactions', WRITE, (request) => addReaction(topicOf(request), request)),

  route('GET ~/issues/:number/comments', READ, (request) => {
    const comments = topicOf(request).comments.filter(changedSince(request));
    return paged(
      request,
      comments.map((comment) => commentJson(request.repo, comment)),
    );
  }),

  route('POST ~/issues/:number/comments', WRITE, (request) => {
    const { repo, body, caller } = request;
    if (!body.body?.trim()) throw invalid('Body cannot be blank');
    checkText(body);
    return created(commentJson(repo, repo.comment(topicOf(request).number, body.body, { author: caller.login })));
  }),

  route('POST ~/issues/:number/labels', WRITE, (request) => {
    const topic = topicOf(request);
    topic.labels = [...new Set([...topic.labels, ...request.body.labels])];
    return topic.labels.map((name) => ({ name }));
  }),
  route('DELETE ~/issues/:number/labels/:name', WRITE, (request) => {
    const { labels } = topicOf(request);
    labels.splice(labels.indexOf(found(labels.find((name) => name === request.params.name))), 1);
    return labels.map((name) => ({ name }));
  }),

  route('GET ~/issues/comments/:id', READ, (request) =>
    withHtml(request, commentJson(request.repo, commentOf(request))),
  ),
  route('PATCH ~/issues/comments/:id', WRITE, (request) =>
    commentJson(request.repo, update(commentOf(request), request.body)),
  ),
  route('DELETE ~/issues/comments/:id', WRITE, (request) => {
    const comment = commentOf(request);
    const { comments } = request.repo.topics.get(comment.number);
    comments.splice(comments.indexOf(comment), 1);
    return new Reply(204);
  }),
  route('POST ~/issues/comments/:id/reactions', WRITE, (request) => addReaction(commentOf(request), request)),
];
