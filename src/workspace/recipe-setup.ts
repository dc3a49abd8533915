// Works out the recipe for a commit by trying it: toolchains, then setup, then the checks.
import { detectProject, findRoots } from '../ecosystems/detect.ts';
import { DATE_SOURCE, MODEL_SOURCE, type Recipe, rootKey } from '../ecosystems/recipe.ts';
import type { Project } from '../ecosystems/types.ts';
import { planRecipe } from '../recipe/plan.ts';
import { takeInventory, useToolchain } from '../recipe/toolchains.ts';
import { keepingFiles } from '../recipe/trial.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { backdate } from './backdate.ts';
import { withCredentials } from './credentials.ts';
import type { WorkFolders } from './folders.ts';
import { withPackageManagers } from './installing.ts';
import { allowWarnings, install } from './recipe-install.ts';
import { tryOut } from './recipe-try-out.ts';
import { mountsOf, open, SEALED, withSandbox } from './sandboxes.ts';
import { runScript } from './script.ts';
import { failureOf, outputOf, runSetup, SetupFailure } from './setup.ts';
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
  const projectNow = () => detectProject(files, settings, candidate);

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

  /** Gives the failure that the workflows' commands may make up for. */
  async function installAll(runLines: RunLines, sandbox: Sandbox) {
    await updateSubmodules(sandbox, submodules, options);
    const env = await useToolchains(sandbox);
    if (modelSetup) return undefined;
    const shell = {
      run: (command: string) => runLines([command], env),
      outputOf: (command: string) => outputOf(sandbox, command, { ...options, env }),
    };
    const installation = { recipe: candidate, files, roots, settings, ...shell };
    Object.assign(env, await allowWarnings(installation));
    const work = () => install(installation);
    return candidate.setup.length > 0 ? keepingFiles(sandbox, signal, work) : work();
  }

  async function setUp() {
    const project = await projectNow();
    const tools = { ...project, setup: [...project.setup, ...wanted.map(({ toolchain }) => toolchain.tool)] };
    const hasWork = tools.setup.length + submodules.length > 0;
    const failure = hasWork ? await withSetupSandbox(options, { folders, project: tools }, installAll) : undefined;
    if (modelSetup?.length) await replayModelSetup(options, folders, await projectNow());
    const installed = { roots, mounts, projectNow };
    const backdated = await backdate(options, installed);
    if (modelSetup?.length !== 0) await tryOut(options, { recipe: candidate, files, roots, mounts, failure });
    // Once more, since a check may install packages of its own when it is tried.
    for (const command of new Set([...backdated, ...(await backdate(options, installed))]))
      candidate.setup.push({ command, source: DATE_SOURCE });
  }
  return { failure: await failureOf(setUp()), recipe: candidate };
}
