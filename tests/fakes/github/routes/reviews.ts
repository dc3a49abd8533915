import { checkLength, created, found, paged, Refusal, route } from '../http.ts';
import { inlineCommentJson, reviewJson } from '../shapes.ts';
import { withHtml } from './downloads.ts';
import { addReaction } from './issues.ts';
import { pullOf } from './pulls.ts';

const STATES = { COMMENT: 'COMMENTED', APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED' };

const commentsOf = (pull) => pull.threads.flatMap((thread) => thread.comments);
const commentOf = ({ repo, params }) =>
  found(repo.pulls.flatMap(commentsOf).find(({ id }) => id === Number(params.id)));
const unprocessable = (message) => new Refusal(422, 'Unprocessable Entity', { errors: [message] });

export const reviewRoutes = [
  route('GET ~/pulls/:number/reviews', 'pull_requests=read', (request) =>
    paged(
      request,
      pullOf(request).reviews.map((review) => reviewJson(request.repo, review)),
    ),
  ),

  route('POST ~/pulls/:number/reviews', 'pull_requests=write', (request) => {
    const { repo, body, caller } = request;
    const pull = pullOf(request);
    const state = STATES[body.event] ?? 'PENDING';
    checkLength('Body', body.body);
    if (['COMMENT', 'REQUEST_CHANGES'].includes(body.event) && !body.body) throw unprocessable('A body is required');
    if (['APPROVE', 'REQUEST_CHANGES'].includes(body.event) && caller.login === pull.author) {
      throw unprocessable('Can not approve or request changes on your own pull request');
    }
    const comments = body.comments?.map((comment) => ({ ...comment, startLine: comment.start_line }));
    return reviewJson(
      repo,
      repo.review(pull.number, { state, comments, body: body.body, commit: body.commit_id, author: caller.login }),
    );
  }),

  route('GET ~/pulls/:number/comments', 'pull_requests=read', (request) =>
    paged(
      request,
      commentsOf(pullOf(request)).map((comment) => inlineCommentJson(request.repo, comment)),
    ),
  ),

  route('POST ~/pulls/:number/comments/:id/replies', 'pull_requests=write', (request) => {
    const { repo, body, caller } = request;
    const comment = commentOf(request);
    if (!pullOf(request).threads.some((thread) => thread.comments[0] === comment))
      throw unprocessable('Replies to replies are not supported');
    checkLength('Body', body.body);
    return created(inlineCommentJson(repo, repo.reply(comment, body.body, { author: caller.login })));
  }),

  route('GET ~/pulls/comments/:id', 'pull_requests=read', (request) =>
    withHtml(request, inlineCommentJson(request.repo, commentOf(request))),
  ),
  route('POST ~/pulls/comments/:id/reactions', 'pull_requests=write', (request) =>
    addReaction(commentOf(request), request),
  ),
];
