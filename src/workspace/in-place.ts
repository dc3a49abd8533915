import { access, constants, mkdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '../contract/errors.ts';
import { once } from '../contract/turns.ts';
import { headOf, repositoryRoot } from '../git/repository-root.ts';
import { trustedPath } from '../sandbox/environment.ts';
import { removeFolder } from '../sandbox/folders.ts';
import type { Mount, Sandbox } from '../sandbox/types.ts';
import { ownFolderIn } from './folders.ts';
import { type Mounts, open, workingReach } from './sandboxes.ts';
import { startServices } from './services.ts';
import { tolerating } from './setup.ts';
import { sideSandboxes } from './side-sandboxes.ts';
import type { InPlaceWorkspace, WorkspaceOptions } from './types.ts';

async function checkedFolder(workdir: string, writable: boolean): Promise<string> {
  const path = await realpath(workdir).catch(() => {
    throw new UserError(`The folder ${workdir} does not exist or cannot be opened. Check the path.`);
  });
  if (!(await stat(path)).isDirectory()) throw new UserError(`${workdir} is a file. Name the folder to work in.`);
  if (path === '/') throw new UserError("The whole file system cannot be a workspace. Name a project's folder.");
  await access(path, constants.R_OK | constants.X_OK | (writable ? constants.W_OK : 0)).catch(() => {
    throw new UserError(`This user may not ${writable ? 'write to' : 'read'} ${workdir}. Check its permissions.`);
  });
  return path;
}

/** Root passes every check of access, but its sandbox has no capability, and so only what the mode bits give. */
async function checkRootMayWrite(path: string): Promise<void> {
  const { uid, gid, mode } = await stat(path);
  if (process.getuid?.() !== 0 || uid === 0 || mode & (gid === 0 ? constants.S_IWGRP : constants.S_IWOTH)) return;
  throw new UserError(
    `${path} belongs to user ${uid}, and the sandbox has none of root's powers to write there. Run Pullwright as that user, or chown the folder.`,
  );
}

/** Holds back whatever could write until `ready` settles. */
function waitingFor(ready: () => Promise<unknown>, sandbox: Sandbox): Sandbox {
  return {
    root: sandbox.root,
    run: (command) => ready().then(() => sandbox.run(command)),
    start: (command) => ready().then(() => sandbox.start(command)),
    writeFiles: (writes) => ready().then(() => sandbox.writeFiles(writes)),
    readFile: (path, range) => sandbox.readFile(path, range),
    evaluate: (source, input) => ready().then(() => sandbox.evaluate(source, input)),
    takeBlockedHosts: () => sandbox.takeBlockedHosts(),
    connections: () => sandbox.connections(),
    close: () => sandbox.close(),
  };
}

/** Works in a caller's own folder, as it is. `meanwhile` is the caller's work to do while the sandbox starts. */
export async function openInPlace(
  given: WorkspaceOptions & { workdir: string; meanwhile?(): Promise<unknown> },
): Promise<InPlaceWorkspace> {
  const writable = given.permissionMode !== 'read-only';
  const workdir = await checkedFolder(given.workdir, writable);
  if (given.permissionMode === 'workspace-write') await checkRootMayWrite(workdir);
  const root = repositoryRoot(workdir);
  const head = once(async () => root && headOf(root, trustedPath(given.machine.env, root)));
  const closing = new AbortController();
  const options = {
    ...given,
    folder: await ownFolderIn(given.folder),
    signal: AbortSignal.any([given.signal, closing.signal]),
  };
  const home = join(options.folder, 'home');
  await mkdir(home);
  const mounts = (access: Mount['access']): Mounts => ({
    workspace: {
      hostPath: workdir,
      path: workdir,
      access,
      protectGit: true,
      ...(root && root !== workdir && { repositoryRoot: root }),
    },
    home: { hostPath: home, access: access === 'scratch' ? 'scratch' : 'read-write' },
  });
  const opening = open(options, mounts(writable ? 'read-write' : 'read-only'), workingReach(options));
  const baseline = once(async () => (await import('./baseline.ts')).takeBaseline({ options, workdir, root, mounts }));
  // The first request lists the project's files, so this is not left until the sandbox is up.
  const taking = baseline().catch(() => undefined);
  await Promise.allSettled([opening, head(), given.meanwhile?.()]);
  const sandbox = await opening.catch(async (error: unknown) => {
    closing.abort();
    await (await taking)?.recorder.close();
    await removeFolder(options.folder);
    throw error;
  });

  const notify = (error: unknown) => {
    if (!options.signal.aborted)
      options.emit('run.notice', { text: `Changed files are not followed in this run. ${messageOf(error)}` });
    return undefined;
  };
  const followed = once(() => baseline().catch(notify));
  const hasServices = Object.keys(options.settings.services).length > 0;
  const ready = once(async () => {
    await followed();
    const starting = startServices(sandbox, options.settings, options.signal);
    await tolerating({ ...options, tolerateSetupFailure: true }, starting);
  });
  // A command that waits for it reports the failure.
  ready().catch(() => undefined);

  const project = once(async () => {
    const { detectFolder } = await import('./baseline.ts');
    return detectFolder(sandbox, await followed(), options.settings);
  });
  const { withWritable, install } = sideSandboxes(options, mounts, project);
  return {
    sandbox: writable || hasServices ? waitingFor(ready, sandbox) : sandbox,
    project,
    head,
    testbed: async () => (root ? (await baseline()).testbed() : undefined),
    testbedAgainst: async (ref) => (await baseline()).testbedAgainst(ref),
    captureTree: async () => (await baseline()).captureTree(),
    takeFileChanges: async () => (await followed())?.recorder.takeChanges() ?? [],
    omissions: async () => (await baseline()).omissions(),
    // Nothing is put back here, since the folder's owner may be writing to it too.
    withoutLeftovers: async (use) => ({ result: await withWritable('scratch', use), restored: [] }),
    withWritable,
    install,
    async close() {
      closing.abort();
      await Promise.all([sandbox.close(), followed().then((taken) => taken?.recorder.close())]);
      await removeFolder(options.folder);
    },
  };
}
