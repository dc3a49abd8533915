import { expect, test } from 'vitest';
import { covers, lookFor, overlapWith, repeated, saysWhatFailed } from '../../src/ci/compare.ts';
import { distil } from '../../src/logs/distil.ts';
import { logOf } from '../fixtures/ci.ts';

const inCi = (text) => distil(logOf(text), { tokens: 3000 });
const here = async (text, ...tests) => ({ ...(await distil(text, { tokens: 3000 })), tests });
const failed = (name, message, file) => ({ name, message, file, status: 'failed' });
const passed = (name, file) => ({ name, file, status: 'passed' });

const TOX = '  py3.11: FAIL code 1 (0.52=setup[0.04]+cmd[0.48] seconds)';
const PYTEST = `FAILED tests/test_calc.py::test_double - assert 6 == 4\n${TOX}`;

test.each([
  ['pytest', PYTEST, 'test_double', 'assert 6 == 4'],
  ['unittest', 'FAIL: test_double (calc.Sums.test_double)\nAssertionError: 6 != 4', 'Sums::test_double', '6 != 4'],
  ['node --test', '✖ doubles (1.2ms)\n  AssertionError: 6 !== 4', 'sums > doubles', '6 !== 4'],
  ['TAP', 'not ok 2 - doubles a sum', 'doubles a sum'],
  ['Jest', '  ● sums › doubles\n\n    expect(received).toBe(expected)', 'sums > doubles', 'expect(received).toBe'],
  ['Mocha', '  1) doubles:\n     AssertionError: 6 == 4', 'doubles', 'AssertionError: 6 == 4'],
  ['go test', '    --- FAIL: TestSums/double (0.00s)', 'TestSums/double'],
  ['Cargo', 'test sums::doubles ... FAILED', 'sums::doubles'],
  ['Surefire', '[ERROR] calc.SumsTest.doubles -- Time elapsed: 0.01 s <<< FAILURE!', 'doubles'],
])("a failing test is found in the words of %s, whatever the sandbox's console says", async (_, log, name, message) => {
  const tests = [failed(name, message), failed('needs docker'), passed('sum'), passed('TestSums')];
  expect(overlapWith(await inCi(log), await here(TOX, ...tests))).toEqual({
    tests: [tests[0]],
    lines: [],
    isSameTests: true,
  });
});

test.each([
  ['a missing tool', [`sh: pytest: not found\n${TOX}`]],
  ['another test', [`FAILED tests/test_calc.py::test_add\n${TOX}`, failed('test_add'), passed('test_double')]],
  ['a longer name', [TOX, failed('test_double_all'), failed('test')]],
  ['a namesake', [TOX, failed('test_double', '', 'a/test_b.py'), passed('test_double', 'tests/test_calc.py')]],
  ['a file that cannot load', [TOX, { file: 'tests/test_calc.py', name: '', status: 'unloaded' }]],
])('%s is no reproduction', async (_, local) => {
  expect(overlapWith(await inCi(PYTEST), await here(...local))).toBeUndefined();
});

test("the same test for another reason, or a part of CI's tests, is not the same tests", async () => {
  const missing = failed('test_double', "FileNotFoundError: No such file or directory: 'bc'");
  expect(overlapWith(await inCi(PYTEST), await here(TOX, missing)).isSameTests).toBe(false);
  const two = await inCi(`FAILED tests/test_calc.py::test_add - assert 1 == 3\n${PYTEST}`);
  const local = await here(PYTEST, failed('test_double', 'assert 6 == 4'), passed('test_add'));
  expect(overlapWith(two, local).isSameTests).toBe(false);
  expect(overlapWith(await inCi(PYTEST), local).isSameTests).toBe(true);
});

test("a linter's failure is known by its lines, and a wrapper's exit status says nothing", async () => {
  const [old, fresh] = ['a.ts(1,1): error TS2304: No name.', 'b.ts(9,1): error TS2322: Wrong type.'];
  const local = await here(`${old}\n${fresh}`);
  const overlap = overlapWith(await inCi(`##[error]${old}\n##[error]${fresh}`), local);
  expect(overlap).toMatchObject({ lines: { length: 2 }, isSameTests: false });
  expect([lookFor(overlap, local, await here(old)), lookFor(overlap, local, local)]).toEqual(['other', 'same']);
  expect(saysWhatFailed(await inCi(TOX))).toBe(false);
  expect(covers(await inCi(`OSError: no disk\n${TOX}`), await inCi(`KeyError: name\n${TOX}`))).toBe(false);
});

test('the tests that CI names are followed to another run, past those that always fail here', async () => {
  const [always, named] = [failed('test_docker'), failed('test_double', 'assert 6 == 4')];
  const local = await here(PYTEST, always, named);
  const overlap = overlapWith(await inCi(PYTEST), local);
  const on = async (...tests) => lookFor(overlap, local, await here(TOX, ...tests));
  expect(await on(always, named)).toBe('same');
  expect(await on(always, passed('test_double'))).toBe('other');
  expect(await on(always)).toBe('other');
  expect(await on(failed('test_that_stops_the_run'))).toBe('unknown');
  expect(await on()).toBe('unknown');
  expect(repeated(overlap, local, [always, passed('test_double')])).toEqual({ failedAgain: [], allPassed: true });
  expect(repeated(overlap, local, [passed('test_docker'), named])).toEqual({ failedAgain: [named], allPassed: false });
});
