import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { safeLine } from '../../../src/github/text/line.ts';
import { redact } from '../../../src/github/text/redact.ts';
import { safeMarkdown } from '../../../src/github/text/safe.ts';
import { SEEDED } from './markdown.ts';

// Built from parts, so that secret scanners leave this file alone.
const filler = 'a1B2'.repeat(9);
const keyLine = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

test.each([
  `ghp_${filler}`,
  `ghs_12345_eyJ${filler}.eyJ${filler}.${filler}-x`,
  `github_pat_${filler}`,
  `sk-proj-${filler}`,
  `npm_${filler}`,
  `AKIA${'A1'.repeat(8)}`,
  `${keyLine('BEGIN')}\n${filler}\nab==\n${keyLine('END')}`,
  `${keyLine('BEGIN')}\n${filler}`,
])('masks the shape of %j', (token) => {
  expect(redact(`Got ${token}. Next`)).toBe('Got [redacted]. Next');
});

test('masks credentials in headers and addresses', () => {
  expect(redact(`Authorization: Basic ${filler} postgres://app:hunter22@db/app`)).toBe(
    'Authorization: Basic [redacted] postgres://app:[redacted]@db/app',
  );
});

test('leaves ordinary text alone, whatever the secrets', () => {
  const text = `task-runner-with-a-long-name-2 sk-learn-is-not-a-secret-at-all ${'0a'.repeat(20)} http://host:8080/a@b true`;
  expect(redact(text, ['', 'true'])).toBe(text);
});

test('masks a short secret where it stands alone', () => {
  expect(redact('me:hunt@host is hunting', ['hunt'])).toBe('me:[redacted]@host is hunting');
});

test('masks overlapping secrets whole', () => {
  expect(redact('abcdefghij', ['abcdefg', 'defghij'])).toBe('[redacted]');
});

test('a known secret survives neither plain, quoted, in an address nor in base64 at any offset', async () => {
  const secrets = fc.stringMatching(/^[!-~]{16,40}$/);
  const check = (secret, before, after) => {
    for (const form of [secret, JSON.stringify(secret), encodeURIComponent(secret)]) {
      expect(redact(before + form + after, [secret])).not.toContain(form);
    }
    const encoded = btoa(before + secret + after);
    const left = redact(encoded, [secret]).replaceAll('[redacted]', '');
    expect(encoded.length - left.length).toBeGreaterThanOrEqual((secret.length * 4) / 3 - 2);
  };
  await fc.assert(fc.property(secrets, fc.string(), fc.string(), check), SEEDED);
});

test('masks a secret after it was escaped for Markdown, and leaves the escapes around it', () => {
  const posted = safeMarkdown(`1 * 2, p*ss[w]ord_1 and sk-${filler}-_${filler} [x`);
  expect(redact(posted, ['p*ss[w]ord_1'])).toBe('1 \\* 2, [redacted] and [redacted] \\[x');
});

test.each([
  ['open!@sesame#1', '[redacted]`[redacted]`[redacted]'],
  ['open-_se_-same', '[redacted]'],
  ['__open__.sesame', '**[redacted]'],
])('masks %s after it was respelled, and keeps a mention beside it in code', (secret, masked) => {
  expect(redact(safeMarkdown(`Use ${secret} now, @team`), [secret])).toBe(`Use ${masked} now, \`@team\``);
  expect(redact(safeLine(`Use ${secret}`), [secret])).toBe('Use [redacted]');
});
