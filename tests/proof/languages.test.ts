// Changes that need a real runner of another language.
import { expect, test } from 'vitest';
import { machineEnv } from '../fakes/runner.ts';
import { lacks } from '../fixtures/ecosystems.ts';
import { proving } from './support.ts';

const OPTIONS = { machine: { env: machineEnv(), hiddenPaths: [] } };

test('pytest proves a fix under a coverage threshold, and not one that Ruff had to mend', {
  timeout: 600_000,
}, async () => {
  const calc = (sign) => `def add(a, b):\n    return a ${sign} b\n\n\ndef double(a):\n    return a * 2\n`;
  const testOf = (name, claim) => ({
    [`test_${name}.py`]: `import calc\n\n\ndef test_${name}():\n    assert calc.${claim}\n`,
  });
  const files = {
    'requirements.txt': 'pytest\npytest-cov\nruff\n',
    'pytest.ini': '[pytest]\naddopts = --cov=calc --cov-fail-under=99\n',
    'ruff.toml': 'fix = true\n[lint]\nselect = ["F"]\n',
    'calc.py': calc('-'),
    ...testOf('old', 'double(2) == calc.add(4, 0)'),
  };
  const { prove } = await proving(files, {}, OPTIONS);
  const fix = { 'calc.py': calc('+'), ...testOf('adds', 'add(1, 2) == 3') };

  expect(await prove(fix)).toMatchObject({ verdict: 'proven', notes: [] });
  expect((await prove({ ...fix, 'calc.py': `import os\n${calc('+')}` })).reason).toContain('rewrites `calc.py`');
});

test.skipIf(lacks('cargo'))(
  'a Rust fixture that must not compile proves a fix through the test that loads it',
  { timeout: 600_000 },
  async () => {
    const loader = `#[test]
    fn refuses() {
        for file in std::fs::read_dir("tests/compile-fail").unwrap() {
            let mut rustc = std::process::Command::new("rustc");
            rustc.args(["--emit=metadata", "--out-dir=target"]).arg(file.unwrap().path());
            assert!(!rustc.output().unwrap().status.success());
        }
    }`;
    const misuse = (call) => `#[path = "../../src/lib.rs"]\nmod calc;\nfn main() { calc::${call}; }\n`;
    const { prove } = await proving(
      {
        '.gitignore': 'target\nCargo.lock\n',
        'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
        'src/lib.rs': 'pub fn repeat(_times: i32) {}\n',
        'tests/compiler.rs': loader,
        'tests/compile-fail/text.rs': misuse('repeat("x")'),
      },
      {},
      OPTIONS,
    );

    const proof = await prove({
      'src/lib.rs': 'pub fn repeat(_times: u32) {}\n',
      'tests/compile-fail/negative.rs': misuse('repeat(-1)'),
    });

    expect(proof).toMatchObject({
      verdict: 'proven',
      tests: { fixed: { tests: [{ file: 'tests/compiler.rs', name: 'refuses' }] } },
    });
  },
);

test.skipIf(lacks('cargo'))(
  'a format check proves nothing by failing on old code with new inline tests',
  { timeout: 600_000 },
  async () => {
    const one = (body) => `pub fn one() -> u8 {\n    ${body}\n}\n`;
    const inline = (...names) =>
      `\n#[cfg(test)]\nmod tests {\n${names.map((name) => `    #[test]\n    fn ${name}() {\n        assert_eq!(super::one(), 1);\n    }\n`).join('')}}\n`;
    const files = {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': one('1') + inline('old'),
    };
    const inOneLine = await proving(files, { checks: ['cargo fmt --check && cargo test'] }, OPTIONS);
    expect((await inOneLine.prove({ 'src/lib.rs': one('2 - 1') + inline('old', 'new') })).verdict).toBe('checked');

    // A linter may mind what the tests use and the old code does not.
    const { prove } = await proving(
      files,
      { checks: ['{ ! grep -q new src/lib.rs || grep -q 2 src/lib.rs; } && cargo test'] },
      OPTIONS,
    );
    expect((await prove({ 'src/lib.rs': one('2 - 1') + inline('old', 'new') })).verdict).toBe('checked');
  },
);
