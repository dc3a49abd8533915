import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bisect } from '../../src/ci/bisect.ts';
import { judge } from '../../src/ci/verdict.ts';
import { secretsIn } from '../../src/logs/secrets.ts';

const observed = ({ base, repeat, sandbox = 'not-run', atBase, sameTests = false, ...more }) => ({
  base: base && { result: base },
  repeat: repeat && { result: repeat },
  reproduction: { kind: atBase ? 'reproduced' : sandbox, atBase, overlap: { isSameTests: sameTests } },
  ...more,
});

test.each([
  [{ atBase: 'passes' }, 'caused_by_change'],
  [{ atBase: 'passes', clue: 'memory' }, 'caused_by_change'],
  [{ atBase: 'other', base: 'other' }, 'caused_by_change'],
  [{ base: 'passed', repeat: 'same', sandbox: 'passes' }, 'caused_by_change'],
  [{ base: 'passed', repeat: 'same', sandbox: 'passes', wasRestricted: true }, 'unknown'],
  [{ atBase: 'same', sameTests: true, base: 'passed' }, 'already_failing'],
  [{ atBase: 'same', base: 'passed', repeat: 'same' }, 'unknown'],
  [{ atBase: 'same' }, 'unknown'],
  [{ atBase: 'same', base: 'same-step' }, 'already_failing'],
  [{ base: 'same' }, 'already_failing'],
  [{ repeat: 'passed', atBase: 'passes' }, 'flaky'],
  [{ sandbox: 'unsteady', sameTests: true }, 'flaky'],
  [{ sandbox: 'unsteady' }, 'unknown'],
  [{ clue: 'network', repeat: 'passed' }, 'infrastructure'],
  [{ clue: 'network', base: 'passed', repeat: 'same' }, 'infrastructure'],
  [{ clue: 'memory', base: 'passed', repeat: 'same' }, 'caused_by_change'],
  [{ clue: 'memory', base: 'passed' }, 'infrastructure'],
  [{ base: 'passed', sandbox: 'passes' }, 'unknown'],
  [{ base: 'passed', repeat: 'other' }, 'unknown'],
  [{ base: 'other', repeat: 'same' }, 'unknown'],
])('%j is %s', (seen, verdict) => {
  expect(judge(observed(seen))).toBe(verdict);
});

test('bisecting never loses the culprit, and finds it among 64 commits in six steps when all can be tested', async () => {
  const histories = fc.tuple(fc.integer({ min: 1, max: 64 }), fc.nat(), fc.array(fc.nat(63), { maxLength: 4 }));
  const property = fc.asyncProperty(histories, async ([count, pick, broken]) => {
    const culprit = pick % count;
    let steps = 0;
    const suspects = await bisect([...Array(count).keys()], async (commit) => {
      steps++;
      return broken.includes(commit) ? 'skip' : commit >= culprit ? 'bad' : 'good';
    });
    expect(suspects).toContain(culprit);
    expect(steps).toBeLessThanOrEqual(broken.length > 0 ? 9 : 6);
    if (broken.length === 0) expect(suspects).toEqual([culprit]);
  });
  await fc.assert(property, { seed: 1 });
});

test("a labelled value is a secret, and a parser's token or a line of code is none", () => {
  const log = `DB_PASSWORD=hunter2-hunter2 url?access_token=abc123def456&x=1 {"apiKey": "k3y-k3y-k3y"}
    NPM_TOKEN: 0123456789
    SyntaxError: Unexpected token: identifier1
    login(password=read_file(path1), token=workspace-write) SECRET=***`;
  expect(secretsIn(log)).toEqual(['hunter2-hunter2', 'abc123def456', 'k3y-k3y-k3y', '0123456789']);
});
