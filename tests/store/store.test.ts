import { expect, test } from 'vitest';
import { startTranscript } from '../../src/agent/transcript.ts';
import { monthOf } from '../../src/contract/monthly-usage.ts';
import { NO_USAGE } from '../../src/contract/usage.ts';
import { openPostgres } from '../../src/store/postgres.ts';
import { QueueFull } from '../../src/store/runs.ts';
import { dayOf } from '../../src/store/spend.ts';
import { openSqlite } from '../../src/store/sqlite.ts';
import { eventOf, onBothDatabases, open, RESULT, submission } from './support.ts';

const DAY_MS = 86_400_000;
const usage = { ...NO_USAGE, turns: 1, inputTokens: 3_000_000_000, costUsd: 0.25 };
const spending = (id) => eventOf(id, 'model.responded', { usage, total: usage });
const saying = (id, text) => eventOf(id, 'agent.message', { text });
const transcriptOf = (instructions) =>
  startTranscript({ instructions, permissions: '', agentsMd: '', environment: '' });
const onGitHub = (owner, name, subject = { kind: 'repository' }) => ({
  kind: 'github',
  repository: { owner, name },
  subject,
});
const connectTo = ({ databaseUrl, dataDir }) =>
  databaseUrl ? openPostgres(databaseUrl, () => {}) : openSqlite(`${dataDir}/pullwright.db`);

onBothDatabases((newDatabase) => {
  async function withRun(fields) {
    const store = await open(await newDatabase());
    await store.runs.submit(submission({ id: 'run', ...fields }));
    return store;
  }

  test('one id makes one run, one delivery and one job, and text comes back as it was', async () => {
    const store = await open(await newDatabase());
    const text = "nul \0, half a pair \ud83d, '); drop table runs; -- 😀";
    const same = submission({ id: 'run', text });
    const submitted = await Promise.all([1, 2, 3].map(() => store.runs.submit(same)));
    expect(submitted.map(({ created }) => created).sort()).toEqual([false, false, true]);
    expect((await store.runs.get('run')).request).toEqual(same.request);

    const delivery = { id: 'delivery', name: 'issues', key: 'acme/app', payload: { text } };
    expect((await Promise.all([1, 2].map(() => store.inbox.accept(delivery)))).sort()).toEqual([false, true]);
    expect(await store.inbox.take('delivery')).toEqual({ delivery, attempts: 1 });
    await store.inbox.markHandled('delivery');
    expect([await store.inbox.take('delivery'), await store.inbox.accept(delivery)]).toEqual([undefined, false]);

    for (const queueName of ['runs', 'deliveries']) {
      await (await store.queue.claim(queueName)).complete();
      expect(await store.queue.claim(queueName)).toBeUndefined();
    }
  });

  test('a later attempt keeps the spend and numbering, and shuts the earlier one out', async () => {
    const store = await withRun();
    const first = await store.begin('run');
    await first.addEvents([saying(1, 'a'), spending(2)]);
    await first.addEvents([spending(2), saying(3, '\0')]);

    const second = await store.begin('run');
    expect(second.start).toMatchObject({ restarts: 1, lastEventId: 3, usage });
    expect(second.start.workedMs).toBeGreaterThan(0);
    expect([await first.addEvents([saying(4, 'late')]), await first.finish(RESULT)]).toEqual([false, false]);
    await second.release({ fault: false });

    const third = await store.begin('run');
    expect(third.start).toMatchObject({ restarts: 1, faults: 0 });
    await third.addEvents([spending(4)]);
    expect([await third.finish({ ...RESULT, patch: 'diff\0' }), await third.finish(RESULT)]).toEqual([true, false]);
    expect((await store.runs.events('run', 3, 10)).map(({ id, type }) => `${id} ${type}`)).toEqual([
      '4 model.responded',
      '5 agent.finished',
    ]);
    expect(await store.runs.document('run', 'patch')).toBe('diff\0');
    expect(await store.spendOfLast(1)).toMatchObject([{ group: '/project', costUsd: 0.5, inputTokens: 6e9 }]);
    expect([await store.spentToday(), await store.begin('run')]).toEqual([0.5, undefined]);
  });

  test('a run that writes in place waits for earlier writers in and around its folder, and for no other run', async () => {
    const store = await withRun({ workdir: '/a/b' });
    const others = {
      sibling: { workdir: '/a/bc' },
      reader: { workdir: '/a', overrides: { permissionMode: 'read-only' } },
      clone: { origin: { kind: 'folder', workdir: '/a', branch: 'b' } },
      inner: { workdir: '/a/b/c' },
      outer: { workdir: '/a' },
    };
    for (const [id, fields] of Object.entries(others)) await store.runs.submit(submission({ id, ...fields }));
    const ahead = () => Promise.all(['run', ...Object.keys(others)].map((id) => store.runs.writersAhead(id)));
    expect(await ahead()).toEqual([0, 0, 0, 0, 1, 3]);
    await (await store.begin('run')).finish(RESULT);
    expect(await ahead()).toEqual([0, 0, 0, 0, 0, 2]);
  });

  test('a read of events ends with the one that passes its bytes, so a slow reader holds little', async () => {
    const store = await withRun();
    await (await store.begin('run')).addEvents([1, 2, 3, 4].map((id) => saying(id, 'é'.repeat(1000))));
    const idsWithin = async (bytes) => (await store.runs.events('run', 1, 100, bytes)).map(({ id }) => id);
    expect([await idsWithin(1), await idsWithin(3000)]).toEqual([[2], [2, 3]]);
  });

  test('a thread continues from its last finished run', async () => {
    const store = await withRun({ threadId: 'thread' });
    await store.runs.submit(submission({ id: 'next', threadId: 'thread' }));
    await (await store.begin('run')).finish(RESULT, { transcript: transcriptOf('first') });
    const next = await store.begin('next');
    await next.addDocuments({ transcript: transcriptOf('second'), conclusion: {} });
    expect(await store.runs.latestWithTranscript('thread')).toBe('run');
    await next.finish(RESULT);
    expect(await store.runs.latestWithTranscript('thread')).toBe('next');
    expect(await store.runs.document('next', 'transcript')).toEqual(transcriptOf('second'));
    expect(await store.runs.document('next', 'conclusion')).toBeUndefined();
  });

  test("commands reach a thread's runs and wake whoever watches, unless they are older than their object", async () => {
    const store = await withRun({ threadId: 'thread' });
    await store.runs.submit(submission({ id: 'queued', threadId: 'thread' }));
    const question = { id: 'q', tool: 'exec_command', action: 'ls', reason: '', hosts: [], write: false };
    await (await store.begin('run')).addEvents([eventOf(1, 'approval.requested', question)]);
    const waiting = await store.runs.state('run');
    expect(waiting.status).toBe('waiting');

    const send = (action, givenAt) =>
      store.control.applyToThread({ threadId: 'thread', action, actor: 'writer', givenAt });
    const long = new Date(Date.now() - 60_000).toISOString();
    expect([await send('approve', long), await send('stop', long)]).toEqual([0, 0]);
    const woken = store.watch.changed(waiting, new AbortController().signal);
    expect([await send('deny'), await send('approve'), await send('stop')]).toEqual([1, 0, 2]);
    await woken;
    expect(await store.runs.ofThread('thread')).toMatchObject([
      {
        status: 'running',
        approvals: [{ decision: 'denied' }],
        audit: [{ action: 'denied' }, { action: 'cancelled' }],
      },
      { status: 'cancelled', lastEventId: 1 },
    ]);
  });

  test('old runs expire with all they left; unfinished ones and the spend stay', async () => {
    const store = await withRun();
    const attempt = await store.begin('run');
    await attempt.addEvents([spending(1)]);
    await attempt.finish(RESULT);
    for (let index = 0; index < 25; index++) {
      await store.control.cancel((await store.runs.submit(submission())).run.id, 'someone');
    }
    await store.runs.submit(submission({ id: 'unfinished' }));

    expect(await store.expire(DAY_MS)).toBe(0);
    expect(await store.expire(DAY_MS, Date.now() + 2 * DAY_MS)).toBe(26);
    expect((await store.runs.list({})).runs.map(({ id }) => id)).toEqual(['unfinished']);
    expect([await store.runs.events('run', 0, 9), await store.runs.document('run', 'report')]).toEqual([[], undefined]);
    expect(await store.spentToday()).toBe(0.25);
  });

  test("the queue's limit holds for requests that arrive at once, and lets a repeat through", async () => {
    const store = await withRun();
    const answers = await Promise.allSettled(Array.from({ length: 20 }, () => store.runs.submit(submission(), 4)));
    expect(answers.filter(({ reason }) => reason instanceof QueueFull)).toHaveLength(17);
    expect((await store.runs.countUnfinished()).counts.queued).toBe(4);
    expect(await store.runs.submit(submission({ id: 'run' }), 4)).toMatchObject({ created: false });
  });

  test('near a cap one call goes at a time, and a reservation ends with its call or its attempt', async () => {
    const store = await open(await newDatabase());
    const attemptOn = async (owner, id) => {
      await store.runs.submit(submission({ id, origin: onGitHub(owner, id) }));
      return store.begin(id);
    };
    const cap = { usd: 0.5, since: dayOf(Date.now()), owner: 'a_b' };
    const unrelated = await attemptOn('axb', 'unrelated');
    await unrelated.addEvents([spending(1), spending(2)]);
    expect(await unrelated.reserve([{ ...cap, usd: 1, owner: 'axb' }], 5)).toBe('granted');

    const attempts = await Promise.all(['one', 'two', 'three', 'four'].map((id) => attemptOn('A_B', id)));
    const answers = await Promise.all(attempts.map((attempt) => attempt.reserve([cap], 0.3)));
    expect(answers.toSorted()).toEqual(['busy', 'busy', 'granted', 'granted']);
    const [first, second] = attempts.filter((_, index) => answers[index] === 'granted');
    const waiting = attempts[answers.indexOf('busy')];
    await first.addEvents([spending(1)]);
    expect(await waiting.reserve([cap], 0.3)).toBe('busy');
    await store.begin(second.start.id);
    expect([await second.reserve([cap], 0.3), await waiting.reserve([cap], 0.3)]).toEqual([false, 'granted']);
    await waiting.addEvents([spending(1)]);
    expect(await first.reserve([cap], 0.3)).toEqual({ reached: cap });
  });

  test("usage counts an older version's runs once, counts only our pull requests, and outlives the runs", async () => {
    const database = await newDatabase();
    const old = await open(database);
    const pull = {
      kind: 'pull',
      number: 3,
      title: '',
      body: '',
      author: 'person',
      headSha: 'a'.repeat(40),
      headRef: 'h',
      baseRef: 'main',
      fork: false,
    };
    for (const [number, verdict, subject] of [
      [1, 'proven'],
      [1, 'checked'],
      [2, 'unproven'],
      [3, 'proven', pull],
    ]) {
      const { run } = await old.runs.submit(submission({ origin: onGitHub('Acme', 'App', subject) }));
      const attempt = await old.begin(run.id);
      await attempt.addEvents([spending(1)]);
      await attempt.finish({ ...RESULT, usage, proof: { verdict }, pullRequest: { number, url: '', draft: false } });
    }
    const before = await old.usage.ofLast(1);
    await old.close();
    const db = connectTo(database);
    for (const table of ['run_search', 'outcomes', 'pulls']) await db.schema.dropTable(table).execute();
    await db.deleteFrom('kysely_migration').where('name', '>', '0002').execute();
    await db.destroy();

    const store = await open(database);
    expect(await store.usage.ofLast(1)).toEqual(before);
    expect((await store.runs.list({ verdict: 'proven', search: 'ACME/app look' })).runs).toHaveLength(2);
    for (const [number, state] of [
      [1, 'merged'],
      [1, 'open'],
      [3, 'merged'],
    ])
      await store.usage.setPullState('acme/app', number, state);
    expect(await store.usage.takeUncheckedPull('2999')).toEqual({ repository: 'acme/app', number: 2 });
    expect(await store.usage.takeUncheckedPull(dayOf(Date.now() - DAY_MS))).toBeUndefined();
    await store.expire(DAY_MS, Date.now() + 2 * DAY_MS);
    const counts = { runs: 4, proven: 2, checked: 1, unproven: 1, pullRequests: 2, merged: 1, mergedShare: 0.5 };
    expect(await store.usage.ofLast(1)).toEqual([
      { month: monthOf(Date.now()), repository: 'acme/app', costUsd: 1, ...counts },
    ]);
  });

  test('processes may start together, and all refuse a database from a newer release', async () => {
    const database = await newDatabase();
    const stores = await Promise.all((database.databaseUrl ? [1, 2, 3] : [1]).map(() => open(database)));
    const secrets = await Promise.all([...stores, ...stores].map((store) => store.secret('links')));
    expect(new Set(secrets).size).toBe(1);

    const db = connectTo(database);
    await db.insertInto('kysely_migration').values({ name: '9999-later', timestamp: '2999-01-01' }).execute();
    await db.destroy();
    await expect(open(database)).rejects.toThrow('A newer Pullwright');
  });
});
