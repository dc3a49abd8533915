// Runs the project's formatters on the model's files, so that no turn is spent on a formatter's complaint.
import type { Emit } from '../../contract/events.ts';
import { configuredFormatCommands, detectFormatCommands, type FormatCommand } from '../../ecosystems/format.ts';
import { toolFoldersFor } from '../../ecosystems/list.ts';
import { isTestData } from '../../ecosystems/roles.ts';
import { quoted, quotedList } from '../../proof/wording.ts';
import type { Sandbox } from '../../sandbox/types.ts';
import { SetupFailure } from '../../workspace/setup.ts';
import type { Testbed, Workspace } from '../../workspace/types.ts';

const TIMEOUT_MS = 120_000;
const MAX_FILE_BYTES = 2 ** 20;
/** A larger change was generated, and its paths might not fit a command line. */
const MAX_FILES = 500;

interface File {
  path: string;
  content: Uint8Array;
}

interface FormatOptions {
  workspace: Workspace;
  testbed: Testbed;
  /** What the tree is compared with, where more than the model's work lies between it and the testbed's base. */
  since?: string;
  /** The `format` setting. */
  format: readonly string[] | undefined;
  emit: Emit;
  signal: AbortSignal;
}

/**
 * Formats the files that `tree` changes, in the workspace, and says so in a sentence for the model if any changed.
 * The formatters run on a copy, so that they can touch no other file.
 */
export async function formatChange(tree: string, options: FormatOptions): Promise<string | undefined> {
  const { workspace, testbed, format, emit, signal } = options;
  const { mirror, project } = testbed;
  const base = options.since ?? testbed.base;
  const paths = (await mirror.changes(base, tree, { renames: false }))
    .filter(({ path, after }) => after?.mode.startsWith('100') && !isTestData(path) && !project.isManifest(path))
    .map(({ path }) => path);
  if (paths.length === 0 || paths.length > MAX_FILES) return undefined;
  const commands = format
    ? configuredFormatCommands(format, paths)
    : await detectFormatCommands(await mirror.files(base), paths);
  if (commands.length === 0) return undefined;

  async function formatIn(sandbox: Sandbox): Promise<File[]> {
    const { changed, failed } = await runFormatters(sandbox, commands, paths, signal);
    if (format) {
      for (const text of failed) emit('run.notice', { text: `The \`format\` command ${quoted(text)} failed.` });
      return changed;
    }
    // A formatter that we only detected must leave the file's old version as it is, or it would bury the change.
    const old: File[] = [];
    for (const { path } of changed) {
      const content = await mirror.readBlob(`${base}:${path}`);
      if (content) old.push({ path, content });
    }
    if (old.length === 0) return changed;
    await sandbox.writeFiles(old);
    const oldPaths = old.map(({ path }) => path);
    const trial = await runFormatters(sandbox, commands, oldPaths, signal);
    const unformatted = trial.failed.length > 0 ? oldPaths : trial.changed.map(({ path }) => path);
    return changed.filter(({ path }) => !unformatted.includes(path));
  }

  const formatted = await testbed.withTree(tree, formatIn, signal).catch((error: unknown) => {
    // The proof meets the same failure, and explains it.
    if (error instanceof SetupFailure) return [];
    throw error;
  });
  if (formatted.length === 0) return undefined;
  await workspace.sandbox.writeFiles(formatted);
  const names = formatted.map(({ path }) => path);
  return `The host formatted ${quotedList(names, 10)}. Read a file again before you patch it.`;
}

async function runFormatters(
  sandbox: Sandbox,
  commands: readonly FormatCommand[],
  paths: readonly string[],
  signal: AbortSignal,
): Promise<{ changed: File[]; failed: string[] }> {
  async function read(path: string) {
    const file = await sandbox.readFile(path, { maxBytes: MAX_FILE_BYTES }).catch(() => undefined);
    return file && file.size <= MAX_FILE_BYTES ? Buffer.from(file.content) : undefined;
  }
  const before = await Promise.all(paths.map(read));
  const failed: string[] = [];
  for (const { folder, command } of commands) {
    const toolFolders = toolFoldersFor(folder);
    const exit = await sandbox.run({
      cmd: command,
      workdir: folder || '.',
      toolFolders,
      timeoutMs: TIMEOUT_MS,
      signal,
    });
    signal.throwIfAborted();
    // One that was killed may have left half a file.
    if (exit.ending !== 'exited') return { changed: [], failed: [command] };
    if (exit.code !== 0) failed.push(command);
  }
  const after = await Promise.all(paths.map(read));
  const changed = paths.flatMap((path, index) => {
    const content = after[index];
    return content && before[index]?.equals(content) === false ? { path, content } : [];
  });
  return { changed, failed };
}
