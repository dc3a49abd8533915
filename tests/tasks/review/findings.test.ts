import { expect, test } from 'vitest';
import { Findings, marksOf, repeats } from '../../../src/tasks/review/findings.ts';
import { issueNumbers } from '../../../src/tasks/review/review.ts';
import { isAgentPull } from '../../../src/triggers/pull-events.ts';
import { commitFiles, git, tempRepository } from '../../support/folders.ts';
import { mirrorOf, numberedLines } from './support.ts';

async function reviewing() {
  const root = tempRepository({ 'old.txt': numberedLines(30), 'gone.txt': 'x\n', 'same.txt': 'y\n' });
  const base = git(root, 'rev-parse', 'HEAD');
  const renamed = { 'old.txt': null, 'src/a.txt': numberedLines(30, { 5: 'five', 25: 'twenty-five' }) };
  const head = commitFiles(root, { ...renamed, 'gone.txt': null, 'crlf.txt': 'z\r\n' });
  const mirror = await mirrorOf(root, base, head);
  const changes = await mirror.changes(base, head);
  const findings = new Findings({ mirror, base, head, changes, root: '/workspace', earlier: [] });
  const add = (claim) =>
    findings.add({ path: 'src/a.txt', line: 5, severity: 'low', title: 'Wrong', body: 'It is.', ...claim });
  return { findings, add };
}

test('a finding is placed at once, and one that points nowhere is refused', async () => {
  const { findings, add } = await reviewing();
  const places = [
    [{}, 'inline'],
    [{ path: '/workspace/src/a.txt', start_line: 2, line: 8 }, 'inline'],
    [{ path: './src/a.txt' }, 'inline'],
    [{ line: 15 }, 'body'],
    [{ start_line: 5, line: 25 }, 'body'],
    [{ path: 'same.txt', line: 1 }, 'body'],
    [{ path: 'gone.txt', line: 1 }, 'base'],
  ];
  for (const [claim, place] of places) {
    expect((await add(claim)).ok).toBe(true);
    expect(findings.all.at(-1).place).toBe(place);
  }
  expect(findings.all.map(({ path }) => path)).toEqual(['src/a.txt', 'same.txt', 'gone.txt']);
  expect((await add({ line: 15 })).text).toMatch(/reads:\nline 15\n.*\(2-8, 22-28\)/);

  const refusals = [
    [{ line: 31 }, /ends at line 30/],
    [{ start_line: 6 }, /first line/],
    [{ path: 'old.txt' }, /not a file/],
    [{ path: 'src' }, /not a file/],
    [{ path: '../a.txt' }, /not a file/],
    [{ body: 'x'.repeat(3001) }, /within 3000/],
  ];
  for (const [claim, why] of refusals)
    expect(await add(claim)).toEqual({ ok: false, text: expect.stringMatching(why) });
});

test('a suggestion that would not apply as meant is dropped, and the finding kept', async () => {
  const { findings, add } = await reviewing();
  await add({ title: 'Another', start_line: 7, line: 8, suggestion: '' });
  const faults = [
    [{ suggestion: 'five' }, /the same/],
    [{ suggestion: '```\n5\n```' }, /code fence/],
    [{ suggestion: 'line 4\n5' }, /double line 4/],
    [{ suggestion: '5\nline 6\n' }, /double line 6/],
    [{ suggestion: '5\u202e' }, /invisible/],
    [{ path: 'crlf.txt', line: 1, suggestion: '5' }, /carriage returns/],
    [{ start_line: 5, line: 7, suggestion: '5' }, /overlaps the one at src\/a.txt:7-8/],
  ];
  for (const [claim, why] of faults) {
    expect(await add(claim)).toEqual({ ok: true, text: expect.stringMatching(why) });
    expect(findings.all.at(-1).suggestion).toBeUndefined();
  }
  await add({ suggestion: '  5' });
  expect(findings.all.at(-1).suggestion).toBe('  5\n');
});

test('a finding is known again by its title or its lines, wherever they have moved', () => {
  const code = ['open();', 'return null;', 'read(file);', 'return null;', 'close();'];
  const trace = (title, lines, startLine, line = startLine, path = 'a.js') => ({
    path,
    title,
    marks: marksOf(lines, { startLine, line }),
  });
  const earlier = trace('Reads a missing file', code, 3);
  const moved = ['// new', ...code.map((text) => `  ${text}`)];
  expect(repeats(trace('No existence check', moved, 4), earlier)).toBe(true);
  expect(repeats(trace('No existence check', moved, 2, 4), earlier)).toBe(true);
  expect(repeats(trace('reads a missing file.', moved, 6), earlier)).toBe(true);
  expect(repeats(trace('Closes twice', moved, 6), earlier)).toBe(false);
  expect(repeats(trace('Reads a missing file', code, 3, 3, 'b.js'), earlier)).toBe(false);
  expect(repeats(trace('Hides an error', code, 2), trace('Loses the result', code, 4))).toBe(false);
});

test.each([
  ['Fixes #3, closes: #4 and resolves Acme/Widgets#5', 'x', [3, 4, 5]],
  ['Fixed https://github.com/acme/widgets/issues/7', 'agent/issue-2', [2, 7]],
  ['See #3. Prefixes #4. Fixes other/repo#5. Fixes #9. <!-- fixes #6 -->', 'x', []],
])('the issues behind "%s"', (body, headRef, numbers) => {
  const subject = { kind: 'pull', number: 9, body, headRef, fork: false };
  expect(issueNumbers(subject, { owner: 'acme', name: 'widgets' })).toEqual(numbers);
});

test.each([
  [{ marker: { key: 'pull' } }, true],
  [{ author: 'Copilot' }, true],
  [{ author: 'devin-ai-integration[bot]' }, true],
  [{ headRef: 'codex/mend-the-parser' }, true],
  [{ body: '🤖 Generated with [Claude Code](https://claude.com/claude-code)' }, true],
  [{ body: 'PR created automatically by Jules for task [7](https://jules.google.com/task/7)' }, true],
  [{ body: '[Open in Cursor](https://cursor.com/background-agent?bcId=bc-1)' }, true],
  [{ author: 'dependabot[bot]', headRef: 'dependabot/npm/zod' }, false],
  [{ author: 'claude', headRef: 'user-agent/parse', body: 'Moves the cursor.' }, false],
])("whether %j is an agent's pull request", (fields, expected) => {
  expect(isAgentPull({ author: 'maintainer', headRef: 'feature', body: '', ...fields })).toBe(expected);
});
