import { withFiles } from './commands.ts';
import { contains, folderOf, foldersAround, openFolder, relativeTo } from './folders.ts';
import { ECOSYSTEMS } from './list.ts';
import { withPlainText } from './text.ts';
import type { RepoFiles } from './types.ts';

export interface FormatCommand {
  folder: string;
  command: string;
}

/** The `format` setting's commands for these files. Black would rewrite JSON as Python, so it gets only its own. */
export function configuredFormatCommands(format: readonly string[], paths: readonly string[]): FormatCommand[] {
  return format.flatMap((command) => {
    const languages = ECOSYSTEMS.filter(({ formatting }) => formatting?.programs?.test(command));
    const own = paths.filter((path) => languages.every(({ sourceFiles }) => sourceFiles.test(path)));
    return own.length > 0 ? { folder: '', command: withFiles(command, own) } : [];
  });
}

/** Each file goes to the nearest formatter around it that takes its kind. */
export async function detectFormatCommands(tree: RepoFiles, paths: readonly string[]): Promise<FormatCommand[]> {
  const files = withPlainText(tree);
  const folders = new Set(paths.flatMap((path) => foldersAround(folderOf(path))));
  const left = new Set(paths);
  const commands: FormatCommand[] = [];
  for (const folder of [...folders].sort().reverse()) {
    for (const { formatting } of ECOSYSTEMS) {
      const formatter = await formatting?.formatterIn(openFolder(files, folder));
      const own = [...left].filter((path) => contains(folder, path) && formatter?.files.test(path));
      if (!formatter || own.length === 0) continue;
      for (const path of own) left.delete(path);
      commands.push({
        folder,
        command: withFiles(
          formatter.command,
          own.map((path) => relativeTo(folder, path)),
        ),
      });
    }
  }
  return commands;
}
