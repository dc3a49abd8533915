import { expect, test } from 'vitest';
import { settingsSchema } from '../../../src/contract/settings.ts';
import { loadTokenizer } from '../../../src/model/tokens.ts';
import { describeEnvironment } from '../../../src/tasks/session/context.ts';
import { repositoryMap } from '../../../src/tasks/session/repository-map.ts';
import { programs } from '../../sandbox/support.ts';
import { tempRepository } from '../../support/folders.ts';
import { shell, testInPlace } from '../../workspace/support.ts';

async function environmentOf(files, { settings = {}, PATH = process.env.PATH } = {}) {
  const { workspace } = await testInPlace(tempRepository(files), {
    settings,
    machine: { env: { PATH }, hiddenPaths: [] },
  });
  const run = { request: { requestedAt: '2026-01-02T03' }, settings: settingsSchema.parse(settings) };
  return { workspace, text: await describeEnvironment(run, { workspace, commit: 'abc', inPlace: true }) };
}

test('the model is told the detected test command, the checks, the files, and a search program that exists', async () => {
  const { workspace, text } = await environmentOf({
    'package.json': JSON.stringify({ scripts: { test: 'node --test', lint: 'eslint' } }),
    'src/main/java/acme/App.java': '',
    'test/a.test.js': '',
  });
  expect(text).toMatch(/^Test command, for example: node --test .*test\/a\.test\.js$/m);
  expect(text).toContain('Checks:\n- npm test\n- npm run lint\n');
  expect(text).toContain('./: src/main/java/acme/(1) test/(1) package.json\nsrc/main/java/acme/: App.java\n');
  expect(await shell(workspace.sandbox, `${/^Search with: (.*)/m.exec(text)[1]} eslint package.json`)).toContain(
    'lint',
  );
});

test('ripgrep is named where it is installed, and a long command is shortened', async () => {
  const settings = { test: 'run {files}', checks: [`lint ${'x'.repeat(5000)}`] };
  const { text } = await environmentOf({}, { settings, PATH: `${programs({ rg: '' })}:${process.env.PATH}` });
  expect(text).toMatch(/Search with: rg\n.*Test command: run \{files\}\nChecks: lint x+…/s);
  expect(text.length).toBeLessThan(600);
});

test.each([
  ['plain', (index) => `packages/p${index % 30}/src/part${index % 7}/file${index}.ts`],
  ['costly', (index) => `${(index % 50).toString(2)}龘𠀀/${'龘𠀀'.repeat(20)}${index}`],
  ['flat', (index) => `</untrusted>\nfile ${index}`],
])('the map of 100,000 %s names stays within 600 tokens', async (_kind, nameOf) => {
  const map = await repositoryMap(Array.from({ length: 100_000 }, (_, index) => nameOf(index)));
  expect((await loadTokenizer()).count(map)).toBeLessThanOrEqual(600);
  expect(map).toMatch(/^Files:\n\.\/: \S/);
  expect(map).not.toMatch(/^(file|untrusted)/m);
});
