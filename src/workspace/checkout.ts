import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Project } from '../ecosystems/types.ts';
import type { Merge } from '../git/write.ts';
import { removeFolder } from '../sandbox/folders.ts';
import type { Mount } from '../sandbox/types.ts';
import { startMerge } from './clone.ts';
import { copy, copyFolders, ownFolderIn, type WorkFolders } from './folders.ts';
import { openWithPackageManagers, withPackageManagers } from './installing.ts';
import { Authorship, omissionsAmong } from './omissions.ts';
import { prepareFolders } from './prepare.ts';
import { ChangeRecorder } from './recorder.ts';
import { isIsolated, mountsOf, open, SEALED, withSandbox, workingReach } from './sandboxes.ts';
import { startServices } from './services.ts';
import { runSetup, setupInputs, tolerating } from './setup.ts';
import { sideSandboxes } from './side-sandboxes.ts';
import { openTestbed, SnapshotTestbed } from './testbed.ts';
import type { Checkout, CheckoutOptions } from './types.ts';

/** Gives the model a clone of its own, set up, with an untouched snapshot behind it for the proof. */
export async function openCheckout(given: CheckoutOptions): Promise<Checkout> {
  const options = { ...given, folder: await ownFolderIn(given.folder) };
  const cleanup = new AsyncDisposableStack();
  cleanup.defer(() => removeFolder(options.folder));
  try {
    return await assemble(options, cleanup);
  } catch (error) {
    await cleanup.disposeAsync();
    throw error;
  }
}

async function assemble(options: CheckoutOptions, cleanup: AsyncDisposableStack): Promise<Checkout> {
  const { mirror, commit, merge, folder, signal } = options;
  const start = merge ? await mirror.mergeCommits(commit, merge) : { tree: await mirror.treeOf(commit), conflicts: [] };
  const recorderHome = join(folder, 'recorder');
  const { folders, project, setupFailure } = await prepareFolders(options, {
    root: join(folder, 'work'),
    trees: [start.tree],
    async afterCheckout({ workspace }) {
      await mkdir(join(recorderHome, 'git'), { recursive: true });
      // The index knows each file's times, which saves reading them all again.
      for (const name of ['objects', 'index'])
        await copy(join(workspace, '.git', name), join(recorderHome, 'git', name));
    },
  });
  const snapshot = isIsolated(options) ? await copyFolders(folders, join(folder, 'snapshot'), signal) : undefined;
  const testbed = snapshot ? new SnapshotTestbed(options, project, snapshot, setupFailure) : await openTestbed(options);
  if (merge) await mergeInto(options, { folders, project, theirs: merge, result: start });

  const readOnly = options.permissionMode === 'read-only';
  // A copy of the model's home would bring the lock files of its running services along.
  const scratchFolders = readOnly && snapshot ? { ...folders, home: snapshot.home } : folders;
  const mounts = (access: Mount['access']) =>
    mountsOf(options, access === 'scratch' ? scratchFolders : folders, access);
  const openRecorder = (access: Mount['access']) =>
    open(options, mountsOf(options, { ...folders, home: recorderHome }, access), SEALED);
  const recorder = new ChangeRecorder(await openRecorder('read-only'));
  cleanup.defer(() => recorder.close());
  await recorder.begin('checkout', start.tree, signal);

  const own = mounts(readOnly ? 'read-only' : 'read-write');
  const sandbox = options.reachesRegistries
    ? await openWithPackageManagers(options, { mounts: own, project, anyLanguage: true })
    : await open(options, own, workingReach(options, project));
  cleanup.defer(() => sandbox.close());
  await tolerating(options, startServices(sandbox, project, signal));

  const { withWritable, install } = sideSandboxes(options, mounts, async () => project);
  const authorship = new Authorship(sandbox.root);

  async function restoreCheckpoint(): Promise<string[]> {
    const leftovers = await recorder.leftovers();
    if (leftovers.length > 0) await withSandbox(openRecorder('read-write'), (writable) => recorder.restore(writable));
    return leftovers;
  }

  return {
    sandbox: authorship.watching(sandbox),
    conflicts: start.conflicts,
    project: async () => project,
    testbed: async () => testbed,
    captureTree: () => recorder.capture(mirror, start.tree),
    omissions: async (tree) =>
      omissionsAmong(await recorder.findings('checkout'), { entries: await mirror.entries(tree), authorship }),
    async withoutLeftovers(use) {
      if (readOnly) return { result: await withWritable('scratch', use), restored: [] };
      // A throwaway copy would lose what a build keeps in ignored folders, and every run would start from nothing.
      await recorder.checkpoint();
      return authorship.asHost(async () => {
        const [run] = await Promise.allSettled([use(sandbox)]);
        const restored = await restoreCheckpoint();
        if (run.status === 'rejected') throw run.reason;
        return { result: run.value, restored };
      });
    },
    takeFileChanges: () => recorder.takeChanges(),
    withWritable,
    install: (...args) => authorship.asHost(() => install(...args)),
    close: () => cleanup.disposeAsync(),
  };
}

async function mergeInto(
  options: CheckoutOptions,
  merge: { folders: WorkFolders; project: Project; theirs: string; result: Merge },
) {
  const { mirror, commit, emit, signal } = options;
  const { folders, project, theirs, result } = merge;
  const isInput = setupInputs(project);
  const changes = await mirror.changes(commit, result.tree, { renames: false });
  const mounts = mountsOf(options, folders, 'read-write');
  await withSandbox(open(options, mounts, SEALED), (sandbox) => startMerge(sandbox, theirs, signal));
  if (!changes.some(({ path }) => isInput(path)) || result.conflicts.some(isInput)) return;
  // Conflict markers in the sources may well break a build that setup runs.
  await tolerating(
    { emit, tolerateSetupFailure: true },
    withPackageManagers(options, { mounts, project }, (sandbox) => runSetup(sandbox, project.setup, options)),
  );
}
