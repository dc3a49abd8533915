import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { readAppConfig } from '../../../src/server/app/config.ts';
import { startProbot } from '../../../src/server/app/probot.ts';
import { Tokens } from '../../../src/server/app/tokens.ts';
import { connected } from '../../github/rig.ts';
import { PROJECT_ROOT } from '../../support/dist.ts';

export const MANIFEST = parse(readFileSync(join(PROJECT_ROOT, 'app.yml'), 'utf8'));

/** A fake GitHub with the App installed, and Probot signed in as that App. */
export async function installed({ installations } = {}) {
  const world = await connected({ apiPrefix: '/api/v3' });
  const app = world.fake.createApp({ permissions: MANIFEST.default_permissions });
  const config = readAppConfig({ env: app.env, installations });
  const asApp = await (await startProbot(config)).auth();
  return { ...world, app, asApp, tokens: new Tokens(asApp, config) };
}
