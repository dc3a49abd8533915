// Runs a candidate's setup commands. The candidate loses those that turn out not to work here.
import type { Settings } from '../contract/settings.ts';
import { inFolder } from '../ecosystems/commands.ts';
import { detectProject } from '../ecosystems/detect.ts';
import { contains } from '../ecosystems/folders.ts';
import { MANIFESTS_SOURCE, rootKey } from '../ecosystems/recipe.ts';
import { cleanUp, type FoundRoot, fromTop } from '../ecosystems/roots.ts';
import type { RepoFiles } from '../ecosystems/types.ts';
import { type Candidate, dropChecks, type SetupLine } from '../recipe/candidate.ts';
import { splitLine } from '../recipe/split.ts';
import { failureOf, type SetupFailure } from './setup.ts';

export interface Installation {
  recipe: Candidate;
  files: RepoFiles;
  roots: readonly FoundRoot[];
  settings: Settings;
  /** Rejects with `SetupFailure`. */
  run(command: string): Promise<void>;
  /** Empty where the command fails. */
  outputOf(command: string): Promise<string>;
}

/** Gives the first failure among the manifests' commands, which a workflow's may yet make up for. */
export async function install(installation: Installation): Promise<SetupFailure | undefined> {
  const { recipe, files, roots, settings, outputOf } = installation;
  const { setup: ownSetup } = await detectProject(files, settings, { ...recipe, setup: [] });
  const dispensable = sideRoots(installation).flatMap((root) => fromTop(root, root.setup));
  let firstFailure: SetupFailure | undefined;
  for (const command of ownSetup) {
    const failure = await failureOf(runOrRetry(installation, [command]));
    if (!failure || (await installForTests(installation, command))) continue;
    if (!dispensable.includes(command)) {
      if (recipe.setup.length === 0) throw failure;
      firstFailure ??= failure;
    }
    recipe.leftOut.push({ what: failure.command, source: MANIFESTS_SOURCE, reason: failure.reason });
  }
  if (recipe.setup.length === 0) return firstFailure;
  for (const line of [...recipe.setup]) {
    for (const part of (await splitLine(recipe, line, outputOf)) ?? [line]) await installLine(installation, part);
  }
  await runOrRetry(installation, cleanUp(roots));
  return firstFailure;
}

/** Whether the root whose install is the `failed` command has a smaller one that works. */
async function installForTests({ recipe, roots, settings, run }: Installation, failed: string): Promise<boolean> {
  const root = roots.find((each) => fromTop(each, each.setup).at(-1) === failed);
  if (settings.setup || !root?.onlyForTests) return false;
  if (await failureOf(run(inFolder(root.folder, root.onlyForTests)))) return false;
  recipe.onlyForTests.push(rootKey(root));
  const reason = "It fails here, so only the tests' own were installed.";
  recipe.leftOut.push({ what: 'the install of the development tools', source: MANIFESTS_SOURCE, reason });
  return true;
}

/**
 * A compiler that is newer than the code warns of more, and then no test would build. Gives the variables that changed.
 */
export async function allowWarnings({ recipe, roots, outputOf }: Installation): Promise<Record<string, string>> {
  const changed: Record<string, string> = {};
  for (const root of roots) {
    const denied = root.ecosystem.deniedWarnings;
    if (!denied) continue;
    const strict = Object.entries(recipe.env).filter(
      ([name, { value }]) => denied.variables.includes(name) && denied.option.test(value),
    );
    if (strict.length === 0 || !(await outputOf(inFolder(root.folder, denied.fails)))) continue;
    for (const [name, { value, source }] of strict) {
      changed[name] = value.replace(denied.option, '').trim();
      recipe.env[name] = { value: changed[name], source };
      recipe.leftOut.push({ what: `${name}=${value}`, source, reason: 'The base has warnings with this compiler.' });
    }
  }
  return changed;
}

/**
 * Packages that no workflow tests, such as a generator that nobody keeps working, inside one of their language or one
 * that a workflow does test.
 */
function sideRoots({ recipe, roots, settings }: Installation): FoundRoot[] {
  if (settings.setup) return [];
  const tested = recipe.checks.flatMap((check) => check.roots);
  const isInside = (root: FoundRoot, other: FoundRoot) =>
    (other.ecosystem === root.ecosystem || tested.includes(rootKey(other))) &&
    other.folder !== root.folder &&
    contains(other.folder, root.folder);
  return roots.filter((root) => !tested.includes(rootKey(root)) && roots.some((other) => isInside(root, other)));
}

async function runOrRetry({ recipe, roots, settings, run }: Installation, commands: readonly string[]): Promise<void> {
  for (const command of commands) {
    const failure = await failureOf(run(command));
    if (!failure) continue;
    const lenient = roots.map(({ ecosystem }) => ecosystem.lenientInstall?.(command, failure.excerpt)).find(Boolean);
    if (settings.setup || !lenient || (await failureOf(run(lenient)))) throw failure;
    recipe.lenient[command] = lenient;
    const reason = `It fails here, so \`${command}\` went on without it.`;
    recipe.leftOut.push({ what: "a dependency's install script", source: MANIFESTS_SOURCE, reason });
  }
}

async function installLine(installation: Installation, line: SetupLine): Promise<void> {
  const { recipe, roots } = installation;
  const failure = await failureOf(runOrRetry(installation, [line.command]));
  if (!failure) return;
  recipe.leftOut.push({ what: failure.command, source: line.source, reason: failure.reason });
  recipe.setup = recipe.setup.filter((each) => each !== line);
  dropChecks(recipe, ({ needs }) => needs === line.command);
  const root = roots.find((each) => rootKey(each) === line.installs);
  if (!root) return;
  recipe.installed = recipe.installed.filter((key) => key !== line.installs);
  // The workflow's own failure says more than that of our guess.
  if (await failureOf(runOrRetry(installation, fromTop(root, root.setup)))) throw failure;
}
