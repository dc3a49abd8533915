import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { hasPublicData, PUBLIC_DATA, tempFolder } from '../support/folders.ts';
import { patchOf, testToolbox } from './support.ts';

function treeOf(root) {
  const files = existsSync(root) ? readdirSync(root, { recursive: true, withFileTypes: true }) : [];
  const paths = files.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path, 'latin1')]));
}

// The cases are from openai/codex. Its 015 expects half a patch to stay, which ours never allows.
test.skipIf(!hasPublicData)('the 25 public patch cases', async () => {
  const source = join(PUBLIC_DATA, 'patches');
  const cases = readdirSync(source).filter((name) => /^\d/.test(name));
  expect(cases).toHaveLength(25);
  const { sh, folder } = await testToolbox();
  for (const name of cases) {
    const [input, expected] = ['input', 'expected'].map((part) => join(source, name, part));
    mkdirSync(join(folder, name));
    if (existsSync(input)) cpSync(input, join(folder, name), { recursive: true });
    const patch = readFileSync(join(source, name, 'patch.txt'), 'utf8');
    const text = await sh(`apply_patch <<'EOF'\n${patch}\nEOF`, { workdir: name });
    const isRefused = /^0(0[5-9]|1[235])/.test(name);
    expect.soft(text, name).toMatch(isRefused ? /^Nothing was changed/ : /^(Added|Updated|Deleted)/);
    expect.soft(treeOf(join(folder, name)), name).toEqual(treeOf(isRefused ? input : expected));
  }
});

test('a moved and edited script keeps its mode, mark and line endings', async () => {
  const { call, folder, workspace } = await testToolbox({ files: { 'run.sh': '\uFEFFa\r\nb\r\n' } });
  chmodSync(join(folder, 'run.sh'), 0o755);
  const patch = patchOf(`*** Update File: ${workspace.sandbox.root}/run.sh`, '*** Move to: ./bin/run.sh', '-b', '+B');
  expect(await call('apply_patch', patch)).toEqual({ ok: true, text: 'Deleted run.sh\nAdded bin/run.sh' });
  expect(readFileSync(join(folder, 'bin/run.sh'), 'utf8')).toBe('\uFEFFa\r\nB\r\n');
  expect(statSync(join(folder, 'bin/run.sh')).mode & 0o777).toBe(0o755);
});

test('a file past the size limit is refused, not cut short, and can still be deleted', async () => {
  const { call } = await testToolbox({ files: { '.gitignore': 'big' } });
  await call('exec_command', { cmd: 'yes | head -c 9000000 > big' });
  expect((await call('apply_patch', patchOf('*** Update File: big', '-y', '+n'))).text).toContain('over 8 MiB');
  expect((await call('apply_patch', patchOf('*** Delete File: big'))).text).toBe('Deleted big');
});

test('no patch reads or writes outside the workspace, by path or through a link', async () => {
  const outside = tempFolder({ key: 'canary-key\n' });
  const { call, folder } = await testToolbox();
  symlinkSync(outside, join(folder, 'folder-link'));
  symlinkSync(join(outside, 'key'), join(folder, 'file-link'));
  for (const path of [join(outside, 'key'), relative(folder, join(outside, 'key')), 'folder-link/key', 'file-link']) {
    for (const lines of [
      [`*** Add File: ${path}`, '+planted'],
      [`*** Update File: ${path}`, '-canary', '+planted'],
      [`*** Update File: ${path}`, '*** Move to: stolen'],
      ['*** Add File: mine', '+planted', '*** Update File: mine', `*** Move to: ${path}`],
    ]) {
      const result = await call('apply_patch', patchOf('*** Add File: first', '+a', ...lines));
      expect(result).toEqual({ ok: false, text: expect.not.stringContaining('canary-key') });
    }
  }
  expect(treeOf(outside)).toEqual({ key: 'canary-key\n' });
  expect(readdirSync(folder).sort()).toEqual(['.git', 'file-link', 'folder-link']);
});

test("no patch touches git's own files, by name or through a link", async () => {
  const { call, folder } = await testToolbox();
  symlinkSync('.git', join(folder, 'alias'));
  for (const path of ['.git/config', 'alias/hooks/pre-commit', 'sub/.git']) {
    expect((await call('apply_patch', patchOf(`*** Add File: ${path}`, '+x'))).text).toContain('belongs to git');
  }
  expect((await call('apply_patch', patchOf('*** Add File: .gitignore', '+x'))).ok).toBe(true);
});

test('no file is added or moved onto uncommitted work until the model has read it', async () => {
  const uncommitted = { 'notes.md': 'mine\n', '.env': 'mine\n', 'edited.js': 'mine\n' };
  const files = { '.gitignore': '.env\n', 'edited.js': 'old\n', 'clean.js': 'old\n' };
  const { call, folder } = await testToolbox({ files, uncommitted });
  const add = (path) => call('apply_patch', patchOf(`*** Add File: ${path}`, '+new'));
  for (const path of Object.keys(uncommitted)) {
    const moved = await call('apply_patch', patchOf('*** Update File: clean.js', `*** Move to: ${path}`));
    for (const { text } of [moved, await add(path)]) expect(text).toContain('work that you have not read');
    expect(readFileSync(join(folder, path), 'utf8')).toBe('mine\n');
  }
  await call('read_file', { path: './notes.md' });
  for (const path of ['notes.md', 'clean.js', 'clean.js']) expect((await add(path)).text).toBe(`Updated ${path}`);
});
