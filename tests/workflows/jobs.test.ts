import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Unknown } from '../../src/workflows/expressions.ts';
import { JobReader } from '../../src/workflows/jobs.ts';
import { matrixRows } from '../../src/workflows/matrix.ts';
import { treeOf } from '../ecosystems/support.ts';

const CI = '.github/workflows/ci.yml';

/** `<<a>>` stands for an expression. */
function jobsOf(yaml, more = {}) {
  const files = Object.entries({ [CI]: yaml, ...more }).map(([path, text]) => [
    path,
    text.replace(/<<(.*?)>>/g, (_, code) => `$\{{ ${code} }}`),
  ]);
  return new JobReader(treeOf(Object.fromEntries(files)), { workspace: '/workspace', temp: '/temp' }).jobs(CI);
}

const scriptsOf = (jobs) => jobs.map(({ steps }) => steps.map(({ script }) => script));

test('a matrix is expanded as GitHub does it', () => {
  const include = [{ tag: 'any' }, { os: 'mac', tag: 'mac' }, { os: 'bsd' }];
  expect(matrixRows({ os: ['linux', 'mac'], node: [20, 22], exclude: [{ os: 'mac', node: 20 }], include })).toEqual([
    { os: 'linux', node: 20, tag: 'any' },
    { os: 'linux', node: 22, tag: 'any' },
    { os: 'mac', node: 22, tag: 'mac' },
    { os: 'bsd' },
  ]);
  expect(matrixRows({ include: [{ a: 1 }, { a: 2 }] })).toEqual([{ a: 1 }, { a: 2 }]);
  expect(matrixRows(undefined)).toEqual([{}]);
});

test('expressions are worked out in folded and indented text, whatever the line endings', async () => {
  const yaml = `\uFEFFenv: { FLAGS: --fast }
jobs:
  test:
    strategy: { matrix: { python: ['3.12'] } }
    steps:
      - run: >
          tox -e <<matrix.tox || format('py{0}', matrix.python)>>
          <<env.FLAGS>>
      - run: |
          cat <<EOF
          {<<github.workspace>>}
          EOF
`.replace('<<EOF', '<EOF');
  expect(scriptsOf(await jobsOf(yaml.replaceAll('\n', '\r\n')))).toEqual([
    ['tox -e py3.12 --fast\n', 'cat <EOF\n{/workspace}\nEOF\n'],
  ]);
});

test('the text around an expression stays as it was written', async () => {
  const text = fc.string({ unit: fc.constantFrom(...`'"{}\\\n a0é`), maxLength: 12 });
  const survives = fc.asyncProperty(text, text, async (before, after) => {
    const step = { run: `echo ${before}<<runner.os>>${after}` };
    const jobs = await jobsOf(JSON.stringify({ jobs: { test: { steps: [step] } } }));
    expect(scriptsOf(jobs)).toEqual([[`echo ${before}Linux${after}`]]);
  });
  await fc.assert(survives, { seed: 1, numRuns: 200 });
});

test.each([
  ["runner.os == 'Windows'", false],
  ["<<github.event_name == 'push'>>", false],
  ["github.repository_owner == 'acme'", true],
  ["github.repository_owner == 'acme' && github.actor == 'dependabot[bot]'", false],
  ["needs.changes.outputs.code == 'true'", true],
  ["steps.cache.outputs.cache-hit != 'true'", true],
  ["steps.cache.outputs.cache-hit == 'true'", false],
  ["<<!contains(github.event.head_commit.message, 'skip')>>", true],
  ["contains(github.event.pull_request.labels.*.name, 'slow')", false],
  ['failure()', false],
  ['false', false],
])('on a pull request, `if: %s` is %s', async (condition, runs) => {
  const [job] = await jobsOf(`jobs:\n  a:\n    steps:\n      - run: make\n        if: ${condition}`);
  expect(job.steps.length === 1).toBe(runs);
});

test('inputs pass through called workflows and composite actions, and a secret stays unknown', async () => {
  const jobs = await jobsOf('jobs: { all: { uses: ./.github/workflows/test.yml, with: { suite: unit } } }', {
    '.github/workflows/test.yml': `
on: { workflow_call: { inputs: { suite: { type: string }, slow: { type: boolean, default: false } } } }
jobs:
  test:
    steps:
      - { uses: ./.github/actions/run, with: { suite: "<<inputs.suite>>", key: "<<secrets.KEY>>" } }
      - { run: make slow, if: inputs.slow }`,
    '.github/actions/run/action.yaml': `
inputs: { suite: {}, key: {}, jobs: { default: 2 } }
runs:
  using: composite
  steps:
    - { shell: bash, run: "<<github.action_path>>/run <<inputs.suite>> -j<<inputs.jobs>>" }
    - { shell: bash, run: "upload <<inputs.key>>" }`,
  });
  expect(jobs).toMatchObject([{ id: 'all / test', path: '.github/workflows/test.yml' }]);
  expect(scriptsOf(jobs)).toEqual([['/workspace/.github/actions/run/run unit -j2', new Unknown('secrets.KEY')]]);
});

test('files that call or repeat themselves without end are cut off', async () => {
  const selfCalls = `jobs: { a: { strategy: { matrix: { n: [1, 2, 3, 4, 5] } }, uses: ./${CI} } }`;
  expect((await jobsOf(selfCalls)).length).toBeLessThanOrEqual(20_000);
  const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  expect(await jobsOf(['a0: &a0 x', ...aliases, 'jobs: { a: { steps: [{ run: make }] } }'].join('\n'))).toEqual([]);
});
