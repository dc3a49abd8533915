import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { simpleCommands } from '../../src/ecosystems/commands.ts';
import { parseMakefile } from '../../src/ecosystems/makefile.ts';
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

test.each([
  ['a.js', "  it.each([1])('adds', () => {", "describe.skip('a', () => {", 'expect(a).toBe(1);', '// a'],
  ['a.ts', 'test(`adds`, async (t) => {', "test('a', { skip: true }, () => {", 't.deepEqual(a, b);', ' * a'],
  ['a.py', '    async def test_adds(self):', '@pytest.mark.xfail', 'self.assertEqual(a, 1)', '# a'],
  ['a.go', 'func TestAdds(t *testing.T) {', 't.Skip("slow")', 't.Errorf("got %d", a)', '// a'],
  ['a.rs', '    fn adds() {', '#[ignore = "slow"]', 'assert_eq!(a, 1);', '/// a'],
  ['A.java', '  void adds() throws Exception {', '@Disabled("slow")', 'assertEquals(1, a);', '/* a */'],
  ['a.bats', '@test "adds" {', '  skip "slow"', '[ "$a" = 1 ]', '# a'],
])('the syntax of %s tells its lines apart', (path, ...lines) => {
  const { declaration, skip, assertion, comment } = bare.testSyntax(path);
  expect(declaration.exec(lines[0]).groups.name).toMatch(/adds$/i);
  const matching = (pattern) =>
    [...lines, 'items.skip(1); fit(model); /a/.test("b")'].filter((line) => pattern.test(line));
  expect([skip, assertion, comment].map(matching)).toEqual(lines.slice(1).map((line) => [line]));
});

describe("Rust's inline tests", () => {
  const rangesOf = (...lines) => bare.inlineTests('a.rs', lines.join('\n')).map(({ start, end }) => [start, end]);

  test('are the items that only a test build has', () => {
    expect(rangesOf('#[cfg(test)]', 'mod tests;', 'fn a() {}')).toEqual([[1, 2]]);
    expect(rangesOf('fn a() {}', '#[ignore]', '#[tokio::test]', 'async fn b() {', '}')).toEqual([[2, 5]]);
    expect(rangesOf('#[cfg(all(unix, test))]', 'impl<A, B> C for D<A, B> {', '}')).toEqual([[1, 3]]);
    expect(rangesOf('struct A {', '#[cfg(test)]', 'b: u8,', 'c: u8', '}')).toEqual([[2, 3]]);
    expect(rangesOf('//! Tests', '#![cfg(test)]', 'fn a() {}')).toEqual([[1, 3]]);
    expect(rangesOf('#[cfg(not(test))]', 'fn a() {}', '#[cfg(any(test, unix))]', 'fn b() {}')).toEqual([]);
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
    const lines = fc.array(fc.constantFrom(...tricky));
    const property = fc.property(lines, lines, lines, (before, inside, after) => {
      const ranges = rangesOf(...before, '#[cfg(test)]', 'mod tests {', ...inside, '}', ...after);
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

describe("a runner's report", () => {
  test.each([
    [' \x1b[31mFAIL\x1b[0m  a.test.ts > sum > adds\r', 'a.test.ts > sum > adds'],
    ['  ● sum › adds\n  ● Console', 'sum › adds'],
    ['✖ adds (1.2ms)\n✖ failing tests:\n✖ adds (1.2ms)', 'adds'],
    ['not ok 2 - adds\nnot ok 3 - later # TODO', 'adds'],
    ['FAILED tests/test_a.py::test_adds[1 2] - assert 1 == 2', 'tests/test_a.py::test_adds[1 2]'],
    ['FAIL: test_adds (test_a.A.test_adds)', 'test_adds (test_a.A.test_adds)'],
    ['    --- FAIL: TestAdds/zero (0.00s)', 'TestAdds/zero'],
    ['test tests::adds ... FAILED', 'tests::adds'],
    [
      '[ERROR] Tests run: 1, Time elapsed: 1 s <<< FAILURE!\n[ERROR] a.ATest.adds -- Time elapsed: 0.1 s <<< FAILURE!',
      'a.ATest.adds',
    ],
    ['> Task :test FAILED\nATest > adds() FAILED', 'ATest > adds()'],
  ])('names the failure in %j', (output, name) => {
    expect(bare.readReport(output)).toEqual({ failedTests: [name], failedToLoad: false, ranNothing: false });
  });

  test.each([
    "Error: Cannot find module './sum'",
    '____ ERROR collecting tests/test_a.py ____',
    'FAIL\texample.com/a [build failed]',
    'error: could not compile `a` (lib test) due to 1 previous error',
    '[ERROR] COMPILATION ERROR : ',
  ])('sees that nothing loaded in %j', (output) => {
    expect(bare.readReport(output).failedToLoad).toBe(true);
  });

  test.each([
    ['      Tests  2 skipped (2)', '      Tests  1 passed | 2 skipped (3)'],
    ['=== 1 skipped in 0.01s ===', '=== 1 passed, 1 skipped in 0.01s ==='],
    ['ok  \ta\t0.01s [no tests to run]', '?   \tb\t[no test files]\nok  \ta\t0.01s'],
    ['test result: ok. 0 passed; 0 failed', 'test result: ok. 2 passed; 0 failed\ntest result: ok. 0 passed; 0 failed'],
    ['[INFO] No tests to run.', '[INFO] No tests to run.\n[INFO] Tests run: 1, Failures: 0'],
  ])('sees that nothing ran in %j', (empty, partlyEmpty) => {
    expect([empty, partlyEmpty].map((output) => bare.readReport(output).ranNothing)).toEqual([true, false]);
  });
});
