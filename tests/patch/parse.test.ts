import { expect, test } from 'vitest';
import { parsePatch } from '../../src/patch/parse.ts';

const clean = '*** Begin Patch\n*** Update File: a b.txt\n@@\n one\n \n-two\n+2\n*** End Patch';

test('reads a patch into operations', () => {
  const lines = [
    { kind: 'keep', text: 'one' },
    { kind: 'keep', text: '' },
    { kind: 'remove', text: 'two' },
    { kind: 'add', text: '2' },
  ];
  expect(parsePatch(clean)).toEqual([
    { kind: 'update', path: 'a b.txt', hunks: [{ anchors: [], lines, atEndOfFile: false }] },
  ]);
});

test.each([
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['a code fence', `\`\`\`diff\n${clean}\n\`\`\`\n`],
  ['a here-document', `apply_patch <<'EOF'\n${clean}\nEOF\n`],
  ['no "@@" line', clean.replace('@@\n', '')],
  ["a unified diff's ranges", clean.replace('@@', '@@ -1,3 +1,3 @@')],
  ['a blank line with no prefix', clean.replace('\n \n', '\n\n')],
  ['spacing before the end', clean.replace('+2\n', '+2\n\n')],
  ['a note on the final newline', clean.replace('+2\n', '+2\n\\ No newline at end of file\n')],
])('a patch with %s reads like a clean one', (_, patch) => {
  expect(parsePatch(patch)).toEqual(parsePatch(clean));
});

test('two patches in a row are one', () => {
  expect(parsePatch(`${clean}\n${clean}`)).toHaveLength(2);
});

test.each([
  ['--- a/f\n+++ b/f\n@@\n-a\n+b', 'A unified diff will not do'],
  [clean.replace('\n*** End Patch', ''), 'must be "*** End Patch"'],
  [clean.replace(' one', 'one'), 'Line 4 of the patch, "one": each line of a hunk starts with'],
  ['*** Begin Patch\n*** Add File: f\ntext\n*** End Patch', 'starts with "+"'],
  ['*** Begin Patch\n*** Add File:\n+text\n*** End Patch', 'put the path after the colon'],
])('%j is refused: %s', (patch, message) => {
  expect(() => parsePatch(patch)).toThrow(message);
});
