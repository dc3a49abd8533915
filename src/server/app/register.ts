import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type FileHandle, open } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import manifestText from '../../../app.yml?raw';
import { messageOf, UserError } from '../../contract/errors.ts';
import type { Config } from '../config.ts';
import { send } from '../http/route.ts';
import { gitHubUrlsOf, webhookPathOf } from './config.ts';
import { inTime, UnthrottledOctokit } from './probot.ts';
import registerPage from './register.html?raw';

const DEFAULT_PORT = 3000;

const registeredSchema = z.object({ id: z.int(), html_url: z.url(), pem: z.string(), webhook_secret: z.string() });

/**
 * GitHub's manifest flow. Probot's own setup mode would read `app.yml` from the working folder, fetch and run a
 * tunnel client, and take an App from anyone who can reach the port; here only the printed address works.
 */
export async function registerApp(config: Config): Promise<number> {
  const { env } = config;
  if (env.APP_ID) throw new UserError(`APP_ID already names the App ${env.APP_ID}. Unset it to register another.`);
  const manifest = manifestFor(config);
  const { serverUrl, apiUrl } = gitHubUrlsOf(env);
  const state = randomBytes(24).toString('base64url');
  const organization = env.GH_ORG ? `/organizations/${encodeURIComponent(env.GH_ORG.trim())}` : '';
  const formUrl = `${serverUrl}${organization}/settings/apps/new?state=${state}`;
  const envPath = resolve('.env');
  await using envFile = await openForSecrets(envPath);
  const registered = Promise.withResolvers<string>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', `http://${request.headers.host}`);
    const code = url.searchParams.get('code');
    if (url.searchParams.get('state') !== state) {
      return send(response, 403, 'text/plain', 'Open the address that "pullwright serve --register" printed.');
    }
    if (!code)
      return send(response, 200, 'text/html', formFor(formUrl, { ...manifest, redirect_url: `${url.origin}/` }));
    const { apps } = new UnthrottledOctokit({ baseUrl: apiUrl, retry: { enabled: false } }).rest;
    const app = registeredSchema.parse((await apps.createFromManifest({ code, ...inTime() })).data);
    // One line of base64 survives every reader of environment files.
    await envFile.appendFile(
      `\nAPP_ID=${app.id}\nPRIVATE_KEY=${btoa(app.pem)}\nWEBHOOK_SECRET=${app.webhook_secret}\n`,
    );
    const installUrl = `${app.html_url}/installations/new`;
    response.once('close', () => registered.resolve(installUrl));
    response.writeHead(302, { location: installUrl }).end();
  }

  const server = createServer((request, response) =>
    answer(request, response).catch((error) => {
      const advice = `The App was not registered: ${messageOf(error)}\nOpen the printed address to try again.`;
      send(response, 502, 'text/plain; charset=utf-8', advice);
    }),
  );
  await once(server.listen(config.port ?? DEFAULT_PORT, config.host), 'listening').catch((error) => {
    throw new UserError(`${messageOf(error)}. Stop what listens there, or set another PORT or HOST.`);
  });
  const host = ['0.0.0.0', '::', '::1'].includes(config.host) ? 'localhost' : config.host;
  const { port } = server.address() as AddressInfo;
  console.log(`Open this address to register the App:\n\n  http://${host}:${port}/?state=${state}\n`);
  const installUrl = await registered.promise;
  server.close().closeAllConnections();
  console.log(`Registered. Its id, key and webhook secret are in ${envPath}.`);
  console.log(`Install it at ${installUrl}, then run "pullwright serve" in this folder.`);
  return 0;
}

/** GitHub hands the key over only once, so the place for it is made sure of first. */
async function openForSecrets(path: string): Promise<FileHandle> {
  try {
    const file = await open(path, 'a');
    await file.chmod(0o600);
    return file;
  } catch (error) {
    throw new UserError(
      `The App's key could not be saved here: ${messageOf(error)}. Run this in a folder of your own.`,
    );
  }
}

function formFor(action: string, manifest: object): string {
  const values: Record<string, string> = { action, manifest: JSON.stringify(manifest) };
  const escaped = (text = '') => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return registerPage.replace(/__(action|manifest)__/g, (_, name) => escaped(values[name]));
}

/** `app.yml` with this server's addresses. The address to return to is added once a browser has shown it. */
function manifestFor({ env, publicUrl }: Pick<Config, 'env' | 'publicUrl'>): Record<string, unknown> {
  const webhookUrl = env.WEBHOOK_PROXY_URL?.trim() || (publicUrl && publicUrl + webhookPathOf(env));
  if (!webhookUrl) {
    throw new UserError(
      'Set PULLWRIGHT_PUBLIC_URL to the address at which GitHub will reach this server, such as https://agent.example.com. On a laptop, use the address of a tunnel.',
    );
  }
  const manifest = z.record(z.string(), z.unknown()).parse(parse(manifestText));
  return { ...manifest, url: publicUrl ?? webhookUrl, hook_attributes: { url: webhookUrl, active: true } };
}
