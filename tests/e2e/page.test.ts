import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { call, say } from '../fakes/model.ts';
import { applyPatch, BUGGY_LINE, FIXED_LINE, fixEdit, shell, submit, testEdit } from '../fixtures/calculator.ts';
import { addFile } from '../fixtures/patches.ts';
import { launchBrowser, openTab } from '../support/browser.ts';
import { tempFolder } from '../support/folders.ts';
import { PUBLIC_URL, startAppWorld } from './app-rig.ts';
import { testModel, until } from './rig.ts';
import { API_TOKEN, startServer } from './server-rig.ts';

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
const MARKDOWN = '![picture](https://example.com/a.png) [press](javascript:alert(1))';

const browser = await launchBrowser();
afterAll(() => browser.close());

const section = (page, name) => page.getByRole('region', { name, exact: true });
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

test("the status comment's link shows a run live, then its receipt and diff, with all text kept as text", async () => {
  const watching = Promise.withResolvers();
  const world = await startAppWorld({
    script: [
      [say(`Looking. ${MARKUP} ${MARKDOWN}`), shell(`printf '%s\\n' '${MARKUP}' "a\u202Eb" ${'long'.repeat(100)}`)],
      () => watching.promise.then(() => applyPatch(fixEdit, testEdit, addFile('<b>notes.md', `${MARKUP}\n`))),
      submit({ summary: `\`add\` had the **wrong** sign. ${MARKUP}` }),
    ],
  });
  const { app, server } = world;
  const issue = world.openIssue({ title: `Broken ${MARKUP}` });
  const delivery = await app.deliver(world.commentEvent(issue, '/agent fix'));
  await until(() => world.lastReply(issue));
  const link = /\[Details\]\((.*?)\)/.exec(world.lastReply(issue))[1].replace(PUBLIC_URL, server.url);
  const page = await openTab(browser, [server.url]);
  await page.goto(link);

  const transcript = section(page, 'Transcript');
  await transcript.getByText('Exit 0').waitFor();
  await page.locator('.badge', { hasText: 'Running' }).waitFor();
  expect(await transcript.innerText()).toContain(`Looking. ${MARKUP} ${MARKDOWN}`);
  expect(await transcript.innerText()).toContain(`Exit 0\n${MARKUP}\na<U+202E>b`);
  expect(await page.getByRole('button').count()).toBe(0);
  watching.resolve();

  await section(page, 'Diff').waitFor();
  const { run } = await world.settled(delivery);
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(issue.title);
  expect(await section(page, 'Result').innerText()).toMatch(/^Proven\n.*add had the wrong sign\. <img/s);
  expect(await section(page, 'Receipt').innerText()).toMatch(
    /without the change.*failed twice.*with the change.*passed/s,
  );
  expect(await section(page, 'Diff').locator('.removed code').allInnerTexts()).toEqual([BUGGY_LINE]);
  expect(await section(page, 'Diff').locator('.added code').allInnerTexts()).toEqual(
    expect.arrayContaining([FIXED_LINE, MARKUP]),
  );
  expect(await page.locator('main :is(img, script, b)').count()).toBe(0);
  expect(await page.locator('main a').evaluateAll((links) => links.map(({ href }) => href))).toEqual([
    run.pullRequest.url,
  ]);

  const bars = await section(page, 'Usage')
    .getByRole('img')
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  const drawn = bars.slice(0, 3).flatMap((label) => label.match(/\d+(?= (cached|new|and|output))/g));
  expect(bars).toHaveLength(3 * 3);
  expect(drawn.reduce((sum, count) => sum + Number(count), 0)).toBe(run.usage.inputTokens + run.usage.outputTokens);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download patch').click()]);
  const patch = await (await server.request(`/agent/runs/${run.id}/artifacts/patch`)).text();
  expect(readFileSync(await download.path(), 'utf8')).toBe(patch);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await overflowOf(page)).toBe(0);

  await page.goto(`${server.url}/runs${new URL(link).hash}`);
  await page.getByText('is for another run').waitFor();
});

test("a review's result lists its findings, and its link opens none of the thread's earlier runs", async () => {
  const finding = { path: 'calc.js', line: 1, severity: 'high', title: 'Multiplies', body: `It should add. ${MARKUP}` };
  const stands = say(JSON.stringify({ 1: { evidence: 'I ran it.', stands: true } }));
  const world = await startAppWorld({
    script: [call('add_finding', finding), submit({ outcome: 'answered' }), stands],
  });
  const { repo, server } = world;
  const pull = repo.openPull({ files: { 'calc.js': 'exports.add = (a, b) => a * b;\n' } });
  const { run } = await world.command(pull, '/agent review');
  const link = /\[Details\]\((.*?)\)/.exec(world.lastReply(pull))[1].replace(PUBLIC_URL, server.url);
  const page = await openTab(browser, [server.url]);
  await page.goto(link);
  expect(await section(page, 'Result').getByRole('listitem').first().innerText()).toMatch(
    /^calc\.js:1 Multiplies\s+It should add\. <img/,
  );

  const token = link.split('#token=')[1];
  const statusOf = async (kind) => (await server.request(`/agent/runs/${run.id}/artifacts/${kind}`, { token })).status;
  expect([await statusOf('report'), await statusOf('transcript')]).toEqual([200, 403]);
});

test('the API token opens the list and spend, answers an approval and stops a run', async () => {
  const root = tempFolder({ 'project/a.txt': 'a\n' });
  const model = await testModel([shell('echo approved'), call('exec_command', { cmd: 'echo never' })]);
  const server = await startServer({ model, env: { PULLWRIGHT_WORKDIR_ROOTS: root, PULLWRIGHT_USD_PER_DAY: '50' } });
  const page = await openTab(browser, [server.url], { viewport: { width: 360, height: 740 } });
  const signIn = async (token) => {
    await page.getByLabel('API token').fill(token);
    await page.getByRole('button', { name: 'Sign in' }).click();
  };
  await page.goto(server.url);
  await signIn('wrong');
  await page.getByText('refused that token').waitFor();
  await signIn(` ${API_TOKEN} `);
  await page.getByText('No runs yet').waitFor();

  const start = (task) =>
    server.request('/agent/runs', {
      body: { task, workdir: join(root, 'project'), approvalPolicy: 'always', threadId: 'one' },
    });
  await start(`First ${MARKUP}`);
  // These wait for the first, on its thread.
  const queued = [];
  for (let count = 0; count < 25; count++) queued.push(await (await start(`Later ${count}`)).json());
  for (const { id } of queued) await server.request(`/agent/runs/${id}/cancel`, { body: {} });
  await page.reload();
  await page.getByText('Show older runs').click();
  await page.getByText(`First ${MARKUP}`).waitFor();
  expect(await section(page, 'Latest').getByRole('listitem').count()).toBe(26);
  expect(await overflowOf(page)).toBe(0);

  await page.getByText(`First ${MARKUP}`).click();
  await section(page, 'Result').getByText('echo approved').waitFor();
  await page.getByRole('button', { name: 'Approve' }).click();
  await section(page, 'Result').getByText('echo never').waitFor();
  await page.getByRole('button', { name: 'Stop run' }).click();
  await section(page, 'Result').getByRole('heading', { name: 'Cancelled' }).waitFor();
  expect(await section(page, 'Transcript').innerText()).toContain('Exit 0\napproved');
  expect(await section(page, 'Details').innerText()).toMatch(/Approved\s+by run page/);
  const cost = /Cost\n(\$[\d.]+)/.exec(await section(page, 'Usage').innerText())[1];

  await page.getByRole('link', { name: 'Pullwright' }).click();
  expect(await section(page, 'Spend').innerText()).toContain(`Limit: $50.00 a day\nToday\n${cost}`);
  await page.goto(`${server.url}/runs/absent`);
  await page.getByRole('alert').getByText('could not be loaded').waitFor();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('API token').waitFor();
});
