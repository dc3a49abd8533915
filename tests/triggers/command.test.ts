import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMAND_NAMES, ONLY_ALONE, parseCommand } from '../../src/triggers/command.ts';
import { nearMiss } from '../../src/triggers/team-commands.ts';

test.each([
  ['/agent fix', 'fix', ''],
  ['/Agent Fix', 'fix', ''],
  ['\uFEFF  /AGENT\u00a0plan.\r\n', 'plan', ''],
  ['/agent: ask, why is it slow?', 'ask', 'why is it slow?'],
  ['/agent fix the parser\r\nand add a test', 'fix', 'the parser\r\nand add a test'],
  ['/agent make it faster', 'fix', 'make it faster'],
  ['/agent plan.md is out of date', 'fix', 'plan.md is out of date'],
  ['/agent reviewers want a test', 'fix', 'reviewers want a test'],
  ['Look at the cache.\n/agent fix', 'fix', 'Look at the cache.'],
  ['> /agent stop\n\n/agent verify', 'verify', '> /agent stop'],
  ['/agent review\n---', 'review', '---'],
  ['/agent', 'help', ''],
  ['/agent Reproduce. \r\nUse pytest.', 'reproduce', 'Use pytest.'],
  ['/agent reproduce and mend it', 'fix', 'reproduce and mend it'],
  ['/agent setup a linter', 'fix', 'setup a linter'],
])('%j is a command', (body, name, text) => {
  expect(parseCommand(body)).toMatchObject({ name, text });
});

test.each([
  '/agents fix',
  '/agent-fix',
  '/agent/runs is the route',
  'Try /agent fix',
  '> /agent fix',
  '> They wrote:\n/agent fix',
  '```\n/agent fix\n```',
  '~~~\n/agent fix',
  '    /agent fix',
  '`/agent fix`',
  '`a\n/agent fix`',
  '<!--\n/agent fix\n-->',
  'Hello <!--\n/agent fix\n-->',
  '<pre>\n\n/agent fix\n</pre>',
  '',
])('%j is not', (body) => {
  expect(parseCommand(body)).toBeUndefined();
});

test('a command is found in any case and line ending, and never once it is quoted or fenced', async () => {
  const hint = fc.stringMatching(/^[a-z][a-z ]{0,20}[a-z]$/);
  const takingWords = COMMAND_NAMES.filter((name) => !ONLY_ALONE.includes(name));
  const cased = fc.mixedCase(fc.constantFrom(...takingWords).map((name) => `/agent ${name}`));
  await fc.assert(
    fc.property(cased, hint, fc.constantFrom('\n', '\r\n'), (command, text, newline) => {
      const line = `${command} ${text}${newline}`;
      expect(parseCommand(newline + line)).toEqual({ name: command.slice(7).toLowerCase(), text });
      expect(parseCommand(`> ${line}`)).toBeUndefined();
      expect(parseCommand(`\`\`\`${newline}${line}\`\`\``)).toBeUndefined();
    }),
    { seed: 1 },
  );
});

test.each([
  ['a log', '[12:00:01] [ERROR] *** failed: a[0] * b\n'.repeat(900)],
  ['tangled text', 'a]'.repeat(20_000)],
  ['many lines', 'a\n'.repeat(30_000)],
  ['deep quotes', '> '.repeat(20_000)],
  ['a table rule', '|---|'],
])('a command is found above %s, which is kept as its hint', (_, pasted) => {
  const text = `this:\n${pasted}`.trim();
  expect(parseCommand(`/agent fix ${text}`)).toEqual({ name: 'fix', text });
  expect(parseCommand(`\`\`\`\n/agent stop\n\`\`\`\nPlease\n/agent fix ${text}`)?.name).toBe('fix');
});

test('a command is found below a log', () => {
  const log = '[12:00:01] [ERROR] *** failed\n'.repeat(900);
  expect(parseCommand(`${log}/agent plan`)).toEqual({ name: 'plan', text: log.trim() });
});

test.each([
  ['/agent Reveiw!\r\nthe cache', { word: 'reveiw', isAlone: true, rest: 'the cache' }],
  ['Above.\n/agent release-notes  ', { word: 'release-notes', isAlone: true, rest: 'Above.' }],
  ['/agent reveiw the cache', { word: 'reveiw', isAlone: false, rest: 'the cache' }],
  ['/agent plan.md', undefined],
])('the first word of %j is kept apart', (body, firstWord) => {
  expect(parseCommand(body).firstWord).toEqual(firstWord);
});

test('any one slip in any command is a near miss of it, and other words are none', () => {
  for (const name of COMMAND_NAMES) {
    for (let at = 0; at < name.length; at++) {
      const [before, letter, after] = [name.slice(0, at), name[at], name.slice(at + 1)];
      const slips = ['', 'z', letter + letter].map((typed) => before + typed + after);
      slips.push(before + after.slice(0, 1) + letter + after.slice(1));
      expect(slips.map((slip) => nearMiss(slip, COMMAND_NAMES))).toEqual(Array(4).fill(name));
    }
  }
  const requests = ['please', 'go', 'refactor', 'rebase', 'continue', 'retry', 'implement', 'lint', 'test'];
  expect(requests.filter((word) => nearMiss(word, COMMAND_NAMES))).toEqual([]);
});
