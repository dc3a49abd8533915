import { isAssignment, simpleCommands } from './commands.ts';
import type { Script } from './ecosystem.ts';
import { joinPath } from './folders.ts';
import { checkRules, MAKEFILES } from './make/makefile.ts';
import type { RepoFiles } from './types.ts';

/** Words after which the next plain word is still a program. */
const LAUNCHER =
  /^(\.|source|exec|env|time|if|then|else|do|cross-env|npx|(ba|da|z)?sh|node|tsx|ts-node|zx|python[\d.]*|ruby|perl|uv|poetry|run|bundle|coverage)$/;
const SHELL_SCRIPT = /(\.(ba)?sh|(^|\/)[^./]+)$/;

const WRAPPERS = String.raw`exec|env|time|cross-env|npx|pnpm exec|yarn(?!( -\S+)+$)( run)?|(uv|poetry) run|xvfb-run|c8|nyc`;
/** The word after such an option is its value, and not yet the program. */
const TAKES_VALUE =
  '--((only-|no-)?group|extra|with[\\w-]*|python|package|project|directory|cwd|env-file|resolution|reporter)|(?<!time )-p';
const WRAPPER = new RegExp(String.raw`^(\w+=\S* |(\S*/)?(${WRAPPERS})( (${TAKES_VALUE}) \S+| -\S+)* )*`);

/** Each simple command of a shell text, from the bare name of the program that does its work. */
export const programsIn = (line: string): string[] =>
  simpleCommands(line).map((words) =>
    words
      .join(' ')
      .replace(WRAPPER, '')
      .replace(/^\S*\//, ''),
  );

/** What a command does, without its options and paths: `ruff check` for `python3 -m ruff check src/`. */
export function identityOf(line: string): string {
  const words = (programsIn(line).at(-1) ?? '').replace(/^python[\d.]* -m /, '').split(' ');
  const environment = /^[tn]ox .*-[es] ?(\S+)/.exec(words.join(' '))?.[1];
  const [program = '', next = ''] = words.filter((word) => word !== 'run');
  return [program, environment ?? (/^\w[\w:-]*$/.test(next) ? next : [])].flat().join(' ');
}

export interface CalledScripts {
  files: Set<string>;
  /** By the Makefile's path. */
  makeTargets: Map<string, string[]>;
}

/** What these lines run from the repository, directly or through shell scripts and Makefiles. */
export async function calledScripts(files: RepoFiles, scripts: readonly Script[]): Promise<CalledScripts> {
  const paths = new Set(files.paths);
  const called: CalledScripts = { files: new Set(), makeTargets: new Map() };
  const pending = [...scripts];

  async function followMake(folder: string, args: readonly string[]) {
    const path = MAKEFILES.map((name) => joinPath(folder, name)).find((candidate) => paths.has(candidate));
    const known = called.makeTargets.get(path ?? '') ?? [];
    if (!path || args.every((arg) => known.includes(arg))) return;
    called.makeTargets.set(path, [...known, ...args]);
    for (const { recipe } of checkRules((await files.read(path)) ?? '', args).values()) {
      for (const line of recipe) pending.push({ folder, line: line.replace(/^[@+-]+/, '') });
    }
  }

  async function followFile(folder: string, path: string) {
    if (!paths.has(path) || called.files.has(path)) return;
    called.files.add(path);
    if (SHELL_SCRIPT.test(path)) pending.push({ folder, line: (await files.read(path)) ?? '' });
  }

  for (const script of pending) {
    let folder = script.folder;
    for (const command of simpleCommands(script.line)) {
      const plain = command.filter((word) => !isAssignment(word) && !word.startsWith('-') && !LAUNCHER.test(word));
      const [program = '', ...args] = plain.map((word) => word.replace(/["']/g, ''));
      if (program === 'cd' && !args[0]?.includes('$')) folder = joinPath(folder, args[0] ?? '');
      else if (program === 'make') await followMake(folder, args);
      else await followFile(folder, joinPath(folder, program));
    }
  }
  return called;
}
