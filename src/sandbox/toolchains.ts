// Synchronous on purpose: these are a few hundred cached look-ups on the path to a run's first request.
import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '../contract/machine.ts';
import { certificateVariables, folderVariables, inheritedEnvironment } from './environment.ts';
import { isBelow, isWithin, realPathIfPresent } from './paths.ts';
import type { ToolchainNeeds } from './types.ts';

export const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store'];

/** What marks a folder as one installed toolchain of any language: conda and Homebrew. */
const PREFIX_MARKS = ['conda-meta', 'Cellar'];
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include'];
/** The parts of a version manager's folder that its shims need. */
const BESIDE_SHIMS = ['bin', 'libexec', 'versions', 'version', 'installs', 'plugins', 'pyenv.d', 'rbenv.d'];

export interface Toolchains {
  /** Files and folders to show read-only, none of them inside another. */
  paths: string[];
  /** Folders that may hold a tool's settings, and so its credentials. */
  prefixes: string[];
  /** The host's variables, with what tools would have found through the real home folder. */
  env: Record<string, string> & { PATH: string };
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function hostEnvironment(env: Environment, needs: readonly ToolchainNeeds[]): Toolchains['env'] {
  const pointers = needs
    .flatMap(({ homeFolders = [] }) => homeFolders)
    .map(({ path, variable }) => [variable, join(env.HOME ?? '/nonexistent', path)] as const)
    .filter(([variable, path]) => variable && existsSync(path));
  return { ...Object.fromEntries(pointers), ...inheritedEnvironment(env, needs) };
}

/** Finds what the programs on `PATH` need to run, and never the home folder or a folder above it. */
export function findToolchains(hostEnv: Environment, workspace: string, needs: readonly ToolchainNeeds[]): Toolchains {
  const env = hostEnvironment(hostEnv, needs);
  const marks = [...PREFIX_MARKS, ...needs.flatMap(({ prefixMarks = [] }) => prefixMarks)];
  const home = realPathIfPresent(hostEnv.HOME ?? '/root') ?? '/root';
  const tooWide = [home, join(home, '.local'), join(home, '.config'), '/tmp', '/etc', '/run', '/var/run', '/var/lib'];
  const paths = new Set<string>();
  const prefixes = new Set(['/usr', '/usr/local']);
  const visited = new Set<string>();

  const isSystem = (path: string) => SYSTEM_FOLDERS.some((folder) => isWithin(path, folder));
  const show = (path: string) => {
    const real = isAbsolute(path) ? realPathIfPresent(path) : undefined;
    if (!real || tooWide.some((folder) => isWithin(folder, real))) return false;
    if (isWithin(resolve(path), workspace) && !isWithin(real, workspace)) return false;
    for (const name of [resolve(path), real]) if (!isSystem(name)) paths.add(name);
    return true;
  };
  const showPrefix = (prefix: string) => show(prefix) && prefixes.add(prefix);

  function visitProgram(path: string) {
    const folder = dirname(path);
    const modules = /^.*?\/node_modules(?=\/)/.exec(path)?.[0];
    if (modules) show(modules);
    else if (basename(folder) === 'bin') visitFolder(folder);
    else show(path);
  }

  function visitFolder(folder: string) {
    if (visited.has(folder)) return;
    visited.add(folder);
    // A hosted runner links Go, Chrome and others into /usr/bin.
    if (isSystem(folder) && !folder.startsWith('/usr/local/')) return visitLinks(folder, '/opt');
    if (!show(folder)) return;
    const prefix = dirname(folder);
    const name = basename(folder);
    if (name === 'shims' && prefix !== home) {
      for (const part of BESIDE_SHIMS) show(join(prefix, part));
      for (const version of entriesOf(join(prefix, 'versions'))) prefixes.add(join(prefix, 'versions', version.name));
    }
    if (name === 'bin' || name === 'condabin') {
      if (marks.some((mark) => existsSync(join(prefix, mark)))) showPrefix(prefix);
      else if (prefix !== home) for (const part of BESIDE_BIN) show(join(prefix, part));
    }
    // A hosted tool cache puts a whole Python on PATH.
    if (existsSync(join(folder, 'bin'))) prefixes.add(folder);
    // Links in the workspace are the model's to aim, so they open nothing.
    if (isWithin(realPathIfPresent(folder) ?? folder, workspace)) return;
    visitLinks(folder, '/');
  }

  function visitLinks(folder: string, into: string) {
    const real = realPathIfPresent(folder) ?? folder;
    if (real !== folder && visited.has(real)) return;
    for (const entry of entriesOf(folder)) {
      if (!entry.isSymbolicLink()) continue;
      const target = resolve(real, readlinkSync(join(folder, entry.name)));
      if (!isWithin(target, into) || isSystem(target)) continue;
      if (![...paths].some((shown) => isWithin(target, shown))) visitProgram(target);
    }
  }

  for (const folder of env.PATH.split(':')) if (isAbsolute(folder)) visitFolder(resolve(folder));
  visitProgram(process.execPath);
  for (const name of folderVariables(needs)) showPrefix(env[name] ?? '');
  for (const name of [...certificateVariables(needs), 'LD_LIBRARY_PATH'])
    for (const path of env[name]?.split(':') ?? []) show(path);
  for (const { path, variable } of needs.flatMap(({ homeFolders = [] }) => homeFolders)) {
    if (!variable) show(join(home, path));
  }

  const all = [...paths];
  const outermost = all.filter((path) => !all.some((other) => isBelow(path, other)));
  return { paths: outermost, prefixes: [...prefixes], env };
}
