import { describe, expect, test, vi } from 'vitest';
import {
  ADD_TEST,
  applyPatch,
  BUGGY_LINE,
  CALCULATOR,
  FIXED_LINE,
  fixEdit,
  SETTINGS,
  shell,
  submit,
  testOf,
} from '../fixtures/calculator.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { CI, job, workflow } from '../recipe/support.ts';
import { commitFiles, git, tempRepository, writeFiles } from '../support/folders.ts';
import { pullwright, testModel } from './rig.ts';

const FIXED = CALCULATOR['calc.js'].replace(BUGGY_LINE, FIXED_LINE);
const linesOf = (stdout) => stdout.split('\n').map((line) => JSON.parse(line));

test('each commit gets its verdict from one setup, with no key, and the folder is left as it was', async () => {
  const cwd = tempRepository({ ...CALCULATOR, '.github/agent.yml': `${SETTINGS}setup: touch "$HOME/ready"\n` });
  const commits = [
    commitFiles(cwd, { 'calc.js': FIXED, 'test/add.test.js': ADD_TEST }, 'Make add add'),
    commitFiles(cwd, { 'calc.js': FIXED.replace('a * 2', 'a * 3') }, 'Break double'),
  ];
  writeFiles(cwd, { 'calc.js': 'unfinished' });
  const state = () => git(cwd, 'status', '--short', '--ignored') + git(cwd, 'for-each-ref') + git(cwd, 'count-objects');
  const before = state();
  const { stdout, stderr, exitCode } = await pullwright(['replay', '--last', '5', '--json'], { cwd });
  expect(linesOf(stdout)).toMatchObject([
    { commit: commits[0], subject: 'Make add add', verdict: 'proven' },
    { commit: commits[1], verdict: 'unproven', reason: expect.stringMatching(/\w/) },
  ]);
  expect(stderr).toMatch(/only 2 commits[\s\S]*\[2\/2\][\s\S]*1 proven, 0 checked, 1 unproven/);
  expect(stderr.match(/Setting up/g)).toHaveLength(1);
  expect([exitCode, state()]).toEqual([0, before]);
});

test("the model sees nothing past the parent, and the real commit's tests judge its work", async () => {
  const cwd = tempRepository(CALCULATOR);
  const fix = commitFiles(cwd, { 'calc.js': FIXED, 'test/add.test.js': ADD_TEST }, 'Make add add');
  const halves = testOf('halves', 'assert.strictEqual(calc.half(8), 4);');
  commitFiles(cwd, { 'calc.js': `${FIXED}exports.half = (a) => a / 2;\n`, 'test/half.test.js': halves }, 'Add half');
  git(cwd, 'tag', '--annotate', '--message', 'Later', 'v2');
  const model = await testModel([
    shell(`git log --all --format=%s; git tag; git cat-file -t ${fix}; ls ${cwd}`),
    shell('true', { needs: { packages: ['calc'] } }),
    applyPatch(fixEdit),
    submit(),
    applyPatch(
      editFile('calc.js', FIXED_LINE, `${FIXED_LINE}\nexports.half = () => 1;`),
      addFile('test/mine.test.js', testOf('halves two', 'assert.strictEqual(calc.half(2), 1);')),
    ),
    submit(),
  ]);
  const { stdout, stderr } = await pullwright(['replay', '--last', '2', '--agent', '--json'], { cwd, model });
  expect(linesOf(stdout).map(({ agent }) => agent)).toMatchObject([
    { solved: true, usage: { turns: 4 } },
    { solved: false, claimed: 'proven' },
  ]);
  expect(stderr).toMatch(/solved 1 of the 2 proven[\s\S]*In 1, its own tests/);
  expect(JSON.stringify(model.requests[0])).toContain('Make add add');
  const [history, install] = model.requests[2].input.flatMap(({ output }) => output ?? []);
  expect(history).toMatch(/Start\nfatal: .*\nls: .*No such file/);
  expect(history).not.toMatch(/add|half|v2/);
  expect(install).toContain('offline');
});

describe('a past commit whose check passes only with the packages of its day', { timeout: 300_000 }, () => {
  function repositoryWith(steps) {
    const cwd = tempRepository({
      'pyproject.toml':
        '[project]\nname = "calc"\nversion = "1"\ndependencies = ["six"]\n[dependency-groups]\ndev = ["ruff"]\n',
      '.gitignore': '.venv\nuv.lock\n*.egg-info\n',
      'calc.py': 'ONE = 1\n',
      'lint.sh': 'ruff --version | grep -x "ruff 0.6.9" && ls -d .venv/lib/*/site-packages/six-1.16.0.dist-info\n',
      [CI]: workflow({ lint: job(steps) }),
    });
    vi.stubEnv('GIT_COMMITTER_DATE', '2024-10-10T12:00:00+02:00');
    commitFiles(cwd, { 'calc.py': 'ONE = 1.0\n' });
    vi.unstubAllEnvs();
    return cwd;
  }
  const replay = async (cwd) => linesOf((await pullwright(['replay', '--last', '1', '--json'], { cwd })).stdout);
  const BACKDATED = [
    { verdict: 'checked', notes: expect.arrayContaining([expect.stringContaining("the commit's date")]) },
  ];

  test("is replayed with those, and verified with today's", async () => {
    const cwd = repositoryWith(['pip install ruff', 'sh lint.sh']);
    expect(await replay(cwd)).toMatchObject(BACKDATED);
    const { stdout } = await pullwright(['verify', '--base', 'HEAD^'], { cwd });
    expect(stdout).toContain('no check both runs and passes');
  });

  test('keeps them under `uv run`', async () => {
    const cwd = repositoryWith([{ uses: 'astral-sh/setup-uv@v6' }, 'uv run sh lint.sh']);
    expect(await replay(cwd)).toMatchObject(BACKDATED);
  });
});
