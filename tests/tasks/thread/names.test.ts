import { expect, test } from 'vitest';
import { threadNumber, usableBranch } from '../../../src/tasks/thread/names.ts';

test.each([
  [['main', 'agents', 'agent/issue-10'], 'agent/issue-1'],
  [['agent'], 'agent-issue-1'],
  [['agent/issue-1/old'], 'agent-issue-1'],
  [['agent-issue-1'], 'agent-issue-1'],
  [['agent-issue-1', 'agent/issue-1'], 'agent/issue-1'],
])('beside %j, the work on an issue goes to %s, and stays in its thread', (existing, headRef) => {
  expect(usableBranch('agent/issue-1', new Map(existing.map((name) => [name, ''])))).toBe(headRef);
  expect(threadNumber({ kind: 'pull', number: 2, headRef, fork: false })).toBe(1);
});

test.each([
  ['bots/issue-1', '<!-- pullwright:receipt -->', 1],
  ['agent/issue-1-to-release-1.2', '', 1],
  ['ann/issue-1', 'My own work.', 2],
  ['agent/backport-1-to-issue-7', '<!-- pullwright:receipt -->', 2],
])('a pull request from %s with the description %j is in thread %i', (headRef, body, number) => {
  expect(threadNumber({ kind: 'pull', number: 2, headRef, body, fork: false })).toBe(number);
});
