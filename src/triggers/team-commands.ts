import type { CommandFile } from '../settings/commands.ts';
import { COMMAND_NAMES } from './command.ts';

export const readTeamCommand: (found: CommandFile) => ReturnType<CommandFile['read']> = async ({ name, read }) =>
  COMMAND_NAMES.some((ours) => ours === name)
    ? { problem: `\`${name}\` is Pullwright's own. Rename the file.` }
    : read();
