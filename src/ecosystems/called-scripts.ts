import { isAssignment, simpleCommands } from './commands.ts';
import type { Script } from './ecosystem.ts';
import { joinPath } from './folders.ts';
import type { RepoFiles } from './types.ts';

/** Words after which the next plain word is still a program. */
const LAUNCHER =
  /^(\.|source|exec|env|time|if|then|else|do|cross-env|npx|(ba|da|z)?sh|node|tsx|ts-node|zx|python[\d.]*|ruby|perl)$/;
const SHELL_SCRIPT = /(\.(ba)?sh|(^|\/)[^./]+)$/;

function programOf(command: readonly string[]): string | undefined {
  const program = command.find((word) => !LAUNCHER.test(word) && !isAssignment(word) && !word.startsWith('-'));
  return program?.replace(/["']/g, '');
}

/** The repository's files that these lines run, directly or through shell scripts. */
export async function calledScripts(files: RepoFiles, scripts: readonly Script[]): Promise<Set<string>> {
  const paths = new Set(files.paths);
  const called = new Set<string>();
  const pending = [...scripts];
  for (const { folder, line } of pending) {
    for (const program of simpleCommands(line).flatMap((command) => programOf(command) ?? [])) {
      const path = joinPath(folder, program);
      if (!paths.has(path) || called.has(path)) continue;
      called.add(path);
      if (SHELL_SCRIPT.test(path)) pending.push({ folder, line: (await files.read(path)) ?? '' });
    }
  }
  return called;
}
