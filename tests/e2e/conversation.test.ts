import { expect, test } from 'vitest';
import { call, lastToolOutput, promptText } from '../fakes/model.ts';
import { goodFix, submit } from '../fixtures/calculator.ts';
import { startWorld } from './rig.ts';

test("uploads are read or named, a question calls on who can answer it, and a writer's answer resumes the work", async () => {
  const world = await startWorld({
    private: false,
    script: [
      call('ci_log', { job: 'crash.log', query: 'request 1234 ' }),
      submit({ outcome: 'needs_information', summary: 'Which sum is right?' }),
      ...goodFix(),
    ],
  });
  const { repo, model } = world;
  const lines = Array.from({ length: 5000 }, (_, index) => `request ${index} served`);
  const log = repo.uploadFile('crash.log', Buffer.from([...lines, 'RangeError: the total is negative'].join('\r\n')));
  const dump = repo.uploadFile('core.dump', Buffer.alloc(64));
  const issue = world.openIssue({ author: 'contributor', body: `${log}\n${dump}` });

  await world.command(issue, '/agent fix keep it small');
  expect(promptText(model.requests[0])).toMatch(/crash.log, distilled from 5001 lines.*the total is negative/s);
  expect(promptText(model.requests[0])).not.toContain('request 1234 ');
  expect(lastToolOutput(model.requests[1])).toContain('request 1234 served');
  expect(world.lastReply(issue)).toMatch(/Which sum is right.*@contributor, @maintainer: please answer/s);
  expect(world.lastReply(issue)).toContain('Not read: `core.dump` (it is not text)');
  expect(issue.labels).toEqual(['agent:question']);

  const { outputs } = await world.command(issue, 'Two and one make three.');
  expect(outputs).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  expect(promptText(model.requests[2])).toMatch(/keep it small.*Two and one make three/s);
  expect(issue.labels).toEqual([]);
});
