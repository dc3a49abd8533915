import { randomUUID } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf, UserError } from '../../contract/errors.ts';
import type { RunResult } from '../../contract/result.ts';
import type { PermissionMode } from '../../contract/settings.ts';
import { findLocalBase, readLocal } from '../../git/local.ts';
import { describeProof } from '../../proof/describe.ts';
import { executeRun } from '../../runs/execute.ts';
import { terminalHost } from '../host.ts';
import { exitCodeOf, printResult } from '../result.ts';

export interface VerifyOptions {
  base?: string;
  workdir?: string;
  permissionMode?: PermissionMode;
  /** False for `--no-setup`. */
  setup: boolean;
  json?: boolean;
}

async function verifyFolder(options: VerifyOptions): Promise<RunResult> {
  const host = terminalHost({});
  const workdir = await realpath(resolve(options.workdir ?? '.')).catch(() => {
    throw new UserError(`The folder ${options.workdir} does not exist or cannot be opened. Check the path.`);
  });
  const base = await findLocalBase(workdir, host.machine, options.base);
  const id = randomUUID();
  return executeRun(
    {
      id,
      threadId: id,
      task: 'verify',
      text: '',
      actor: process.env.USER ?? 'user',
      requestedAt: new Date().toISOString(),
      origin: { kind: 'folder', workdir, base: options.base, skipSetup: !options.setup },
      overrides: { permissionMode: options.permissionMode },
    },
    // The change under test must not choose its own checks.
    { ...host, trustedFiles: (path) => readLocal(workdir, host.machine, base, path) },
  );
}

const printJson = (value: object) => console.log(JSON.stringify(value));

export async function verifyCommand(options: VerifyOptions): Promise<number> {
  const result = await verifyFolder(options).catch((error: unknown) => {
    if (options.json) printJson({ error: messageOf(error) });
    throw error;
  });
  const { proof, report, error } = result;
  if (options.json) printJson(proof ? { ...proof, receipt: report } : { error });
  printResult(result, proof && !options.json ? describeProof(proof, 'person') : '');
  return exitCodeOf(result);
}
