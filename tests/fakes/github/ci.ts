import { timestamp } from './world.ts';

/**
 * Adds a workflow run on a `pull` request, or else on a `branch`. It is finished unless `status` says otherwise.
 *
 * A job is `{ name, conclusion, steps: [{ name, conclusion }], log, annotations, labels }`, and fails by default. Its
 * `log` is text, bytes, `{ file }`, `{ expired: true }`, or absent (404). With `status`, it can end before its run.
 *
 * `rerun` gives the jobs that differ in the next attempt, as a list or a function of the attempt's number; the others
 * end as they did. That attempt stays in progress for `rerunPolls` reads of the run.
 */
export function addRun(repo, { pull, name = 'CI', jobs = [{}], status = 'completed', conclusion, ...rest }) {
  const branch = rest.branch ?? pull?.head ?? repo.defaultBranch;
  const run = {
    id: repo.world.nextId(),
    name,
    workflowId: repo.runs.find((other) => other.name === name)?.workflowId ?? repo.world.nextId(),
    path: `.github/workflows/${name.toLowerCase().replaceAll(' ', '-')}.yml`,
    event: pull ? 'pull_request' : 'push',
    branch,
    headSha: pull?.headSha ?? repo.head(branch),
    headRepository: pull?.headRepository ?? repo,
    actor: pull?.author ?? 'maintainer',
    createdAt: timestamp(),
    rerun: [],
    rerunPolls: 0,
    attempts: [],
    ...rest,
  };
  repo.runs.push(run);
  addAttempt(repo, run, { jobs, status, conclusion, actor: run.actor });
  return run;
}

export function rerun(repo, run, actor) {
  const changed = typeof run.rerun === 'function' ? run.rerun(run.attempts.length + 1) : run.rerun;
  const jobs = run.attempts.at(-1).jobs.map(({ name, script }) => {
    const change = changed.find((job) => (job.name ?? name) === name);
    return change ? { name, ...change } : script;
  });
  addAttempt(repo, run, {
    jobs,
    actor,
    status: run.rerunPolls > 0 ? 'in_progress' : 'completed',
    pollsLeft: run.rerunPolls,
  });
}

function addAttempt(repo, run, { jobs: scripts, conclusion, ...rest }) {
  const number = run.attempts.length + 1;
  const jobs = scripts.map((script) => {
    const { name = 'test', conclusion = 'failure', annotations = [], labels = ['ubuntu-latest'], log } = script;
    const { id } = addCheckRun(repo, { name, conclusion, annotations, headSha: run.headSha, app: 'github-actions' });
    return { id, name, conclusion, labels, log, script, steps: script.steps ?? [{ name: 'Run tests', conclusion }] };
  });
  const failed = jobs.some((job) => ['failure', 'timed_out'].includes(job.conclusion));
  run.attempts.push({ number, jobs, conclusion: conclusion ?? (failed ? 'failure' : 'success'), ...rest });
}

/**
 * `{ pull | headSha, name, conclusion, title, summary, text, annotations, app }`. An annotation is as the API has it:
 * `{ path, start_line, end_line, annotation_level, message }`.
 */
export function addCheckRun(repo, { pull, annotations = [], ...rest }) {
  const checkRun = {
    id: repo.world.nextId(),
    name: 'build',
    headSha: pull?.headSha ?? rest.headSha ?? repo.head(),
    status: 'completed',
    conclusion: 'failure',
    app: 'other-ci',
    buttons: [],
    annotations: annotations.map((each) => ({ end_line: each.start_line, annotation_level: 'failure', ...each })),
    ...rest,
  };
  repo.checkRuns.push(checkRun);
  return checkRun;
}

/** `{ pull | sha, context, state, description, url }`. A later one of the same context replaces it. */
export function addStatus(repo, { pull, ...rest }) {
  const status = {
    id: repo.world.nextId(),
    sha: pull?.headSha ?? rest.sha ?? repo.head(),
    context: 'ci/jenkins',
    state: 'failure',
    description: 'Build #12 failed in 31 s',
    url: 'https://ci.example.com/job/12',
    createdAt: timestamp(),
    ...rest,
  };
  repo.statuses.push(status);
  return status;
}
