import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../contract/errors.ts';
import { type Recipe, recipeSchema } from '../ecosystems/recipe.ts';
import type { Project } from '../ecosystems/types.ts';
import type { Entry } from '../git/read.ts';
import { removeFolder } from '../sandbox/folders.ts';
import { copy, type WorkFolders } from './folders.ts';
import { setupInputs } from './setup.ts';
import type { SetupCache, TestbedOptions } from './types.ts';

/** Raised when what a stored setup holds changes, so that older ones are made anew. */
const FORMAT = 4;

type Entries = ReadonlyMap<string, Entry>;

/** Workflows, and the files that pin a toolchain. */
const RECIPE_INPUT = /^(\.github\/(workflows|actions)\/|[^/]*(-version|-versions|nvmrc|sdkmanrc|mise\.toml|tox\.ini)$)/;

const digest = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** One scope's finished setup. A scope keeps only its latest, and the cache is never a reason for a run to fail. */
export class CachedSetup {
  readonly #options: TestbedOptions;
  readonly #scope: string;
  readonly #key: string;
  /** A read-only run does not try its recipe, so what it stores serves only its like. */
  readonly #ownKey: string;

  constructor(options: TestbedOptions, cache: SetupCache, project: Project, entries: Entries, trusted: Entries) {
    const isInput = setupInputs(project);
    const inputs = [...entries].filter(([path]) => isInput(path));
    const { test, checks, services } = options.settings;
    const recipeFiles = [...trusted].filter(([path]) => RECIPE_INPUT.test(path));
    // Packages from an earlier year may lack what a later commit uses.
    const recipe = [test, checks, services, recipeFiles, options.asOf?.slice(0, 4) ?? false];
    const toolchains = [options.machine.env.PATH, process.version];
    this.#options = options;
    this.#scope = join(cache.folder, digest(cache.scope));
    this.#key = digest([
      FORMAT,
      project.setup,
      project.env,
      inputs,
      recipe,
      toolchains,
      Boolean(options.registryCredentials),
    ]);
    this.#ownKey =
      options.permissionMode === 'read-only' && recipeFiles.length > 0 ? `${this.#key}-untried` : this.#key;
  }

  /** Fills the folders, without a `.git`, and names the commit whose files it now holds. */
  async restore(folders: WorkFolders): Promise<{ commit: string; recipe: Recipe } | undefined> {
    const { mirror, signal } = this.#options;
    const entry = [this.#key, this.#ownKey].map((key) => join(this.#scope, key)).find(existsSync);
    if (!entry) return undefined;
    try {
      // The server evicts the scopes that were used longest ago.
      await utimes(this.#scope, new Date(), new Date());
      const stamp = () => readFile(join(entry, 'stamp'), 'utf8');
      const before = await stamp();
      const commit = await mirror.fetch(before.slice(0, before.indexOf(' ')), { signal });
      await copy(join(entry, 'site'), folders.root, signal);
      const recipe = recipeSchema.parse(JSON.parse(await readFile(join(entry, 'recipe.json'), 'utf8')));
      if ((await stamp()) === before) return { commit, recipe };
    } catch {
      // Another run replaced the entry, or its commit is gone from the remote.
      signal.throwIfAborted();
    }
    await removeFolder(folders.root);
    return undefined;
  }

  async store(folders: WorkFolders, recipe: Recipe): Promise<void> {
    const { commit, emit, signal } = this.#options;
    const draft = join(this.#scope, `draft-${randomUUID()}`);
    try {
      await mkdir(draft, { recursive: true, mode: 0o700 });
      await copy(folders.root, join(draft, 'site'), signal);
      await removeFolder(join(draft, 'site/workspace/.git'));
      await writeFile(join(draft, 'recipe.json'), JSON.stringify(recipe));
      await writeFile(join(draft, 'stamp'), `${commit} ${randomUUID()}`);
      for (const name of await readdir(this.#scope)) {
        if (name.startsWith('draft-')) continue;
        // The stamp goes first, so that a run that is copying the entry notices.
        await removeFolder(join(this.#scope, name, 'stamp'));
        await removeFolder(join(this.#scope, name));
      }
      await rename(draft, join(this.#scope, this.#ownKey));
    } catch (error) {
      await removeFolder(draft);
      signal.throwIfAborted();
      emit('run.progress', { text: `The setup was not kept for later runs: ${messageOf(error)}` });
    }
  }
}
