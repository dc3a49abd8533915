import { expect, test } from 'vitest';
import { failedStep, infrastructureClue, placesIn } from '../../src/logs/clues.ts';
import { distil } from '../../src/logs/distil.ts';
import { actionsLog, chatter, EXIT, failedJob, step } from './samples.ts';

const read = (log) => distil(log, { tokens: 100_000 });

test.each([
  ['    at total (/home/runner/work/shop/shop/src/cart.js:8:3)', 'src/cart.js'],
  ['    at file:///home/runner/work/shop/shop/src/cart.js:8:3', 'src/cart.js'],
  ['D:\\a\\shop\\shop\\src\\Cart.cs(8,3): error CS1002', 'src/Cart.cs'],
  ['  File "./shop/cart.py", line 8, in total', 'shop/cart.py'],
  ['[ERROR] src/Cart.java:[8,3] cannot find symbol', 'src/Cart.java'],
  ['Parse error: oops in lib/Cart.php on line 8', 'lib/Cart.php'],
])('%s names a place', async (line, path) => {
  expect(placesIn(await read(failedJob([line, line.concat(' again')])))).toEqual([{ path, line: 8 }]);
});

test('dependencies, the runtime and addresses are not places', async () => {
  const output = [
    'at a (node_modules/x/i.js:1:1)',
    'at b (node:internal/main/run.js:5:1)',
    'GET https://example.com:443/a.js:3',
  ];
  expect(placesIn(await read(failedJob(output)))).toEqual([]);
});

test.each([
  ['network', "fatal: unable to access 'https://example.com/': Could not resolve host: example.com"],
  ['network', 'npm error code ECONNRESET'],
  ['registry', 'npm error 503 Service Unavailable - GET https://example.com/left-pad'],
  ['disk', 'cp: write error: No space left on device'],
  ['memory', 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'],
  ['memory', '##[error]Process completed with exit code 137.'],
  ['rate_limit', 'toomanyrequests: You have reached your pull rate limit.'],
  ['runner_lost', '##[error]The runner has received a shutdown signal.'],
])('%s trouble is seen in %s', async (kind, line) => {
  expect(infrastructureClue(await read(failedJob([line])))).toMatchObject({ kind, line: { number: 13 } });
});

test.each([
  ['an earlier step survived it', failedJob(['not ok 1 - adds tax'], ['npm error code ECONNRESET'])],
  ['the step survived it', failedJob(['Error: read ECONNRESET', ...chatter(40), 'not ok 1 - adds tax'])],
  ['a test is about it', failedJob(['not ok 1 - retries after ECONNRESET'])],
  ['a pytest test is about it', failedJob(['FAILED t.py::test_status[429 Too Many Requests]'])],
  ["the server is the test's own", failedJob(['Error: connect ETIMEDOUT 127.0.0.1:3000'])],
])('infrastructure is not blamed when %s', async (_, log) => {
  expect(infrastructureClue(await read(log))).toBeUndefined();
});

test('the failed script is read whole', async () => {
  const script = 'cat > a.yml <<X\nshell: zsh\n\nX\n  npm test';
  const log = actionsLog(
    step('npm ci', []),
    step(script, ['##[group]Suite', '##[endgroup]', EXIT]),
    step('false', [EXIT]),
  );
  expect(await failedStep(log)).toEqual({ number: 7, script, shell: '/usr/bin/bash -e {0}' });
});

test('there is no script when an action failed, or nothing did', async () => {
  const action = ['##[group]Run actions/cache@v4', 'with:', '  shell: bash', '##[endgroup]', EXIT];
  expect(await failedStep(actionsLog(step('npm ci', []), action))).toBeUndefined();
  expect(await failedStep(actionsLog(step('npm ci', [])))).toBeUndefined();
});
