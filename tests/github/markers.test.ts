import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { markerData, toPost, withMarker } from '../../src/github/markers.ts';
import { parse, SEEDED, trickyText } from './text/markdown.ts';

const own = (body) => toPost({ user: { login: 'Pullwright[bot]' }, body }, 'pullwright[bot]');

test('any key, data and body come back, and the marker is one hidden comment', async () => {
  const check = (key, note, body) => {
    const sent = withMarker({ key, data: { note }, body });
    expect(own(sent)).toMatchObject({ marker: { key, data: { note } }, body });
    expect(parse(sent).children[0]).toMatchObject({ type: 'html', value: expect.stringMatching(/^<!--[^>@\n]*-->$/) });
  };
  await fc.assert(fc.property(trickyText.filter(Boolean), trickyText, trickyText, check), SEEDED);
});

test('only the first line counts, only in this version, and only with the expected data', () => {
  const sent = withMarker({ key: 'status', data: { usd: 'much' }, body: 'Text' });
  expect(own(sent.replace('\n', '\r\n')).marker.key).toBe('status');
  expect(own(`Quoted:\n${sent}`).marker).toBeUndefined();
  expect(own(sent.replace(':v1', ':v2')).marker).toBeUndefined();
  expect(own('<!-- pullwright:v1 status bm90IGpzb24 -->').marker).toBeUndefined();
  expect(markerData(own(sent), z.object({ usd: z.number() }))).toBeUndefined();
});
