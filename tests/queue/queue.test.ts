import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { consume } from '../../src/queue/consume.ts';
import { onBothDatabases, open, submission } from '../store/support.ts';

onBothDatabases((newDatabase) => {
  async function queueOf(runs) {
    const store = await open(await newDatabase());
    for (const fields of runs) await store.runs.submit(submission(fields));
    return store;
  }

  async function claimAll({ queue }, groupLimit) {
    const claim = await queue.claim('runs', groupLimit);
    return claim ? [claim, ...(await claimAll({ queue }, groupLimit))] : [];
  }

  const ids = (claims) => claims.map(({ id }) => id).join(' ');
  const inFolders = (names) => names.split(' ').map((id) => ({ id, workdir: `/${id[0]}` }));

  test('people go before automatic runs, and groups take turns', async () => {
    const store = await queueOf([{ id: 'auto', automatic: true }, ...inFolders('a1 a2 a3 a4 b1 b2 c1')]);
    expect(ids(await claimAll(store))).toBe('a1 b1 c1 a2 b2 a3 a4 auto');
  });

  test("a stream of newcomers does not starve a busy group's backlog either", async () => {
    const store = await queueOf(inFolders('a1 a2 a3'));
    const order = [];
    for (const newcomer of inFolders('b1 c1 d1 e1 f1')) {
      const claim = await store.queue.claim('runs');
      order.push(claim);
      await store.begin(claim.id);
      await store.runs.submit(submission(newcomer));
    }
    expect(ids(order)).toBe('a1 a2 b1 a3 c1');
  });

  test('a group has only so many runs at once', async () => {
    const store = await queueOf(inFolders('a1 a2 a3 b1'));
    const claims = await claimAll(store, 2);
    expect(ids(claims)).toBe('a1 b1 a2');
    await claims[0].complete();
    expect(ids(await claimAll(store, 2))).toBe('a3');
  });

  test('a thread keeps its order through priorities, many failures, a delay and a restart', async () => {
    const store = await queueOf([
      { id: 'first', threadId: 't', automatic: true },
      { id: 'second', threadId: 't' },
    ]);
    await store.close();
    const again = await open(store.database);
    for (const delayMs of [0, 0, 0, 0, 60_000]) {
      const claims = await claimAll(again);
      expect(ids(claims)).toBe('first');
      await claims[0].release(delayMs);
    }
    expect(await claimAll(again)).toEqual([]);
  });

  test('consumers work each thread in order and one run at a time, and repeat what failed', async () => {
    const runs = [0, 1, 2, 3].flatMap((turn) => [...'abcde'].map((threadId) => ({ id: threadId + turn, threadId })));
    const store = await queueOf(runs);
    const stores = store.database.databaseUrl ? [store, await open(store.database)] : [store];
    const [steps, errors] = [[], []];
    const stop = new AbortController();
    async function handle(id) {
      if (id === 'a1' && errors.length === 0) throw new Error('once');
      steps.push(`${id} starts`);
      await sleep(5);
      if (steps.push(`${id} ends`) === 2 * runs.length) stop.abort();
      return 'done';
    }
    const consumer = {
      queueName: 'runs',
      concurrency: 3,
      handle,
      signal: stop.signal,
      onError: (e) => errors.push(e.message),
    };
    await Promise.all(stores.map(({ queue }) => consume(queue, consumer)));

    expect(errors).toEqual(['once']);
    for (const thread of 'abcde') {
      const expected = [0, 1, 2, 3].flatMap((turn) => [`${thread}${turn} starts`, `${thread}${turn} ends`]);
      expect(steps.filter((step) => step[0] === thread)).toEqual(expected);
    }
  });
});
