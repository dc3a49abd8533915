import { expect, test } from 'vitest';
import { loadTokenizer } from '../../src/model/tokens.ts';
import { patchOf, testToolbox } from './support.ts';

const submission = { outcome: 'changed', title: 'Mend it', summary: 'Mended.' };

test('the eleven specs are the same in every context, and small', async () => {
  const wide = await testToolbox();
  const narrow = await testToolbox({ permissionMode: 'read-only', settings: { allowedTools: ['git'] } });
  const json = JSON.stringify(wide.toolbox.specs);
  expect(JSON.stringify(narrow.toolbox.specs)).toBe(json);
  expect(wide.toolbox.specs.map(({ name }) => name).join(' ')).toBe(
    'exec_command write_stdin read_file apply_patch run_tests git github_read ci_log submit add_finding reply',
  );
  expect((await loadTokenizer()).count(json)).toBeLessThanOrEqual(1250);
});

test('every mistake comes back as a result that says how to go on', async () => {
  const { call } = await testToolbox({ settings: { allowedTools: ['files', 'github', 'ci'] } });
  const mistakes = [
    ['read_file', '{"path": ', /not valid JSON.*Call read_file again/],
    ['read_file', '', /- path: .*expected string/],
    ['read_file', '[]', /- arguments: .*expected object/],
    ['submit', { ...submission, outcome: 'done' }, /- outcome: .*"changed"/],
    ['shell', {}, /no tool called shell\. Use: read_file, github_read, ci_log, submit/],
    ['exec_command', { cmd: 'true' }, /allowedTools leaves exec_command out/],
    ['github_read', { number: 1 }, /no connection to GitHub/],
    ['ci_log', {}, /no CI logs/],
    ['reply', { thread_id: 't', body: 'Done.' }, /no review threads/],
    ['add_finding', { path: 'a', line: 1, severity: 'low', title: 't', body: 'b' }, /takes no findings/],
  ];
  for (const [name, input, message] of mistakes) {
    expect(await call(name, input)).toEqual({ ok: false, text: expect.stringMatching(message) });
  }
});

test('null, missing and unknown arguments are all left out', async () => {
  const { call } = await testToolbox();
  const input = { cmd: 'echo hi', workdir: null, tty: null, needs: { hosts: null }, max_output_tokens: 5 };
  expect(await call('exec_command', input)).toEqual({ ok: true, text: 'Exit 0\nhi' });
});

test("submit, add_finding and reply reach the task, and bring back the task's answer", async () => {
  const echo = async (input) => ({ ok: true, text: JSON.stringify(input), endsTurn: true });
  const { call } = await testToolbox({ submit: echo, addFinding: echo, reply: echo });
  const finding = { path: 'a', line: 2, severity: 'high', title: 't', body: 'b', suggestion: '' };
  const submitted = await call('submit', { ...submission, notes: 'Tried x.' });
  expect(submitted.endsTurn).toBe(true);
  expect(JSON.parse(submitted.text)).toEqual({ ...submission, next_actions: [], notes: 'Tried x.' });
  expect(JSON.parse((await call('add_finding', finding)).text)).toEqual(finding);
  expect(JSON.parse((await call('reply', { thread_id: 't', body: 'b' })).text).resolve).toBe(false);
});

test('reads and commands overlap; what edits, asks or types keeps its order', async () => {
  const free = await testToolbox();
  const asking = await testToolbox({ settings: { approvalPolicy: 'always' } });
  const calls = [
    ['read_file', { path: 'a' }, true, true],
    ['exec_command', { cmd: 'ls' }, true, false],
    ['git', { args: ['log'] }, true, false],
    ['git', { args: ['commit'] }, false, false],
    ['exec_command', { cmd: 'ls', needs: { packages: ['ms'] } }, false, false],
    ['exec_command', { cmd: "apply_patch <<'EOF'\nEOF" }, false, false],
    ['apply_patch', { input: '' }, false, false],
    ['write_stdin', { session_id: 1 }, false, false],
    ['run_tests', {}, false, false],
    ['submit', submission, false, false],
  ];
  for (const [name, input, ...expected] of calls) {
    const call = { callId: 'c', name, arguments: JSON.stringify(input) };
    expect([name, free.toolbox.isIndependent(call), asking.toolbox.isIndependent(call)]).toEqual([name, ...expected]);
  }
});

test('file.changed covers commands and patches, during the run and at its close', async () => {
  const { call, sh, toolbox, emitted } = await testToolbox({ files: { old: 'a\n', kept: 'a\n' } });
  await sh('rm old');
  await expect.poll(() => emitted('file.changed'), { timeout: 20_000 }).toEqual([{ path: 'old', change: 'deleted' }]);
  await call('apply_patch', patchOf('*** Update File: kept', '-a', '+b'));
  await toolbox.close();
  expect(emitted('file.changed').slice(1)).toEqual([{ path: 'kept', change: 'modified' }]);
});

test('a nested AGENTS.md comes once, outermost first, with the first result that touches its folder', async () => {
  const trusted = {
    'a/AGENTS.md': 'Rule A',
    'a/b/AGENTS.md': 'Rule B',
    'c/AGENTS.md': 'Rule C',
    'd/CLAUDE.md': 'Rule D',
  };
  const { call } = await testToolbox({
    files: { 'a/b/f': 'x\n', 'c/f': 'x\n', 'd/f': 'x\n', 'e/AGENTS.md': 'Untrusted', 'e/f': 'x\n' },
    trusted,
  });
  const rulesFor = async (...args) => (await call(...args)).instructions?.join('\n');
  expect(await rulesFor('read_file', { path: 'a/b/f' })).toMatch(/a\/AGENTS.md.*Rule A.*a\/b\/AGENTS.md.*Rule B/s);
  expect(await rulesFor('exec_command', { cmd: 'cat a/b/f e/f' })).toBeUndefined();
  expect(await rulesFor('exec_command', { cmd: 'cat c/f' })).toContain('Rule C');
  expect(await rulesFor('apply_patch', patchOf('*** Delete File: d/f'))).toContain('Rule D');
});
