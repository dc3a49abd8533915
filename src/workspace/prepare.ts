import { detectProject } from '../ecosystems/detect.ts';
import type { Project } from '../ecosystems/types.ts';
import { checkOut, seedClone } from './clone.ts';
import { withCredentials } from './credentials.ts';
import { createSite, type Site, siteAt } from './folders.ts';
import { withPackageManagers } from './installing.ts';
import { isIsolated, mountsOf, open, SEALED, withSandbox, workingReach } from './sandboxes.ts';
import { runSetup, setupInputs, tolerating } from './setup.ts';
import { CachedSetup } from './setup-cache.ts';
import { type Submodule, submodulesAmong, updateSubmodules } from './submodules.ts';
import type { CheckoutOptions } from './types.ts';
import { writeTree } from './write-tree.ts';

interface Preparation {
  root: string;
  /** More trees that the clone must hold. */
  trees?: readonly string[];
  /** The last moment at which nothing from the repository has written to the clone's `.git`. */
  afterCheckout?(site: Site): Promise<void>;
}

/** Checks out the commit at `root` and sets it up. No credential is left there. */
export async function prepareSite(options: CheckoutOptions, preparation: Preparation) {
  const { mirror, commit, settings, setupCache, emit } = options;
  emit('run.progress', { text: 'Checking out the repository' });
  const [files, entries] = await Promise.all([mirror.files(commit), mirror.entries(commit)]);
  const project = await detectProject(files, settings);
  const submodules = submodulesAmong(entries);

  // Without bubblewrap a setup is tied to its path, and submodules are tied to the `.git` that the cache drops.
  const reusable = setupCache && isIsolated(options) && project.setup.length > 0 && submodules.length === 0;
  const cache = reusable ? new CachedSetup(options, setupCache, project, entries) : undefined;
  const cachedCommit = await cache?.restore(siteAt(preparation.root));
  const site = cachedCommit ? siteAt(preparation.root) : await createSite(preparation.root);

  const { refs, hasAllFiles } = await seedClone(options, site, preparation.trees ?? []);
  await withSandbox(open(options, mountsOf(options, site, 'read-write'), SEALED), (sandbox) =>
    checkOut(sandbox, options, { refs, write: !cachedCommit }),
  );
  await preparation.afterCheckout?.(site);

  if (cachedCommit) emit('run.progress', { text: 'Reusing an earlier setup' });
  const setupFailure = await tolerating(
    options,
    cachedCommit ? catchUp(options, site, project, cachedCommit) : setUpAnew(options, site, project, submodules),
  );
  if (!cachedCommit && !setupFailure && hasAllFiles) await cache?.store(site);
  return { site, project, setupFailure };
}

async function setUpAnew(options: CheckoutOptions, site: Site, project: Project, submodules: readonly Submodule[]) {
  const { mirror, commit, trustedCommit = commit, settings } = options;
  if (trustedCommit === commit) return setUp(options, site, project, submodules);
  await move(options, site, commit, trustedCommit);
  try {
    await setUp(options, site, await detectProject(await mirror.files(trustedCommit), settings), submodules);
  } catch (error) {
    // A task that goes on without setup must still see its own commit.
    await move(options, site, trustedCommit, commit);
    throw error;
  }
  await catchUp(options, site, project, trustedCommit);
}

const move = (options: CheckoutOptions, site: Site, from: string, to: string) =>
  withSandbox(open(options, mountsOf(options, site, 'read-write'), SEALED), (sandbox) =>
    writeTree(sandbox, options.mirror, { from, to, signal: options.signal }),
  );

/** Turns a site that holds `from` into one that holds `to`, and sets it up with the credentials. People wrote both. */
export async function setUpTrusted(options: CheckoutOptions, site: Site, project: Project, from: string, to: string) {
  await move(options, site, from, to);
  await setUp(options, site, project, []);
}

async function setUp(options: CheckoutOptions, site: Site, project: Project, submodules: readonly Submodule[]) {
  if (project.setup.length === 0 && submodules.length === 0) return;
  const mounts = mountsOf(options, site, 'read-write');
  await withCredentials(options, site, project, ({ redact, ...first }) =>
    withPackageManagers(options, { mounts, project, first }, async (sandbox) => {
      await updateSubmodules(sandbox, submodules, options);
      await runSetup(sandbox, project.setup, options, redact);
    }),
  );
}

/** Brings an earlier commit's setup up to date: first its sources, then what was installed or generated from them. */
async function catchUp(options: CheckoutOptions, site: Site, project: Project, from: string) {
  const { mirror, commit, emit, signal } = options;
  const changed = (await mirror.changes(from, commit, { renames: false })).map(({ path }) => path);
  if (changed.length === 0) return;
  const mounts = mountsOf(options, site, 'read-write');
  if (changed.some(setupInputs(project))) {
    await move(options, site, from, commit);
    return withPackageManagers(options, { mounts, project }, (sandbox) => runSetup(sandbox, project.setup, options));
  }
  await withSandbox(open(options, mounts, workingReach(options, project)), async (sandbox) => {
    await writeTree(sandbox, mirror, { from, to: commit, signal });
    // A commit that does not build is a task for the model, not a failed setup.
    await tolerating({ emit, tolerateSetupFailure: true }, runSetup(sandbox, project.build(changed), options));
  });
}
