import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testServer } from '../sandbox/support.ts';
import { patchOf, testToolbox } from './support.ts';

const answering = (decision) => async () => decision;
const onRequest = { approvalPolicy: 'on-request' };
const needsWrite = { needs: { write: true, reason: 'To save it' } };

test('an approved write covers that one command', async () => {
  const options = { permissionMode: 'read-only', settings: onRequest, approver: answering('approved') };
  const { sh, folder, emitted } = await testToolbox(options);
  expect(await sh('touch granted', needsWrite)).toBe('Exit 0');
  expect(await sh('touch later')).toContain('Read-only file system');
  expect(readdirSync(folder).sort()).toEqual(['.git', 'granted']);
  const [request] = emitted('approval.requested');
  expect(request).toMatchObject({ action: 'touch granted', reason: 'To save it', hosts: [], write: true });
  expect(emitted('approval.answered')).toEqual([{ id: request.id, decision: 'approved' }]);
});

test("an approved command's long output outlives its sandbox", async () => {
  const { sh } = await testToolbox({
    permissionMode: 'read-only',
    settings: onRequest,
    approver: answering('approved'),
  });
  const [, path] = /Search the rest in (\S+)\]$/.exec(await sh('seq 20000', needsWrite));
  expect(await sh(`grep -x 10000 ${path}`)).toBe('Exit 0\n10000');
});

test('a granted host passes the allow-list for one command, and is still no way to a private address', async () => {
  const { port } = await testServer();
  const host = `127.0.0.1:${port}`;
  const fetching = `curl -s --noproxy '' http://${host}/`;
  const { sh, emitted } = await testToolbox({ settings: onRequest, approver: answering('approved') });
  const granted = await sh(fetching, { needs: { hosts: [host] } });
  expect(granted).toContain(`The sandbox blocked ${host}`);
  expect(granted).not.toContain('not on the allow-list');
  const later = await sh(fetching);
  expect(later).toContain('not on the allow-list');
  expect(later).toContain(`Blocked by the sandbox: ${host} (setting: network.allow)`);
  expect(emitted('run.notice')).toEqual([{ text: expect.stringMatching(new RegExp(`${host}.*network\\.allow`)) }]);
});

test.each([
  [
    'never',
    { permissionMode: 'read-only' },
    [
      [{ write: true }, 'approvalPolicy is never'],
      [{ hosts: ['example.test'] }, 'approvalPolicy is never'],
      [{ packages: ['ms'] }, 'a read-only run cannot install'],
    ],
  ],
  [
    'offline',
    { settings: { ...onRequest, sandboxMode: 'offline' } },
    [
      [{ hosts: ['example.test'] }, 'no approval lifts'],
      [{ packages: ['ms'] }, 'no approval lifts'],
      [{ hosts: ['*.test'] }, 'Give one host by name'],
      [{ packages: ['--global'] }, 'Give a package by name'],
    ],
  ],
])('%s refuses without asking, and the report names the host', async (_, options, cases) => {
  const { sh, emitted } = await testToolbox({ ...options, approver: answering('approved') });
  for (const [needs, message] of cases) expect(await sh('touch /tmp/ran', { needs })).toContain(message);
  expect(await sh('test -e /tmp/ran')).toBe('Exit 1');
  expect(emitted('approval.requested')).toEqual([]);
  expect(emitted('run.notice')).toEqual([{ text: expect.stringContaining('`example.test`') }]);
});

test('what the run has already needs no approval', async () => {
  const { sh } = await testToolbox({ settings: { network: { allow: ['*.example.test'] } } });
  expect(await sh('true', { needs: { write: true, hosts: ['api.example.test'] } })).toBe('Exit 0');
});

test('under always, commands, input, patches, git and tests all ask, and reads do not', async () => {
  const decisions = ['approved'];
  const { call, sh, folder, emitted, toolbox } = await testToolbox({
    files: { f: 'a\n' },
    settings: { approvalPolicy: 'always' },
    approver: async () => decisions.shift() ?? 'denied',
  });
  await sh('sh', { yield_time_ms: 0 });
  for (const [name, input] of [
    ['write_stdin', { session_id: 1, chars: 'rm f\n' }],
    ['exec_command', { cmd: 'rm f' }],
    ['apply_patch', patchOf('*** Delete File: f')],
    ['git', { args: ['rm', 'f'] }],
    ['run_tests', {}],
  ]) {
    expect(await call(name, input)).toEqual({ ok: false, text: expect.stringContaining('a person denied this') });
    expect(emitted('approval.requested').at(-1).tool).toBe(name);
  }
  expect((await call('read_file', { path: 'f' })).text).toBe('1|a');
  expect(existsSync(join(folder, 'f'))).toBe(true);
  expect(toolbox.blockedBy).toBeUndefined();
});

test.each([
  ['expired', answering('expired')],
  ['no-approver', undefined],
])('an unanswered request (%s) ends the turn, and nothing runs after it', async (cause, approver) => {
  const { call, toolbox } = await testToolbox({ permissionMode: 'read-only', settings: onRequest, approver });
  expect(await call('exec_command', { cmd: 'touch f', ...needsWrite })).toMatchObject({ ok: false, endsTurn: true });
  expect(await call('exec_command', { cmd: 'true' })).toMatchObject({ ok: false, endsTurn: true });
  expect(toolbox.blockedBy).toMatchObject({ cause, request: { action: 'touch f' } });
});

test('in a read-only run a patch is refused, or is put to a person as a write', async () => {
  const patch = patchOf('*** Add File: f', '+a');
  const strict = await testToolbox({ permissionMode: 'read-only' });
  expect((await strict.call('apply_patch', patch)).text).toContain('this run is read-only');

  const asking = await testToolbox({
    permissionMode: 'read-only',
    settings: onRequest,
    approver: answering('approved'),
  });
  expect((await asking.call('apply_patch', patch)).text).toBe('Added f');
  expect(asking.emitted('approval.requested')).toMatchObject([{ action: patch.input, write: true }]);
  expect(existsSync(join(asking.folder, 'f'))).toBe(true);
});
