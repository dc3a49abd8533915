// The host's side of reporting: it puts the hooks in the sandbox before a command, and reads what they saw after it.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { unlessAborted } from '../../contract/turns.ts';
import { type Sandbox, SandboxRefusal } from '../../sandbox/types.ts';
import type { CollectorInput, CollectorOutput } from './collector.ts';
import collector from './collector.ts?script';
import type { InstallerInput } from './installer.ts';
import installer from './installer.ts?script';
import { FEW_FILES, MAX_MESSAGE_CHARS, NO_HOSTS, type Reporting, TEST_STATUSES } from './types.ts';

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
  collect(input: Omit<CollectorInput, 'folder' | 'junitPaths'>): Promise<CollectorOutput>;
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
    'start.sh': shell([
      ...hooks.map(({ start }) => start),
      `export PATH="$hooks/bin:$PATH"${fewFiles ? ` ${FEW_FILES}=1` : ''}`,
      `[ -z "$${NO_HOSTS}" ] || unset {http,https,no}_proxy {HTTP,HTTPS,NO}_PROXY NODE_USE_ENV_PROXY NODE_EXTRA_CA_CERTS`,
      ': >"$hooks/started"',
      'unset hooks',
    ]),
  };
  await sandbox.evaluate(installer, { folder, files } satisfies InstallerInput);

  return {
    wrap: (command) => `. ${folder}/start.sh; ${command}`,
    async collect(input) {
      const junitPaths = hooks.flatMap(({ junitPaths }) => junitPaths?.source ?? []);
      const stops = hooks.flatMap(({ stop }) => stop ?? []);
      try {
        if (stops.length > 0) await sandbox.run({ cmd: shell(stops), signal });
        const collected = sandbox.evaluate(collector, { ...input, folder, junitPaths } satisfies CollectorInput);
        return collectedSchema.parse(await unlessAborted(collected, signal));
      } catch (error) {
        const isUnreadable = error instanceof SandboxRefusal || error instanceof z.ZodError;
        if (isUnreadable) return UNREADABLE;
        throw error;
      }
    },
  };
}
