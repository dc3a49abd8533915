// Works out the recipe for a commit by trying it: toolchains, then setup, then the checks.
import { detectProject, findRoots } from '../ecosystems/detect.ts';
import { contains } from '../ecosystems/folders.ts';
import { MANIFESTS_SOURCE, MODEL_SOURCE, type Recipe, rootKey } from '../ecosystems/recipe.ts';
import { cleanUp, type FoundRoot, fromTop } from '../ecosystems/roots.ts';
import type { Project, RepoFiles } from '../ecosystems/types.ts';
import type { Candidate, SetupLine } from '../recipe/candidate.ts';
import { planRecipe } from '../recipe/plan.ts';
import { splitLine } from '../recipe/split.ts';
import { takeInventory, useToolchain } from '../recipe/toolchains.ts';
import { keepingFiles, tryChecks, tryOffline } from '../recipe/trial.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { withCredentials } from './credentials.ts';
import type { WorkFolders } from './folders.ts';
import { withPackageManagers } from './installing.ts';
import { mountsOf, open, SEALED, withSandbox, workingReach } from './sandboxes.ts';
import { runScript } from './script.ts';
import { startService, startServices } from './services.ts';
import { catchSetupFailure, runSetup, SetupFailure } from './setup.ts';
import { type Submodule, updateSubmodules } from './submodules.ts';
import type { TestbedOptions } from './types.ts';

export interface SetUp {
  recipe: Recipe;
  failure?: SetupFailure | undefined;
}

type RunLines = (commands: readonly string[], env?: Record<string, string>) => Promise<void>;

/** Opens the sandbox of a trusted setup. It alone can log in to the registries. */
export function withSetupSandbox<Result>(
  options: TestbedOptions,
  { folders, project }: { folders: WorkFolders; project: Project },
  use: (run: RunLines, sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const mounts = mountsOf(options, folders, 'read-write');
  return withCredentials(options, folders, project, ({ redact, ...first }) =>
    withPackageManagers(options, { mounts, project, first }, (sandbox) =>
      use((commands, env) => runSetup(sandbox, commands, { ...options, env }, redact), sandbox),
    ),
  );
}

const failureOf = (step: Promise<void>) => catchSetupFailure(step.then(() => undefined));

/** One commit's setup in progress. The candidate loses whatever turns out not to work here. */
class RecipeSetup {
  readonly #options: TestbedOptions;
  readonly #folders: WorkFolders;
  readonly #files: RepoFiles;
  readonly #roots: readonly FoundRoot[];
  readonly #recipe: Candidate;
  /** Of the manifests' commands, where a workflow's may yet make up for them. */
  #firstFailure: SetupFailure | undefined;

  constructor(
    options: TestbedOptions,
    folders: WorkFolders,
    files: RepoFiles,
    roots: readonly FoundRoot[],
    recipe: Candidate,
  ) {
    this.#options = options;
    this.#folders = folders;
    this.#files = files;
    this.#roots = roots;
    this.#recipe = recipe;
  }

  project(): Promise<Project> {
    return detectProject(this.#files, this.#options.settings, this.#recipe);
  }

  async install(runLines: RunLines, outputOf: (command: string) => Promise<string>): Promise<void> {
    const recipe = this.#recipe;
    const run = async (commands: readonly string[]) => {
      for (const command of commands) await this.#runOrRetry(command, runLines);
    };
    const { setup: ownSetup } = await detectProject(this.#files, this.#options.settings, { ...recipe, setup: [] });
    const dispensable = this.#sideRoots().flatMap((root) => fromTop(root, root.setup));
    for (const command of ownSetup) {
      const failure = await failureOf(run([command]));
      if (!failure) continue;
      if (!dispensable.includes(command)) {
        if (recipe.setup.length === 0) throw failure;
        this.#firstFailure ??= failure;
      }
      this.#leaveOut(failure, MANIFESTS_SOURCE);
    }
    if (recipe.setup.length === 0) return;
    for (const line of [...recipe.setup]) {
      for (const part of (await splitLine(recipe, line, outputOf)) ?? [line]) await this.#installLine(part, run);
    }
    await run(cleanUp(this.#roots));
  }

  /** Packages inside another of their language that no workflow tests, such as a generator that nobody keeps working. */
  #sideRoots(): FoundRoot[] {
    if (this.#options.settings.setup) return [];
    const tested = this.#recipe.checks.flatMap(({ roots }) => roots);
    const isInside = (root: FoundRoot, other: FoundRoot) =>
      other.ecosystem === root.ecosystem && other.folder !== root.folder && contains(other.folder, root.folder);
    return this.#roots.filter(
      (root) => !tested.includes(rootKey(root)) && this.#roots.some((other) => isInside(root, other)),
    );
  }

  async #runOrRetry(command: string, run: RunLines): Promise<void> {
    const failure = await failureOf(run([command]));
    if (!failure) return;
    const lenient = this.#roots
      .map(({ ecosystem }) => ecosystem.lenientInstall?.(command, failure.excerpt))
      .find(Boolean);
    if (this.#options.settings.setup || !lenient || (await failureOf(run([lenient])))) throw failure;
    this.#recipe.lenient[command] = lenient;
    const reason = `It fails here, so \`${command}\` went on without it.`;
    this.#recipe.leftOut.push({ what: "a dependency's install script", source: MANIFESTS_SOURCE, reason });
  }

  async #installLine(line: SetupLine, run: RunLines): Promise<void> {
    const recipe = this.#recipe;
    const failure = await failureOf(run([line.command]));
    if (!failure) return;
    this.#leaveOut(failure, line.source);
    recipe.setup = recipe.setup.filter((each) => each !== line);
    recipe.checks = recipe.checks.filter(({ needs }) => needs !== line.command);
    const root = this.#roots.find((each) => rootKey(each) === line.installs);
    if (!root) return;
    recipe.installed = recipe.installed.filter((key) => key !== line.installs);
    // The workflow's own failure says more than that of our guess.
    if (await failureOf(run(fromTop(root, root.setup)))) throw failure;
  }

  /** Runs the workflows' commands once with the registries in reach, which also fills the caches that they need. */
  async tryOut(): Promise<void> {
    const options = this.#options;
    const recipe = this.#recipe;
    const manifests = await detectProject(this.#files, options.settings);
    const usual = { checks: manifests.checks([]), build: manifests.build([]) };
    const isUsual = (['checks', 'build'] as const).every((part) =>
      recipe[part].every(({ command }) => usual[part].includes(command)),
    );
    const mounts = mountsOf(options, this.#folders, 'read-write');
    const hadTests = recipe.checks.some(({ runsTests }) => runsTests);
    // Someone who only asked a question should not wait for the whole of CI.
    const isTakenOnTrust = (isUsual && !this.#firstFailure) || options.permissionMode === 'read-only';
    const project = await this.project();
    const offline = (use: (sandbox: Sandbox) => Promise<void>) =>
      withSandbox(open(options, mounts, workingReach(options, project)), use);
    if (isTakenOnTrust) {
      if (Object.keys(recipe.services).length > 0) await offline((sandbox) => this.#tryServices(sandbox));
    } else {
      const trial = { recipe, project, manifests, roots: this.#roots, files: this.#files, ...options };
      const mentioned = { ...project, setup: [...project.setup, ...project.checks([])] };
      const unconfirmed = await withPackageManagers(options, { mounts, project: mentioned }, async (sandbox) => {
        await this.#tryServices(sandbox);
        return keepingFiles(sandbox, options.signal, () => tryChecks(sandbox, trial));
      });
      if (unconfirmed.build.length + unconfirmed.checks.length > 0) {
        await offline(async (sandbox) => {
          await this.#tryServices(sandbox);
          await keepingFiles(sandbox, options.signal, () => tryOffline(sandbox, unconfirmed, trial));
        });
      }
    }
    recipe.tested = [...new Set(recipe.checks.flatMap(({ roots }) => roots))];
    // One line may be only the making of an empty environment.
    const isMadeUpFor = hadTests ? recipe.checks.some(({ runsTests }) => runsTests) : recipe.setup.length > 1;
    if (this.#firstFailure && !isMadeUpFor) throw this.#firstFailure;
  }

  async #tryServices(sandbox: Sandbox): Promise<void> {
    const { settings, signal } = this.#options;
    await failureOf(startServices(sandbox, settings, signal));
    for (const [name, service] of Object.entries(this.#recipe.services)) {
      const failure = await failureOf(startService(sandbox, name, service, signal));
      if (!failure) continue;
      delete this.#recipe.services[name];
      this.#recipe.leftOut.push({ what: `the service ${name}`, source: service.source, reason: failure.reason });
    }
  }

  #leaveOut({ command, reason }: SetupFailure, source: string): void {
    this.#recipe.leftOut.push({ what: command, source, reason });
  }
}

/** Runs the model's commands as any untrusted setup runs: with no credential, and only the registries in reach. */
async function replayModelSetup(options: TestbedOptions, folders: WorkFolders, project: Project): Promise<void> {
  const { signal } = options;
  await withPackageManagers(options, { mounts: mountsOf(options, folders, 'read-write'), project }, async (sandbox) => {
    await runSetup(sandbox, project.setup, options);
  });
  // With an index of its own, since the commands could write to the clone's.
  const text = 'export GIT_INDEX_FILE=/tmp/index; git read-tree "$1"; git diff --name-only --ignore-submodules';
  const changed = await withSandbox(open(options, mountsOf(options, folders, 'read-write'), SEALED), (sandbox) =>
    runScript(sandbox, 'compare the files', { text, args: [options.commit], signal }),
  );
  if (!changed) return;
  const remedy = 'Setup must leave them as they are.';
  throw new SetupFailure({
    command: project.setup.join('; '),
    problem: 'changed tracked files',
    output: changed,
    remedy,
  });
}

/** Sets up a working tree that holds `commit`, and gives the recipe that did it. */
export async function setUpFolders(
  options: TestbedOptions,
  folders: WorkFolders,
  commit: string,
  submodules: readonly Submodule[],
): Promise<SetUp> {
  const { mirror, settings, modelSetup, signal } = options;
  const [files, trusted] = await Promise.all([mirror.files(commit), mirror.files(options.recipeCommit ?? commit)]);
  const roots = await findRoots(files);
  const mounts = mountsOf(options, folders, 'read-write');
  const { candidate, wanted, inventories } = await planRecipe(
    { files, trusted, roots, settings, workspace: mounts.workspace.path },
    (toolchains) =>
      withSandbox(open(options, mounts, SEALED), (sandbox) =>
        Promise.all(toolchains.map((toolchain) => takeInventory(sandbox, toolchain, signal))),
      ),
  );
  if (modelSetup) {
    candidate.setup = modelSetup.map((command) => ({ command, source: MODEL_SOURCE }));
    candidate.installed = roots.map(rootKey);
  }
  const setup = new RecipeSetup(options, folders, files, roots, candidate);

  /** Gives the variables that choose them. */
  async function useToolchains(sandbox: Sandbox) {
    const variables: Record<string, string> = {};
    for (const pin of wanted) {
      const { use, env } = await useToolchain(sandbox, pin, inventories.get(pin.toolchain), signal);
      candidate.toolchains.push(use);
      for (const [name, value] of Object.entries(env)) candidate.env[name] = { value, source: pin.source };
      Object.assign(variables, env);
    }
    return variables;
  }

  async function run() {
    const project = await setup.project();
    if (project.setup.length + submodules.length + wanted.length > 0) {
      const tools = { ...project, setup: [...project.setup, ...wanted.map(({ toolchain }) => toolchain.tool)] };
      await withSetupSandbox(options, { folders, project: tools }, async (runLines, sandbox) => {
        await updateSubmodules(sandbox, submodules, options);
        const env = await useToolchains(sandbox);
        async function outputOf(cmd: string) {
          const { code, output } = await sandbox.run({ cmd, env, timeoutMs: settings.limits.minutes * 60_000, signal });
          return code === 0 ? output.head : '';
        }
        const install = () => setup.install((commands) => runLines(commands, env), outputOf);
        if (!modelSetup) await (candidate.setup.length > 0 ? keepingFiles(sandbox, signal, install) : install());
      });
    }
    if (modelSetup?.length) await replayModelSetup(options, folders, await setup.project());
    if (modelSetup?.length !== 0) await setup.tryOut();
  }
  return { failure: await failureOf(run()), recipe: candidate };
}
