import { detectProject } from '../ecosystems/detect.ts';
import type { Project } from '../ecosystems/types.ts';
import { checkOut, seedClone } from './clone.ts';
import { createSite, type Site, siteAt } from './folders.ts';
import { withPackageManagers } from './installing.ts';
import { isIsolated, mountsOf, open, SEALED, withSandbox, workingReach } from './sandboxes.ts';
import { type SetUp, setUpSite, withSetupSandbox } from './set-up-site.ts';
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
  afterCheckout?(site: Site): Promise<void>;
}

/** Checks out the commit at `root` and sets it up. No credential is left there. */
export async function prepareSite(options: CheckoutOptions, preparation: Preparation) {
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
  const cached = await cache?.restore(siteAt(preparation.root));
  const site = cached ? siteAt(preparation.root) : await createSite(preparation.root);

  const { refs, hasAllFiles } = await seedClone(options, site, preparation.trees ?? []);
  await withSandbox(open(options, mountsOf(options, site, 'read-write'), SEALED), (sandbox) =>
    checkOut(sandbox, options, { refs, write: !cached }),
  );
  await preparation.afterCheckout?.(site);

  if (cached) emit('run.progress', { text: 'Reusing an earlier setup' });
  const { recipe, failure }: SetUp = cached ?? (await setUpAnew(options, site, submodules));
  const project = await detectProject(files, settings, recipe);
  const setUpAt = cached?.commit ?? options.trustedCommit ?? commit;
  const setupFailure = await tolerating(
    options,
    failure ? Promise.reject(failure) : catchUp(options, site, project, setUpAt),
  );
  if (!cached && !setupFailure && hasAllFiles) await cache?.store(site, recipe);
  return { site, project, setupFailure };
}

async function setUpAnew(options: CheckoutOptions, site: Site, submodules: readonly Submodule[]): Promise<SetUp> {
  const { commit, trustedCommit = commit } = options;
  if (trustedCommit === commit) return setUpSite(options, site, commit, submodules);
  await move(options, site, commit, trustedCommit);
  const setUp = await setUpSite(options, site, trustedCommit, submodules);
  // A task that goes on without setup must still see its own commit.
  if (setUp.failure) await move(options, site, trustedCommit, commit);
  return setUp;
}

const move = (options: CheckoutOptions, site: Site, from: string, to: string) =>
  withSandbox(open(options, mountsOf(options, site, 'read-write'), SEALED), (sandbox) =>
    writeTree(sandbox, options.mirror, { from, to, signal: options.signal }),
  );

/** Turns a site that holds `from` into one that holds `to`, and sets it up with the credentials. People wrote both. */
export async function setUpTrusted(options: CheckoutOptions, site: Site, project: Project, from: string, to: string) {
  await move(options, site, from, to);
  await withSetupSandbox(options, { site, project }, (run) => run(project.setup));
}

/** Brings an earlier commit's setup up to date: first its sources, then what was installed or generated from them. */
async function catchUp(options: CheckoutOptions, site: Site, project: Project, from: string) {
  const { mirror, commit, emit, signal } = options;
  if (from === commit) return;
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
