import { dirname, join } from 'node:path';
import { z } from 'zod';
import { below, type MachineTools, parsed, readIfPresent, type Sources, urlsIn } from '../machine-tools.ts';

const SAMPLE_PACKAGE = 'ms/latest';
const COREPACK = join(dirname(process.execPath), '../lib/node_modules/corepack/dist/lib/corepack.cjs');
const versionSchema = z.object({ dist: z.object({ tarball: z.string() }) });

async function tarballUrls(tools: MachineTools, registry: string): Promise<string[]> {
  const { urls, body } = await tools.visit(below(registry, SAMPLE_PACKAGE));
  const tarball = parsed(body, 'json', versionSchema)?.dist.tarball;
  return tarball ? [...urls, ...(await tools.visit(tarball, 'HEAD')).urls] : urls;
}

/** npm, and pnpm, which reads the same settings. A `yarn.lock` names Yarn's own registry, which Corepack knows. */
export async function findSources(tools: MachineTools): Promise<Sources> {
  const [listing, yarn, corepack] = await Promise.all([
    tools.ask('npm', ['config', 'list', '--long', '--no-update-notifier']),
    tools.ask('yarn', ['config', 'get', 'registry'], { COREPACK_ENABLE_NETWORK: '0' }),
    readIfPresent(COREPACK),
  ]);
  const registry = /^registry = "(.*)"/m.exec(listing)?.[1];
  // The listing shows a default that a setting has replaced as a comment.
  const replaced = /^; registry = "(.*)"/m.exec(listing)?.[1];
  const scopes = listing.match(/^@[^\s:]+:registry = ".*"/gm) ?? [];
  const downloads = corepack.match(/url: "https:[^"]*\{\}/g) ?? [];
  const mirror = replaced && replaced !== registry ? registry : undefined;
  return {
    urls: [
      ...urlsIn([replaced, yarn, ...scopes, ...downloads].join('\n')),
      ...(registry ? await tarballUrls(tools, registry) : []),
    ],
    env: {
      npm_config_registry: mirror,
      YARN_NPM_REGISTRY_SERVER: mirror,
      COREPACK_NPM_REGISTRY: mirror?.replace(/\/$/, ''),
    },
    homeFiles: { '.npmrc': scopes.map((line) => `${line}\n`).join('') },
  };
}
