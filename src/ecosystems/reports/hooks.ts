// The host's side of reporting: it puts the hooks in the sandbox before a command, and reads what they saw after it.
import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { z } from 'zod';
import { shellQuote } from '../../sandbox/shell.ts';
import { type Sandbox, SandboxRefusal } from '../../sandbox/types.ts';
import type { CollectorInput, CollectorOutput } from './collector.ts';
import collector from './collector.ts?script';
import { FEW_FILES, MAX_MESSAGE_CHARS, NO_HOSTS, type Reporting, TEST_STATUSES } from './types.ts';

const MAX_COLLECTED_BYTES = 32 * 2 ** 20;
const COLLECT_TIMEOUT_MS = 120_000;
const UNREADABLE: CollectorOutput = { report: { tests: [], complete: false }, touched: [] };

const collectedSchema = z.object({
  report: z
    .object({
      tests: z.array(
        z.object({
          file: z.string().optional(),
          name: z.string(),
          status: z.enum(TEST_STATUSES),
          message: z.string().max(MAX_MESSAGE_CHARS).optional(),
        }),
      ),
      complete: z.boolean(),
    })
    .optional(),
  touched: z.array(z.object({ path: z.string(), id: z.string().optional() })),
});

export interface AttachedHooks {
  /** The shell line that runs `command` with the hooks in effect. */
  wrap(command: string): string;
  /** Takes the hooks out again. What cannot be read counts as a report that was cut short. */
  collect(input: Omit<CollectorInput, 'junitPaths'>): Promise<CollectorOutput>;
}

export async function attachHooks(
  sandbox: Sandbox,
  hooks: readonly Reporting[],
  { fewFiles, signal }: { fewFiles: boolean; signal: AbortSignal },
): Promise<AttachedHooks> {
  const folder = `/tmp/pullwright-${randomUUID()}`;
  const shell = (lines: readonly (string | undefined)[]) => [`hooks=${folder}`, ...lines].filter(Boolean).join('\n');
  const files = {
    ...Object.fromEntries(hooks.flatMap(({ files = {} }) => Object.entries(files))),
    'collector.cjs': collector,
    'start.sh': shell([
      ...hooks.map(({ start }) => start),
      `export PATH="$hooks/bin:$PATH"${fewFiles ? ` ${FEW_FILES}=1` : ''}`,
      `[ -z "$${NO_HOSTS}" ] || unset {http,https,no}_proxy {HTTP,HTTPS,NO}_PROXY NODE_USE_ENV_PROXY`,
      ': >"$hooks/started"',
      'unset hooks',
    ]),
  };
  const folders = new Set(['bin', 'reports', ...Object.keys(files).map((path) => posix.dirname(path))]);
  const install = shell([
    `mkdir -p ${[...folders].map((name) => `$hooks/${name}`).join(' ')} && cd $hooks`,
    ...Object.entries(files).map(([path, text]) => `printf %s ${shellQuote(text)} >${path}`),
    `chmod +x ${Object.keys(files).join(' ')}`,
    `ln -s ${shellQuote(process.execPath)} node`,
  ]);
  // One argument could not hold it.
  await sandbox.run({ cmd: 'eval "$(cat)"', stdin: install, signal });

  return {
    wrap: (command) => `. ${folder}/start.sh; ${command}`,
    async collect(input) {
      const junitPaths = hooks.flatMap(({ junitPaths }) => junitPaths?.source ?? []);
      const cmd = shell([
        'NODE_OPTIONS= $hooks/node $hooks/collector.cjs 2>/dev/null',
        `{ ${[...hooks.flatMap(({ stop }) => stop ?? []), 'rm -rf $hooks'].join('\n')}; } &>/dev/null`,
      ]);
      try {
        const stdin = JSON.stringify({ ...input, junitPaths } satisfies CollectorInput);
        const { output } = await sandbox.run({ cmd, stdin, signal, timeoutMs: COLLECT_TIMEOUT_MS });
        signal.throwIfAborted();
        if (output.bytes > MAX_COLLECTED_BYTES) return UNREADABLE;
        const whole = output.tail && (await sandbox.readFile(output.path, { maxBytes: MAX_COLLECTED_BYTES }));
        return collectedSchema.parse(JSON.parse(whole ? new TextDecoder().decode(whole.content) : output.head));
      } catch (error) {
        const isUnreadable = [SandboxRefusal, SyntaxError, z.ZodError].some((kind) => error instanceof kind);
        if (isUnreadable) return UNREADABLE;
        throw error;
      }
    },
  };
}
