import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import { messageOf, UserError } from '../contract/errors.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you do not have permission to read it',
};

/** Reads a file that a person named. `what` says which option or input named it. */
export async function readNamedFile(what: string, path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot read ${what}: ${REASONS[code] ?? messageOf(error)}. Check the path.`);
  }
}

export const readNamedText = async (what: string, path: string): Promise<string> =>
  new TextDecoder().decode(await readNamedFile(what, path));

/** Takes a JSON Schema itself, or the path of one. */
export async function readOutputSchema(schemaOrPath: string, folder: string): Promise<Record<string, unknown>> {
  const inline = schemaOrPath.trimStart().startsWith('{');
  const json = inline
    ? schemaOrPath
    : await readNamedText(`the output schema ${schemaOrPath}`, resolve(folder, schemaOrPath));
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (error) {
    throw new UserError(
      `The output schema must be a JSON object. ${error instanceof SyntaxError ? error.message : ''}`,
    );
  }
}
