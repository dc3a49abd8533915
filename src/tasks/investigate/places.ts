import type { RepoFiles } from '../../ecosystems/types.ts';
import type { Place } from '../../logs/clues.ts';

const MAX_PLACES = 3;

/** A log names a file from wherever its tool ran: with folders that the repository lacks, or without some that it has. */
function lookUp(paths: readonly string[], named: string): string | undefined {
  if (paths.includes(named)) return named;
  const [only, another] = paths.filter((path) => path.endsWith(`/${named}`));
  if (only) return another ? undefined : only;
  return paths.filter((path) => named.endsWith(`/${path}`)).sort((a, b) => b.length - a.length)[0];
}

/** The first few of the places that exist in the repository. */
export async function realPlaces(files: RepoFiles, named: readonly Place[]): Promise<Place[]> {
  const places = new Map<string, Place>();
  for (const { line, path: name } of named) {
    const path = lookUp(files.paths, name);
    const text = path && (await files.read(path));
    if (path && text && line <= text.split('\n').length) places.set(`${path}:${line}`, { path, line });
    if (places.size === MAX_PLACES) break;
  }
  return [...places.values()];
}
