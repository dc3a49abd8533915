import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadTokenizer } from '../../src/model/tokens.ts';
import { showResult } from '../../src/tools/output.ts';
import { testSandbox } from '../sandbox/support.ts';
import { patchOf, testToolbox } from './support.ts';

const SLOW = { timeout: 20_000 };

test('a command gives its exit code and plain output, in its workdir', async () => {
  const { call, sh } = await testToolbox({ files: { 'sub/f': 'inside' } });
  const failed = await call('exec_command', {
    cmd: String.raw`cat f; printf '\033[31m red\033[0m' >&2; exit 3`,
    workdir: 'sub',
  });
  expect(failed).toEqual({ ok: false, text: 'Exit 3\ninside red' });
  expect(await sh('pwd', { workdir: '..' })).toContain('outside the workspace');
  expect(await sh('kill -9 $$')).toBe('Killed by a signal.');
});

test('a command that reads its input does not wait for any, unless it is meant as a session', async () => {
  const { sh, call } = await testToolbox();
  expect(await sh('cat')).toBe('Exit 0');
  expect(await sh('read name; echo "hello $name"', { yield_time_ms: 0 })).toBe('Still running: session_id 1');
  const typed = await call('write_stdin', { session_id: 1, chars: 'you\n', yield_time_ms: 20_000 });
  expect(typed).toEqual({ ok: true, text: 'Exit 0\nhello you' });
  expect((await call('write_stdin', { session_id: 1 })).text).toBe('There is no session 1. Open sessions: none.');
});

test('tty gives a terminal, in which \\u0003 interrupts', async () => {
  const { sh, call } = await testToolbox();
  expect(await sh('test -t 0 && echo terminal', { tty: true })).toBe('Exit 0\nterminal');
  // Bash ignores an interrupt that comes while it waits for a program that then ends well, as `touch` would.
  await sh(': > started; sleep 100', { tty: true, yield_time_ms: 0 });
  await sh('until test -e started; do sleep 0.02; done');
  const { text } = await call('write_stdin', { session_id: 1, chars: '\u0003', yield_time_ms: 20_000 });
  expect(text).toMatch(/^Exit 130/);
});

test('a server started by one call answers the next, until it is interrupted', async () => {
  const { sh, call } = await testToolbox({
    files: {
      'server.cjs': "require('http').createServer((_, response) => response.end('served')).listen('/tmp/s.sock')",
    },
  });
  await sh('node server.cjs', { yield_time_ms: 0 });
  const ask = () => sh('curl -s --unix-socket /tmp/s.sock http://localhost/');
  await expect.poll(ask, SLOW).toBe('Exit 0\nserved');
  expect((await call('write_stdin', { session_id: 1, chars: '\u0003' })).text).toBe('Stopped.');
  expect(await ask()).toBe('Exit 7');
});

test('sessions are bounded, short commands still run then, and closing ends them', async () => {
  const { sh, toolbox, workspace } = await testToolbox();
  for (let count = 0; count < 16; count++) await sh('sleep 100', { yield_time_ms: 0 });
  expect(await sh('sleep 100', { yield_time_ms: 0 })).toContain('16 sessions are running');
  expect(await sh('echo fine')).toBe('Exit 0\nfine');
  await toolbox.close();
  const { output } = await workspace.sandbox.run({ cmd: 'cat /proc/[0-9]*/comm' });
  expect(output.head).not.toContain('sleep');
});

test('long output keeps both ends within the token cap, and the whole can be searched', async () => {
  const { sh } = await testToolbox();
  const text = await sh('seq 400000');
  expect(text).toMatch(/^Exit 0\n1\n2\n.*\n400000\n/s);
  expect((await loadTokenizer()).count(text)).toBeLessThan(4050);
  const [, path] = /Search the rest in (\S+)\]$/.exec(text);
  expect(await sh(`grep -x 200000 ${path}`)).toBe('Exit 0\n200000');
});

test('a breached cap is explained', async () => {
  const { sandbox } = await testSandbox({ limits: { processes: 3 } });
  const shown = async (command) => (await showResult(await sandbox.run(command))).text;
  expect(await shown({ cmd: 'sleep 100', timeoutMs: 10 })).toContain('Killed at the time limit');
  expect(await shown({ cmd: 'for n in 1 2 3 4; do sleep 100 & done; wait' })).toContain('Killed at the process limit');
});

test('an abort ends the command and rejects', async () => {
  const { call } = await testToolbox();
  const calling = call('exec_command', { cmd: 'sleep 100' }, AbortSignal.timeout(50));
  await expect(calling).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('a patch sent to the shell is applied as a patch, where patches are allowed', async () => {
  const here = `apply_patch <<'EOF'\n${patchOf('*** Add File: new', '+$HOME').input}\nEOF\n`;
  const { sh, folder } = await testToolbox({ files: { 'sub/f': '' } });
  expect(await sh(`cd sub && ${here}`)).toBe('Added sub/new');
  expect(readFileSync(join(folder, 'sub/new'), 'utf8')).toBe('$HOME\n');
  expect(await sh(`${here}npm test`)).toContain('Send the patch alone');

  const withoutPatches = await testToolbox({ settings: { allowedTools: ['shell'] } });
  expect(await withoutPatches.sh(here)).toContain('Not run');
  expect(existsSync(join(withoutPatches.folder, 'new'))).toBe(false);
});

test('needs.packages installs before the command, and a failed install holds it back', async () => {
  const { sh } = await testToolbox({
    files: {
      'package.json': '{"name": "app"}',
      'vendor/answer/package.json': '{"name": "answer", "version": "1.0.0"}',
      'vendor/answer/index.js': "module.exports = 'forty-two';",
    },
  });
  const using = `node -p "require('answer')"`;
  expect(await sh(using, { needs: { packages: ['file:vendor/none.tgz'] } })).toMatch(/^The install failed/);
  const installed = await sh(using, { needs: { packages: ['file:vendor/answer'] } });
  expect(installed).toMatch(/^Installed file:vendor\/answer\. .*part of your change.*\nExit 0\nforty-two$/);
});

test("the project's own programs are on PATH, the nearest first, and only for the shell", async () => {
  const { sh, call } = await testToolbox();
  const program = (path) =>
    `mkdir -p $(dirname ${path}); printf '#!/bin/sh\\necho ${path}' > ${path}; chmod +x ${path}`;
  await sh(
    ['.venv/bin/py', 'node_modules/.bin/js', 'web/node_modules/.bin/js', '.venv/bin/git'].map(program).join('; '),
  );
  expect(await sh('py; js')).toBe('Exit 0\n.venv/bin/py\nnode_modules/.bin/js');
  for (const output of [await sh('py; js', { workdir: 'web' }), await sh('cd web && py && js')]) {
    expect(output).toBe('Exit 0\n.venv/bin/py\nweb/node_modules/.bin/js');
  }
  expect((await call('git', { args: ['status'] })).text).toContain('On branch main');
});
