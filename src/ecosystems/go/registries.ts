import { z } from 'zod';
import { below, type MachineTools, parsed, type Sources, urlsIn } from '../machine-tools.ts';

/** Large enough that a proxy which keeps big modules elsewhere redirects there. Only its headers are asked for. */
const SAMPLE_MODULE = 'github.com/aws/aws-sdk-go/@v/v1.55.5.zip';
const SETTINGS = ['GOPROXY', 'GOSUMDB', 'GOPRIVATE', 'GONOPROXY', 'GONOSUMDB'];

export async function findSources(tools: MachineTools): Promise<Sources> {
  const answer = await tools.ask('go', ['env', '-json', ...SETTINGS], { GOTOOLCHAIN: 'local' });
  const env = parsed(answer, 'json', z.record(z.string(), z.string())) ?? {};
  const visits = urlsIn(env.GOPROXY ?? '').map((proxy) => tools.visit(below(proxy, SAMPLE_MODULE), 'HEAD'));
  // Its form is `name`, `name+key` or `name+key url`.
  const [key = 'off', url] = (env.GOSUMDB || 'off').split(' ');
  const checksums = key === 'off' ? [] : [url ?? `https://${key.split('+')[0]}`];
  return { urls: [...checksums, ...(await Promise.all(visits)).flatMap(({ urls }) => urls)], env };
}
