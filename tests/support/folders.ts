import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PROJECT_ROOT } from './dist.ts';

/** Other people's data sets, which the project does not ship. Tests that read them skip where they are absent. */
export const PUBLIC_DATA = process.env.PULLWRIGHT_PUBLIC_DATA ?? join(PROJECT_ROOT, '../shared/data');
export const hasPublicData = existsSync(PUBLIC_DATA);

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content === null) rmSync(join(root, path));
    else writeFileSync(join(root, path), content);
  }
}

/** A folder that is removed when the test ends. */
export function tempFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'pullwright-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
}

/** Writes the files (null deletes one), commits everything and returns the commit. */
export function commitFiles(root, files, message = 'Change files') {
  writeFiles(root, files);
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--allow-empty', '--message', message);
  return git(root, 'rev-parse', 'HEAD');
}

export function tempRepository(files = {}) {
  const root = tempFolder();
  git(root, 'init', '--quiet', '--initial-branch=main');
  commitFiles(root, files, 'Start');
  return root;
}
