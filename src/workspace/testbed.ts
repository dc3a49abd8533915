import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { once, oneAtATime } from '../contract/turns.ts';
import { detectProject } from '../ecosystems/detect.ts';
import type { Project } from '../ecosystems/types.ts';
import { GITLINK_MODE } from '../git/read.ts';
import { removeFolder } from '../sandbox/folders.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { copyFolders, ownFolderIn, type WorkFolders } from './folders.ts';
import { withPackageManagers } from './installing.ts';
import { prepareFolders, setUpTrusted } from './prepare.ts';
import { isIsolated, mountsOf, open, withSandbox, workingReach } from './sandboxes.ts';
import { startServices } from './services.ts';
import { catchSetupFailure, runSetup, SetupFailure, setupInputs } from './setup.ts';
import type { Testbed, TestbedOptions } from './types.ts';
import { planCommit, planFiles, type TreeWriter, writeTree } from './write-tree.ts';

/** The folders as setup left them, which nothing writes to again. */
interface Snapshot {
  folders: WorkFolders;
  /** The tree or commit whose files it holds. */
  tree: string;
}

const KEPT_TREES = 3;

/** Runs trees on copies of a snapshot. */
export class SnapshotTestbed implements Testbed {
  readonly inPlace = false;
  readonly mirror;
  readonly base;
  readonly project;
  readonly setupFailure;
  readonly #options: TestbedOptions;
  readonly #snapshot: Snapshot;
  /** Snapshots with other dependencies, by the tree that was set up. A failure is remembered too. */
  readonly #variants = new Map<string, Snapshot | SetupFailure>();
  readonly #writers = new Map<string, Promise<TreeWriter[]>>();
  readonly #settingUp = oneAtATime();
  readonly #onHost = oneAtATime();
  readonly #noteSubmodules = once(async () =>
    this.#options.emit('run.notice', {
      text: 'The change moves a submodule. It was tested with the submodules of its base.',
    }),
  );

  /** `options.folder` is the testbed's own. Without bubblewrap, setup must have run at its `work`. */
  constructor(options: TestbedOptions, project: Project, folders: WorkFolders, setupFailure?: SetupFailure) {
    this.#options = options;
    this.setupFailure = setupFailure;
    this.mirror = options.mirror;
    this.base = options.commit;
    this.project = project;
    this.#snapshot = { folders, tree: options.commit };
  }

  async withTree<Result>(tree: string, use: (sandbox: Sandbox) => Promise<Result>, stepSignal?: AbortSignal) {
    const signal = stepSignal ?? this.#options.signal;
    const options = { ...this.#options, signal };
    const snapshot = await this.#settingUp(() => this.#snapshotFor(tree, options));
    const writers = await this.#writersFor(snapshot.tree, tree);
    const runIn = (folders: WorkFolders, access: 'scratch' | 'read-write') =>
      withSandbox(
        open(options, mountsOf(options, folders, access), workingReach(options, this.project)),
        async (sandbox) => {
          await Promise.all(writers.map((write) => write(sandbox, signal)));
          await startServices(sandbox, this.project, signal);
          return use(sandbox);
        },
      );
    if (isIsolated(options)) return runIn(snapshot.folders, 'scratch');
    return this.#atSetupPath(snapshot.folders, signal, (folders) => runIn(folders, 'read-write'));
  }

  /** A proof runs a few trees several times each. No more are kept, because they hold the changed files. */
  #writersFor(from: string, to: string): Promise<TreeWriter[]> {
    const key = `${from} ${to}`;
    const writers =
      this.#writers.get(key) ?? Promise.all([planFiles(this.mirror, from, to), planCommit(this.mirror, this.base, to)]);
    this.#writers.delete(key);
    this.#writers.set(key, writers);
    for (const oldest of [...this.#writers.keys()].slice(0, -KEPT_TREES)) this.#writers.delete(oldest);
    return writers;
  }

  /** Installed dependencies hold absolute paths, and without mounts only one copy at a time can have the same one. */
  #atSetupPath<Result>(
    folders: WorkFolders,
    signal: AbortSignal,
    use: (copy: WorkFolders) => Promise<Result>,
  ): Promise<Result> {
    return this.#onHost(async () => {
      const root = join(this.#options.folder, 'work');
      await removeFolder(root);
      return use(await copyFolders(folders, root, signal));
    });
  }

  /**
   * Setup sees the changed manifests over the base's sources, so that one install serves every tree with those
   * manifests and holds nothing built from any of them. Where that is not enough, the tree gets a setup of its own.
   */
  async #snapshotFor(tree: string, options: TestbedOptions): Promise<Snapshot> {
    const withManifests = await this.#withManifestsOf(tree);
    // On a half-made setup, a test would fail for want of its dependencies.
    if (!withManifests && !this.setupFailure) return this.#snapshot;
    const shared = await this.#variant(withManifests ?? (await this.mirror.treeOf(this.base)), options);
    const variant =
      shared instanceof SetupFailure ? await this.#variant(await this.mirror.treeOf(tree), options) : shared;
    if (variant instanceof SetupFailure) throw variant;
    return variant;
  }

  /** The base with a tree's manifests. Undefined where they are the same. */
  async #withManifestsOf(tree: string): Promise<string | undefined> {
    const isInput = setupInputs(this.project);
    const changes = await this.mirror.changes(this.base, tree, { renames: false });
    if (changes.some(({ after }) => after?.mode === GITLINK_MODE)) this.#noteSubmodules();
    const inputs = changes.filter(({ path }) => isInput(path)).map(({ path, after }) => ({ path, entry: after }));
    return inputs.length > 0 ? this.mirror.buildTree(this.base, inputs) : undefined;
  }

  async #isTrusted(tree: string): Promise<boolean> {
    const { trustedHead: head } = this.#options;
    if (!head) return false;
    return tree === (await this.#withManifestsOf(head)) || tree === (await this.mirror.treeOf(head));
  }

  async #variant(tree: string, options: TestbedOptions): Promise<Snapshot | SetupFailure> {
    const variant = this.#variants.get(tree) ?? (await catchSetupFailure(this.#setUpAgain(tree, options)));
    this.#variants.set(tree, variant);
    return variant;
  }

  async #setUpAgain(tree: string, options: TestbedOptions): Promise<Snapshot> {
    const { signal } = options;
    const project = await detectProject(await this.mirror.files(tree), options.settings, this.project.recipe);
    if (project.setup.length === 0) return this.#snapshot;
    const setUp = async (folders: WorkFolders) => {
      if (!options.modelSetup && (await this.#isTrusted(tree))) {
        await setUpTrusted(options, folders, project, this.base, tree);
      } else {
        await withPackageManagers(
          options,
          { mounts: mountsOf(options, folders, 'read-write'), project },
          async (sandbox) => {
            await writeTree(sandbox, this.mirror, { from: this.base, to: tree, signal });
            await runSetup(sandbox, project.setup, options);
          },
        );
      }
      return folders;
    };
    const root = join(options.folder, `variant-${randomUUID()}`);
    try {
      const folders = isIsolated(options)
        ? await setUp(await copyFolders(this.#snapshot.folders, root, signal))
        : await this.#atSetupPath(this.#snapshot.folders, signal, async (copy) =>
            copyFolders(await setUp(copy), root, signal),
          );
      return { folders, tree };
    } catch (error) {
      await removeFolder(root);
      throw error;
    }
  }
}

/** Checks out and sets up a commit for the host alone to run trees on. */
export async function openTestbed(given: TestbedOptions): Promise<Testbed & { close(): Promise<void> }> {
  const options = { ...given, folder: await ownFolderIn(given.folder) };
  const close = () => removeFolder(options.folder);
  try {
    const { folders, project, setupFailure } = await prepareFolders(options, { root: join(options.folder, 'work') });
    const snapshot = isIsolated(options)
      ? folders
      : await copyFolders(folders, join(options.folder, 'snapshot'), options.signal);
    return Object.assign(new SnapshotTestbed(options, project, snapshot, setupFailure), { close });
  } catch (error) {
    await close();
    throw error;
  }
}
