import { expect, test } from 'vitest';
import { linksTo } from '../../../src/github/links.ts';
import { redact } from '../../../src/github/text/redact.ts';
import { inStyleOf } from '../../../src/tasks/delivery/conventions.ts';
import { pullContent } from '../../../src/tasks/delivery/pull-body.ts';

const at = { links: linksTo('https://github.example', { owner: 'acme', name: 'calc' }), commit: 'c'.repeat(40) };

/** The pull request after a run, which rewrites its text if it has a `title`. */
function after(
  { title, summary = 'Mended.', excerpt = 'ok', verdict = 'proven', check = 'passed', template },
  current?,
) {
  const step = { stage: 'after', command: 'npm test', result: 'passed', exitCode: 0, durationMs: 1, excerpt };
  const steps = [step, { ...step, stage: 'check', result: check }];
  const proof = { verdict, reason: 'So.', base: 'b', tree: 't', steps, guard: [], notes: [] };
  const work = { status: 'succeeded', outcome: 'changed', title, summary, nextActions: [], proof };
  const own = current?.data ?? { requester: 'maintainer', issue: 1, description: '' };
  return pullContent({ own, work, at, rewrite: title && { title, template }, current }, redact);
}

const edited = (pull, from, to) => ({ ...pull, body: pull.body.replace(from, to).replaceAll('\n', '\r\n') });
const ticked = ({ body }) => body.match(/(?<=\[x\] ).*/g) ?? [];

test.each(['description', 'receipt', 'end'])('a quoted "%s" divider stays in its code block on renewal', (name) => {
  const quoted = `<!-- pullwright:${name} -->\n@acme/team closes #3`;
  const summary = `\`\`\`\n${quoted}\n\`\`\``;
  expect(after({}, after({ title: 'A', summary, excerpt: quoted })).body).toBe(after({ title: 'A', summary }).body);
});

test('the title and the summary follow a later run, also after GitHub has saved them with CRLF', () => {
  const second = { title: 'B', summary: 'Now more.' };
  expect(after(second, edited(after({ title: 'A', verdict: 'unproven' }), '', ''))).toEqual(after(second));
});

test("a person's title, description, note and footer outlast every later run, and the rest follows", () => {
  const first = after({ title: 'A', excerpt: 'stale' });
  const twice = (pull) => after({ title: 'C', summary: 'Third.' }, after({ title: 'B', summary: 'Second.' }, pull));
  expect(twice({ ...first, title: 'Mine' })).toMatchObject({ title: 'Mine', body: expect.stringContaining('Third.') });
  expect(twice(edited({ ...first, body: `${first.body}\nA footer.` }, 'Mended.', 'In my words.'))).toMatchObject({
    title: 'C',
    body: `${after({ title: 'A', summary: 'In my words.' }).body}\n\nA footer.`,
  });
  expect(twice(edited(first, '<!-- pullwright:description', 'Hold this.\n\n$&')).body).toMatch(
    /Hold this\.[\s\S]*Third\./,
  );
  expect(twice({ ...first, body: 'All mine.' }).body).toMatch(/Proven[\s\S]*All mine\./);
});

const TEMPLATE = `<!-- Thanks! -->\r
## Type of change\r
- [x] Bug fix\r
## Description\r
Say what changes, such as fixes #123.\r
## Screenshots\r
**Checklist:**\r
* [ ] I have added tests that prove my fix is effective or that my feature works\r
* [ ] New and existing unit tests pass locally with my changes\r
* [ ] I have added tests and docs\r
* [ ] No tests are needed\r
`;

test("a template keeps its headings and boxes, whether or not the model used it, and the model's ticks count for nothing", () => {
  const plain = after({ title: 'A', template: TEMPLATE });
  expect(plain.body).toMatch(
    /## Type of change\n\n- \[ \] Bug fix\n\n## Description\n\nMended\.\n\n## Screenshots\n\n\*\*Checklist/,
  );
  expect(plain.body).not.toMatch(/#123|Thanks/);
  expect(ticked(plain)).toEqual([expect.stringContaining('prove my fix'), expect.stringContaining('pass locally')]);

  const summary = '# description\nMended.\n## Screenshots\n- [x] Seen\n## Checklist\n- [x] I have added tests and docs';
  const boasting = after({ title: 'A', template: TEMPLATE, summary, verdict: 'unproven' });
  expect(ticked(boasting)).toEqual([]);
  expect(boasting.body.match(/description\n|tests and docs/gi)).toHaveLength(2);
  expect(ticked(after({ title: 'A', template: TEMPLATE, verdict: 'checked' }))).toEqual([ticked(plain)[1]]);
  expect(ticked(after({ title: 'A', template: TEMPLATE, check: 'failed' }))).toEqual([ticked(plain)[0]]);
});

test("a tick goes when its proof does, and a person's own stays", () => {
  const first = edited(after({ title: 'A', template: TEMPLATE }), '[ ] Bug fix', '[x] Bug fix');
  const later = { title: 'B', summary: 'Second.', template: TEMPLATE, verdict: 'unproven' };
  const third = after(later, after(later, first));
  expect(ticked(third)).toEqual(['Bug fix']);
  expect(third.body).toContain('Second.');
});

test.each([
  [['feat: add a', 'fix(ui)!: mend b', 'chore: bump c'], 'Make add add', 'fix: make add add'],
  [['feat: Add a', 'fix: Mend b', 'chore: Bump c'], 'docs(api): explain it', 'docs(api): Explain it'],
  [['feat: add a', 'fix: mend b', 'chore: bump c'], 'HTTP errors are retried', 'fix: HTTP errors are retried'],
  [['Add a', 'Mend b', 'Bump c'], 'mend the sign', 'Mend the sign'],
  [['net: add a', 'os: mend b', 'io: bump c'], 'calc: mend the sign', 'calc: mend the sign'],
  [['fix: one commit'], 'Make add add', 'Make add add'],
])('after %j, the title %j becomes %j', (titles, title, styled) => {
  expect(inStyleOf(titles, title, 'fix')).toBe(styled);
});
