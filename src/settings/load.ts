// A repository's settings lie over those of the repositories that it extends.
import { messageOf, UserError } from '../contract/errors.ts';
import { type Settings, settingsSchema } from '../contract/settings.ts';
import type { Values } from './parse.ts';
import type { TrustedFiles } from './trusted-files.ts';

export const SETTINGS_FILES = ['.github/agent.yml', '.github/agent.yaml'] as const;

const MAX_PARENTS = 5;

/** One repository's share of the settings, instructions and commands. */
export interface Layer {
  /** `owner/name` for a parent. Absent for the repository itself. */
  parent?: string;
  files: TrustedFiles;
  /** Absent where it has no settings file. */
  settingsFile?: string;
  values: Values;
}

/** The other repositories of the same owner. Names are `owner/name`. */
export interface Parents {
  /** The repository that the run works on. */
  child: string;
  /** Gives the files on its default branch, or why they cannot be used. */
  open(name: string): Promise<TrustedFiles | { refusal: string }>;
}

/** How a file is named to people and to the model. */
export const pathIn = ({ parent }: Pick<Layer, 'parent'>, path: string): string =>
  parent ? `${parent}:${path}` : path;

async function readLayer(files: TrustedFiles, parent?: string): Promise<Layer> {
  const candidates = await Promise.all(
    SETTINGS_FILES.map(async (path) => ({ file: pathIn({ parent }, path), text: await files.read(path) })),
  );
  const [found, second] = candidates.filter(({ text }) => text !== undefined);
  if (found && second) throw new UserError(`Both ${found.file} and ${second.file} exist. Keep one of them.`);
  const values = found?.text ? (await import('./parse.ts')).parseSettings(found.text, found.file) : {};
  return { parent, files, settingsFile: found?.file, values };
}

const parentNamedBy = ({ values }: Layer): string | undefined => settingsSchema.shape.extends.parse(values.extends);

const isSame = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();

/** The layers that `first` extends, nearest first. It ends early at one that `loaded` already holds. */
async function follow(first: Layer, parents: Parents, loaded: readonly string[] = []): Promise<Layer[]> {
  const layers: Layer[] = [];
  const chain = [first.parent ?? parents.child];
  for (let layer = first, name = parentNamedBy(layer); name; name = parentNamedBy(layer)) {
    const lead = `${layer.settingsFile} extends ${name}`;
    const isNamed = isSame.bind(undefined, name);
    if (chain.some(isNamed)) {
      throw new UserError(`${lead}, which makes a circle: ${[...chain, name].join(' → ')}. Remove one "extends".`);
    }
    if (loaded.some(isNamed)) break;
    if (layers.length === MAX_PARENTS) throw new UserError(`${lead}, past the limit of ${MAX_PARENTS} parents.`);
    const files = await parents.open(name);
    if ('refusal' in files) throw new UserError(`${lead}, which cannot be used. ${files.refusal}`);
    layer = await readLayer(files, name);
    if (!layer.settingsFile) {
      throw new UserError(
        `${lead}, which has no ${SETTINGS_FILES[0]} on its default branch. Add one; it may be empty.`,
      );
    }
    layers.push(layer);
    chain.push(name);
  }
  return layers;
}

/**
 * Reads a repository and its parents, the furthest first. `implicit` names one that lies beneath the others without
 * `extends`, where it can be read. `findParents` is called only when there may be one.
 */
export async function loadLayers(
  files: TrustedFiles,
  findParents?: () => Promise<Parents>,
  implicit?: string,
): Promise<Layer[]> {
  const own = await readLayer(files);
  const named = parentNamedBy(own);
  if (!named && !implicit) return [own];
  if (!findParents) throw new UserError(`${own.settingsFile} extends ${named}, and this run has no access to GitHub.`);
  const parents = await findParents().catch((error) => {
    throw new UserError(`${own.settingsFile} extends ${named}, which cannot be read. ${messageOf(error)}`);
  });
  const layers = [own, ...(await follow(own, parents))];

  const loaded = layers.map(({ parent }) => parent ?? parents.child);
  const found = implicit && !loaded.some((name) => isSame(name, implicit)) ? await parents.open(implicit) : undefined;
  if (found && !('refusal' in found)) {
    const layer = await readLayer(found, implicit);
    layers.push(layer, ...(await follow(layer, parents, loaded)));
  }
  return layers.reverse();
}

const isSection = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Layers first, and applies defaults last. A section, such as `limits` or `env`, is merged key by key, and
 * `instructions` add up. Any other value, a list or one service included, replaces the one beneath it.
 */
export function mergeLayers(layers: readonly Pick<Layer, 'values'>[]): Settings {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of layers.flatMap(({ values }) => Object.entries(values))) {
    const beneath = merged[key];
    if (isSection(value) && isSection(beneath)) merged[key] = { ...beneath, ...value };
    else if (key === 'instructions' && beneath && beneath !== value) merged[key] = `${beneath}\n\n${value}`.trim();
    else merged[key] = value;
  }
  return settingsSchema.parse(merged);
}

/** Each value that a file sets and that takes effect, with that file. */
export function originsOf(layers: readonly Layer[]): { key: string; value: unknown; file: string }[] {
  const all = layers.flatMap(({ values, settingsFile: file = '' }) =>
    Object.entries(values).flatMap(([key, value]) =>
      isSection(value)
        ? Object.entries(value).map(([inner, value]) => ({ key: `${key}.${inner}`, value, file }))
        : { key, value, file },
    ),
  );
  const addsUp = (key: string) => key === 'instructions' || key === 'extends';
  return all.filter(({ key }, index) => addsUp(key) || index === all.findLastIndex((other) => other.key === key));
}
