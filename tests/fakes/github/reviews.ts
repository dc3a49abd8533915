import { checkLength, Refusal } from './http.ts';

export function addReview(
  repo,
  pull,
  { state = 'COMMENTED', body = '', author = 'maintainer', commit = pull.headSha, comments = [] },
) {
  const review = { ...repo.newPost(author, body), number: pull.number, state, commit };
  const threads = comments.map(({ path, line, startLine, side = 'RIGHT', body: text }) => {
    checkLength('Body', text);
    const inside = (hunk, at) => hunk[side][0] <= at && at <= hunk[side][1];
    const hunk = repo.bare
      .hunks(pull.baseSha, commit, path)
      .find((each) => inside(each, line) && inside(each, startLine ?? line));
    if (!hunk || startLine >= line)
      throw new Refusal(422, 'Unprocessable Entity', { errors: ['Line could not be resolved'] });
    const comment = { ...repo.newPost(author, text), number: pull.number, reviewId: review.id };
    return {
      id: `PRRT_${comment.id}`,
      path,
      line,
      startLine,
      side,
      commit,
      hunk: hunk.text,
      resolved: false,
      comments: [comment],
    };
  });
  review.comments = threads.map((thread) => thread.comments[0]);
  pull.reviews.push(review);
  pull.threads.push(...threads);
  return review;
}

/** As on GitHub, a lone reply comes with an empty review of its own. */
export function addReply(repo, to, body, author) {
  const review = addReview(repo, repo.topics.get(to.number), { author });
  const reply = { ...repo.newPost(author, body), number: to.number, reviewId: review.id };
  review.comments.push(reply);
  threadOf(repo, to).comments.push(reply);
  return reply;
}

export const threadOf = (repo, comment) =>
  repo.topics.get(comment.number).threads.find((thread) => thread.comments.includes(comment));

const linesOfFiles = new Map();

/** Whether the line that a thread is on no longer reads as it did. */
export function isOutdated(repo, pull, { path, line, commit }) {
  const lineAt = (sha) => {
    const key = `${sha}:${path}`;
    if (!linesOfFiles.has(key)) linesOfFiles.set(key, repo.file(path, sha)?.split('\n'));
    return linesOfFiles.get(key)?.[line - 1];
  };
  return commit !== pull.headSha && lineAt(commit) !== lineAt(pull.headSha);
}
