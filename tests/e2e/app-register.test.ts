import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connected } from '../github/rig.ts';
import { MANIFEST } from '../server/app/rig.ts';
import { launchBrowser, openTab } from '../support/browser.ts';
import { tempFolder } from '../support/folders.ts';
import { PUBLIC_URL } from './app-rig.ts';
import { pullwright, until } from './rig.ts';
import { startServer } from './server-rig.ts';

test('one press registers the App from app.yml, and serve then works from the same folder', async () => {
  const { fake, repo } = await connected({ apiPrefix: '/api/v3' });
  const app = fake.createApp();
  const { GHE_HOST, GHE_PROTOCOL } = app.env;
  const cwd = tempFolder({ '.env': 'PULLWRIGHT_LINK_HOURS=1' });
  const env = { GHE_HOST, GHE_PROTOCOL, GH_ORG: 'acme', HOST: '127.0.0.1', PORT: '0' };
  const register = (more) => pullwright(['serve', '--register'], { cwd, env: { ...env, ...more } });
  expect(await register()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Set PULLWRIGHT_PUBLIC_URL') });

  const registering = register({ PULLWRIGHT_PUBLIC_URL: `${PUBLIC_URL}/` });
  onTestFinished(() => registering.kill());
  const address = await new Promise((resolve) =>
    registering.stdout.once('data', (text) => resolve(/http:\S+/.exec(text)[0])),
  );
  const { origin } = new URL(address);
  expect((await fetch(`${origin}/?code=${app.manifestCode}&state=guessed`)).status).toBe(403);
  expect((await fetch(`${address}&code=stale`)).status).toBe(502);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openTab(browser, [origin, fake.serverUrl]);
  await page.goto(address);
  await page.getByRole('button', { name: 'Register on GitHub' }).click();
  await page.waitForURL(`${fake.serverUrl}/apps/pullwright/installations/new`);
  expect(app.registration).toEqual({
    organization: 'acme',
    manifest: {
      ...MANIFEST,
      url: PUBLIC_URL,
      redirect_url: `${origin}/`,
      hook_attributes: { url: `${PUBLIC_URL}/api/github/webhooks`, active: true },
    },
  });
  const { exitCode, stdout } = await registering;
  expect(exitCode).toBe(0);
  expect(stdout).not.toContain(app.webhookSecret);
  expect(statSync(join(cwd, '.env')).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(cwd, '.env'), 'utf8')).toMatch(/^PULLWRIGHT_LINK_HOURS=1\nAPP_ID=/);

  const server = await startServer({ cwd, env });
  app.webhookUrl = `${server.url}/api/github/webhooks`;
  const issue = repo.openIssue();
  await app.deliver(repo.events.issueComment(repo.comment(issue.number, '/agent help')));
  await until(() => repo.comments(issue.number, app.login).length === 1);
});
