import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { monthOf, startOfMonth } from '../../src/contract/monthly-usage.ts';
import { withMarker } from '../../src/github/markers.ts';
import { say } from '../fakes/model.ts';
import { CALCULATOR, goodFix, ISSUE, shell } from '../fixtures/calculator.ts';
import { startAppWorld } from './app-rig.ts';
import { BOT, startWorld, until } from './rig.ts';
import { API_TOKEN } from './server-rig.ts';

const NOTHING = { runs: 0, proven: 0, checked: 0, unproven: 0, pullRequests: 0, merged: 0, mergedShare: null };

test('the Action keeps to the month by its own comments, and `usage` reports them', async () => {
  const world = await startWorld({ settings: 'limits: { usdPerMonth: 10 }\n', script: [...goodFix(), shell('true')] });
  const { repo, model } = world;
  const [month, lastMonth] = [0, -1].map((offset) => monthOf(startOfMonth(offset)));
  const earlierRun = (author, costUsd, aliveAt = new Date().toISOString()) => {
    const data = { runId: 'earlier', task: 'ask', state: 'done', aliveAt, costUsd };
    repo.comment(world.openIssue().number, withMarker({ key: 'run:earlier', data, body: 'Done.' }), { author });
  };
  earlierRun(BOT, 50, startOfMonth(-1));
  earlierRun('stranger', 50);
  const { outputs } = await world.command(world.openIssue(), '/agent fix');
  expect(outputs.verdict).toBe('proven');
  repo.merge(repo.pulls[0].number);
  repo.openPull({ files: { 'notes.md': "A person's.\n" } });

  const usage = async (...args) => (await world.cli(['usage', repo.fullName.toUpperCase(), ...args])).stdout;
  const { rows } = JSON.parse(await usage('--json'));
  const costUsd = expect.closeTo(Number(outputs['cost-usd']), 3);
  const own = { ...NOTHING, repository: repo.fullName, runs: 1 };
  expect(rows).toEqual([
    { ...own, month, costUsd, proven: 1, pullRequests: 1, merged: 1, mergedShare: 1 },
    { ...own, month: lastMonth, costUsd: 50 },
  ]);
  expect(await usage('--months', '1')).toMatch(/^Month .* Merged\n\S+ +\S+ +\$0\.\d\d +1 +1 +0 +0 +1 +1 \(100%\)$/);

  earlierRun(BOT, 10 - rows[0].costUsd - 0.00001);
  for (const issue of [world.openIssue(), world.openIssue()]) {
    expect((await world.command(issue, '/agent ask Why?')).outputs.status).toBe('failed');
    expect(world.lastReply(issue)).toContain('has spent its $10 for the month');
    expect(model.requests).toHaveLength(3);
  }
});

test("a server's runs share an owner's and a repository's month, and pass it by one call between them", async () => {
  const othersWait = Promise.withResolvers();
  const world = await startAppWorld({
    env: { PULLWRIGHT_USD_PER_OWNER_MONTH: '5, ACME = 0.00001' },
    owner: 'acme',
    script: [() => othersWait.promise.then(() => shell('true')), shell('true'), say('Never asked for.')],
  });
  const { github, app, model, server } = world;
  const sibling = github.createRepository({ owner: 'acme', name: 'sibling', files: CALCULATOR });
  const files = { '.github/agent.yml': 'limits: { usdPerMonth: 0.00001 }\n' };
  const unrelated = github.createRepository({ owner: 'acme-labs', name: 'app', files });
  const ask = (repo) =>
    app.deliver(repo.events.issueComment(repo.comment(repo.openIssue(ISSUE).number, '/agent ask Why?')));

  const deliveries = [await ask(world.repo), await ask(sibling)];
  await until(() => model.requests.length > 0);
  await sleep(2000);
  othersWait.resolve();
  for (const { run } of await Promise.all(deliveries.map(world.settled))) {
    expect(run.error).toContain('PULLWRIGHT_USD_PER_OWNER_MONTH');
  }
  expect(model.requests).toHaveLength(1);
  const refused = await server.request('/agent/runs', { body: { repository: sibling.fullName, task: 'Look.' } });
  expect(refused.status).toBe(429);

  const { run } = await world.settled(await ask(unrelated));
  expect(run).toMatchObject({ usage: { turns: 1 }, error: expect.stringContaining('`limits.usdPerMonth`') });
  const env = { PULLWRIGHT_API_TOKEN: API_TOKEN };
  const { stdout } = await world.cli(['usage', 'acme-labs', '--server', server.url, '--csv'], { env });
  expect(stdout.split('\n')).toEqual([
    'month,repository,costUsd,runs,proven,checked,unproven,pullRequests,merged,mergedShare',
    `${monthOf(Date.now())},acme-labs/app,${Number(run.usage.costUsd.toFixed(6))},1,0,0,0,0,0,`,
  ]);
});
