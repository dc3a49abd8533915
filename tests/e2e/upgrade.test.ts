// Two promises: a program written against version 1.0.0 keeps working, and what that version stored opens whole.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import pg from 'pg';
import { expect, test } from 'vitest';
import { variablesSchema } from '../../src/server/config.ts';
import { parseCommand } from '../../src/triggers/command.ts';
import { timestamp } from '../fakes/github/world.ts';
import { MODEL_KEY, promptText, say } from '../fakes/model.ts';
import { applyPatch, CALCULATOR, fixEdit, submit } from '../fixtures/calculator.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { tempFolder, tempRepository } from '../support/folders.ts';
import { publicNames } from '../support/public-names.ts';
import { startAppWorld } from './app-rig.ts';
import { BOT, polling, startWorld, testModel } from './rig.ts';
import { startServer, testDatabase } from './server-rig.ts';

const pathOf = (name) => join(PROJECT_ROOT, 'tests/fixtures/v1.0.0', name);
const read = (name) => readFileSync(pathOf(name), 'utf8');
const KEEP_OLD_RUNS = { PULLWRIGHT_RETENTION_DAYS: '36500' };

/** Puts the recorded branches, issues and pull requests into an empty repository. */
function restore(repo, { url, lastId, git, topics }) {
  repo.bare.git(['fast-import', '--quiet'], { input: git });
  while (repo.world.nextId() < lastId);
  const anHourAgo = (key, value) =>
    key === 'createdAt' || key === 'updatedAt' ? timestamp(Date.now() - 3600_000) : value;
  for (const topic of JSON.parse(JSON.stringify(topics).replaceAll(url, repo.world.url), anHourAgo)) {
    repo.topics.set(topic.number, topic.isPull ? { ...topic, headRepository: repo, headSha: undefined } : topic);
  }
  repo.refsChanged();
}

/** Each run, event and artifact has at least what the old server answered. */
async function expectWhole(client, finished) {
  expect(finished).not.toEqual([]);
  for (const { run, events, artifacts } of finished) {
    expect(await client.getRun(run.id)).toMatchObject(run);
    expect(await Array.fromAsync(client.events(run.id))).toMatchObject(events);
    for (const [kind, text] of Object.entries(artifacts)) {
      const today = await client.getArtifact(run.id, kind);
      if (text.startsWith('{')) expect(JSON.parse(today), kind).toMatchObject(JSON.parse(text));
      else expect(today, kind).toBe(text);
    }
    expect((await client.listRuns({ verdict: run.verdict })).runs.map(({ id }) => id)).toContain(run.id);
  }
}

test('every public name still exists', async () => {
  const released = read('names.txt').trim().split('\n');
  const server = await startServer({ model: await testModel() });
  const today = await publicNames({
    root: PROJECT_ROOT,
    dist: DIST,
    openApi: await (await server.request('/openapi.json')).json(),
    commands: released.flatMap((line) => parseCommand(line.replace(/^comment /, ''))?.name ?? []),
    variables: Object.keys(variablesSchema.shape),
  });
  expect(released.length).toBeGreaterThan(700);
  expect(released.filter((name) => !today.includes(name))).toEqual([]);
});

test('an old program runs, and continues an old transcript from where it stood', async () => {
  const cwd = tempFolder({ 'package.json': '{ "type": "module" }', 'program.ts': read('program.ts') });
  cpSync(DIST, join(cwd, 'node_modules/pullwright/dist'), { recursive: true });
  cpSync(join(PROJECT_ROOT, 'package.json'), join(cwd, 'node_modules/pullwright/package.json'));
  const threads = tempFolder({ 'transcript.jsonl': read('transcript.jsonl') });
  const model = await testModel([say('Mend add, with the-password-4711.')]);
  const args = ['program.ts', tempRepository(CALCULATOR), threads, model.url, MODEL_KEY];
  const { stdout, stderr } = await execa(process.execPath, args, { cwd });

  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({
    status: 'succeeded',
    summary: expect.stringMatching(/^Mend add, with (?!the-password)/),
    report: expect.stringContaining('https://runs.example.com/1'),
    firstEvent: 11,
    lastEvent: 'agent.finished',
  });
  const [request] = model.requests;
  const earlier = JSON.parse(read('transcript-request.json'));
  const afterSystemMessage = (input) =>
    input.slice(input.findIndex((item) => JSON.stringify(item).includes('<permissions>\\n')));
  expect(afterSystemMessage(request.input).slice(0, afterSystemMessage(earlier).length)).toEqual(
    afterSystemMessage(earlier),
  );
  expect(JSON.stringify(request.input)).toMatch(/Only double has a test.*Answer in one line.*What should I do first/);
});

test('an old SQLite database opens whole, and the run that was cut short is published with no model call', async () => {
  const { finished, interrupted, app: registered, github } = JSON.parse(read('sqlite.json'));
  const world = await startAppWorld({ files: undefined, serve: false, env: KEEP_OLD_RUNS });
  const { repo, model, app } = world;
  expect(app).toMatchObject(registered);
  restore(repo, github);
  world.server = { dataDir: tempFolder({ 'pullwright.db': readFileSync(pathOf('pullwright.db')) }) };
  await world.serve();
  const { client } = world.server;

  await expectWhole(client, finished);
  expect(await client.waitForRun(interrupted)).toMatchObject({ status: 'succeeded', verdict: 'proven', restarts: 1 });
  expect(repo.pulls.at(-1)).toMatchObject({ head: 'agent/issue-3', body: expect.stringMatching(/Proven.*add\.test/s) });
  expect(repo.comments(3, app.login)).toMatchObject([{ body: expect.stringContaining('pull request #4') }]);
  expect(model.requests).toEqual([]);
});

test('an old PostgreSQL database opens whole, and its thread goes on', async () => {
  const { finished } = JSON.parse(read('postgres.json'));
  const [{ github, repo, model }, database] = await Promise.all([
    startWorld({ script: [say('The sign.')] }),
    testDatabase(),
  ]);
  const connection = new pg.Client(database.url);
  await connection.connect();
  // Lines that start with a backslash are for psql.
  await connection.query(read('postgres.sql').replace(/^\\.*/gm, '')).finally(() => connection.end());
  const env = { ...github.env, GITHUB_TOKEN: github.token, ...KEEP_OLD_RUNS };
  const { client } = await startServer({ database, model, env });

  await expectWhole(client, finished);
  const { threadId } = finished[0].run;
  const { id } = await client.createRun({ repository: repo.fullName, threadId, task: 'What was wrong?' });
  expect(await client.waitForRun(id)).toMatchObject({ status: 'succeeded', summary: 'The sign.' });
  expect(promptText(model.requests[0])).toMatch(/Make add add\..*What was wrong\?/s);
});

test('old markers still stand for a draft, its notes, a review, an acceptance and two diagnoses', async () => {
  const recorded = JSON.parse(read('github.json'));
  const { repo, model, command, deliver, lastReply } = await startWorld({ files: undefined });
  restore(repo, recorded);
  const [draft, reviewed, accepted, failing] = repo.pulls;
  const [, aboutCi] = repo.issues;
  // Whatever this machine's clock says, CI passes after it failed.
  const createdAt = timestamp(Math.max(Date.now(), Date.parse(recorded.topics.at(-1).createdAt) + 1000));
  const passes = (pull) => {
    const run = repo.addRun({ pull, workflowId: recorded.workflowId, createdAt, jobs: [{ conclusion: 'success' }] });
    return deliver(repo.events.workflowRun(run), polling(0.5));
  };

  model.push(applyPatch(fixEdit), submit());
  await command(draft, '/agent fix');
  expect(promptText(model.requests[0])).toContain('The sign was flipped in a refactor.');
  expect(draft).toMatchObject({ draft: false, body: expect.stringMatching(/Proven.*used the wrong sign.*Fixes #1/s) });
  expect(draft.body).not.toMatch(/Only a test so far|Do not merge|Unproven/);

  await command(reviewed, '/agent review');
  expect(lastReply(reviewed)).toMatch(/Nothing is new[\s\S]*unanswered: 1 earlier finding/);

  const verified = await deliver(repo.events.pullRequest(accepted), { inputs: { command: 'verify' } });
  expect(verified).toMatchObject({ code: 0, summary: expect.stringMatching(/Accepted.*doubling is going away/) });

  repo.push({ files: { 'test/double.test.js': CALCULATOR['test/double.test.js'] } });
  await passes();
  expect(aboutCi).toMatchObject({ state: 'closed', body: expect.stringContaining('Resolved') });
  repo.push({ branch: failing.head, files: { 'calc.js': CALCULATOR['calc.js'] } });
  await passes(failing);
  expect(repo.comments(failing.number, BOT)).toMatchObject([{ body: expect.stringMatching(/Resolved.*triples/s) }]);
  expect(model.requests).toHaveLength(2);
});
