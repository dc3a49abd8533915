import { z } from 'zod';
import { STAND_IN } from '../../sandbox/logins.ts';
import { asVariable, type Login, type LoginSources } from '../logins.ts';
import { readToml, textField } from '../manifests.ts';

const configSchema = z.object({
  registries: z.record(z.string(), z.object({ index: textField, token: textField })).catch({}),
});

/** A sparse registry gets its token as the whole header. One with a git index names its other hosts only there. */
export async function findLogins(sources: LoginSources): Promise<Login[]> {
  const texts = await sources.texts(/(^|\/)\.cargo\/(config|credentials)(\.toml)?$/);
  const registries = texts.flatMap((text) => Object.entries(readToml(configSchema, text).registries));
  const inFiles = registries.flatMap(([name, { index, token }]) => [
    [`CARGO_REGISTRIES_${asVariable(name)}_INDEX`, index] as const,
    [`CARGO_REGISTRIES_${asVariable(name)}_TOKEN`, token] as const,
  ]);
  const settings = [...Object.entries(sources.env), ...inFiles].filter(([, value]) => value);
  return settings.flatMap(([name, token = '']) => {
    if (!/^CARGO_REGISTRIES_\w+_TOKEN$/.test(name)) return [];
    const [, index] = settings.find(([other]) => other === name.replace(/TOKEN$/, 'INDEX')) ?? [];
    if (!index?.startsWith('sparse+')) return [];
    return { urls: [index.slice('sparse+'.length)], authorization: token, standIns: { [token]: STAND_IN } };
  });
}
