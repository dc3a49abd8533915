import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadInstructions } from '../../src/settings/instructions.ts';
import { filesInFolder } from '../../src/settings/trusted-files.ts';
import { tempFolder } from '../support/folders.ts';

const layer = (files, parent) => ({ files: filesInFolder(tempFolder(files)), values: {}, parent });
const load = (files, options) => loadInstructions([layer(files)], options);
const standing = async (...args) => (await load(...args)).standing;
const withFrontMatter = (fields, body) => `---\n${fields}\n---\n${body}\n`;

const GUIDE = '# Guide\n\nUse tabs.\n\n## Tests\n\nRun:\n\n```sh\nnpm test\n\n# all\n```';

test('nothing is said where nothing was written, and a lone AGENTS.md is given as it is', async () => {
  expect(await standing({ 'README.md': 'Hello', 'CLAUDE.md': '\n' })).toBe('');
  expect(await standing({ 'AGENTS.md': `${GUIDE}\n` })).toBe(GUIDE);
});

test.each([
  ['a copy', GUIDE],
  ['a copy saved on Windows', `\uFEFF${GUIDE.replaceAll('\n', '\r\n')}\r\n`],
  ['a copy under another title', GUIDE.replace('# Guide', '# CLAUDE.md')],
  ['an import', '@AGENTS.md\n'],
  ['an import of itself', '@./AGENTS.md\n@CLAUDE.md'],
])('a CLAUDE.md that is %s adds nothing', async (_, text) => {
  expect(await standing({ 'AGENTS.md': GUIDE, 'CLAUDE.md': text })).toBe(GUIDE);
});

test('a link adds nothing, and neither a link nor an import leads out of the folder', async () => {
  const outside = tempFolder({ 'key.md': 'canary', 'x/SKILL.md': 'canary' });
  const folder = tempFolder({ 'AGENTS.md': GUIDE, '.claude/CLAUDE.md': `See @../../${outside}/key.md` });
  symlinkSync('AGENTS.md', join(folder, 'CLAUDE.md'));
  symlinkSync(outside, join(folder, '.claude/skills'));
  const { standing } = await loadInstructions([{ files: filesInFolder(folder), values: {} }]);
  expect(standing).toBe(`${GUIDE}\n\nFrom .claude/CLAUDE.md:\nSee @../../${outside}/key.md`);
});

test('what a second file adds is kept under its heading, and code stays with its lead', async () => {
  const more = `${GUIDE}\n\nNever run:\n\n\`\`\`sh\nnpm test\n\n# all\n\`\`\``;
  expect(await standing({ 'AGENTS.md': GUIDE, '.github/copilot-instructions.md': more })).toBe(
    `${GUIDE}\n\nFrom .github/copilot-instructions.md:\n# Guide\n\n## Tests\n\nNever run:\n\n\`\`\`sh\nnpm test\n\n# all\n\`\`\``,
  );
});

test('imports are followed, but not from code', async () => {
  const text = await standing({
    'CLAUDE.md': 'Read @docs/style.md, ask @alice, and ignore `@docs/other.md`.',
    'docs/style.md': 'Short names.\n@deep.md',
    'docs/deep.md': 'No globals.',
    'docs/other.md': 'canary',
  });
  expect(text).toMatch(/ask @alice.*From docs\/style.md:\nShort names.\n\nFrom docs\/deep.md:\nNo globals.$/s);
  expect(text).not.toContain('canary');
});

test.each([
  ['.github/instructions/a.instructions.md', 'applyTo: "docs/**,**/*.{ts,tsx}"'],
  ['.github/instructions/web/a.instructions.md', 'applyTo: **/*.tsx'],
  ['.claude/rules/a.md', 'paths:\n  - src/ui/'],
  ['.cursor/rules/a.mdc', 'description: Use when: drawing\nglobs: *.tsx, *.css\nalwaysApply: false'],
])('%s is listed, and comes once with a file that it governs', async (path, fields) => {
  const rules = await load({ [path]: `\uFEFF${withFrontMatter(fields, 'Use hooks.').replaceAll('\n', '\r\n')}` });
  expect(rules.standing).toContain(`- ${path} (for `);
  expect(rules.standing).not.toContain('Use hooks.');
  expect(await rules.forPaths(['', 'main.py'])).toEqual([]);
  const [given] = await rules.forPaths(['src/ui/page.tsx']);
  expect(given).toMatch(/applies to .*:\nUse hooks.$/);
  expect(await rules.forPaths(['src/ui/other.tsx'])).toEqual([]);
  expect(await rules.onDemand(path)).toBe(given);
});

test('rules for every file stand from the start, unless they exclude this kind of work', async () => {
  const files = {
    '.claude/rules/all.md': 'Be kind.',
    '.github/instructions/a.instructions.md': withFrontMatter('applyTo: "**"\nexcludeAgent: code-review', 'Commit.'),
  };
  expect(await standing(files)).toMatch(/Commit\..*Be kind\./s);
  expect(await standing(files, { reviewing: true })).toBe('From .claude/rules/all.md:\nBe kind.');
});

test("a parent's instructions come first, and its skills are read from it unless the child has their names", async () => {
  const skill = (body) => withFrontMatter(`name: x\ndescription: >\n  For ${body}`, body);
  const rules = await loadInstructions([
    layer(
      {
        'AGENTS.md': 'Sign off.\n\nUse tabs.',
        '.github/skills/sql/SKILL.md': skill('queries'),
        '.github/skills/sql/joins.md': 'Joins.',
        '.github/skills/release/SKILL.md': skill('theirs'),
        'private.md': 'canary',
      },
      'acme/.github',
    ),
    layer({ 'AGENTS.md': 'Use tabs.\n\nBe brief.', '.claude/skills/release/SKILL.md': skill('ours') }),
  ]);
  expect(rules.standing).toMatch(
    /^From acme\/.github:AGENTS.md:\nSign off.\n\nUse tabs.\n\nFrom AGENTS.md:\nBe brief./,
  );
  expect(rules.standing.match(/^- .*/gm)).toEqual([
    '- .claude/skills/release/SKILL.md: For ours',
    '- acme/.github:.github/skills/sql/SKILL.md: For queries',
  ]);
  expect(await rules.onDemand('acme/.github:.github/skills/sql/joins.md')).toContain('Joins.');
  expect(await rules.onDemand('acme/.github:.github/skills/sql/../../../private.md')).toBeUndefined();
  expect(await rules.onDemand('AGENTS.md')).toBeUndefined();
});

test('below the top, the folders above stand from the start, and one rule can govern two folders', async () => {
  const files = { 'AGENTS.md': 'Top.', 'api/CLAUDE.md': 'Api.', 'api/a/AGENTS.md': 'Top.\n\nSame.' };
  const rules = await load({ ...files, 'api/b/AGENTS.md': 'Same.', 'api/b/CLAUDE.md': 'Same.' }, { subfolder: 'api' });
  expect(rules.standing).toBe('Top.\n\nFrom api/CLAUDE.md:\nApi.');
  expect(await rules.forPaths(['a/x.js', 'b/x.js'])).toEqual([
    'api/a/AGENTS.md applies to everything in api/a/:\nSame.',
    'api/b/AGENTS.md applies to everything in api/b/:\nSame.',
  ]);
});
