import { created, found, invalid, paged, Refusal, route } from '../http.ts';
import { pullJson, pullSummaryJson } from '../shapes.ts';
import { ACTIONS_BOT } from '../world.ts';
import { checkText, update } from './issues.ts';

export const pullOf = ({ repo, params }) => found(repo.pulls.find(({ number }) => number === Number(params.number)));

const labelOf = (pull) => `${pull.headRepository.owner}:${pull.head}`;

export const pullRoutes = [
  route('GET ~/pulls', 'pull_requests=read', (request) => {
    const { repo, query } = request;
    const { state = 'open', head } = query;
    // GitHub ignores a head that names no owner.
    const pulls = repo.pulls.filter(
      (pull) => [pull.state, 'all'].includes(state) && (!head?.includes(':') || head === labelOf(pull)),
    );
    return paged(
      request,
      pulls.reverse().map((pull) => pullSummaryJson(repo, pull)),
    );
  }),

  route('POST ~/pulls', 'pull_requests=write', ({ repo, body, caller }) => {
    const { title, base, draft } = body;
    const head = body.head.replace(`${repo.owner}:`, '');
    if (caller.login === ACTIONS_BOT && !repo.settings.actionsMayOpenPulls) {
      throw new Refusal(403, 'GitHub Actions is not permitted to create or approve pull requests.');
    }
    checkText(body);
    if (draft && !repo.settings.drafts) throw invalid('Draft pull requests are not supported in this repository.');
    if (!repo.head(head) || !repo.head(base)) throw invalid('head or base is invalid');
    if (
      repo.pulls.some(
        (pull) => pull.state === 'open' && pull.base === base && labelOf(pull) === `${repo.owner}:${head}`,
      )
    ) {
      throw invalid(`A pull request already exists for ${repo.owner}:${head}.`);
    }
    if (repo.bare.isAncestor(head, base)) throw invalid(`No commits between ${base} and ${head}`);
    return created(pullJson(repo, repo.openPull({ title, head, base, draft, body: body.body, author: caller.login })));
  }),

  route('POST ~/pulls/:number/requested_reviewers', 'pull_requests=write', (request) => {
    const { reviewers = [], team_reviewers: teams = [] } = request.body;
    const pull = pullOf(request);
    if (reviewers.includes(pull.author)) throw invalid('Review cannot be requested from pull request author.');
    if (!reviewers.every((login) => login in request.repo.users) || teams.some((slug) => slug.includes('/'))) {
      throw invalid('Reviews may only be requested from collaborators.');
    }
    pull.reviewers = [...new Set([...(pull.reviewers ?? []), ...reviewers, ...teams.map((slug) => `team:${slug}`)])];
    return created(pullJson(request.repo, pull));
  }),

  route('GET ~/pulls/:number', 'pull_requests=read', (request) => pullJson(request.repo, pullOf(request))),
  route('PATCH ~/pulls/:number', 'pull_requests=write', (request) =>
    pullJson(request.repo, update(pullOf(request), request.body)),
  ),
];
