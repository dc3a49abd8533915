import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { abortOnInterrupt } from '../../runs/interruption.ts';
import { type Config, readConfig } from '../../server/config.ts';
import { openDataFolder } from '../../server/disk/data-folder.ts';
import { createLog } from '../../server/log.ts';
import { checkRole, type Role, runServer } from '../../server/server.ts';
import { accessFrom } from '../github-url.ts';
import { stateFolder } from '../host.ts';

/** What handing over may take, before the process ends as if it had been killed. */
const HAND_OVER_MS = 20_000;

/** The process's own variables go over those of `.env`. */
function configure(): Config {
  // A Python project's `.env` may be a folder.
  const isSaved = statSync('.env', { throwIfNoEntry: false })?.isFile();
  const saved = isSaved ? parseEnv(new TextDecoder().decode(readFileSync('.env'))) : {};
  const env = { ...saved, ...process.env };
  return readConfig(env, stateFolder(), env.GITHUB_TOKEN?.trim() ? accessFrom(env) : undefined);
}

async function run(role: Role): Promise<number> {
  const config = configure();
  checkRole(role, config);
  const log = createLog(config, (line) => process.stdout.write(line));
  // One run's stray rejection must not end the others.
  process.on('unhandledRejection', (err) => log.error({ err }, 'a rejection was not handled'));

  const exitIn = (ms: number) => setTimeout(() => process.exit(1), ms + HAND_OVER_MS).unref();
  const hurry = new AbortController();
  const draining = abortOnInterrupt(() => hurry.abort());
  draining.addEventListener('abort', () => exitIn(config.drainMs));
  hurry.signal.addEventListener('abort', () => exitIn(0));

  const folder = await openDataFolder(config);
  process.env.TMPDIR = folder.temporary;
  await runServer({ role, config, log, folder, draining, hurry: hurry.signal }).finally(folder.close);
  log.info('stopped');
  return 0;
}

export async function serveCommand({ register }: { register?: boolean }): Promise<number> {
  return register ? (await import('../../server/app/register.ts')).registerApp(configure()) : run('serve');
}

export const workerCommand = (_options: object): Promise<number> => run('worker');
