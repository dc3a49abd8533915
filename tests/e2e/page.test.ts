import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { call, say } from '../fakes/model.ts';
import {
  applyPatch,
  BUGGY_LINE,
  FIXED_LINE,
  fixEdit,
  goodFix,
  shell,
  submit,
  testEdit,
} from '../fixtures/calculator.ts';
import { addFile } from '../fixtures/patches.ts';
import { launchBrowser, openTab } from '../support/browser.ts';
import { tempFolder } from '../support/folders.ts';
import { PUBLIC_URL, startAppWorld } from './app-rig.ts';
import { testModel, until } from './rig.ts';
import { API_TOKEN, startServer, testDatabase } from './server-rig.ts';

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
const MARKDOWN = '![picture](https://example.com/a.png) [press](javascript:alert(1))';

const browser = await launchBrowser();
afterAll(() => browser.close());

const section = (page, name) => page.getByRole('region', { name, exact: true });
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

async function signIn(page, token, name = '') {
  await page.getByLabel('API token').fill(token);
  await page.getByLabel('Your name').fill(name);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

/** Whether a person could see all of it without scrolling, with nothing on top of it. */
const isInView = (locator) =>
  locator.evaluate((node) => {
    const { top, bottom, left, width } = node.getBoundingClientRect();
    return [top + 1, bottom - 1].every((y) => node.contains(document.elementFromPoint(left + width / 2, y)));
  });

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
    `${world.github.serverUrl}/${world.repo.fullName}/issues/${issue.number}`,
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
  await page.goto(server.url);
  await signIn(page, 'wrong');
  await page.getByText('refused that token').waitFor();
  await signIn(page, ` ${API_TOKEN} `);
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
  await page.getByText('Later 24').waitFor();
  await page.getByText('Show older runs').click();
  await page.getByText(`First ${MARKUP}`).waitFor();
  expect(await section(page, 'Latest').getByRole('listitem').count()).toBe(26);
  expect(await overflowOf(page)).toBe(0);

  const first = page.getByRole('link', { name: `First ${MARKUP}` });
  await first.click();
  await section(page, 'Approval').getByText('echo approved').waitFor();
  await page.evaluate(() => history.back());
  await until(() => isInView(first).catch(() => false));
  await first.click();
  await page.getByRole('button', { name: 'Approve' }).click();
  await section(page, 'Approval').getByText('echo never').waitFor();
  await page.getByRole('button', { name: 'Stop run' }).click();
  await section(page, 'Result').getByRole('heading', { name: 'Cancelled' }).waitFor();
  expect(await section(page, 'Transcript').innerText()).toContain('Exit 0\napproved');
  expect(await section(page, 'Details').innerText()).toMatch(/Approved\s+by run page/);
  const cost = /Cost\n(\$[\d.]+)/.exec(await section(page, 'Usage').innerText())[1];

  await page.getByRole('link', { name: 'Pullwright' }).click();
  expect(await section(page, 'Spend').innerText()).toContain(`Limit: $50.00 a day\nToday\n${cost}`);

  // New tabs are signed in. Signing out reaches them, even one that is elsewhere at the time.
  const [open, away] = [await page.context().newPage(), await page.context().newPage()];
  for (const tab of [open, away]) {
    await tab.goto(server.url);
    await tab.getByText('Later 24').waitFor();
  }
  await away.goto(`${server.url}/healthz`);
  await page.goto(`${server.url}/runs/absent`);
  await page.getByRole('alert').getByText('could not be loaded').waitFor();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('API token').waitFor();
  await away.goto(server.url);
  for (const tab of [open, away]) await tab.getByLabel('API token').waitFor();
});

test('a long patch waits for approval in view, and a large diff folds around a Latin-1 file', async () => {
  const table = Array.from({ length: 2000 }, (_, index) => `row ${index}`).join('\n');
  const world = await startAppWorld({
    settings: 'approvalPolicy: always\n',
    script: [
      applyPatch(fixEdit, testEdit, addFile('table.txt', table)),
      shell(`printf 'caf\\351\\n' >menu.txt; for n in $(seq 8); do echo $n >z$n.txt; done`),
      submit({ outcome: 'cannot_reproduce' }),
    ],
  });
  const { app, server } = world;
  const page = await openTab(browser, [server.url], { viewport: { width: 1280, height: 500 } });
  await page.goto(server.url);
  await signIn(page, API_TOKEN, 'Ada');
  await app.deliver(world.commentEvent(world.openIssue(), '/agent fix'));
  await page.getByText('1 run waits for approval').click();
  const question = section(page, 'Approval');
  const approve = question.getByRole('button', { name: 'Approve' });
  await approve.waitFor();
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  for (const part of [
    question.getByText(/asks to apply this patch, of 2,01\d lines/),
    question.getByText(FIXED_LINE),
    approve,
  ]) {
    expect(await isInView(part)).toBe(true);
  }
  expect(await question.innerText()).toMatch(/It changes calc\.js, test\/add\.test\.js, table\.txt\..*row 1999/s);
  await approve.click();
  await question.getByText('asks to run this command').waitFor();
  expect(await section(page, 'Details').innerText()).toMatch(/Approved\s+by Ada/);
  await approve.click();

  const diff = section(page, 'Diff');
  await diff.waitFor();
  expect(await diff.locator('.removed code').allInnerTexts()).toEqual([BUGGY_LINE]);
  expect(await diff.innerText()).toMatch(/menu\.txt.*not UTF-8.*table\.txt\s+\+2000.*4 more files/s);
  expect((await diff.boundingBox()).height).toBeLessThan(1000);
  await diff.getByText('table.txt').click();
  await diff.getByText('row 1999').waitFor();

  // Scans run beside the calls, so which files share an entry varies.
  const transcript = section(page, 'Transcript');
  await transcript.getByText('z8.txt').waitFor({ state: 'attached' });
  const groups = await transcript.getByText(/^Changed \d+ files$/).all();
  expect(groups.length).toBeGreaterThan(0);
  for (const group of groups) await group.click();
  expect((await transcript.innerText()).match(/\bz\d\.txt/g)).toHaveLength(8);
});

test("the App's runs on PostgreSQL are listed live, filtered and billed, and signing out hides them", async () => {
  const env = { DATABASE_URL: (await testDatabase()).url };
  const world = await startAppWorld({ env, script: [...goodFix(), () => new Promise(() => {})] });
  const { app, repo, server } = world;
  const page = await openTab(browser, [server.url]);
  await page.goto(server.url);
  await signIn(page, API_TOKEN);
  await page.getByText('No runs yet').waitFor();
  const issue = world.openIssue();
  const { run } = await world.command(issue, '/agent fix');
  await page.locator('.badge', { hasText: 'Proven' }).waitFor();
  await app.deliver(world.commentEvent(world.openIssue({ title: 'Ünïcode 100%' }), '/agent ask Why?'));
  const titles = () => section(page, 'Latest').locator('.title').allInnerTexts();
  const listed = (...expected) => expect.poll(titles, { timeout: 60_000 }).toEqual(expected);
  await listed('Ünïcode 100%', issue.title);
  await page.getByLabel('Repository').selectOption(repo.fullName);
  await page.getByLabel('Verdict').selectOption('proven');
  await listed(issue.title);
  await page.getByLabel('Status').selectOption('running');
  await page.getByText('No run matches').waitFor();
  await page.evaluate(() => history.go(-2));
  await listed('Ünïcode 100%', issue.title);
  await page.getByLabel('Search').fill(' üNÏ 0% ');
  await listed('Ünïcode 100%');
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({ repository: repo.fullName, search: 'üNÏ 0%' });
  await page.reload();
  await listed('Ünïcode 100%');
  expect(await page.getByLabel('Search').inputValue()).toBe('üNÏ 0%');

  repo.merge(run.pullRequest.number);
  await world.deliver(repo.events.pullRequest(repo.pulls[0], { action: 'closed', sender: 'maintainer' }));
  await page.getByRole('link', { name: 'Usage' }).click();
  const cells = page.getByRole('row', { name: repo.fullName }).getByRole('cell');
  await cells.first().waitFor();
  expect((await cells.allInnerTexts()).slice(1)).toEqual(['1', '1', '0', '0', '1', '1 (100%)']);
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download CSV').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(
    await (await server.request('/agent/usage?format=csv')).text(),
  );

  // Back does come from the page cache here, so signing out is tried with it on.
  const holds = (condition) => until(() => page.evaluate(condition).catch(() => false));
  const goToRuns = () => page.getByRole('link', { name: 'Runs' }).click();
  await page.evaluate(() => addEventListener('pageshow', ({ persisted }) => (sessionStorage.wasCached = persisted)));
  await goToRuns();
  await page.getByLabel('Search').waitFor();
  await page.evaluate(() => history.back());
  await holds(() => sessionStorage.wasCached === 'true' && document.querySelector('table') !== null);
  await goToRuns();
  await page.getByLabel('Search').waitFor();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('API token').waitFor();
  await page.evaluate(() => history.back());
  await holds(() => location.pathname === '/usage' && document.querySelector('[type=password]') !== null);
  expect(await page.locator('body').innerText()).not.toContain(repo.fullName);

  await signIn(page, API_TOKEN);
  await goToRuns();
  await page.getByRole('link', { name: 'Ünïcode' }).click();
  await page.getByRole('button', { name: 'Stop run' }).waitFor();
  await server.kill();
  await page.getByRole('alert').getByText('Connection lost').waitFor();
  await world.serve({ PORT: new URL(server.url).port, PULLWRIGHT_CONCURRENCY: '0' });
  await page.getByText('Connection lost').waitFor({ state: 'hidden' });
});
