import { shellJoin } from '../../sandbox/shell.ts';
import type { Folder } from '../folders.ts';
import { DATE_VARIABLE } from '../recipe.ts';
import type { PackageJson } from './package-json.ts';

export const LOCKFILES = [
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
  'package-lock.json',
  'npm-shrinkwrap.json',
];

export interface Manager {
  name: 'npm' | 'pnpm' | 'yarn' | 'bun';
  /** Gets the manager itself. */
  provide: string[];
  install: string;
  add: string;
  /** What runs a dependency's program: one of the package itself, or of the workspace's top. */
  exec: Record<'own' | 'top', string>;
  node: string;
}

/** Left alone, pnpm keeps its store in the workspace whenever home is another mount. */
export const PNPM_STORE = '--store-dir "$HOME/.local/share/pnpm/store"';
const PNPM_FOR_LOCKFILE: Record<string, string> = { 5: '7', 6: '8' };

export async function detectManager(folder: Folder, manifest: PackageJson): Promise<Manager> {
  const [, declared, version] = /^(npm|pnpm|yarn|bun)@(\d+\.\d+\.\d+[\w.-]*)/.exec(manifest.packageManager ?? '') ?? [];
  const byFiles = () => {
    if (folder.has('pnpm-lock.yaml') || folder.has('pnpm-workspace.yaml')) return 'pnpm';
    const usesBun = ['bun.lock', 'bun.lockb'].some(folder.has) || /\bbun test\b/.test(`${manifest.scripts.test}`);
    if (usesBun && !folder.has('package-lock.json')) return 'bun';
    return folder.has('yarn.lock') || folder.has('.yarnrc.yml') ? 'yarn' : 'npm';
  };
  const name = declared ?? byFiles();
  if (name === 'pnpm') return pnpm(folder, version);
  if (name === 'bun') return bun(folder, version);
  return name === 'yarn' ? yarn(folder, version) : npm(folder);
}

const SCRIPT_SHELL = '"$HOME/.lenient-sh"';
/** A dependency's script runs in its folder, and the project's own scripts must still succeed. */
const LENIENT_SHELL = ['#!/bin/sh', 'sh "$@" || case $PWD in */node_modules/*) ;; *) exit 1 ;; esac'];

/** Such a script mostly downloads a browser, which few tests need. Every script still runs, so native code is built. */
export function lenientInstall(command: string, output: string): string | undefined {
  if (!/\b(npm|pnpm|yarn)\b/.test(command) || !output.includes('node_modules/')) return undefined;
  const write = `printf '%s\\n' ${shellJoin(LENIENT_SHELL)} > ${SCRIPT_SHELL} && chmod +x ${SCRIPT_SHELL}`;
  return `${write} && export npm_config_script_shell=${SCRIPT_SHELL} && ${command}`;
}

/** For what npm installed with no lockfile. An update would remove a package that a workflow added by hand. */
export const backdate = `(${[
  `[ -n "$${DATE_VARIABLE}" ] && [ -f node_modules/.package-lock.json ]`,
  `[ -z "$(git ls-files ${LOCKFILES.join(' ')})" ]`,
  "! npm ls 2>/dev/null | grep -qwE 'extraneous|invalid'",
  `npm update --before "$${DATE_VARIABLE}" --no-save --no-package-lock --no-audit --no-fund | grep 'changed [0-9]'`,
].join(' && ')}; true)`;

/** Fetches with npm, which unlike Corepack knows the machine's registry. The private home's `bin` is on PATH. */
export function provide(program: string, spec: string, versionPattern: string): string {
  const install = `npm install --global --prefix "$HOME/.local" --no-audit --no-fund ${shellJoin([spec])}`;
  return `{ ${program} --version 2>/dev/null | grep -q ${shellJoin([versionPattern])} || ${install}; }`;
}

function npm(folder: Folder): Manager {
  const locked = folder.has('package-lock.json') || folder.has('npm-shrinkwrap.json');
  const install = `npm install${locked ? '' : ' --no-package-lock'} --no-audit --no-fund`;
  const exec = 'npx --no-install';
  return {
    name: 'npm',
    provide: [],
    install: locked ? 'npm ci --no-audit --no-fund' : install,
    add: install,
    exec: { own: exec, top: exec },
    node: 'node',
  };
}

function bun(folder: Folder, pinned: string | undefined): Manager {
  const locked = folder.has('bun.lock') || folder.has('bun.lockb');
  return {
    name: 'bun',
    provide: [provide('bun', `bun@${pinned ?? 1}`, `^${pinned ?? ''}`)],
    install: `bun install ${locked ? '--frozen-lockfile' : '--no-save'}`,
    add: 'bun add',
    exec: { own: 'bun run', top: 'bun run' },
    node: 'node',
  };
}

async function pnpm(folder: Folder, pinned: string | undefined): Promise<Manager> {
  const locked = folder.has('pnpm-lock.yaml');
  const format = /^lockfileVersion: ['"]?(\d+)/m.exec(await folder.read('pnpm-lock.yaml'))?.[1] ?? '';
  const version = pinned ?? PNPM_FOR_LOCKFILE[format];
  return {
    name: 'pnpm',
    provide: [provide('pnpm', `pnpm@${version ?? 10}`, `^${version ?? ''}`)],
    install: `pnpm install ${locked ? '--frozen-lockfile' : '--no-lockfile'} ${PNPM_STORE}`,
    add: `pnpm add --ignore-workspace-root-check${locked ? '' : ' --config.lockfile=false'} ${PNPM_STORE}`,
    exec: { own: 'pnpm exec', top: 'pnpm exec' },
    node: 'node',
  };
}

async function yarn(folder: Folder, pinned: string | undefined): Promise<Manager> {
  const locked = folder.has('yarn.lock');
  const berry = pinned
    ? !pinned.startsWith('1.')
    : folder.has('.yarnrc.yml') || /^__metadata:/m.test(await folder.read('yarn.lock'));
  if (!berry) {
    return {
      name: 'yarn',
      provide: [provide('yarn', 'yarn@1', '^1')],
      install: `yarn install ${locked ? '--frozen-lockfile' : '--no-lockfile'}`,
      add: `yarn add --ignore-workspace-root-check${locked ? '' : ' --no-lockfile'}`,
      exec: { own: 'yarn run', top: 'yarn run' },
      node: 'node',
    };
  }
  const config = await folder.read('.yarnrc.yml');
  // Yarn 2 and later do not read npm's configuration, where a machine names its mirror.
  const registry = /^npmRegistryServer:/m.test(config) ? '' : 'YARN_NPM_REGISTRY_SERVER="$(npm config get registry)" ';
  // Any Yarn hands over to a release that the repository carries.
  const spec = /^yarnPath:/m.test(config) ? 'yarn@1' : `@yarnpkg/cli-dist@${pinned ?? 4}`;
  return {
    name: 'yarn',
    provide: [provide('yarn', spec, `^${pinned ?? '[2-9]'}`)],
    install: `${registry}yarn install ${locked ? '--immutable' : '--no-immutable'}`,
    add: `${registry}yarn add`,
    exec: { own: 'yarn run', top: 'yarn run --top-level' },
    node: 'yarn node',
  };
}
