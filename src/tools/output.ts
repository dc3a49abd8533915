import { randomUUID } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import type { ToolResult } from '../agent/toolbox.ts';
import { messageOf } from '../contract/errors.ts';
import { capTokens } from '../model/tokens.ts';
import { textOf } from '../sandbox/output.ts';
import type { CommandResult, Exit, Output, Sandbox } from '../sandbox/types.ts';

export const OUTPUT_TOKENS = 4000;
export const COMMAND_TIMEOUT_MS = 30 * 60_000;
const MAX_CARRIED_BYTES = 16 * 2 ** 20;

const ENDINGS: Readonly<Record<Exclude<Exit['ending'], 'exited'>, string>> = {
  signalled: 'Killed by a signal.',
  cancelled: 'Stopped.',
  'timed-out': 'Killed at the time limit. Run a smaller part.',
  'out-of-memory': 'Killed at the memory limit. Run a smaller part, or fewer workers.',
  'too-many-processes': 'Killed at the process limit. Use fewer workers.',
  'out-of-disk': 'Killed at the disk limit. Delete what you no longer need, and write less.',
  'sandbox-lost': 'The sandbox died and was restarted. Workspace files are kept; sessions and servers are gone.',
};

const describeExit = ({ ending, code }: Exit): string => (ending === 'exited' ? `Exit ${code}` : ENDINGS[ending]);

const whereWholeIs = ({ bytes, path }: Output): string => `[Cut from ${bytes} bytes. Search the rest in ${path}]`;

export async function showOutput(status: string, output: Output): Promise<string> {
  const plain = stripVTControlCharacters(textOf(output)).replaceAll('\r\n', '\n').trimEnd();
  const { text, cut } = await capTokens(plain, OUTPUT_TOKENS);
  return [status, text, (cut || output.tail) && whereWholeIs(output)].filter(Boolean).join('\n');
}

export async function showResult(result: CommandResult): Promise<ToolResult> {
  return { ok: result.code === 0, text: await showOutput(describeExit(result), result.output) };
}

/** A short-lived sandbox's files go when it closes, so a saved output is copied to the model's own. Returns the new path. */
export async function carryOver(path: string, from: Sandbox, to: Sandbox): Promise<string> {
  const copy = `/tmp/output-${randomUUID().slice(0, 8)}.log`;
  const stdin = await from.readFile(path, { maxBytes: MAX_CARRIED_BYTES }).then(({ content }) => content, messageOf);
  await to.run({ cmd: ['sh', '-c', 'cat > "$0"', copy], stdin });
  return copy;
}
