import { posix } from 'node:path';
import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import { applyOperations, type PatchedFile, pathsOf } from '../patch/apply.ts';
import { parsePatch } from '../patch/parse.ts';
import { type Operation, PatchError } from '../patch/types.ts';
import { type Sandbox, SandboxRefusal } from '../sandbox/types.ts';
import { GIT } from './git.ts';
import { workspacePath } from './paths.ts';
import { defineTool, type ToolScope } from './tool.ts';

const MAX_FILE_MIB = 8;

export const applyPatch = defineTool({
  name: 'apply_patch',
  group: 'patch',
  description: `Edit files, all or nothing. Give about 3 lines of context.
*** Begin Patch
*** Update File: path
*** Move to: optional/new/path
@@ optional enclosing line
 context
-old
+new
*** Add File: path
+line
*** Delete File: path
*** End Patch`,
  input: z.object({ input: z.string() }),
  acts: true,
  isIndependent: () => false,
  run: ({ input }, scope) => patchWorkspace(input, '.', scope),
});

/** Applies a patch whose paths start from `folder`. */
export async function patchWorkspace(patch: string, folder: string, scope: ToolScope): Promise<ToolResult> {
  const { workspace, permissionMode, settings } = scope;
  const write = permissionMode === 'read-only';
  if (write && settings.approvalPolicy === 'never') {
    throw new ToolRefusal('Nothing was changed: this run is read-only. Describe the change in your answer.');
  }
  try {
    const operations = parsePatch(patch).map((operation) => fromRoot(operation, folder, workspace.sandbox.root));
    scope.touch(operations.flatMap(pathsOf));
    // Worked out before a person is asked, so that they see only a patch that fits, and again after their wait.
    let plan = await workOut(operations, scope);
    if (await scope.approvals.require({ tool: 'apply_patch', action: patch, write }, scope.signal)) {
      plan = await workOut(operations, scope);
    }
    const save = (sandbox: Sandbox) => sandbox.writeFiles(plan.writes);
    await (write ? workspace.withWritable('read-write', save) : save(workspace.sandbox));
    for (const { path } of plan.writes) scope.seenFiles.add(path);
    return { ok: true, text: plan.report };
  } catch (error) {
    if (!(error instanceof PatchError || error instanceof SandboxRefusal)) throw error;
    throw new ToolRefusal(`Nothing was changed. ${error.message}`);
  }
}

function fromRoot(operation: Operation, folder: string, root: string): Operation {
  const resolve = (path: string) => {
    const inside = workspacePath(root, posix.resolve(root, folder, path));
    if (!inside || path.includes('\0')) throw new PatchError(`${path} is not a file inside the workspace, ${root}.`);
    return inside;
  };
  const moveTo = operation.kind === 'update' && operation.moveTo ? { moveTo: resolve(operation.moveTo) } : {};
  return { ...operation, path: resolve(operation.path), ...moveTo };
}

async function workOut(operations: readonly Operation[], scope: ToolScope) {
  const { sandbox } = scope.workspace;
  const paths = [...new Set(operations.flatMap(pathsOf))];
  await keepOutOfGit(paths, sandbox);
  const updated = new Set(operations.filter(({ kind }) => kind === 'update').map(({ path }) => path));
  const files = new Map<string, PatchedFile>();
  for (const path of paths) {
    const file = await sandbox.readFile(path, { maxBytes: MAX_FILE_MIB * 2 ** 20 }).catch((error: unknown) => {
      if (!(error instanceof SandboxRefusal && error.code === 'ENOENT')) throw error;
    });
    if (!file) continue;
    if (file.size > file.content.length && updated.has(path)) {
      throw new PatchError(`${path} is over ${MAX_FILE_MIB} MiB, the limit for a patch. Use a command.`);
    }
    files.set(path, file);
  }
  const { changes, warnings } = applyOperations(operations, files);
  await keepUnreadWork(operations, files, scope);
  const listed = [...changes].map(
    ([path, file]) => `${file ? (files.has(path) ? 'Updated' : 'Added') : 'Deleted'} ${path}`,
  );
  return {
    writes: [...changes].map(([path, file]) => (file ? { path, ...file } : { path, content: null })),
    report: [...listed, ...warnings].join('\n'),
  };
}

/** Adding or moving a file onto another destroys it, and a model may not know that the other is there. */
async function keepUnreadWork(
  operations: readonly Operation[],
  files: ReadonlyMap<string, PatchedFile>,
  scope: ToolScope,
) {
  const named = new Set(scope.seenFiles);
  for (const operation of operations) {
    if (operation.kind !== 'add') named.add(operation.path);
    const target = pathsOf(operation).at(-1) ?? operation.path;
    if (named.has(target) || !files.get(target)?.content.length) continue;
    if ((await isCommitted(target, scope.workspace.sandbox)) || (await scope.fileChanges.paths()).includes(target))
      continue;
    throw new PatchError(
      `${target} exists, and holds uncommitted work that you have not read. Choose another path, or read it with read_file first.`,
    );
  }
}

/** By content, since `git status` is silent on ignored files and on those marked as unchanged. */
async function isCommitted(path: string, sandbox: Sandbox): Promise<boolean> {
  const [committed, present] = await Promise.all([
    sandbox.run({ cmd: [...GIT, 'rev-parse', '--verify', '--quiet', `HEAD:./${path}`] }),
    sandbox.run({ cmd: [...GIT, 'hash-object', '--', path] }),
  ]);
  return committed.code === 0 && present.output.head.includes(committed.output.head);
}

/** Git's configuration names programs, so writing it would turn the `git` tool into a shell. */
async function keepOutOfGit(paths: readonly string[], sandbox: Sandbox): Promise<void> {
  const { output } = await sandbox.run({ cmd: ['realpath', '-m', '--relative-base=.', '--', ...paths] });
  const inGit = [...paths, ...output.head.split('\n')].find((path) => /(^|\/)\.git(\/|$)/i.test(path));
  if (inGit) throw new PatchError(`${inGit} belongs to git, and a patch may not touch it.`);
}
