// A team's own commands, one Markdown file each.
import { z } from 'zod';
import { splitFrontMatter } from './front-matter.ts';
import { type Layer, pathIn } from './load.ts';

export const COMMANDS_FOLDER = '.github/agent/commands';
/** Stands for the words after the command. */
export const ARGUMENTS = '$ARGUMENTS';

const MAX_COMMAND_CHARACTERS = 32_000;
const FILE_NAME = /^([\p{L}\p{N}][\p{L}\p{N}_-]*)\.md$/iu;

const frontMatterSchema = z.object({
  description: z.coerce.string().nullish(),
  permissionMode: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['read-only', 'workspace-write']))
    .nullish(),
});

export interface TeamCommand {
  description: string;
  writes: boolean;
  prompt: string;
}

export interface CommandFile {
  /** In lower case. */
  name: string;
  file: string;
  read(): Promise<TeamCommand | { problem: string }>;
}

function parseCommandFile(saved: string): TeamCommand | { problem: string } {
  if (saved.length > MAX_COMMAND_CHARACTERS) return { problem: `It is over ${MAX_COMMAND_CHARACTERS} characters.` };
  const { fields, body } = splitFrontMatter(saved);
  if (!fields) return { problem: 'Its front matter is not valid YAML.' };
  const { data } = frontMatterSchema.safeParse(fields);
  // Other agents' keys are harmless, but a guess at this one would leave the command read-only without a word.
  const guess = Object.keys(fields).find((key) => key !== 'permissionMode' && /mode$|writ|read|permission/i.test(key));
  if (!data || guess)
    return { problem: 'Its `permissionMode` must be spelt so, and be `read-only` or `workspace-write`.' };
  if (!body) return { problem: 'It does not say what to do.' };
  const description = data.description ?? body.replace(/^#+ /, '').split('\n', 1).join();
  return { description, writes: data.permissionMode === 'workspace-write', prompt: body };
}

/** By name. Of two with one name, the nearer layer's is kept. */
export async function listCommands(layers: readonly Layer[]): Promise<CommandFile[]> {
  const lists = layers.map(async (layer) =>
    (await layer.files.list(COMMANDS_FOLDER)).flatMap((path) => {
      const name = FILE_NAME.exec(path.slice(COMMANDS_FOLDER.length + 1))?.[1]?.toLowerCase();
      if (!name || name === 'readme') return [];
      const read = async () => parseCommandFile((await layer.files.read(path)) ?? '');
      return { name, file: pathIn(layer, path), read };
    }),
  );
  const byName = new Map((await Promise.all(lists)).flat().map((command) => [command.name, command]));
  return [...byName.values()].sort((one, other) => one.name.localeCompare(other.name));
}
