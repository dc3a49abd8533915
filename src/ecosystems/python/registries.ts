import { join } from 'node:path';
import { z } from 'zod';
import { below, type MachineTools, parsed, readIfPresent, type Sources, urlsIn } from '../machine-tools.ts';

const SAMPLE_PROJECT = 'six/';

const uvSchema = z.object({
  'index-url': z.string().optional(),
  index: z.array(z.object({ url: z.string(), default: z.boolean().optional() })).default([]),
});

async function pipIndexes(tools: MachineTools) {
  const listing = await tools.ask('python3', ['-m', 'pip', 'config', 'list']);
  const setting = (name: string) =>
    [':env:', 'install', 'global']
      .map((section) => new RegExp(`^${section}\\.${name}=(.*)`, 'm').exec(listing)?.[1])
      .find(Boolean) ?? '';
  return { main: urlsIn(setting('index-url'))[0], extra: urlsIn(setting('extra-index-url')) };
}

async function uvIndexes({ env }: MachineTools) {
  const own = join(env.XDG_CONFIG_HOME ?? join(env.HOME ?? '/', '.config'), 'uv/uv.toml');
  const config = parsed((await readIfPresent(own)) || (await readIfPresent('/etc/uv/uv.toml')), 'toml', uvSchema);
  const indexes = config?.index ?? [];
  return {
    main:
      env.UV_DEFAULT_INDEX ?? env.UV_INDEX_URL ?? indexes.find((index) => index.default)?.url ?? config?.['index-url'],
    extra: [
      ...urlsIn(`${env.UV_INDEX} ${env.UV_EXTRA_INDEX_URL}`),
      ...indexes.filter((index) => !index.default).map(({ url }) => url),
    ],
  };
}

/** Poetry uses the public index whatever the machine's settings say, and lockfiles name it too. */
async function publicIndex(tools: MachineTools): Promise<string | undefined> {
  const unconfigured = { PIP_CONFIG_FILE: '/dev/null', PIP_INDEX_URL: undefined, COLUMNS: '1000' };
  const help =
    (await tools.ask('python3', ['-m', 'pip', 'download', '--help'], unconfigured)) ||
    (await tools.ask('uv', ['pip', 'install', '--help']));
  return urlsIn(help.slice(help.indexOf('--index-url')))[0];
}

async function fileUrls(tools: MachineTools, index: string): Promise<string[]> {
  const { urls, body } = await tools.visit(below(index, SAMPLE_PROJECT));
  const link = /href="([^"#]+\.whl)/.exec(body)?.[1];
  const file = link && URL.parse(link, urls.at(-1));
  return file ? [...urls, ...(await tools.visit(file.href, 'HEAD')).urls] : urls;
}

export async function findSources(tools: MachineTools): Promise<Sources> {
  const [pip, uv, fallback] = await Promise.all([pipIndexes(tools), uvIndexes(tools), publicIndex(tools)]);
  const indexes = new Set([pip.main, uv.main, fallback, ...pip.extra, ...uv.extra].flatMap((index) => index ?? []));
  return {
    urls: (await Promise.all([...indexes].map((index) => fileUrls(tools, index)))).flat(),
    env: {
      PIP_INDEX_URL: pip.main,
      PIP_EXTRA_INDEX_URL: pip.extra.join(' '),
      UV_DEFAULT_INDEX: uv.main,
      UV_INDEX: uv.extra.join(' '),
    },
  };
}
