import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testToolbox } from './support.ts';

const testFile = (body) => `require('node:test')('adds', () => { ${body} });\n`;
const files = {
  'test/good.test.js': testFile(''),
  'test/bad.test.js': testFile("require('fs').writeFileSync('litter', ''); throw new Error('two is not three');"),
};

test('runs the named files, or else the checks, and emits each result', async () => {
  const { call, emitted } = await testToolbox({ files, settings: { checks: ['echo linted'] } });
  expect(await call('run_tests', { files: 'test/good.test.js' })).toMatchObject({ ok: true });
  expect(await call('run_tests', {})).toEqual({ ok: true, text: '$ echo linted\npassed\nlinted' });
  expect(emitted('test.completed')).toMatchObject([
    { stage: 'model', result: 'passed', command: expect.stringContaining('test/good.test.js') },
    { stage: 'model', result: 'passed', command: 'echo linted' },
  ]);
  expect((await call('run_tests', { files: ['test/none.test.js'] })).text).toContain('does not exist');
  expect((await call('run_tests', { files: ['../x.test.js'] })).text).toContain('outside the workspace');
});

test('a read-only run tests on a scratch copy, and can still read the whole output', async () => {
  const { call, sh, folder } = await testToolbox({ files, permissionMode: 'read-only' });
  const { ok, text } = await call('run_tests', { files: ['test/bad.test.js'] });
  expect(ok).toBe(false);
  expect(text).toContain('two is not three');
  expect(existsSync(join(folder, 'litter'))).toBe(false);
  expect(await sh(`cat ${/Whole output: (\S+)\]/.exec(text)[1]}`)).toContain('two is not three');
  expect((await call('run_tests', {})).text).toContain('no known checks');
});
