import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { z } from 'zod';
import { below, type MachineTools, parsed, readIfPresent, type Sources, urlsIn } from '../machine-tools.ts';

const SAMPLE = { crate: 'itoa', version: '1.0.0', prefix: 'it/oa', lowerprefix: 'it/oa' };

/** Parsing drops every other key, tokens among them. */
const configSchema = z.object({
  source: z.record(z.string(), z.object({ registry: z.string(), 'replace-with': z.string() }).partial()).optional(),
  registries: z.record(z.string(), z.object({ index: z.string() }).partial()).optional(),
});

/** Cargo prints its default index nowhere, so it is given a proxy that notes the host and refuses. */
async function defaultIndexes(tools: MachineTools): Promise<string[]> {
  const indexes = new Set<string>();
  const proxy = createServer().on('connect', ({ url }, client) => {
    indexes.add(`https://${url}`);
    client.destroy();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  await tools.ask('cargo', ['install', SAMPLE.crate], {
    CARGO_HOME: join(tools.folder, 'cargo'),
    CARGO_HTTP_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    CARGO_NET_OFFLINE: 'false',
    CARGO_NET_RETRY: '0',
    CARGO_REGISTRIES_CRATES_IO_PROTOCOL: 'sparse',
    RUSTUP_AUTO_INSTALL: '0',
  });
  proxy.close();
  return [...indexes];
}

async function downloadUrls(tools: MachineTools, index: string): Promise<string[]> {
  const { urls, body } = await tools.visit(below(index, 'config.json'));
  const dl = parsed(body, 'json', z.object({ dl: z.string() }))?.dl;
  if (!dl) return urls;
  const template = dl.includes('{') ? dl : below(dl, '{crate}/{version}/download');
  const sample = Object.entries(SAMPLE).reduce((url, [name, value]) => url.replaceAll(`{${name}}`, value), template);
  return [...urls, ...(await tools.visit(sample, 'HEAD')).urls];
}

export async function findSources(tools: MachineTools): Promise<Sources> {
  const { CARGO_HOME = join(tools.env.HOME ?? '/', '.cargo') } = tools.env;
  const text =
    (await readIfPresent(join(CARGO_HOME, 'config'))) || (await readIfPresent(join(CARGO_HOME, 'config.toml')));
  const config = stringify(parsed(text, 'toml', configSchema) ?? {}).trim();
  const named = Object.entries(tools.env).filter(([name]) => /^CARGO_REGISTRIES_\w+_INDEX$/.test(name));
  const indexes = [...(await defaultIndexes(tools)), ...urlsIn([config, ...named.map(([, url]) => url)].join('\n'))];
  return {
    urls: (await Promise.all(indexes.map((index) => downloadUrls(tools, index)))).flat(),
    env: Object.fromEntries(named),
    homeFiles: { '.cargo/config.toml': config && `${config}\n` },
  };
}
