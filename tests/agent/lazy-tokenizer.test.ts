// Alone in its file, so that no other test has loaded the tokenizer.
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { capTokens } from '../../src/model/tokens.ts';
import { call, say } from '../fakes/model.ts';
import { rig } from './rig.ts';

const isLoaded = () => Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes('tiktoken'));

test('the tokenizer loads only when bytes cannot decide', async () => {
  const text = 'word '.repeat(4000);
  const { ask } = await rig([call('echo', { text }), call('echo', { text }), say('Done.')]);
  expect(await ask()).toMatchObject({ kind: 'finished' });
  await capTokens(text, text.length);
  expect(isLoaded()).toBe(false);
  await capTokens(text, text.length - 1);
  expect(isLoaded()).toBe(true);
});
