import type { Command, CommandResult, Output, Sandbox } from '../sandbox/types.ts';

const SCRIPT_TIMEOUT_MS = 10 * 60_000;

/** Our own git commands act alike on every machine, and never wait for a person. */
const PLAIN_GIT = {
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_TERMINAL_PROMPT: '0',
  GIT_CONFIG_PARAMETERS: "'core.hooksPath=/dev/null' 'core.fsmonitor=false' 'gc.auto=0' 'maintenance.auto=false'",
};

/** Makes `git init` choose the hash that this id has. */
export const objectFormatOf = (id: string) => ({ GIT_DEFAULT_HASH: id.length === 64 ? 'sha256' : 'sha1' });

/** For a notice, which has room for one name. */
export const firstOf = ([first = '', ...rest]: readonly string[]): string =>
  `\`${first.replace(/[`\p{Cc}]/gu, '?')}\`${rest.length > 0 ? ` and ${rest.length} more` : ''}`;

export interface Script extends Omit<Command, 'cmd'> {
  text: string;
  /** `$1` and on. */
  args?: readonly string[];
}

export const textOf = ({ head, tail }: Output): string => (tail ? `${head}\n[...]\n${tail}` : head).trim();

/** Runs one of our own scripts in a sandbox, whatever its exit code. */
export async function attemptScript(sandbox: Sandbox, { text, args = [], ...command }: Script): Promise<CommandResult> {
  const result = await sandbox.run({
    timeoutMs: SCRIPT_TIMEOUT_MS,
    ...command,
    cmd: ['bash', '-euo', 'pipefail', '-c', text, 'pullwright', ...args],
    env: { ...PLAIN_GIT, ...command.env },
  });
  command.signal?.throwIfAborted();
  return result;
}

/** `purpose` completes "Could not ...". */
export async function runScript(sandbox: Sandbox, purpose: string, script: Script): Promise<string> {
  const { code, ending, output } = await attemptScript(sandbox, script);
  if (code !== 0) throw new Error(`Could not ${purpose}: ${textOf(output) || ending}`);
  return textOf(output);
}
