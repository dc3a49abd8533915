import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { machineWith, programs, testSandbox } from './support.ts';

const put = (path, text = 'new', mode = undefined) => ({ path, content: Buffer.from(text), mode });

test('reads a file in ranges, however large', async () => {
  const big = randomBytes(9 * 2 ** 20);
  const { sandbox } = await testSandbox({ files: { big, small: 'abcdef' } });
  expect(await sandbox.readFile('small', { offset: 2, maxBytes: 3 })).toMatchObject({
    content: Buffer.from('cde'),
    size: 6,
  });
  expect(big.equals((await sandbox.readFile('/workspace/big', { maxBytes: 2 ** 30 })).content)).toBe(true);
});

test('says why a file cannot be read', async () => {
  const { sandbox, sh } = await testSandbox({ files: { 'folder/file': '' } });
  await sh('mkfifo pipe; ln -s loop loop');
  const read = (path) => expect(sandbox.readFile(path, { maxBytes: 10 })).rejects;
  await read('absent').toMatchObject({ code: 'ENOENT', message: 'absent does not exist.' });
  await read('folder').toThrow('folder is a folder.');
  await read('pipe').toThrow('not a regular file');
  await read('/dev/zero').toThrow('not a regular file');
  await read('loop').toThrow('loop of symbolic links');
  await read('a\0b').toThrow('not a valid path');
});

test('writes keep modes, follow links and make folders; deleting a link keeps its target', async () => {
  const { sandbox, sh } = await testSandbox({ files: { script: '', target: '', kept: 'kept', file: '' } });
  await sh('chmod 755 script; ln -s target link; ln -s kept alias');
  const deletions = ['alias', 'file'].map((path) => ({ path, content: null }));
  await sandbox.writeFiles([put('script'), put('link'), put('a/b/c', '', 0o600), ...deletions, put('file/inner')]);
  expect(await sh('stat -c %a script a/b/c; readlink link; cat target kept file/inner')).toBe(
    '755\n600\ntarget\nnewkeptnew',
  );
  expect(await sh('ls -A | xargs')).toBe('a file kept link script target');
});

test('one failing write undoes them all', async () => {
  const { sandbox, sh } = await testSandbox({ files: { edited: 'old', deleted: 'old', 'folder/file': 'old' } });
  const writes = [put('edited'), { path: 'deleted', content: null }, put('made/deep/file'), put('folder')];
  await expect(sandbox.writeFiles(writes)).rejects.toThrow('folder is a folder.');
  expect(await sh('ls -A | xargs; cat edited deleted')).toBe('deleted edited folder\noldold');
});

test.each(['bubblewrap', 'none'])('writes and working folders stay in the workspace (%s)', async (isolation) => {
  const outside = tempFolder({ canary: 'untouched' });
  const { sandbox, sh } = await testSandbox({ isolation });
  await sh(`ln -s ${outside} out; ln -s ${outside}/canary link; ln -s ${outside}/new dangling; ln -s /tmp tmp`);
  const refused = { code: 'OUTSIDE_WORKSPACE' };
  for (const path of ['../escape', `${outside}/canary`, 'out/canary', 'out/new/file', 'link', 'dangling', 'tmp/x']) {
    await expect(sandbox.writeFiles([put(path)]), path).rejects.toMatchObject(refused);
  }
  await expect(sandbox.writeFiles([{ path: 'out/canary', content: null }])).rejects.toMatchObject(refused);
  for (const workdir of ['..', '/', 'tmp']) await expect(sh('true', { workdir })).rejects.toMatchObject(refused);
  await expect(sh('true', { workdir: 'absent' })).rejects.toThrow('The working folder absent does not exist.');
  expect(readdirSync(outside)).toEqual(['canary']);
  expect(readFileSync(join(outside, 'canary'), 'utf8')).toBe('untouched');
});

test('a read-only workspace cannot be written or remounted', async () => {
  const { sandbox, sh, folder } = await testSandbox({ workspace: { access: 'read-only' } });
  expect(await sh('mount -o remount,rw /workspace; touch file')).toContain('Read-only file system');
  await expect(sandbox.writeFiles([put('file')])).rejects.toMatchObject({ code: 'EROFS' });
  expect(readdirSync(folder)).toEqual([]);
});

describe('scratch mounts', () => {
  const standingIn = (line) => {
    const folder = programs({ bwrap: `${line}\nPATH='${process.env.PATH}' exec bwrap "$@"` });
    return machineWith({ PATH: `${folder}:${process.env.PATH}` });
  };
  test.each([
    ['as the machine allows', () => machineWith()],
    [
      'with a bubblewrap that has no overlays',
      () => standingIn('case "$*" in --version) echo bubblewrap 0.9.0; exit;; esac'),
    ],
    ['when the kernel refuses an overlay', () => standingIn('case "$*" in *--overlay-src*) exit 1;; esac')],
  ])('drop their writes %s', async (_how, machine) => {
    const [hostPath, home] = [tempFolder({ edited: 'old', 'folder/gone': '' }), tempFolder({ cache: 'warm' })];
    const open = (access) =>
      testSandbox({ machine: machine(), workspace: { hostPath, access }, home: { hostPath: home, access } });
    const [one, other, original] = await Promise.all([open('scratch'), open('scratch'), open('read-only')]);
    const state = 'pwd; stat -c "%n %y" edited folder/gone; cat edited ~/cache';
    const before = await original.sh(state);
    expect(await one.sh(state)).toBe(before);

    await one.sh('echo new > edited; rm -r folder ~/cache; mkdir -p ~/locked/in; chmod 0 ~/locked; kill -9 $PPID');
    expect(await one.sh('cat edited; ls')).toBe('new\nedited');
    expect(await other.sh(state)).toBe(before);
    await one.sandbox.close();
    expect(await original.sh(state)).toBe(before);
    expect(existsSync(join(home, 'locked'))).toBe(false);
  });
});
