import { expect, test } from 'vitest';
import { settingsSchema } from '../../src/contract/settings.ts';
import { detectProject } from '../../src/ecosystems/detect.ts';
import { readChange } from '../../src/proof/change.ts';
import { onlyEquipTests } from '../../src/proof/manifests.ts';
import { findTestPart } from '../../src/proof/test-part.ts';
import { commitFiles, git, tempRepository } from '../support/folders.ts';
import { mirrorOf } from '../workspace/support.ts';

async function testPartOf(files, edits) {
  const root = tempRepository(files);
  const commits = [git(root, 'rev-parse', 'HEAD'), commitFiles(root, edits)];
  const mirror = await mirrorOf(root);
  for (const commit of commits) await mirror.fetch(commit);
  const project = await detectProject(await mirror.files(commits[0]), settingsSchema.parse({}));
  const part = await findTestPart({ mirror, project }, await readChange(mirror, commits[0], commits[1]));
  return { targets: part.targets.map(({ path }) => path), before: await mirror.files(part.tree) };
}

const code = (body) => `pub fn one() -> u8 {\n    ${body}\n}\n`;
const tests = (name) =>
  `#[cfg(test)]\nmod tests {\n    #[test]\n    fn ${name}() {\n        assert!(true);\n    }\n}\n`;
const LAST = 'pub fn last() {}\n';

test.each([
  ['edited', code(0) + tests('a'), code(1) + tests('b'), code(0) + tests('b')],
  ['added in the same hunk as the fix', code(0), code(1) + LAST + tests('b'), code(0) + tests('b')],
  ['added to a file with no final newline', code(0).trim(), code(1) + tests('b'), code(0) + tests('b')],
  [
    'added in the middle',
    `${code(0)}\n${LAST}`,
    `// New.\n${code(1)}\n${tests('b')}${LAST}`,
    `${code(0)}${LAST}${tests('b')}`,
  ],
  [
    'in a module',
    `mod a {\n${code(0)}}\n`,
    `mod a {\n${code(1)}${tests('b')}}\n`,
    `mod a {\n${code(0)}${tests('b')}}\n`,
  ],
  [
    'that replace an import',
    `#[cfg(test)]\nuse a::b;\n${code(0)}${tests('a')}`,
    code(1) + tests('b'),
    code(0) + tests('b'),
  ],
  ['in a new file', undefined, code(1) + tests('b'), tests('b')],
])('inline tests %s go to the base without the fix', async (_, base, head, expected) => {
  const { targets, before } = await testPartOf(base ? { 'src/lib.rs': base } : {}, { 'src/lib.rs': head });
  expect(targets).toEqual(['src/lib.rs']);
  expect((await before.read('src/lib.rs')).split('\n').filter(Boolean)).toEqual(expected.split('\n').filter(Boolean));
});

test('untouched inline tests are not the change’s', async () => {
  const { targets } = await testPartOf({ 'src/lib.rs': code(0) + tests('a') }, { 'src/lib.rs': code(1) + tests('a') });
  expect(targets).toEqual([]);
});

test('each name of a rename goes by its own role', async () => {
  const files = { 'a.test.js': 'one();\n', 'helper.js': 'two();\n', 'old.js': 'three();\n' };
  const moved = { 'b.test.js': 'one();\n', 'test/helper.js': 'two();\n', 'new.js': 'three();\n' };
  const { targets, before } = await testPartOf(files, {
    'a.test.js': null,
    'helper.js': null,
    'old.js': null,
    ...moved,
  });
  expect(targets).toEqual(['b.test.js']);
  expect(before.paths).toEqual(['b.test.js', 'helper.js', 'old.js', 'test/helper.js']);
});

test.each([
  [true, 'package.json', '{"devDependencies":{"a":"1"}}', '{"devDependencies":{"a":"2"},"dependencies":{"b":"1"}}'],
  [false, 'package.json', '{"dependencies":{"a":"1"}}', '{"dependencies":{"a":"2"}}'],
  [false, 'package.json', '{}', '{"exports":"./a.js"}'],
  [false, 'package.json', '{}', '{'],
  [true, 'pyproject.toml', 'dev = ["pytest"]', 'dev = [\n  "hypothesis",\n  "pytest",\n]'],
  [false, 'go.mod', 'require a v1.2.0', 'require a v1.2.1'],
  [false, 'package-lock.json', '{}', '{"a":1}'],
])('only equips the tests: %s, for %s from %s to %s', (expected, path, oldText, newText) => {
  expect(onlyEquipTests([{ status: 'modified', path, oldText, newText }])).toBe(expected);
});
