import { rerun } from '../ci.ts';
import { created, found, paged, Refusal, Reply, route } from '../http.ts';
import { jobJson, runJson } from '../shapes.ts';

const runOf = ({ repo, params }) => found(repo.runs.find(({ id }) => id === Number(params.id)));
const attemptOf = (run, { attempt }) => found(run.attempts.at(attempt ? attempt - 1 : -1));

function getRun(request) {
  const run = runOf(request);
  const attempt = attemptOf(run, request.params);
  const json = runJson(request.repo, run, attempt);
  if (attempt.pollsLeft > 0 && --attempt.pollsLeft === 0) attempt.status = 'completed';
  return json;
}

function listRuns(request) {
  const { repo, query, params } = request;
  const is = (wanted, ...values) => wanted === undefined || values.includes(wanted);
  const runs = repo.runs
    .map((run) => runJson(repo, run))
    .filter((run) => is(params.workflow, String(run.workflow_id), run.path.split('/').at(-1)))
    .filter(
      (run) => is(query.head_sha, run.head_sha) && is(query.branch, run.head_branch) && is(query.event, run.event),
    )
    .filter((run) => is(query.status, run.status, run.conclusion))
    .filter((run) => !query.created || Date.parse(run.created_at) >= Date.parse(query.created.replace('>=', '')));
  return paged(request, runs.reverse(), 'workflow_runs');
}

function listJobs(request) {
  const run = runOf(request);
  const attempt = attemptOf(run, request.params);
  return paged(
    request,
    attempt.jobs.map((job) => jobJson(request.repo, run, attempt, job)),
    'jobs',
  );
}

export const actionRoutes = [
  route('GET ~/actions/runs', 'actions=read', listRuns),
  route('GET ~/actions/workflows/:workflow/runs', 'actions=read', listRuns),
  route('GET ~/actions/runs/:id', 'actions=read', getRun),
  route('GET ~/actions/runs/:id/attempts/:attempt', 'actions=read', getRun),
  route('GET ~/actions/runs/:id/jobs', 'actions=read', listJobs),
  route('GET ~/actions/runs/:id/attempts/:attempt/jobs', 'actions=read', listJobs),

  route('GET ~/actions/jobs/:id/logs', 'actions=read', ({ world, repo, params }) => {
    const attempts = repo.runs.flatMap((run) => run.attempts).filter(({ status }) => status === 'completed');
    const log = found(attempts.flatMap(({ jobs }) => jobs).find(({ id }) => id === Number(params.id))?.log);
    if (log.expired) throw new Refusal(410, 'Server Error');
    world.uploads.set(`log-${params.id}`, log);
    return new Reply(302, undefined, { location: `${world.url}/storage/logs/${params.id}` });
  }),

  route('POST ~/actions/runs/:id/rerun-failed-jobs', 'actions=write', (request) => {
    const run = runOf(request);
    const { status, conclusion } = run.attempts.at(-1);
    if (status !== 'completed') throw new Refusal(403, 'This workflow is already running');
    if (conclusion === 'success') throw new Refusal(403, 'This workflow run cannot be retried');
    rerun(request.repo, run, request.caller.login);
    return created({});
  }),

  route('GET ~/actions/permissions/workflow', 'administration=read', ({ repo }) => ({
    default_workflow_permissions: 'read',
    can_approve_pull_request_reviews: repo.settings.actionsMayOpenPulls,
  })),
];
