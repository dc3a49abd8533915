import { mkdir, readdir, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { UserError } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import { once } from '../contract/turns.ts';
import { detectProject } from '../ecosystems/detect.ts';
import type { Project } from '../ecosystems/types.ts';
import {
  findLocalBase,
  globalIgnoreFile,
  localGitPaths,
  localObjectFormat,
  localRemote,
  resolveLocal,
} from '../git/local.ts';
import { type Mirror, openMirror } from '../git/mirror.ts';
import { EMPTY_TREES, wrapTree } from '../git/write.ts';
import type { Mount, Sandbox } from '../sandbox/types.ts';
import { copy } from './folders.ts';
import { omissionsAmong } from './omissions.ts';
import { ChangeRecorder } from './recorder.ts';
import { type Mounts, open, SEALED, withSandbox, workingReach } from './sandboxes.ts';
import { startServices } from './services.ts';
import type { Omission, Testbed, WorkspaceOptions } from './types.ts';
import { writeTree } from './write-tree.ts';

const MAX_MANIFEST_BYTES = 16 * 2 ** 20;
/** The model's first command waits for the baseline, and a folder with no git may be a whole disk. */
const PLAIN_FOLDER_TIMEOUT_MS = 10_000;

interface CallerFolder {
  options: WorkspaceOptions;
  workdir: string;
  /** The top of the repository, where there is one. */
  root: string | undefined;
  mounts(access: Mount['access']): Mounts;
}

/** A caller's folder as it stood before the model's first write. In a subfolder, its trees hold that folder alone. */
class Baseline {
  readonly recorder: ChangeRecorder;
  readonly #folder: CallerFolder;
  readonly #head: string | undefined;
  /** Of the whole repository, uncommitted work included. */
  readonly #tree: string;

  constructor(folder: CallerFolder, recorder: ChangeRecorder, head: string | undefined, tree: string) {
    this.#folder = folder;
    this.recorder = recorder;
    this.#head = head;
    this.#tree = tree;
  }

  readonly #mirror = once(async () => {
    const { options, root } = this.#folder;
    const path = join(options.folder, 'mirror');
    const mirror = await openMirror({ path, machine: options.machine, ...(root && { remote: localRemote(root) }) });
    const known = this.#head ? await mirror.treeOf(await mirror.fetch(this.#head)) : mirror.emptyTree;
    await this.recorder.export(mirror, this.#tree, known);
    return mirror;
  });

  readonly testbed = once(async () => {
    const mirror = await this.#mirror();
    return this.#testbedAt(await wrapTree(mirror.git, await this.#ownPart(mirror, this.#tree)));
  });

  async testbedAgainst(ref?: string): Promise<Testbed> {
    const { options, workdir, root } = this.#folder;
    const other = await findLocalBase(workdir, options.machine, ref);
    const mirror = await this.#mirror();
    const base = this.#head && (await mirror.mergeBase(this.#head, await mirror.fetch(other), options.signal));
    if (!base) {
      throw new UserError(
        `HEAD shares no history with ${ref ?? 'the default branch'}. In a shallow clone, run "git fetch --unshallow" first.`,
      );
    }
    return this.#testbedAt(root === workdir ? base : await wrapTree(mirror.git, await this.#ownPart(mirror, base)));
  }

  async captureTree(): Promise<string> {
    const mirror = await this.#mirror();
    return this.#ownPart(mirror, await this.recorder.capture(mirror, this.#tree));
  }

  async omissions(): Promise<Omission[]> {
    return omissionsAmong(await this.recorder.findings('in-place'));
  }

  async #ownPart(mirror: Mirror, treeish: string): Promise<string> {
    const { workdir, root = workdir } = this.#folder;
    const name = `${treeish}:${relative(root, workdir)}`;
    const { code, stdout } = await mirror.git.attempt(['rev-parse', '--verify', name]);
    return code === 0 ? stdout.toString().trim() : mirror.emptyTree;
  }

  async #testbedAt(base: string): Promise<Testbed> {
    const { options, mounts } = this.#folder;
    const mirror = await this.#mirror();
    const project = await detectProject(await mirror.files(base), options.settings);
    return {
      mirror,
      base,
      project,
      inPlace: true,
      withTree: async (tree, use, signal = options.signal) => {
        const from = await this.captureTree();
        return withSandbox(open(options, mounts('scratch'), workingReach(options, project)), async (sandbox) => {
          await writeTree(sandbox, mirror, { from, to: tree, signal });
          await startServices(sandbox, options.settings, signal);
          return use(sandbox);
        });
      },
    };
  }
}

/** Shows the recorder the repository's objects, and copies its index and excludes. Its configuration stays behind. */
async function borrowFromRepository({ options }: CallerFolder, root: string, home: string): Promise<string> {
  const [[objects = '', index, excludes], ignored] = await Promise.all([
    localGitPaths(root, options.machine, ['objects', 'index', 'info/exclude']),
    globalIgnoreFile(root, options.machine),
  ]);
  await mkdir(join(home, 'git/objects/info'), { recursive: true });
  await writeFile(join(home, 'git/objects/info/alternates'), `${objects}\n`);
  const copies = { 'git/index': index, 'git/info/exclude': excludes, '.config/git/ignore': ignored };
  for (const [name, path] of Object.entries(copies)) {
    if (!path || !(await stat(path).catch(() => undefined))?.isFile()) continue;
    await mkdir(dirname(join(home, name)), { recursive: true });
    await copy(await realpath(path), join(home, name));
  }
  return objects;
}

export async function takeBaseline(folder: CallerFolder): Promise<Baseline> {
  const { options, workdir, root } = folder;
  const home = join(options.folder, 'recorder');
  await mkdir(home);
  const [head, objects] = root
    ? await Promise.all([resolveLocal(root, options.machine, 'HEAD'), borrowFromRepository(folder, root, home)])
    : [];
  options.signal.throwIfAborted();
  const top = root ?? workdir;
  const mounts: Mounts = {
    workspace: { hostPath: top, path: top, access: 'read-only', protectGit: true },
    home: { hostPath: home, access: 'read-write' },
    readOnlyPaths: objects && relative(top, objects).startsWith('..') ? [objects] : [],
  };
  const recorder = new ChangeRecorder(await open(options, mounts, SEALED), relative(top, workdir) || '.');
  try {
    const signal = root
      ? options.signal
      : AbortSignal.any([options.signal, AbortSignal.timeout(PLAIN_FOLDER_TIMEOUT_MS)]);
    const start = head ?? EMPTY_TREES[root ? await localObjectFormat(root, options.machine) : 'sha1'];
    return new Baseline(folder, recorder, head, await recorder.begin('in-place', start, signal));
  } catch (error) {
    await recorder.close();
    throw error;
  }
}

/** Reads through the sandbox, where a link leads nowhere that the model could not go. */
export async function detectFolder(
  sandbox: Sandbox,
  baseline: Baseline | undefined,
  settings: Settings,
): Promise<Project> {
  const paths = (await baseline?.recorder.paths()) ?? (await readdir(sandbox.root));
  const read = (path: string) =>
    sandbox.readFile(path, { maxBytes: MAX_MANIFEST_BYTES }).then(
      ({ content }) => new TextDecoder().decode(content),
      () => undefined,
    );
  return detectProject({ paths, read }, settings);
}
