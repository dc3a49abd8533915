import { isUtf8 } from 'node:buffer';
import { applyHunks } from './hunks.ts';
import { newLine, readTextFile, writeTextFile } from './text-file.ts';
import { type Operation, PatchError } from './types.ts';

export interface PatchedFile {
  content: Uint8Array;
  /** Absent on a new file. */
  mode?: number;
}

export interface PatchOutcome {
  /** What each touched path now holds; null where it is gone. */
  changes: Map<string, PatchedFile | null>;
  warnings: string[];
}

type Update = Extract<Operation, { kind: 'update' }>;

const isBinary = (content: Uint8Array) => content.includes(0);

export const pathsOf = (operation: Operation): string[] =>
  operation.kind === 'update' && operation.moveTo ? [operation.path, operation.moveTo] : [operation.path];

/** Works out a whole patch in memory, from those of its files that exist. Each operation sees the ones before it. */
export function applyOperations(
  operations: readonly Operation[],
  files: ReadonlyMap<string, PatchedFile>,
): PatchOutcome {
  const changes: PatchOutcome['changes'] = new Map();
  const warnings: string[] = [];
  for (const operation of operations) {
    const { path } = operation;
    if (operation.kind === 'add') {
      changes.set(path, rewrite(files.get(path), operation.lines));
      continue;
    }
    const file = changes.has(path) ? changes.get(path) : files.get(path);
    if (!file) throw new PatchError(`Cannot ${operation.kind} ${path}: there is no such file.`);
    changes.set(path, null);
    if (operation.kind === 'update') {
      const updated = update(file.content, operation);
      changes.set(operation.moveTo ?? path, { content: updated.content, mode: file.mode });
      warnings.push(...updated.warnings);
    }
  }
  for (const [path, file] of changes) if (!file && !files.has(path)) changes.delete(path);
  return { changes, warnings };
}

/** A file that is written anew keeps the line endings, byte order mark and mode that it had. */
function rewrite(former: PatchedFile | undefined, lines: readonly string[]): PatchedFile {
  const file = readTextFile(former && !isBinary(former.content) ? former.content : new Uint8Array());
  return { content: writeTextFile({ ...file, lines: lines.map((text) => newLine(text, file)) }), mode: former?.mode };
}

function update(content: Uint8Array, { path, hunks }: Update): { content: Uint8Array; warnings: string[] } {
  if (hunks.length === 0) return { content, warnings: [] };
  if (isBinary(content)) throw new PatchError(`${path} is binary or UTF-16, which a patch cannot edit. Use a command.`);
  const writesUnknownByte = hunks.some(({ lines }) =>
    lines.some(({ kind, text }) => kind === 'add' && text.includes('\uFFFD')),
  );
  if (writesUnknownByte && !isUtf8(content)) {
    throw new PatchError(`${path} is not UTF-8, and a "+" line with \uFFFD would destroy a character. Use a command.`);
  }
  const file = readTextFile(content);
  const { lines, warnings } = applyHunks(path, file, hunks);
  return { content: writeTextFile({ ...file, lines }), warnings };
}
