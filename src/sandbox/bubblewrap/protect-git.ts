import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { withoutUserinfo } from '../environment.ts';
import { type ConfigEntry, configText } from '../git-config.ts';
import { realPathIfPresent } from '../paths.ts';
import type { Bind, Mask } from './mounts.ts';

/** What git needs to read a repository correctly. Headers, helpers, includes and URL rewrites are not among it. */
const HARMLESS_KEY =
  /^(core\.(repositoryformatversion|bare|worktree|filemode|symlinks|ignorecase|precomposeunicode|autocrlf|eol|sparsecheckout(cone)?)|extensions\.\w+|index\.\w+|user\.(name|email)|remote\..+\.(url|fetch|promisor|partialclonefilter)|branch\..+\.(remote|merge)|submodule\..+\.(url|active))$/;
const INCLUDE_KEY = /^include(if\..+)?\.path$/;
const STORE_FILE = /\bstore\s+--file[= ]\s*["']?([^"']+)/;

/** Listing one file runs nothing that the file names. One that git cannot read shows as empty. */
async function entriesOf(file: string, path: string): Promise<ConfigEntry[]> {
  const args = ['config', '--file', file, '--no-includes', '--null', '--list'];
  const { stdout } = await promisify(execFile)('git', args, { cwd: '/', env: { PATH: path } }).catch(() => ({
    stdout: '',
  }));
  return stdout
    .split('\0')
    .filter(Boolean)
    .map((entry) => {
      const [key = '', ...value] = entry.split('\n');
      return [key, value.length > 0 ? value.join('\n') : 'true'];
    });
}

/** The config files of a git folder, of its worktrees and of its submodules. */
function configFiles(folder: string): string[] {
  const below = (parent: string) =>
    existsSync(parent)
      ? readdirSync(parent, { withFileTypes: true })
          .filter((entry) => entry.isDirectory())
          .flatMap(({ name }) => configFiles(join(parent, name)))
      : [];
  // A submodule's name may have slashes, which become plain folders.
  if (!existsSync(join(folder, 'HEAD'))) return below(folder);
  const own = ['config', 'config.worktree'].map((name) => join(folder, name)).filter((file) => existsSync(file));
  return [...own, ...below(join(folder, 'worktrees')), ...below(join(folder, 'modules'))];
}

function pointedAt(file: string): string | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  return realPathIfPresent(
    resolve(
      dirname(file),
      readFileSync(file, 'utf8')
        .replace(/^gitdir:/, '')
        .trim(),
    ),
  );
}

/** The git folder of a linked worktree or a submodule. It must point back, or a planted `.git` file could show any. */
async function linkedFolder(workspace: string, path: string): Promise<string | undefined> {
  const dotGit = join(workspace, '.git');
  const own = pointedAt(dotGit);
  if (!own) return undefined;
  if (pointedAt(join(own, 'gitdir')) === dotGit) {
    return pointedAt(join(own, 'commondir')) === dirname(dirname(own)) ? dirname(dirname(own)) : undefined;
  }
  const worktree = new Map(await entriesOf(join(own, 'config'), path)).get('core.worktree');
  return worktree && resolve(own, worktree) === workspace ? own : undefined;
}

/** Makes a caller's `.git` read-only, and replaces its config files with copies that hold no credential. */
export async function protectGit(workspace: string, target: string, path: string) {
  const binds: Bind[] = [];
  const masks: Mask[] = [];
  const dotGit = join(workspace, '.git');
  if (realPathIfPresent(dotGit) !== dotGit) return { binds, masks };
  binds.push({ source: dotGit, target: join(target, '.git') });
  const linked = await linkedFolder(workspace, path);
  if (linked) binds.push({ source: linked, target: linked });

  const worktrees = linked ? [workspace, dirname(linked)] : [workspace];
  const seen = new Set<string>();
  async function hide(file: string, keep: (key: string) => boolean) {
    const real = realPathIfPresent(file);
    if (!real || seen.has(real) || !statSync(real).isFile()) return;
    seen.add(real);
    const entries = await entriesOf(real, path);
    masks.push({ hostPath: real, content: withoutUserinfo(configText(entries.filter(([key]) => keep(key)))) });
    for (const [key, value] of entries) {
      const store = key.startsWith('credential.') && STORE_FILE.exec(value)?.[1];
      if (store) masks.push(...worktrees.map((top) => ({ hostPath: resolve(top, store.trim()) })));
      if (INCLUDE_KEY.test(key)) await hide(resolve(dirname(file), value), () => false);
    }
  }
  const files = linked || statSync(dotGit).isDirectory() ? configFiles(linked ?? dotGit) : [];
  await Promise.all(files.map((file) => hide(file, (key) => HARMLESS_KEY.test(key))));
  return { binds, masks };
}
