import { shellJoin } from '../sandbox/shell.ts';

/** Paths as arguments that no program takes for options. */
export const pathWords = (paths: readonly string[]): string =>
  shellJoin(paths.map((path) => (/^[-+@]/.test(path) ? `./${path}` : path)));

/** Fills in `{files}`, which people may have quoted. */
export const withFiles = (command: string, paths: readonly string[]): string =>
  command.replace(/(["']?)\{files\}\1/g, () => pathWords(paths));

export const inFolder = (folder: string, command: string): string =>
  folder ? `cd ${pathWords([folder])} && ${command}` : command;

/** For a setup step that only warms up. The base may well not compile: that can be the bug. */
export const bestEffort = (command: string): string => `{ ${command} || true; }`;

/** The simple commands of a shell text, each as its words with their quotes left on. */
export function simpleCommands(text: string): string[][] {
  const commands: string[][] = [[]];
  const tokens = /#.*|[\n;&|()]|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|()"'\\])+/g;
  for (const [token] of text.replaceAll('\\\n', ' ').matchAll(tokens)) {
    if (/^[\n;&|()#]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token);
  }
  return commands.filter((command) => command.length > 0);
}

export const isAssignment = (word: string): boolean => /^[A-Za-z_]\w*=/.test(word);
