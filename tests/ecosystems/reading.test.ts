import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { simpleCommands } from '../../src/ecosystems/commands.ts';
import { parseMakefile } from '../../src/ecosystems/make/makefile.ts';
import { readTestFile } from '../../src/proof/guard/test-file.ts';
import { shellQuote } from '../../src/sandbox/shell.ts';
import { projectOf } from './support.ts';

const bare = await projectOf();
const SEEDED = { seed: 1, numRuns: 200 };

test.each(
  Object.entries({
    test: 'a.test.ts test.js test/parse.js src/__tests__/a.tsx test_a.py app/tests.py a_test.go tests/a.rs src/a/tests.rs src/test/java/ATest.java tests/test_a.sh',
    support:
      'test/helpers/a.js src/fixtures/a.json testutil/a.go src/test-utils.ts test/fixtures/a.test.js __snapshots__/a.snap conftest.py tests/a.md testdata/a_test.go tests/common/mod.rs src/test/java/TestUtils.java',
    source:
      'src/latest.js contest.py src/testing.go requirements.txt CMakeLists.txt src/main/java/ATest.java docs/conf.py',
    docs: 'README.md LICENSE-MIT docs/a.png CHANGES.txt',
  }).flatMap(([role, paths]) => paths.split(' ').map((path) => [path, role])),
)('%s is %s, with no manifest', (path, role) => {
  expect(bare.roleOf(path)).toBe(role);
});

test('where tests say so in their names, other files beside them are support', async () => {
  expect((await projectOf({ 'tests/a.test.ts': '' })).roleOf('tests/rig.ts')).toBe('support');
});

describe("Rust's inline tests", () => {
  const rangesOf = async (...lines) => {
    const { testCode } = await readTestFile(bare, 'a.rs', lines.join('\n'), { inline: true });
    return testCode.map(({ line, endLine }) => [line, endLine]);
  };

  test('are the items that only a test build has', async () => {
    expect(await rangesOf('#[cfg(test)]', 'mod tests;', 'fn a() {}')).toEqual([[1, 2]]);
    expect(await rangesOf('fn a() {}', '#[ignore]', '#[tokio::test]', 'async fn b() {', '}')).toEqual([[2, 5]]);
    expect(await rangesOf('#[cfg(all(unix, test))]', 'impl<A, B> C for D<A, B> {', '}')).toEqual([[1, 3]]);
    expect(await rangesOf('struct A {', '#[cfg(test)]', 'b: u8,', 'c: u8', '}')).toEqual([[2, 3]]);
    expect(await rangesOf('//! Tests', '#![cfg(test)]', 'fn a() {}')).toEqual([[1, 3]]);
    expect(await rangesOf('#[cfg(not(test))]', 'fn a() {}', '#[cfg(any(test, unix))]', 'fn b() {}')).toEqual([]);
  });

  test('are found whatever the literals and comments around them hold', async () => {
    const tricky = [
      '"}"',
      '"\\"{"',
      "'}'",
      "'\\''",
      "'\"'",
      'r#""}"#',
      'b"\\\\"',
      '// }',
      '/* /* } */ { */',
      "&'a str",
      '{ [()] }',
      '"#[test]"',
      '// #[cfg(test)]',
    ];
    const item = (text) => (text.startsWith('/') ? text : `m!(${text});`);
    const lines = fc.array(fc.constantFrom(...tricky.map(item)));
    const property = fc.asyncProperty(lines, lines, lines, async (before, inside, after) => {
      const ranges = await rangesOf(...before, '#[cfg(test)]', 'mod tests {', ...inside, '}', ...after);
      expect(ranges).toEqual([[before.length + 1, before.length + inside.length + 3]]);
    });
    await fc.assert(property, SEEDED);
  });
});

test('a shell line splits into the words that it was made of', async () => {
  const commands = fc.array(fc.array(fc.string().map(shellQuote), { minLength: 1 }));
  const property = fc.property(commands, fc.constantFrom(' && ', ';', ' | ', ' # note\n'), (made, separator) => {
    expect(simpleCommands(made.map((words) => words.join(' ')).join(separator))).toEqual(made);
  });
  await fc.assert(property, SEEDED);
});

test('a Makefile parses into the rules that it was made of', async () => {
  const name = fc.stringMatching(/^[a-z][\w./-]{0,8}$/);
  const rule = fc.record({ prerequisites: fc.array(name), recipe: fc.array(fc.constantFrom('a: b', 'A=1 c', '# d')) });
  const property = fc.property(fc.dictionary(name, rule), (rules) => {
    const text = Object.entries(rules).flatMap(([target, { prerequisites, recipe }]) => [
      'URL := a:b',
      `${target}: ${prerequisites.join(' \\\n\t')} # note`,
      ...recipe.map((line) => `\t${line}`),
    ]);
    expect(Object.fromEntries(parseMakefile(text.join('\n')).rules)).toEqual(rules);
  });
  await fc.assert(property, SEEDED);
});
