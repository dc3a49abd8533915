// A short listing of the repository, which saves the model its first turns of `ls`.
import { capTokens } from '../../model/tokens.ts';

const MAP_TOKENS = 600;
/** About what those tokens hold in ordinary names. */
const MAP_CHARACTERS = 1900;
const LONGEST_LINE = 420;
/** These are named, and not opened. */
const UNINTERESTING = /^(\..*|node_modules|vendor|third[_-]party|dist|build|_*fixtures?_*|testdata|__snapshots__)$/;

interface Folder {
  path: string;
  depth: number;
  /** Every file below it, by its path from here. */
  files: readonly string[];
}

const printable = (name: string) => (/[\s\p{C}]/u.test(name) ? JSON.stringify(name) : name);
const topName = (path: string) => path.slice(0, path.indexOf('/') + 1) || path;

/** Passes through folders that hold only one other, as Java's packages do. */
function enter(name: string, paths: readonly string[]): { name: string; files: readonly string[] } {
  const files = paths.map((path) => path.slice(name.length));
  const next = topName(files[0] ?? '');
  if (!next.endsWith('/') || !files.every((file) => file.startsWith(next))) return { name, files };
  const inner = enter(next, files);
  return { name: name + inner.name, files: inner.files };
}

function list({ path, depth, files }: Folder): { line: string; folders: Folder[] } {
  const groups = [...Map.groupBy(files, topName)];
  const folders = groups.filter(([name]) => name.endsWith('/')).map(([name, paths]) => enter(name, paths));
  const names = [
    ...folders.map(({ name, files }) => `${printable(name)}(${files.length})`),
    ...groups.flatMap(([name]) => (name.endsWith('/') ? [] : printable(name))),
  ].sort((one, other) => Number(one.startsWith('.')) - Number(other.startsWith('.')));
  let line = `${printable(path || './')}:`;
  let shown = 0;
  for (const name of names) {
    if (line.length + name.length > LONGEST_LINE) break;
    line += ` ${name}`;
    shown += 1;
  }
  return {
    line: shown < names.length ? `${line} +${names.length - shown} more` : line,
    folders: folders
      .filter(({ name }) => !name.split('/').some((part) => UNINTERESTING.test(part)))
      .map(({ name, files }) => ({ path: path + name, depth: depth + 1, files })),
  };
}

/** One line a folder. Large folders near the top are opened first, until the tokens are spent. */
export async function repositoryMap(paths: readonly string[]): Promise<string> {
  const lines: string[] = [];
  const weight = ({ files, depth }: Folder) => files.length / depth ** 2;
  const pending: Folder[] = [{ path: '', depth: 0, files: paths }];
  for (let next = pending.pop(); next && lines.join().length < MAP_CHARACTERS; next = pending.pop()) {
    const { line, folders } = list(next);
    lines.push(line);
    for (const folder of folders) pending.push(folder);
    pending.sort((one, other) => weight(one) - weight(other));
  }
  for (; ; lines.pop()) {
    const [top, ...rest] = lines;
    const { text, cut } = await capTokens(['Files:', top, ...rest.sort()].join('\n'), MAP_TOKENS);
    if (!cut || rest.length === 0) return text;
  }
}
