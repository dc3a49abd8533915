import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { formatAddress, OWN_ADDRESS } from '../../src/onboarding/address.ts';
import { runWorkflow } from '../fakes/act.ts';
import { call, MODEL_KEY, say } from '../fakes/model.ts';
import { APP_TOKEN_ACTION } from '../fixtures/app-token-action.ts';
import { ADD_TEST, BUGGY_LINE, CALCULATOR, FIXED_LINE, goodFix } from '../fixtures/calculator.ts';
import { PROJECT_ROOT } from '../support/dist.ts';
import { tempFolder } from '../support/folders.ts';
import { BOT, startWorld } from './rig.ts';

const pathOf = (name) => join(PROJECT_ROOT, `examples/${name}.yml`);
const textOf = (name) => readFileSync(pathOf(name), 'utf8');
const filesIn = (folder) => readdirSync(join(PROJECT_ROOT, folder)).map((name) => `${folder}/${name}`);

const TRUE_FIX = { 'calc.js': CALCULATOR['calc.js'].replace(BUGGY_LINE, FIXED_LINE), 'test/add.test.js': ADD_TEST };
const answer = (summary) => call('submit', { outcome: 'answered', title: 'An answer', summary });

/** A world in which `run` hands an event to an example, and expects the job to end with `code`. */
async function worldWith(name, options) {
  const world = await startWorld(options);
  async function run(event, { code = 0, secrets, vars, ...rest } = {}) {
    const result = await runWorkflow(pathOf(name), {
      ...world,
      ...rest,
      event,
      secrets: { OPENAI_API_KEY: MODEL_KEY, ...secrets },
      vars: { OPENAI_BASE_URL: world.model.url, ...vars },
    });
    expect(result.code, result.log).toBe(code);
    // A run can outlive a refusal. Only asking who a workflow's token is may get one.
    expect(world.github.requests.filter(({ status, path }) => status === 403 && path !== '/user')).toEqual([]);
    return result;
  }
  const commented = (topic, body) => world.repo.events.issueComment(world.repo.comment(topic.number, body));
  return { ...world, run, commented };
}

test('commands: /Agent Fix opens a proven pull request, and other comments start no job', async () => {
  const { run, repo, github, openIssue, commented } = await worldWith('commands', { script: goodFix() });
  const issue = openIssue();
  expect((await run(commented(issue, 'Me too.'))).log).not.toContain(OWN_ADDRESS.repository);
  expect(github.requests).toEqual([]);

  await run(commented(issue, '/Agent Fix'));
  expect(repo.pulls).toMatchObject([{ head: 'agent/issue-1', draft: false, body: expect.stringContaining('Proven') }]);
});

test("app-token: the pull request is the App's, and the workflow's own token needs no permission", async () => {
  const { run, repo, github, openIssue } = await worldWith('app-token', { script: goodFix() });
  const app = github.createApp({ slug: 'acme-agent' });
  const [{ uses }] = parse(textOf('app-token')).jobs.agent.steps;
  await run(repo.events.labeled(openIssue()), {
    actions: { [uses]: tempFolder(APP_TOKEN_ACTION) },
    secrets: { PULLWRIGHT_PRIVATE_KEY: app.privateKey },
    vars: { PULLWRIGHT_CLIENT_ID: app.id },
  });
  expect(repo.pulls).toMatchObject([{ author: 'acme-agent[bot]', draft: false }]);
  expect(repo.comments(1)).toMatchObject([{ author: 'acme-agent[bot]' }]);
});

test("caller: a shared workflow answers a command and a status, under the parent's settings", async () => {
  const { run, repo, github, model, openIssue, commented, lastReply } = await worldWith('caller', {
    settings: 'extends: acme/.github\n',
    script: [answer('It subtracts.')],
  });
  github.createRepository({ name: '.github', private: false, files: { '.github/agent.yml': 'effort: low' } });
  const actions = {
    'YOUR_GITHUB_ORG/.github@main': tempFolder({ '.github/workflows/pullwright.yml': textOf('reusable') }),
    [parse(textOf('reusable')).jobs.agent.steps[0].uses]: tempFolder(APP_TOKEN_ACTION),
  };
  const issue = openIssue();
  await run(commented(issue, 'Me too.'), { actions });
  expect(github.requests).toEqual([]);
  await run(commented(issue, '/agent ask why?'), { actions });
  expect(lastReply(issue)).toContain('It subtracts.');
  expect(model.requests[0].reasoning.effort).toBe('low');
  await run(repo.events.status(repo.addStatus({ state: 'success' })), { actions });
  expect(github.requestsTo('GET /statuses')).toHaveLength(1);
});

test('app-token answers the same events as commands', () => {
  const [app, plain] = ['app-token', 'commands'].map((name) => parse(textOf(name)));
  expect([app.on, app.jobs.agent.if]).toEqual([plain.on, plain.jobs.agent.if]);
  expect(parse(textOf('reusable')).jobs.agent.if).toContain(plain.jobs.agent.if);
  expect(parse(textOf('caller')).on).toEqual({ ...plain.on, ...parse(textOf('ci')).on });
});

test('chore: the schedule opens a pull request', async () => {
  const { run, repo, model } = await worldWith('chore', { script: goodFix() });
  await run(repo.events.schedule());
  expect(JSON.stringify(model.requests[0].input)).toContain('Find one public function that no test covers');
  expect(repo.pulls).toMatchObject([{ head: expect.stringMatching(/^agent\/task-/), draft: false }]);
});

test("verify: a fork's true fix passes and a test without its fix fails, with no secret", async () => {
  const { run, repo, github, model } = await worldWith('verify');
  const secrets = { OPENAI_API_KEY: '' };
  const fix = repo.openPull({ fork: true, files: TRUE_FIX });
  expect((await run(repo.events.pullRequest(fix), { secrets })).log).toContain('verdict=proven');
  const bare = repo.openPull({ head: 'bare', files: { 'test/add.test.js': ADD_TEST } });
  expect((await run(repo.events.mergeGroup(bare), { secrets, code: 1 })).log).toContain('verdict=unproven');
  expect(model.requests).toEqual([]);
  expect(github.requests.filter(({ method, path }) => method !== 'GET' && path.startsWith('/repos'))).toEqual([]);
});

test('review: a new pull request gets a review under review.auto', async () => {
  const { run, repo, openIssue } = await worldWith('review', {
    settings: 'review: { auto: all }\n',
    script: [
      call('add_finding', { path: 'calc.js', line: 1, severity: 'low', title: 'Strings are joined', body: 'Try "1".' }),
      answer('The change does what it says.'),
      say(JSON.stringify({ 1: { evidence: 'I ran it.', stands: true } })),
    ],
  });
  const pull = repo.openPull({ files: TRUE_FIX, body: `Fixes #${openIssue().number}` });
  await run(repo.events.pullRequest(pull));
  expect(pull.reviews).toMatchObject([{ author: BOT, state: 'COMMENTED' }]);
  expect(pull.threads[0].comments[0].body).toContain('Strings are joined');
});

test('ci: a failed run gets a diagnosis, which a green one resolves', async () => {
  const { run, repo, lastReply } = await worldWith('ci', { script: [answer('`add` still subtracts.')] });
  const pull = repo.openPull({ files: { 'test/add.test.js': ADD_TEST } });
  const log =
    '##[group]Run node --test\nnode --test\n##[endgroup]\nnot ok 1 - adds\n##[error]Process completed with exit code 1.\n';
  await run(repo.events.workflowRun(repo.addRun({ pull, jobs: [{ log }] })));
  expect(lastReply(pull)).toContain('`add` still subtracts.');

  repo.push({ branch: pull.head, files: TRUE_FIX });
  await run(repo.events.workflowRun(repo.addRun({ pull, jobs: [{ conclusion: 'success' }] })));
  expect(lastReply(pull)).toMatch(/resolved/i);
});

test("the examples and the project's own workflows pass actionlint and zizmor", async () => {
  const files = [...filesIn('examples'), ...filesIn('.github/workflows')];
  await execa('actionlint', files, { cwd: PROJECT_ROOT });
  await execa('zizmor', ['--offline', '--strict-collection', ...files], { cwd: PROJECT_ROOT });
});

test('the examples pass only inputs that the Action has', () => {
  const { inputs } = parse(readFileSync(join(PROJECT_ROOT, 'action.yml'), 'utf8'));
  const steps = filesIn('examples')
    .flatMap((file) => Object.values(parse(readFileSync(join(PROJECT_ROOT, file), 'utf8')).jobs))
    .flatMap((job) => job.steps?.filter(({ uses }) => uses === formatAddress(OWN_ADDRESS)) ?? []);
  expect(steps).toHaveLength(filesIn('examples').filter((file) => !file.endsWith('caller.yml')).length);
  expect(steps.flatMap((step) => Object.keys(step.with)).filter((name) => !(name in inputs))).toEqual([]);
});

test("the README's first workflow is the commands example, word for word", () => {
  const { children } = fromMarkdown(readFileSync(join(PROJECT_ROOT, 'README.md'), 'utf8'));
  expect(`${children.find(({ lang }) => lang === 'yaml').value}\n`).toBe(textOf('commands'));
});
