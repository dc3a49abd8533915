import { addCheckRun } from '../ci.ts';
import { checkLength, created, found, invalid, paged, Refusal, route } from '../http.ts';
import { checkRunJson, statusJson } from '../shapes.ts';
import { isBot } from '../world.ts';

const checkOf = ({ repo, params }) => found(repo.checkRuns.find(({ id }) => id === Number(params.id)));

function appOf({ login }) {
  if (!isBot(login)) throw new Refusal(403, 'You must authenticate via a GitHub App.');
  return login.replace('[bot]', '');
}

function fieldsOf({ name, status, conclusion, external_id, details_url, actions, output }) {
  if (status === 'completed' && !conclusion) throw invalid('conclusion is required');
  if (output && (output.title === undefined || output.summary === undefined))
    throw invalid('title and summary are required');
  if (output?.annotations?.length > 50) throw invalid('No more than 50 annotations are allowed');
  if (actions?.length > 3) throw invalid('No more than 3 actions are allowed');
  for (const text of [output?.summary, output?.text]) checkLength('output', Buffer.from(text ?? ''), 65_535);
  for (const { label, description, identifier } of actions ?? []) {
    checkLength('label', label, 20);
    checkLength('description', description, 40);
    checkLength('identifier', identifier, 20);
  }
  const { title, summary, text } = output ?? {};
  const fields = {
    name,
    conclusion,
    title,
    summary,
    text,
    status: conclusion ? 'completed' : status,
    externalId: external_id,
    detailsUrl: details_url,
    buttons: actions,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

export const checkRoutes = [
  route('POST ~/check-runs', 'checks=write', ({ repo, body, caller }) => {
    if (!repo.bare.resolve(`${body.head_sha}^{commit}`))
      throw new Refusal(422, `No commit found for SHA: ${body.head_sha}`);
    const start = { status: 'queued', conclusion: undefined, app: appOf(caller), headSha: body.head_sha };
    return created(
      checkRunJson(repo, addCheckRun(repo, { ...start, ...fieldsOf(body), annotations: body.output?.annotations })),
    );
  }),

  route('PATCH ~/check-runs/:id', 'checks=write', (request) => {
    const check = checkOf(request);
    if (check.app !== appOf(request.caller))
      throw new Refusal(403, 'Invalid app_id - check run can only be modified by the GitHub App that created it.');
    Object.assign(check, fieldsOf(request.body));
    check.annotations.push(...(request.body.output?.annotations ?? []));
    return checkRunJson(request.repo, check);
  }),

  route('GET ~/check-runs/:id', 'checks=read', (request) => checkRunJson(request.repo, checkOf(request))),
  route('GET ~/check-runs/:id/annotations', 'checks=read', (request) => paged(request, checkOf(request).annotations)),

  route('GET ~/commits/*ref/statuses', 'statuses=read', (request) => {
    const { repo, params } = request;
    const commit = found(repo.bare.resolve(`${params.ref}^{commit}`));
    const statuses = repo.statuses.filter(({ sha }) => sha === commit);
    return paged(request, statuses.map(statusJson).reverse());
  }),

  route('GET ~/commits/*ref/check-runs', 'checks=read', (request) => {
    const { repo, params, query } = request;
    const sha = found(repo.bare.resolve(`${params.ref}^{commit}`));
    const all = repo.checkRuns.filter(({ headSha, name }) => headSha === sha && name === (query.check_name ?? name));
    const checks =
      query.filter === 'all' ? all : [...new Map(all.map((check) => [`${check.app} ${check.name}`, check])).values()];
    return paged(request, checks.map((check) => checkRunJson(repo, check)).reverse(), 'check_runs');
  }),
];
