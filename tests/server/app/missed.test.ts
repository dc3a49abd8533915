import { expect, test } from 'vitest';
import { MissedDeliveries } from '../../../src/server/app/missed.ts';
import { installed } from './rig.ts';

test('what did not arrive in the last hour is fetched once, oldest first, across pages', async () => {
  const { fake, repo, app, asApp } = await installed();
  const issue = repo.openIssue();
  const attempt = (body, { status = 0, action, ...options } = {}) =>
    Object.assign(app.miss(repo.events.issueComment(repo.comment(issue.number, body), { action }), options), {
      status,
    });
  for (let count = 0; count < 150; count++) attempt('too old', { at: Date.now() - 61 * 60_000 });
  attempt('first', { at: Date.now() - 59 * 60_000 });
  for (let count = 0; count < 120; count++) attempt('arrived', { status: 200 });
  attempt('sent again by hand', { status: 200, guid: attempt('sent again by hand').guid });
  attempt('not an event that we hear', { action: 'edited' });
  attempt('failed twice', { status: 502, guid: attempt('failed twice').guid });
  fake.fail(`GET /app/hook/deliveries/${attempt('lost by GitHub').id}`, { status: 404 });
  attempt('answered before it was stored', { status: 202 });

  const received = [];
  const receive = async ({ payload }) => void received.push(payload.comment.body);
  const missed = new MissedDeliveries(asApp);
  await expect(missed.recover(() => Promise.reject(new Error('The database is away.')))).rejects.toThrow(/away/);
  expect([await missed.recover(receive), await missed.recover(receive)]).toEqual([3, 0]);
  expect(received).toEqual(['first', 'failed twice', 'answered before it was stored']);
  expect(fake.requestsTo('GET /app/hook/deliveries')).toHaveLength(3 * 2);
});
