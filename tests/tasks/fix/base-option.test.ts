import { expect, test } from 'vitest';
import { askedBase } from '../../../src/tasks/fix/starting-point.ts';

const branches = new Map(['main', 'release/1.2'].map((name) => [name, '']));

test.each([
  ['--base release/1.2', ''],
  ['--base=release/1.2 keep the alias', 'keep the alias'],
  ['—BASE  `origin/release/1.2`.\r\nThanks', 'Thanks'],
  ['Old users need it.\n\n--base release/1.2', 'Old users need it.'],
  ['the parser --base "release/1.2"', 'the parser'],
])('%j names the base', (request, text) => {
  expect(askedBase(request, branches)).toEqual({ base: 'release/1.2', text });
});

test.each([
  'the --base flag',
  '`nx affected --base main` hangs',
  'this:\n$ nx affected --base main',
  '--baseline main',
])('%j names none', (text) => expect(askedBase(text, branches)).toEqual({ text }));

test.each([
  ['--base', 'Name a branch'],
  ['--base\nplease', 'Name a branch'],
  ['--base Release/1.2', 'no such branch. The nearest is `release/1.2`'],
])('%j is refused', (text, message) => {
  expect(() => askedBase(text, branches)).toThrow(message);
});
