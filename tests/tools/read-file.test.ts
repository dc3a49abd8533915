import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { loadTokenizer } from '../../src/model/tokens.ts';
import { machineWith } from '../sandbox/support.ts';
import { tempFolder } from '../support/folders.ts';
import { testToolbox } from './support.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

test('text, ranges, folders and the files that are not text', async () => {
  const { call } = await testToolbox({
    files: { 'src/f': '\uFEFFa\r\nb\r\nc', 'src/sub/empty': '', binary: 'a\0b', shot: Buffer.from(PIXEL, 'base64') },
  });
  const read = async (path, range) => (await call('read_file', { path, ...range })).text;
  expect(await read('src/f')).toBe('1|a\n2|b\n3|c');
  expect(await read('src/f', { start_line: 2, end_line: 2 })).toBe('2|b');
  expect(await read('src/f', { start_line: 9 })).toBe('The file ends at line 3.');
  expect(await read('src/f', { start_line: 3, end_line: 1 })).toContain('comes before');
  expect(await read('src/sub/empty')).toBe('The file is empty.');
  expect(await read('src')).toBe('src is a folder:\nf\nsub/');
  expect(await read('binary')).toContain('binary');
  expect(await read('missing')).toBe('missing does not exist.');
  expect(await read('lib/F')).toBe('lib/F does not exist. Git tracks that name at: src/f');
  expect(await read('lib/?')).toBe('lib/? does not exist.');
  expect((await call('read_file', { path: 'shot' })).images).toEqual([`data:image/png;base64,${PIXEL}`]);
});

test('a big file is paged in whole lines, and a huge line is cut', async () => {
  const { call, sh } = await testToolbox({ files: { '.gitignore': '*' } });
  await sh(
    String.raw`seq -f 'é line %g' 300000 > big; head -c 3000000 /dev/zero | tr '\0' x > wide; printf '\nend' >> wide`,
  );
  const { text } = await call('read_file', { path: 'big' });
  const [, last, next] = /\n(\d+)\|é line \1\n\[More from start_line (\d+)\]$/.exec(text);
  expect(Number(next)).toBe(Number(last) + 1);
  expect((await loadTokenizer()).count(text)).toBeLessThan(8020);
  expect((await call('read_file', { path: 'big', start_line: 300_000 })).text).toBe('300000|é line 300000');
  expect((await call('read_file', { path: 'wide' })).text).toBe(`1|${'x'.repeat(2000)}[line cut]\n2|end`);
});

test("neither read_file nor a command reaches the host's files or variables", async () => {
  const outside = tempFolder({ key: 'canary-key' });
  const { call, sh, folder } = await testToolbox({ machine: machineWith({ OPENAI_API_KEY: 'canary-key' }) });
  symlinkSync(outside, join(folder, 'folder-link'));
  symlinkSync(join(outside, 'key'), join(folder, 'file-link'));
  for (const path of [join(outside, 'key'), relative(folder, join(outside, 'key')), 'folder-link/key', 'file-link']) {
    expect(await call('read_file', { path })).toEqual({ ok: false, text: `${path} does not exist.` });
    expect(await sh(`cat ${path}`)).toContain('No such file');
  }
  const variables = await sh(String.raw`env; cat /proc/[0-9]*/environ | tr '\0' '\n' | sort -u`);
  expect(variables).toContain('PATH=');
  expect(variables).not.toContain('canary-key');
});
