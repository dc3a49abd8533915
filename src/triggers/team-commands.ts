// Words after `/agent` that are not ours: a team's own command, a slip of the fingers, or a request for a fix.
import { distance } from 'fastest-levenshtein';
import { UserError } from '../contract/errors.ts';
import type { GitHub } from '../github/client.ts';
import { RateLimited } from '../github/errors.ts';
import { inlineCode } from '../github/text/format.ts';
import { safeLine } from '../github/text/line.ts';
import { safeMarkdown } from '../github/text/safe.ts';
import { ARGUMENTS, COMMANDS_FOLDER, type CommandFile, listCommands } from '../settings/commands.ts';
import { layersOnGitHub } from '../settings/on-github.ts';
import { COMMAND_NAMES, type Command, combined, isOurCommand } from './command.ts';
import help from './help.md';

const DESCRIPTION_LENGTH = 120;
const MAX_LISTED = 100;

export const readTeamCommand: (found: CommandFile) => ReturnType<CommandFile['read']> = async ({ name, read }) =>
  isOurCommand(name) ? { problem: `\`${name}\` is Pullwright's own. Rename the file.` } : read();

async function findCommands(github: GitHub): Promise<{ files: CommandFile[]; problem?: string }> {
  try {
    return { files: await listCommands(await layersOnGitHub(github)) };
  } catch (error) {
    // Under a rate limit the event is tried again, where a guess could turn a read-only command into a fix.
    if (error instanceof UserError && !(error instanceof RateLimited)) return { files: [], problem: error.message };
    throw error;
  }
}

export async function helpFor(github: GitHub): Promise<string> {
  const { files, problem } = await findCommands(github);
  const lines: string[] = [];
  for (const file of files.slice(0, MAX_LISTED)) {
    const command = await readTeamCommand(file);
    if ('problem' in command) {
      lines.push(`- ${inlineCode(file.file)} cannot be used. ${command.problem}`);
    } else {
      const usage = inlineCode(`/agent ${file.name}${command.prompt.includes(ARGUMENTS) ? ' [words]' : ''}`);
      const description = safeMarkdown(safeLine(command.description, DESCRIPTION_LENGTH)).trim();
      lines.push(`- ${usage} (${command.writes ? 'writes' : 'read-only'}): ${description}`);
    }
  }
  const none = problem
    ? `This repository's own commands could not be read. ${safeMarkdown(problem)}`
    : `Add commands of your own as \`${COMMANDS_FOLDER}/NAME.md\`.`;
  return `${help.trim()}\n\n${lines.length > 0 ? `**This repository's own commands**\n\n${lines.join('\n')}` : none}`;
}

const sorted = (word: string) => [...word].sort().join('');

/** The command that `word` was probably meant to be. It errs towards asking: a wrong guess is free, and a fix is not. */
export function nearMiss(word: string, names: readonly string[]): string | undefined {
  const isNear = (name: string) => {
    const edits = distance(word, name);
    const isSwap = sorted(word) === sorted(name);
    const mayDifferTwice = isSwap || (name.length >= 6 && word[0] === name[0]);
    const isShortened = word.length >= 3 && name.startsWith(word);
    const isInflected = word.startsWith(name) && word.length <= name.length + 3;
    return edits <= (mayDifferTwice ? 2 : 1) || isShortened || isInflected;
  };
  return names.filter(isNear).sort((one, other) => distance(word, one) - distance(word, other))[0];
}

type Resolved = Command | { refusal: string };

const refuse = (why: string) => ({ refusal: `**Nothing was run:** ${why}` });

async function resolve(command: Command, files: readonly CommandFile[]): Promise<Resolved> {
  if (!command.firstWord) return command;
  const { word, isAlone, rest } = command.firstWord;
  const file = isOurCommand(word) ? undefined : files.find(({ name }) => name === word);
  if (!file) {
    const meant = isAlone && nearMiss(word, [...COMMAND_NAMES, ...files.map(({ name }) => name)]);
    if (!meant) return command;
    const choices = `${inlineCode(`/agent ${meant}`)}, or ${inlineCode(`/agent fix ${word}`)} if that word was your request`;
    return refuse(`did you mean ${inlineCode(meant)}? Comment ${choices}.`);
  }
  const own = await file.read();
  if ('problem' in own) return isAlone ? refuse(`${inlineCode(file.file)} cannot be used. ${own.problem}`) : command;
  const takesWords = own.prompt.includes(ARGUMENTS);
  if (!isAlone && !takesWords) return command;
  const text = takesWords ? own.prompt.split(ARGUMENTS).join(rest) : `${own.prompt}\n\n${rest}`;
  return { name: own.writes ? 'fix' : 'ask', text: text.trim() };
}

/** What commands that were given together come to once the team's own are known: one of ours, or nothing. */
export async function resolveCommands(github: GitHub, first: Command, others: readonly Command[]): Promise<Resolved> {
  const typed = [first, ...others];
  const { files, problem } = typed.some(({ firstWord }) => firstWord) ? await findCommands(github) : { files: [] };
  // The word may be a read-only command that could not be looked up, and must not start a fix.
  if (problem && typed.some(({ firstWord }) => firstWord?.isAlone)) return refuse(safeMarkdown(problem));
  const commands: Command[] = [];
  for (const command of typed) {
    const resolved = await resolve(command, files);
    if ('refusal' in resolved) return resolved;
    commands.push(resolved);
  }
  return combined(commands[0] ?? first, commands.slice(1));
}
