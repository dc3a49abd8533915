import { appendFileSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFileThreads } from '../../src/agent/file-threads.ts';
import { note } from '../../src/agent/prompts.ts';
import { startTranscript } from '../../src/agent/transcript.ts';
import { call, extendsPrevious, hostMessages, lastToolOutput, say } from '../fakes/model.ts';
import { tempFolder } from '../support/folders.ts';
import { CONTEXT, NEVER, rig } from './rig.ts';

const withNotes = (transcript, ...texts) => ({ ...transcript, items: [...transcript.items, ...texts.map(note)] });
const empty = startTranscript(CONTEXT);

test('a stored thread resumes by appending only what changed', async () => {
  const folder = tempFolder();
  const store = createFileThreads(folder);
  const save = (transcript) => store.save('o/r#1', transcript);
  const { ask, open, model } = await rig([call('echo', { text: 'é' }), say('One.'), say('Two.')], { save });
  await ask();
  const transcript = await createFileThreads(folder).load('o/r#1');
  const context = { ...CONTEXT, agentsMd: '', environment: 'Commit def.' };
  await open({ transcript, context }).say({ text: 'Next.' }, NEVER);
  expect(extendsPrevious(model.requests)).toBe(true);
  expect(hostMessages(model.requests[2]).slice(5)).toEqual([
    expect.stringContaining('<agents_md>\nNone.'),
    expect.stringContaining('Commit def.'),
    'Next.',
  ]);
});

test('a run that dies during a call leaves a thread that resumes without running the call again', async () => {
  const store = createFileThreads(tempFolder());
  const onDisk = Promise.withResolvers();
  const tools = { die: () => new Promise(() => onDisk.resolve(store.load('t'))) };
  const save = (transcript) => store.save('t', transcript);
  const { ask, open, model, ran } = await rig([call('die'), say('Back.')], { tools, save });
  void ask();
  const end = await open({ transcript: await onDisk.promise }).say({ text: 'Go on.' }, NEVER);
  expect(end).toEqual({ kind: 'finished', text: 'Back.' });
  expect(lastToolOutput(model.requests[1])).toContain('interrupted');
  expect(extendsPrevious(model.requests)).toBe(true);
  expect(ran).toHaveLength(1);
});

test('a store that fails is reported once, and the work goes on', async () => {
  const { ask, emitted } = await rig([say('Done.')], { save: () => Promise.reject(new Error('Disk full')) });
  expect(await ask()).toMatchObject({ kind: 'finished' });
  expect(emitted('run.notice')).toEqual([{ text: expect.stringContaining('Disk full') }]);
});

test('a save adds only what is new to a private file, and a torn write loses only itself', async () => {
  const folder = tempFolder();
  const path = join(folder, 't.jsonl');
  const store = createFileThreads(folder);
  const first = withNotes(empty, 'first');
  const second = withNotes(first, 'second');
  await store.save('t', first);
  await store.save('t', second);
  expect(readFileSync(path, 'utf8')).toMatch(/^.*first.*\n(?!.*first).*second.*\n$/);
  expect(statSync(path).mode & 0o777).toBe(0o600);

  appendFileSync(path, '{"items":[{"ty');
  expect(await store.load('t')).toEqual(second);
  await store.save('t', withNotes(second, 'third'));
  expect(await store.load('t')).toEqual(withNotes(second, 'third'));
});

test('whatever was saved last is loaded, under any thread id', async () => {
  const store = createFileThreads(tempFolder());
  const ids = fc.oneof(fc.constantFrom('..', '../x', '/'), fc.string({ maxLength: 20 }));
  const edits = fc.array(fc.record({ text: fc.string({ unit: 'binary' }), compacts: fc.boolean() }), { maxLength: 6 });
  const property = fc.asyncProperty(ids, edits, async (id, steps) => {
    let transcript = empty;
    for (const { text, compacts } of steps) {
      transcript = withNotes(compacts ? empty : transcript, text);
      await store.save(id, transcript);
      expect(await store.load(id)).toEqual(transcript);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('the latest thread is the one saved last', async () => {
  const folder = join(tempFolder(), 'threads');
  const store = createFileThreads(folder);
  expect([await store.latest(), await store.load('a')]).toEqual([undefined, undefined]);
  await store.save('a', empty);
  await store.save('b/c', empty);
  utimesSync(join(folder, 'a.jsonl'), 1, 1);
  expect(await store.latest()).toBe('b/c');
});

test.each([
  ['{"version":2,"items":[]}\n', /newer Pullwright/],
  ['{"version":1,"items":[{}]}\n', /damaged/],
  ['not json\n', /damaged/],
  ['', /damaged/],
])('the file %j is refused with its cause', async (content, message) => {
  await expect(createFileThreads(tempFolder({ 't.jsonl': content })).load('t')).rejects.toThrow(message);
});
