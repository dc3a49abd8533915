import { UserError } from '../contract/errors.ts';
import { type Settings, settingsSchema } from '../contract/settings.ts';

export const SETTINGS_FILES = ['.github/agent.yml', '.github/agent.yaml'] as const;

/** Reads a file of the repository from a place that is trusted to give instructions. */
export type TrustedReader = (path: string) => Promise<string | undefined>;

export async function loadSettings(read: TrustedReader): Promise<Settings> {
  const candidates = await Promise.all(SETTINGS_FILES.map(async (file) => ({ file, text: await read(file) })));
  const [found, second] = candidates.filter(({ text }) => text !== undefined);
  if (second) throw new UserError(`Both ${SETTINGS_FILES.join(' and ')} exist. Keep one of them.`);
  if (!found?.text) return settingsSchema.parse({});
  const { parseSettings } = await import('./parse.ts');
  return parseSettings(found.text, found.file);
}
