import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gitHubUrlsOf, parseAllowList, readAppConfig } from '../../../src/server/app/config.ts';
import { HANDLED_EVENTS } from '../../../src/server/app/deliveries.ts';
import { startProbot } from '../../../src/server/app/probot.ts';
import { tempFolder } from '../../support/folders.ts';
import { MANIFEST } from './rig.ts';

const pem = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' });
const start = async (env) => startProbot(readAppConfig({ env: { APP_ID: '7', WEBHOOK_SECRET: 'secret', ...env } }));
const saved = (text) => ({ PRIVATE_KEY_PATH: join(tempFolder({ 'app.pem': text }), 'app.pem') });

test.for([
  ['as it is', () => ({ PRIVATE_KEY: pem })],
  ['with \\n for its line ends, in quotes', () => ({ PRIVATE_KEY: `"${pem.replaceAll('\n', '\\n')}"` })],
  ['with its lines joined', () => ({ PRIVATE_KEY: pem.replaceAll('\n', ' ') })],
  ['as wrapped base64', () => ({ PRIVATE_KEY: btoa(pem).replace(/.{76}/g, '$&\n') })],
  ['in a file', () => saved(pem)],
  ['in a file from Windows', () => saved(`\uFEFF${pem.replaceAll('\n', '\r\n')}`)],
])('the key is taken %s', async ([, key]) => {
  const asApp = await (await start(key())).auth();
  expect(await asApp.auth({ type: 'app' })).toMatchObject({ appId: 7, token: expect.stringMatching(/^eyJ/) });
});

test.for([
  [{ WEBHOOK_SECRET: undefined }, /Set WEBHOOK_SECRET/],
  [{ WEBHOOK_SECRET: ' ' }, /Set WEBHOOK_SECRET/],
  [{ WEBHOOK_SECRET: 'development' }, /Set WEBHOOK_SECRET/],
  [{ APP_ID: 'Iv1.abc' }, /Set APP_ID/],
  [{ PRIVATE_KEY: '' }, /Set PRIVATE_KEY_PATH/],
  [{ PRIVATE_KEY: pem.slice(0, 200) }, /No private key could be read from PRIVATE_KEY\./],
  [{ PRIVATE_KEY: '', PRIVATE_KEY_PATH: '/absent/app.pem' }, /PRIVATE_KEY_PATH \(\/absent\/app.pem\)/],
])('a wrong variable is named: case %#', async ([env, message]) => {
  await expect(start({ PRIVATE_KEY: pem, ...env })).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringMatching(message),
  });
});

test.for([
  [undefined, 'https://github.com', 'https://api.github.com'],
  ['git.example.com', 'https://git.example.com', 'https://git.example.com/api/v3'],
  ['https://git.example.com/', 'https://git.example.com', 'https://git.example.com/api/v3'],
  ['acme.ghe.com', 'https://acme.ghe.com', 'https://api.acme.ghe.com'],
])('GHE_HOST %s', ([GHE_HOST, serverUrl, apiUrl]) => {
  expect(gitHubUrlsOf({ GHE_HOST })).toMatchObject({ serverUrl, apiUrl });
});

test('the allow-list takes accounts, repositories and installation ids', () => {
  const allows = parseAllowList(['@Acme', 'solo/Tool', 'team/*', '42']);
  const asked = ['ACME/x', 'solo/tool', 'team/x', 'solo/other', 'acme2/x', '42/x'].map((fullName) => {
    const [owner, name] = fullName.split('/');
    return allows({ owner, name }, 1);
  });
  expect(asked).toEqual([true, true, true, false, false, false]);
  expect(allows({ owner: 'anyone', name: 'x' }, 42)).toBe(true);
  expect(() => parseAllowList(['https://github.com/acme'])).toThrow(/PULLWRIGHT_INSTALLATIONS has the entry/);
});

test('the manifest is private and subscribes to just the events that are heard', () => {
  expect(MANIFEST.public).toBe(false);
  expect(MANIFEST.default_events).toEqual([...new Set(HANDLED_EVENTS.map((event) => event.split('.')[0]))]);
});
