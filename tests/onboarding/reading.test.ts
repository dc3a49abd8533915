import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { settingsSchema } from '../../src/contract/settings.ts';
import { ECOSYSTEMS } from '../../src/ecosystems/list.ts';
import { meetsPin, versionIn } from '../../src/ecosystems/toolchains.ts';
import { OWN_ADDRESS, parseAddress, replaceAddress } from '../../src/onboarding/address.ts';
import { checkWorkflows } from '../../src/onboarding/doctor/workflows.ts';
import { EXAMPLES } from '../../src/onboarding/examples.ts';
import { settingsFile } from '../../src/onboarding/init/settings-file.ts';
import { parseOrigin } from '../../src/onboarding/repository.ts';
import { parseWorkflow } from '../../src/onboarding/workflows.ts';
import { mergeLayers } from '../../src/settings/load.ts';
import { parseSettings } from '../../src/settings/parse.ts';

const JOBS = 'jobs: {test: {steps: [{run: make}]}}';

test.each([
  ['git@github.com:acme/my.app.git', 'https://github.com'],
  ['git@github-work:acme/my.app', 'https://github.com'],
  ['ssh://git@ssh.github.com:443/acme/my.app.git', 'https://github.com'],
  ['https://user:secret@github.com/acme/my.app/', 'https://github.com'],
  ['git@github.example.com:acme/my.app.git', 'https://github.example.com'],
  ['http://localhost:8080/acme/my.app.git', 'http://localhost:8080'],
  ['/acme/my.app', undefined],
  ['../acme/my.app', undefined],
  ['file:///acme/my.app', undefined],
])('the remote %s is on %s', (remote, serverUrl) => {
  expect(parseOrigin(remote)).toEqual(serverUrl && { serverUrl, repository: { owner: 'acme', name: 'my.app' } });
});

describe('workflows', () => {
  test.each([
    ['on: push', true],
    ['on: [pull_request]', true],
    ['\uFEFF"on":\r\n  push:\r\n    branches: [main]\r\n    tags: ["v*"]', true],
    ['on: {push: {tags: ["v*"]}}', false],
    ['on: {schedule: [{cron: "0 0 * * *"}], workflow_call: }', false],
  ])('%j is CI: %s', (on, isCi) => {
    expect(parseWorkflow('a.yml', `${on}\n${JOBS}`)).toMatchObject({ name: 'a.yml', isCi });
  });

  test.each([
    ['pull_request', '{steps: [{uses: actions/labeler@v6}]}', false],
    ['push', '{steps: [{uses: actions/checkout@v6}, {uses: acme/sync-labels@v1}]}', false],
    ['pull_request', '{steps: [{uses: actions/checkout@v6}, {uses: pre-commit/action@v3}]}', true],
    ['push', '{uses: ./.github/workflows/tests.yml}', true],
  ])('on %s, the job %s is CI: %s', (event, job, isCi) => {
    expect(parseWorkflow('a.yml', `on: ${event}\njobs: {a: ${job}}`).isCi).toBe(isCi);
  });

  const filledIn = (name) => replaceAddress(EXAMPLES[name], OWN_ADDRESS.repository, parseAddress('acme/pullwright@v1'));

  test.each(Object.keys(EXAMPLES))('the %s example is known for what it is, and passes', (name) => {
    const workflow = parseWorkflow('a.yml', filledIn(name));
    expect(workflow).toMatchObject({ isCi: false, uses: [{ purpose: name }] });
    const ci = parseWorkflow('ci.yml', `name: CI\non: push\n${JOBS}`);
    expect(checkWorkflows([workflow, ci], [])).toMatchObject([{ status: 'ok' }]);
  });

  test.each([
    ['commands', 'contents: write', 'contents: read', 'failed', 'Add `contents: write` under'],
    ['commands', /^ +permissions:\n(.*: (read|write).*\n)+/m, '', 'failed', '`issues: write`, `pull-requests: write`'],
    ['chore', /^ *permissions:.*\n(.*: write.*\n)*/gm, '', 'warning', '`contents: write`'],
    ['commands', /^ +\w+-api-key.*\n/gm, '', 'failed', 'secrets.OPENAI_API_KEY'],
    ['commands', 'acme/', 'YOUR_GITHUB_ORG/', 'failed', 'pullwright init --action'],
    ['verify', 'acme/', 'Pullwright/', 'failed', 'your own copy'],
    ['ci', '[CI]', '[Tests]', 'failed', 'under `workflows`: "CI"'],
  ])('%s with %s changed', (name, from, to, status, remedy) => {
    const all = [filledIn(name).replace(from, to), `name: CI\non: push\n${JOBS}`].map((text) =>
      parseWorkflow('a', text),
    );
    expect(checkWorkflows(all, [])).toMatchObject([{ status, remedy: expect.stringContaining(remedy) }]);
  });

  test.each([
    ['agent/', "'agent'", 'ok'],
    ['Agents/fix-', "'agent'", 'ok'],
    ['bots/', "'agent'", 'failed'],
    ['bots/', "'bots'", 'ok'],
    ['agent/', "'bots/'", 'failed'],
  ])('the branch prefix %s beside a workflow that expects %s is %s', (branchPrefix, expected, status) => {
    const workflow = parseWorkflow('a', filledIn('commands').replace("head.ref, 'agent'", `head.ref, ${expected}`));
    const settings = settingsSchema.parse({ pullRequests: { branchPrefix } });
    expect(checkWorkflows([workflow], [], settings)).toMatchObject([{ status }]);
  });

  test.each([
    ['reusable', 'failed'],
    ['caller', 'warning'],
  ])("another branch prefix is flagged in the organisation's %s workflow", (name, status) => {
    const text = readFileSync(`examples/${name}.yml`, 'utf8').replaceAll('YOUR_GITHUB_ORG', 'acme');
    const settings = settingsSchema.parse({ pullRequests: { branchPrefix: 'bots/' } });
    const findings = checkWorkflows([parseWorkflow('a', text)], [], settings);
    expect(findings.filter((finding) => JSON.stringify(finding).includes('bots/'))).toMatchObject([{ status }]);
  });

  test('a damaged workflow is read or set aside, and never throws', async () => {
    const lines = EXAMPLES.ci.split('\n');
    const line = fc.constantFrom(...lines, 'on: *nothing', 'jobs: 3', '      - ', '        with: [a]');
    const damaged = fc.array(fc.tuple(fc.nat(lines.length - 1), line), { maxLength: 3 });
    await fc.assert(
      fc.property(damaged, (edits) => {
        const text = Object.assign([...lines], Object.fromEntries(edits)).join('\n');
        const workflow = parseWorkflow('a.yml', text);
        expect(checkWorkflows(workflow ? [workflow] : [], [])).not.toEqual([]);
      }),
      { seed: 7 },
    );
  });
});

test.each([
  ['node', '20', 'v20.11.1\n', true],
  ['node', 'v18.19.0', 'v20.11.1\n', false],
  ['node', '^18 || >=20', 'v24.0.0\n', true],
  ['node', 'lts/*', 'v24.0.0\n', undefined],
  ['python', '3.10', 'Python 3.11.2\n', false],
  ['python', '>=3.9, <4, !=3.9.7', 'Python 3.11.2\n', true],
  ['python', '~=3.9', 'Python 3.11.2\n', true],
  ['python', '~=3.9.1', 'Python 3.11.2\n', false],
  ['python', '==3.11.*', 'Python 3.11.2\n', true],
  ['go', '>=1.22', 'go version go1.9.7 linux/amd64\n', false],
  ['rust', '>=1.70', 'rustc 1.83.0 (90b35a623 2024-11-26)\n', true],
  ['rust', 'stable', 'rustc 1.83.0\n', undefined],
  ['java', 'temurin-21.0.2', 'Picked up JAVA_TOOL_OPTIONS: -Dhost=127.0.0.1\nopenjdk version "21.0.5" 2024', true],
  ['java', '1.8', 'openjdk version "1.8.0_432"\n', true],
  ['java', '17.0.9-tem', 'openjdk version "1.8.0_432"\n', false],
])('%s %s against %j', (tool, version, output, meets) => {
  const { toolchain } = ECOSYSTEMS.find((each) => each.toolchain?.tool === tool);
  expect(meetsPin({ toolchain, version }, versionIn(toolchain, output))).toBe(meets);
});

describe('a new settings file', () => {
  const project = { setup: ['npm ci'], checks: () => ['cd a && echo "b: #c"'] };
  const read = (text) => mergeLayers([{ values: parseSettings(text, 'agent.yml') }]);
  const defaults = settingsSchema.parse({});

  test('changes nothing but what was chosen', () => {
    expect(read(settingsFile('url', project, {}))).toEqual(defaults);
    const review = { ...defaults.review, auto: 'all' };
    expect(read(settingsFile('url', project, { 'review.auto': 'all' }))).toEqual({ ...defaults, review });
  });

  test('is valid with every line taken into use', () => {
    const settings = read(settingsFile('url', project, {}).replace(/^# (?!yaml-)/gm, ''));
    expect(Object.keys(settings)).toEqual(settingsSchema.keyof().options);
    expect(settings).toMatchObject({ setup: project.setup, checks: project.checks(), limits: defaults.limits });
  });
});

test('a call of the shared workflow stands for the commands and CI workflows, and is no CI itself', () => {
  const caller = parseWorkflow('a.yml', readFileSync(new URL('../../examples/caller.yml', import.meta.url), 'utf8'));
  expect(caller).toMatchObject({ isCi: false, uses: [{ purpose: 'commands' }, { purpose: 'ci' }] });
});
