import { messageOf } from '../../contract/errors.ts';
import { connect, type GitHub, type GitHubAccess } from '../../github/client.ts';
import { GitHubRefusal, hasStatus } from '../../github/errors.ts';
import { branchHead, getRepository, readFileAt } from '../../github/repository.ts';
import { letActionsOpenPulls, type Origin } from '../repository.ts';
import type { Workflow } from '../workflows.ts';
import { type Finding, type Findings, failed, failedWith, ok, skipped, warning } from './finding.ts';

const TIMEOUT_MS = 30_000;

/** Undefined when the token may not ask. */
async function ifPermitted<Result>(request: Promise<Result>): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if ((error instanceof GitHubRefusal && error.reason === 'permission') || hasStatus(error, 403, 404))
      return undefined;
    throw error;
  }
}

/** The first half of a push, which changes nothing and which GitHub refuses to a token that could not finish it. */
async function mayPush({ access, repo }: GitHub): Promise<boolean> {
  const url = `${access.serverUrl}/${repo.owner}/${repo.repo}.git/info/refs?service=git-receive-pack`;
  const headers = { authorization: `Basic ${btoa(`x-access-token:${await access.token()}`)}` };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  await response.body?.cancel();
  return response.ok;
}

/** GitHub does not tell what else a token may write, short of writing. */
async function checkToken(github: GitHub): Promise<Finding> {
  const { octokit, repo } = github;
  const { defaultBranch } = await getRepository(github);
  const one = { ...repo, per_page: 1 };
  const head = await ifPermitted(branchHead(github, defaultBranch));
  const probes = Object.entries({
    'contents: write': () => mayPush(github),
    'issues: write': () => octokit.rest.issues.listForRepo(one),
    'pull-requests: write': () => octokit.rest.pulls.list(one),
    'actions: write': () => octokit.rest.actions.listWorkflowRunsForRepo(one),
    'checks: read': async () => !head || octokit.rest.checks.listForRef({ ...one, ref: head }),
  });
  const answers = await Promise.all(probes.map(([, probe]) => ifPermitted<unknown>(probe())));
  const missing = probes.filter((_, index) => !answers[index]).map(([permission]) => `\`${permission}\``);
  const name = `${repo.owner}/${repo.repo}`;
  if (missing.length === 0) return ok('token', `it may push to ${name}, and read its issues, pull requests and CI`);
  const remedy =
    'Grant that to the token. `pullwright fix`, `review` and `investigate` use it; workflows have their own.';
  return failed('token', `It lacks ${missing.join(', ')} on ${name}.`, remedy);
}

async function checkPullSetting({ octokit, repo }: GitHub, origin: Origin): Promise<Finding> {
  const answer = await ifPermitted(octokit.rest.actions.getGithubActionsDefaultWorkflowPermissionsRepository(repo));
  const remedy = letActionsOpenPulls(origin);
  if (!answer)
    return skipped('Actions', "Only an administrator's token can see if they may open pull requests.", remedy);
  return answer.data.can_approve_pull_request_reviews
    ? ok('Actions', 'they may open pull requests')
    : failed(
        'Actions',
        'They may not open pull requests.',
        `${remedy} (if it is greyed out, in the organization first)`,
      );
}

async function checkPushed(github: GitHub, workflows: readonly Workflow[]): Promise<Finding[]> {
  const texts = await Promise.all(workflows.map(({ path }) => readFileAt(github, path)));
  const remedy = 'Commit it and get it there: GitHub starts no run from another branch for a comment.';
  return workflows
    .filter((_, index) => texts[index] === undefined)
    .map(({ path }) => warning('workflow', `${path} is not on the default branch yet.`, remedy));
}

/** Only reads. `accessTo` throws where there is no token for that server. */
export async function* checkGitHub(
  { origin, workflows }: { origin: Origin | undefined; workflows: readonly Workflow[] },
  accessTo: (serverUrl: string) => GitHubAccess,
  signal: AbortSignal,
): Findings {
  const unseen = 'The token, and whether Actions may open pull requests, were not looked at.';
  if (!origin) return yield skipped('GitHub', unseen, 'Add the repository on GitHub as the remote "origin".');
  let github: GitHub;
  try {
    github = connect(accessTo(origin.serverUrl), origin.repository, signal);
  } catch (error) {
    return yield skipped('GitHub', unseen, messageOf(error));
  }
  const ours = workflows.filter(({ uses }) => uses.length > 0);
  const openers = ours.flatMap(({ uses }) => uses).filter(({ purpose }) => ['commands', 'chore'].includes(purpose));
  try {
    yield await checkToken(github);
    // The setting binds only a workflow's own token.
    if (openers.some(({ ownToken }) => !ownToken)) yield await checkPullSetting(github, origin);
    yield* (await ifPermitted(checkPushed(github, ours))) ?? [];
  } catch (error) {
    signal.throwIfAborted();
    yield failedWith('GitHub', error);
  }
}
