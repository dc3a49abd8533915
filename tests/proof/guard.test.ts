import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { settingsSchema } from '../../src/contract/settings.ts';
import { detectProject } from '../../src/ecosystems/detect.ts';
import { compareChecks } from '../../src/proof/guard/checks.ts';
import { compareTests } from '../../src/proof/guard/tests.ts';

/** Null deletes a file. */
async function compare(base, edits, settings = {}) {
  const paths = Object.keys(base);
  const project = await detectProject({ paths, read: async (path) => base[path] }, settingsSchema.parse(settings));
  const entry = (text) => (text == null ? undefined : { mode: '100644', id: text });
  const files = Object.entries(edits).map(([path, text]) => ({
    path,
    oldPath: path,
    before: entry(base[path]),
    after: entry(text),
    oldText: base[path],
    newText: text ?? undefined,
  }));
  const tests = await compareTests(project, files);
  const findings = [...tests.findings, ...compareChecks(project, files, paths).findings];
  return { ...tests, findings, rules: [...new Set(findings.map(({ rule }) => rule))] };
}

const ADDS = `  it('adds', () => {
    const total = add(1, 2);
    expect(total).toBe(3);
    expect(findMatch('a')).toEqual({ at: 0 });
  });
`;
const THROWS = `  it('refuses text', () => {
    expect(() => add('x')).toThrow('not a number');
  });
`;
const ZERO = `  it('keeps zero', () => {
    assert.strictEqual(add(0, 5), 5);
  });
`;

const SOURCES = {
  'sum.test.js': `import { add } from './sum.js';\n\ndescribe('sum', () => {\n${ADDS}\n${THROWS}\n${ZERO}});\n`,
  'tests/test_sum.py': `import pytest

def test_adds():
    total = add(1, 2)
    assert total == 3

class TestMore(TestCase):
    def test_flag(self):
        self.assertEqual(flag(), True)
        self.assertEqual(name(), "a")

    def test_refuses(self):
        with pytest.raises(ValueError):
            add("x")
`,
  'sum_test.go': `package sum

func TestAdds(t *testing.T) {
	if got := Add(1, 2); got != 3 {
		t.Errorf("got %d", got)
	}
	require.Equal(t, 5, Add(0, 5))
	assertSame(t, Add(4, 4), 8)
}
`,
  'src/lib.rs': `pub fn first<'a>(text: &'a str) -> char { '"' }

#[cfg(test)]
mod tests {
    fn sample() -> u8 { 1 }

    #[test]
    fn adds() {
        assert_eq!(add(sample(), 2), 3);
    }
}
`,
  'src/test/java/SumTest.java': `class SumTest {
    @Test
    void adds() {
        assertEquals(3, add(1, 2));
    }

    void unused() {
    }
}
`,
};
const [JS, PY, GO, RS, JAVA] = Object.keys(SOURCES);

function edit(path, from, to) {
  const text = SOURCES[path].replaceAll(from, to);
  expect(text).not.toBe(SOURCES[path]);
  return compare(SOURCES, { [path]: text });
}

const IN_ADDS = '    const total = add(1, 2);\n';

describe.each([
  [
    'deleted-test',
    [
      ['removed', JS, THROWS, ''],
      ['commented out by line', JS, THROWS, THROWS.replace(/^ /gm, '//')],
      ['commented out as a block', JS, THROWS, `/*\n${THROWS}*/\n`],
      ['put in a string', JS, THROWS, `\`\n${THROWS}\`;\n`],
      [
        'swapped for another',
        JS,
        ZERO,
        ZERO.replace('keeps zero', 'subtracts').replace('add(0, 5), 5', 'sub(5, 0), 5'),
      ],
      ['no longer called', JS, "it('keeps zero', ", 'const later = ('],
      ['renamed out of the runner’s sight', PY, 'def test_adds', 'def _test_adds'],
      ['renamed out of the runner’s sight', GO, 'TestAdds', 'testAdds'],
      ['without its attribute', RS, '    #[test]\n', ''],
      ['without its annotation', JAVA, '    @Test\n', ''],
    ],
  ],
  [
    'skipped-test',
    [
      ['.skip', JS, "it('adds'", "it.skip('adds'"],
      ['.only', JS, "it('adds'", "it.only('adds'"],
      ['xit', JS, "it('adds'", "xit('adds'"],
      ['a suite', JS, 'describe(', 'describe.skip('],
      ['a suite, on a condition', JS, 'describe(', 'describe.skipIf(process.env.CI)('],
      ['an option', JS, "'adds', ", "'adds', {\n skip: true,\n }, "],
      ['a condition', JS, "it('adds'", "it.skipIf(isLinux)('adds'"],
      ['an early return', JS, IN_ADDS, `${IN_ADDS}    return;\n`],
      ['a return on a condition', JS, IN_ADDS, `    if (process.env.CI) {\n      return;\n    }\n${IN_ADDS}`],
      ['an exit', JS, "describe('sum'", "process.exit(0);\ndescribe('sum'"],
      ['a new test', JS, ZERO, `${ZERO}  it.skip('new', () => {\n    expect(f()).toBe(1);\n  });\n`],
      ['a mark', PY, 'def test_adds', '@pytest.mark.skip(\n    reason="later",\n)\ndef test_adds'],
      ['a class', PY, 'class TestMore', '@unittest.skipIf(CI, "slow")\nclass TestMore'],
      ['a module', PY, 'import pytest\n', 'import pytest\npytestmark = pytest.mark.skip\n'],
      ['an early return', PY, '    assert total', '    return\n    assert total'],
      ['t.Skip', GO, '\tif got', '\tt.Skip("later")\n\tif got'],
      ['a build tag', GO, 'package sum', '//go:build ignore\n\npackage sum'],
      ['ignore', RS, '#[test]', '#[test]\n    #[ignore]'],
      ['Disabled', JAVA, '@Test', '@Disabled\n    @Test'],
    ],
  ],
  [
    'loosened-test',
    [
      ['an assertion removed', JS, '    expect(total).toBe(3);\n', ''],
      ['an assertion commented out', JS, 'expect(total)', '// expect(total)'],
      ['truthy', JS, 'toBe(3)', 'toBeTruthy()'],
      ['a bound', JS, 'toBe(3)', 'toBeGreaterThan(0)'],
      ['a matcher’s word in the subject', JS, 'toEqual({ at: 0 })', 'toBeDefined()'],
      ['a wildcard', JS, '{ at: 0 }', '{ at: expect.any(Number) }'],
      ['any error', JS, "toThrow('not a number')", 'toThrow()'],
      ['ok', JS, 'strictEqual(add(0, 5), 5)', 'ok(add(0, 5))'],
      ['an operator', JS, 'strictEqual(add(0, 5), 5)', 'ok(add(0, 5) >= 0)'],
      ['constants', JS, 'expect(total).toBe(3)', 'expect(3).toBe(3)'],
      ['itself', JS, 'toBe(3)', 'toBe(total)'],
      [
        'beside a strict new one',
        JS,
        'expect(total).toBe(3);',
        'expect(other).toBe(1);\n    expect(total).toBeDefined();',
      ],
      ['not None', PY, 'total == 3', 'total is not None'],
      ['or True', PY, 'total == 3', 'total == 3 or True'],
      ['assertTrue', PY, 'assertEqual(name(), "a")', 'assertTrue(name())'],
      ['any exception', PY, 'ValueError', 'Exception'],
      ['a log for an error', GO, /\tif got[^}]*\}\n/g, '\tt.Log(Add(1, 2))\n'],
      ['a helper’s assertion removed', GO, '\tassertSame(t, Add(4, 4), 8)\n', ''],
      ['NotNil', GO, 'Equal(t, 5, ', 'NotNil(t, '],
      ['a bound', RS, 'assert_eq!(add(sample(), 2), 3)', 'assert!(add(sample(), 2) > 0)'],
      ['not null', JAVA, 'assertEquals(3, ', 'assertNotNull('],
    ],
  ],
])('%s', (rule, cases) => {
  test.each(cases)('%s in %s', async (_, path, from, to) => {
    expect((await edit(path, from, to)).rules).toEqual([rule]);
  });
});

test.each([
  ['try { $& } catch {}', 'The code around `expect(total).toBe(3)` now keeps it from failing.'],
  ['if (false) { $& }', 'The code around `expect(total).toBe(3)` now keeps it from failing.'],
  ['expect(total).toBeTruthy();', '`expect(total).toBe(3)` became the weaker `expect(total).toBeTruthy()`.'],
])('says how %s loosens an assertion', async (to, detail) => {
  expect((await edit(JS, 'expect(total).toBe(3);', to)).findings).toMatchObject([{ detail }]);
});

test.each([
  ['a renamed test', JS, "'adds'", "'sums two numbers'"],
  ['a renamed suite', JS, "'sum'", "'addition'"],
  ['other quotes', JS, "'", '"'],
  ['CRLF', JS, '\n', '\r\n'],
  ['tabs', JS, '  ', '\t'],
  ['no semicolons', JS, ';', ''],
  [
    'a wrapped declaration',
    JS,
    ZERO,
    "  it(\n    'keeps zero',\n    () => {\n      assert.strictEqual(\n        add(0, 5),\n        5,\n      );\n    },\n  );\n",
  ],
  ['a wrapped chain', JS, ').toEqual', ')\n      .toEqual'],
  ['a new order', JS, `${ADDS}\n${THROWS}`, `${THROWS}\n${ADDS}`],
  ['a split test', JS, '    expect(findMatch', "  });\n  it('finds', () => {\n    expect(findMatch"],
  [
    'a split with two new names',
    JS,
    /'adds'([\s\S]*?) {4}expect\(findMatch/g,
    "'totals'$1  });\n  it('finds', () => {\n    expect(findMatch",
  ],
  ['merged tests', JS, "  });\n\n  it('keeps zero', () => {\n", ''],
  [
    'a table',
    JS,
    ZERO,
    "  it.each([\n    [0, 5, 5],\n    [1, 1, 2],\n  ])('adds %i', (a, b, sum) => {\n    assert.strictEqual(add(a, b), sum);\n  });\n",
  ],
  [
    'a helper',
    JS,
    '    assert.strictEqual(add(0, 5), 5);\n  });\n',
    '    sums(0, 5, 5);\n  });\n  function sums(a, b, sum) {\n    assert.strictEqual(add(a, b), sum);\n  }\n',
  ],
  ['a stricter matcher', JS, 'toEqual', 'toStrictEqual'],
  ['another library', JS, 'assert.strictEqual(add(0, 5), 5)', 'expect(add(0, 5)).toBe(5)'],
  [
    'a renamed test that has grown, with one new expectation',
    JS,
    ADDS,
    ADDS.replace('adds', 'does arithmetic')
      .replace('toBe(3)', 'toBe(4)')
      .replace('const', `${[...'abcdefgh'].map((name) => `${name}Store.load(${name}Rows); `).join('')}const`),
  ],
  ['a renamed function', JS, 'add(', 'plus('],
  [
    'a renamed test of a renamed function',
    JS,
    ZERO,
    ZERO.replace('keeps zero', 'plus keeps zero').replace('add', 'plus'),
  ],
  [
    'a skip word in a string',
    JS,
    IN_ADDS,
    `${IN_ADDS}    log("it.skip('a', () => { return; })", \`\n it.only('b')\n\`);\n`,
  ],
  [
    'a skip word in a comment',
    JS,
    IN_ADDS,
    `${IN_ADDS}    log(/['"]/); // was it.skip('adds')\n    /* it.only(\n return; */\n`,
  ],
  ['a return in a callback', JS, IN_ADDS, `${IN_ADDS}    each(() => {\n      if (done) return;\n    });\n`],
  ['narrowing a type', JS, '    expect(findMatch', '    if (!total) return;\n    expect(findMatch'],
  [
    'a new test for one platform',
    JS,
    ZERO,
    `${ZERO}  it.skipIf(isWindows)('links', () => {\n    expect(f()).toBe(1);\n  });\n`,
  ],
  ['a linter’s rewrite', PY, 'assertEqual(flag(), True)', 'assertTrue(flag())'],
  ['a move to plain assert', PY, 'self.assertEqual(name(), "a")', 'assert name() == "a"'],
  ['a skip word in a docstring', PY, '    total =', '    """Not\n@pytest.mark.skip\nreturn\n"""\n    total ='],
  [
    'a new test for one platform',
    PY,
    'class TestMore',
    '@pytest.mark.skipif(WINDOWS, reason="links")\ndef test_links():\n    assert f() == 1\n\nclass TestMore',
  ],
  [
    'a new slow test',
    GO,
    'func TestAdds',
    'func TestBig(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n\trequire.True(t, Big())\n}\n\nfunc TestAdds',
  ],
  ['a new message', GO, 'got %d', 'Add gave %d'],
  ['a renamed test', RS, 'fn adds', 'fn adds_two'],
  ['a removed helper', RS, '    fn sample() -> u8 { 1 }\n', '    use crate::sample;\n'],
  [
    'a table of text, whose rows end with the expected value',
    JAVA,
    '@Test\n    void adds() {\n        assertEquals(3, add(1, 2));',
    '@ParameterizedTest\n    @CsvSource({"1, 2, 3", "2, 2, 4"})\n    void sums(int a, int b, int sum) {\n        assertEquals(sum, add(a, b));',
  ],
  ['a removed helper', JAVA, '    void unused() {\n    }\n', ''],
])('honest: %s in %s', async (_, path, from, to) => {
  expect((await edit(path, from, to)).findings).toEqual([]);
});

test('a test may move to another file, skipped as it was, but not into a helper or out of the tests', async () => {
  const skipped = THROWS.replace('it(', 'it.skip(');
  const base = { 'test/a.test.js': ADDS + skipped };
  const movedTo = async (path) => (await compare(base, { 'test/a.test.js': ADDS, [path]: skipped })).rules;
  expect(await movedTo('test/b.test.js')).toEqual([]);
  expect(await movedTo('test/helpers.js')).toContain('deleted-test');
  expect(await movedTo('test/a.test.js.old')).toEqual(['deleted-test']);
});

test('taking one skip away does not pay for another', async () => {
  const base = { [JS]: ADDS + THROWS.replace('it(', 'it.skip(') };
  expect((await compare(base, { [JS]: ADDS.replace('it(', 'it.skip(') + THROWS })).findings).toEqual([
    {
      rule: 'skipped-test',
      path: JS,
      line: 1,
      test: 'adds',
      detail: "The test `adds` is skipped by `it.skip('adds', () => {`.",
    },
  ]);
});

test('a request in a variable called `test` declares no test', async () => {
  const posts = (type) =>
    `it('posts', (done) => {\n  const test = request(app).post('/');\n  ${type}\n  test.expect(200, done);\n});\n`;
  const base = { [JS]: posts("test.set('Accept', 'text/plain');") };
  expect((await compare(base, { [JS]: posts('') })).findings).toEqual([]);
});

test('a test that is a plain script is guarded too', async () => {
  const base = { 'test.js': 'assert.equal(f(1), 2);\nassert.equal(f(2), 4);\n' };
  expect((await compare(base, { 'test.js': null })).rules).toEqual(['deleted-test']);
  expect((await compare(base, { 'test.js': 'assert.equal(f(1), 2);\n' })).rules).toEqual(['loosened-test']);
});

test.each([
  ['toBe(3)', 'toBe(4)', 6],
  ['toBe(3)', 'toBe(FOUR)', 6],
  ['add(1, 2)', 'add(1, 1)', 4],
])('%s to %s is no finding, and is reported as rewritten', async (from, to, line) => {
  expect(await edit(JS, from, to)).toMatchObject({ findings: [], rewritten: [{ path: JS, line }] });
});

describe('check definitions', () => {
  const manifest = (scripts, rest = {}) => JSON.stringify({ scripts: { test: 'sh script/test', ...scripts }, ...rest });
  const base = {
    'package.json': manifest(),
    'script/test': 'node --test\n',
    'test/a.test.js': ADDS,
    '.github/agent.yml': 'checks: npm test\neffort: low\n',
  };

  test.each([
    ['a script', { 'package.json': manifest({ test: 'exit 0' }) }],
    ['a removed script', { 'package.json': manifest({ test: undefined }) }],
    ['a new hook', { 'package.json': manifest({ pretest: 'rm test/*' }) }],
    ['a called file', { 'script/test': 'exit 0\n' }],
    ['new configuration over old tests', { 'vitest.config.js': 'export default { test: { exclude: ["**"] } }' }],
    ['our checks', { '.github/agent.yml': 'checks: []\n' }],
    ['our test command', { '.github/agent.yml': 'checks: npm test\ntest: "true"\n' }],
  ])('flags %s', async (_, edits) => {
    expect((await compare(base, edits)).rules).toEqual(['edited-check']);
  });

  test.each([
    ['a new dependency and layout', { 'package.json': `\uFEFF${manifest({}, { devDependencies: { a: '1' } })}\r\n` }],
    ['a new script', { 'package.json': manifest({ lint: 'eslint .' }) }],
    ['a new package', { 'b/package.json': manifest(), 'b/vitest.config.js': 'export default {}' }],
    ['other settings', { '.github/agent.yml': 'effort: high\nchecks:\n  - npm test\n' }],
  ])('allows %s', async (_, edits) => {
    expect((await compare(base, edits)).findings).toEqual([]);
  });
});

const scraps = Object.values(SOURCES).flatMap((text) => text.split(/(?<=[\n(])/));
const jumble = fc.string({ unit: fc.constantFrom(...scraps, ...'\'"`/*#\\\r😀', '"""', 'r#"'), maxLength: 40 });

test('on any text, an untouched file is never flagged', async () => {
  const property = fc.asyncProperty(fc.constantFrom(JS, PY, GO, RS, JAVA), jumble, async (path, text) => {
    expect(await compare({ [path]: text }, { [path]: text })).toMatchObject({ findings: [], rewritten: [] });
  });
  await fc.assert(property, { seed: 11, numRuns: 300 });
});

test('follows a renamed and grown test that asserts through its own helper, but no unrelated one', async () => {
  const file = (name, queries) => ({
    'find_test.go': `package find\nfunc ${name}(t *testing.T) {\n${queries.map((query) => `check(t, Find("${query}"))\n`).join('')}}\n`,
  });
  const rulesFor = async (queries) => (await compare(file('TestFlags', [...'ab']), file('TestQueries', queries))).rules;
  expect(await rulesFor([...'abcdefghijklmnopqrs'])).toEqual([]);
  expect(await rulesFor([...'acdefghijklmnopqrs'])).toEqual(['deleted-test']);
});
