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
