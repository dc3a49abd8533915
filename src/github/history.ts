// What Pullwright has posted in a repository, for someone who looks on with a token of their own. A marker counts from
// any bot account and from the token's owner, since the Action, an App and the command line each post as another.
// That is good enough for a report, and must decide nothing.
import type { GitHub } from './client.ts';
import { type Comment, toComment } from './comments.ts';
import { postSchema } from './markers.ts';
import { type Pull, toPull } from './pulls.ts';

function loginFor(item: unknown, ownLogin: string): string {
  const { user } = postSchema.parse(item);
  return user?.type === 'Bot' ? user.login : ownLogin;
}

/** Those written or edited from that time on. */
export async function listMarkedComments(github: GitHub, since: string): Promise<Comment[]> {
  const { octokit, repo } = github;
  const login = await github.login();
  return octokit.paginate(octokit.rest.issues.listCommentsForRepo, { ...repo, since, per_page: 100 }, ({ data }) =>
    data.map((item) => toComment(item, loginFor(item, login))).filter(({ marker }) => marker),
  );
}

/** Those opened from that time on. */
export async function listMarkedPulls(github: GitHub, since: string): Promise<Pull[]> {
  const { octokit, repo } = github;
  const login = await github.login();
  const newestFirst = { ...repo, state: 'all', sort: 'created', direction: 'desc', per_page: 100 } as const;
  return octokit.paginate(octokit.rest.pulls.list, newestFirst, ({ data }, stop) => {
    const recent = data.filter(({ created_at }) => Date.parse(created_at) >= Date.parse(since));
    if (recent.length < data.length) stop();
    return recent.map((item) => toPull(item, loginFor(item, login))).filter(({ marker }) => marker);
  });
}
