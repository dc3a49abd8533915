import { parseEnv } from 'node:util';
import { parse } from 'yaml';
import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import type { RegistryCredentials } from '../contract/machine.ts';

const filesSchema = z.record(z.string(), z.string());

/** Reads `NAME=value` lines and a YAML map of files. No message quotes either, since both are secret. */
export function parseRegistryCredentials(env = '', files = ''): RegistryCredentials | undefined {
  if (!env && !files) return undefined;
  const variables = z.record(z.string(), z.string()).parse(parseEnv(env));
  if (env && Object.keys(variables).length === 0) throw new UserError('Give registry variables as NAME=value lines.');
  try {
    return { env: variables, files: filesSchema.parse(parse(files, { logLevel: 'error' }) ?? {}) };
  } catch {
    throw new UserError('Give registry files as a YAML map from a path, such as ".npmrc", to its text.');
  }
}
