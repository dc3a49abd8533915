// What the host and the executor say to each other, one JSON line a message. The executor imports only the types.
import { z } from 'zod';
import type { SandboxLimits } from './types.ts';

export interface ExecutorConfig {
  root: string;
  outputFolder: string;
  /** On a shared machine: the disk's cap, and the folders whose growth counts towards it. */
  shared: { diskBytes: number; folders: string[] } | undefined;
  limits: SandboxLimits;
  /** Given to every process in `PULLWRIGHT_COMMAND`, before the command's number. */
  mark: string;
  relay?: { socket: string; forwardedPorts: number[] };
}

export interface StartParams {
  id: number;
  cmd: string | readonly string[];
  workdir: string;
  env: Record<string, string>;
  /** Base64. */
  stdin?: string;
  keepStdinOpen: boolean;
  tty: boolean;
  /** The secret that marks this command's connections to the proxy. */
  grant?: string;
}

/** The content is Base64. */
export type EncodedWrite = { path: string; content: string | null; mode?: number };

export interface Params {
  configure: ExecutorConfig;
  start: StartParams;
  wait: { id: number };
  take: { id: number };
  write: { id: number; chars: string };
  kill: { id: number };
  readFile: { path: string; offset: number; maxBytes: number };
  writeFiles: { writes: EncodedWrite[] };
  evaluate: { source: string; input: unknown; env: Record<string, string> };
}

const size = z.int().nonnegative();
const output = z.object({ head: z.string(), tail: z.string(), bytes: size });

/** A command can tamper with the executor, so the host believes no reply until it has been checked. */
export const resultSchemas = {
  configure: z.object({ proxyPort: z.int().optional() }),
  start: z.null(),
  wait: z.object({
    code: z.int().nullable(),
    ending: z.enum(['exited', 'signalled', 'out-of-memory', 'too-many-processes', 'out-of-disk']),
    /** The output not yet taken, where nothing is left that could print more. It saves a call for each command. */
    rest: output.optional(),
  }),
  take: output,
  write: z.null(),
  kill: z.null(),
  readFile: z.object({ content: z.string(), size, mode: size }),
  writeFiles: z.null(),
  evaluate: z.unknown(),
};

export const replySchema = z.object({
  call: z.int(),
  result: z.unknown().optional(),
  refusal: z.object({ code: z.string(), message: z.string() }).optional(),
});

export type Method = keyof Params;
export type Result<M extends Method> = z.infer<(typeof resultSchemas)[M]>;
