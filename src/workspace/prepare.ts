import { detectProject } from '../ecosystems/detect.ts';
import type { Project } from '../ecosystems/types.ts';
import { checkOut, seedClone } from './clone.ts';
import { createFolders, foldersAt, type WorkFolders } from './folders.ts';
import { withPackageManagers } from './installing.ts';
import { type SetUp, setUpFolders, withSetupSandbox } from './recipe-setup.ts';
import { isIsolated, mountsOf, open, SEALED, withSandbox, workingReach } from './sandboxes.ts';
import { runSetup, setupInputs, tolerating } from './setup.ts';
import { CachedSetup } from './setup-cache.ts';
import { type Submodule, submodulesAmong } from './submodules.ts';
import type { CheckoutOptions } from './types.ts';
import { writeTree } from './write-tree.ts';

interface Preparation {
  root: string;
  /** More trees that the clone must hold. */
  trees?: readonly string[];
  /** The last moment at which nothing from the repository has written to the clone's `.git`. */
  afterCheckout?(folders: WorkFolders): Promise<void>;
}

/** Checks out the commit at `root` and sets it up. No credential is left there. */
export async function prepareFolders(options: CheckoutOptions, preparation: Preparation) {
  const { mirror, commit, settings, setupCache, emit } = options;
  emit('run.progress', { text: 'Checking out the repository' });
  const [files, entries] = await Promise.all([mirror.files(commit), mirror.entries(commit)]);
  const detected = await detectProject(files, settings);
  const submodules = submodulesAmong(entries);

  // Without bubblewrap a setup is tied to its path, and submodules are tied to the `.git` that the cache drops.
  const reusable =
    setupCache && isIsolated(options) && detected.setup.length > 0 && submodules.length === 0 && !options.modelSetup;
  const cache = reusable
    ? new CachedSetup(options, setupCache, detected, entries, await mirror.entries(options.recipeCommit ?? commit))
    : undefined;
  const cached = await cache?.restore(foldersAt(preparation.root));
  const folders = cached ? foldersAt(preparation.root) : await createFolders(preparation.root);

  const { refs, hasAllFiles } = await seedClone(options, folders, preparation.trees ?? []);
  await withSandbox(open(options, mountsOf(options, folders, 'read-write'), SEALED), (sandbox) =>
    checkOut(sandbox, options, { refs, write: !cached }),
  );
  await preparation.afterCheckout?.(folders);

  if (cached) emit('run.progress', { text: 'Reusing an earlier setup' });
  const { recipe, failure }: SetUp = cached ?? (await setUpAnew(options, folders, submodules));
  const project = await detectProject(files, settings, recipe);
  const setUpAt = cached?.commit ?? options.trustedCommit ?? commit;
  const setupFailure = await tolerating(
    options,
    failure ? Promise.reject(failure) : catchUp(options, folders, project, setUpAt),
  );
  if (!cached && !setupFailure && hasAllFiles) await cache?.store(folders, recipe);
  return { folders, project, setupFailure };
}

async function setUpAnew(
  options: CheckoutOptions,
  folders: WorkFolders,
  submodules: readonly Submodule[],
): Promise<SetUp> {
  const { commit, trustedCommit = commit } = options;
  if (trustedCommit === commit) return setUpFolders(options, folders, commit, submodules);
  await move(options, folders, commit, trustedCommit);
  const setUp = await setUpFolders(options, folders, trustedCommit, submodules);
  // A task that goes on without setup must still see its own commit.
  if (setUp.failure) await move(options, folders, trustedCommit, commit);
  return setUp;
}

const move = (options: CheckoutOptions, folders: WorkFolders, from: string, to: string) =>
  withSandbox(open(options, mountsOf(options, folders, 'read-write'), SEALED), (sandbox) =>
    writeTree(sandbox, options.mirror, { from, to, signal: options.signal }),
  );

/** Moves the working tree from `from` to `to`, and sets it up with the credentials. People wrote both. */
export async function setUpTrusted(
  options: CheckoutOptions,
  folders: WorkFolders,
  project: Project,
  from: string,
  to: string,
) {
  await move(options, folders, from, to);
  await withSetupSandbox(options, { folders, project }, (run) => run(project.setup));
}

/** Brings an earlier commit's setup up to date: first its sources, then what was installed or generated from them. */
async function catchUp(options: CheckoutOptions, folders: WorkFolders, project: Project, from: string) {
  const { mirror, commit, emit, signal } = options;
  if (from === commit) return;
  const changed = (await mirror.changes(from, commit, { renames: false })).map(({ path }) => path);
  if (changed.length === 0) return;
  const mounts = mountsOf(options, folders, 'read-write');
  if (changed.some(setupInputs(project))) {
    await move(options, folders, from, commit);
    return withPackageManagers(options, { mounts, project }, (sandbox) => runSetup(sandbox, project.setup, options));
  }
  await withSandbox(open(options, mounts, workingReach(options, project)), async (sandbox) => {
    await writeTree(sandbox, mirror, { from, to: commit, signal });
    // A commit that does not build is a task for the model, not a failed setup.
    await tolerating({ emit, tolerateSetupFailure: true }, runSetup(sandbox, project.build(changed), options));
  });
}
