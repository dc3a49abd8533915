import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { DIST } from '../support/dist.ts';
import { tempFolder } from '../support/folders.ts';
import { chatter, failedJob } from './samples.ts';

const logs = (args, options) =>
  execa(process.execPath, [join(DIST, 'cli.js'), 'logs', ...args], { reject: false, ...options });

test('plain, gzipped, empty and piped logs each get a line of JSON', async () => {
  const cwd = tempFolder({ 'a.log': 'plain', 'b.log.gz': gzipSync('zipped'), 'c.log': '' });
  const { stdout, exitCode } = await logs(['--json', 'a.log', 'b.log.gz', 'c.log', '-'], { cwd, input: 'piped' });
  expect(stdout.split('\n').map((row) => JSON.parse(row))).toEqual([
    { file: 'a.log', excerpt: 'L1:\nplain' },
    { file: 'b.log.gz', excerpt: 'L1:\nzipped' },
    { file: 'c.log', excerpt: '' },
    { file: '-', excerpt: 'L1:\npiped' },
  ]);
  expect(exitCode).toBe(0);
});

test('a file that cannot be read is explained, and the others still print', async () => {
  const cwd = tempFolder({ 'text.gz': 'plain text', 'cut.gz': gzipSync('zipped').subarray(0, 14), 'in/a.log': 'fine' });
  const { stdout, stderr, exitCode } = await logs(['gone.log', 'gone.gz', 'text.gz', 'cut.gz', 'in', 'in/a.log'], {
    cwd,
  });
  expect(stderr.split('\n')).toEqual([
    'Cannot read gone.log: there is no such file.',
    'Cannot read gone.gz: there is no such file.',
    expect.stringMatching(/text.gz: it is not valid gzip/),
    expect.stringMatching(/cut.gz: its gzip data is cut short/),
    expect.stringMatching(/in: it is a folder/),
  ]);
  expect(stdout).toBe('==> in/a.log <==\nL1:\nfine\n');
  expect(exitCode).toBe(1);
});

test('a long log is cut to the budget, without terminal controls', async () => {
  const input = failedJob(['\x1b]0;title\x07\x1b[2J--- FAIL: TestTax\x07', ...chatter(2000)]);
  const { stdout } = await logs(['--tokens', '100', '-'], { input });
  expect(stdout).toContain('\n--- FAIL: TestTax\n');
  expect(stdout).not.toContain('\x1b');
  expect(stdout.length).toBeLessThan(600);
});
