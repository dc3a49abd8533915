import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyOperations } from '../../src/patch/apply.ts';
import { parsePatch } from '../../src/patch/parse.ts';
import { PatchError } from '../../src/patch/types.ts';

const envelope = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

function apply(files, ...lines) {
  const entries = Object.entries(files).map(([path, text]) => [path, { content: Buffer.from(text), mode: 0o755 }]);
  return applyOperations(parsePatch(envelope(...lines)), new Map(entries));
}

const editBytes = (content, ...lines) =>
  Buffer.from(apply({ f: content }, '*** Update File: f', ...lines).changes.get('f').content);
const edit = (content, ...lines) => editBytes(content, ...lines).toString();

describe('what an edit leaves alone', () => {
  test('CRLF and a byte order mark, whether or not the patch copies the mark', () => {
    expect(edit('\uFEFFa\r\nb\r\n', '-a', '+A')).toBe('\uFEFFA\r\nb\r\n');
    expect(edit('\uFEFFa\r\nb\r\n', '-\uFEFFa', '+\uFEFFA')).toBe('\uFEFFA\r\nb\r\n');
  });

  test('a missing final newline, unless lines follow it', () => {
    expect(edit('a\nb', '-a', '+A', ' b')).toBe('A\nb');
    expect(edit('a\nb', ' b', '+c')).toBe('a\nb\nc\n');
  });

  test('bytes that are not UTF-8', () => {
    const latin1 = (text) => Buffer.from(text, 'latin1');
    expect(editBytes(latin1('caf\xe9\nb\n'), ' caf\uFFFD', '-b', '+B')).toEqual(latin1('caf\xe9\nB\n'));
    expect(() => edit(latin1('caf\xe9\n'), '-caf\uFFFD', '+caf\uFFFD!')).toThrow('not UTF-8');
  });

  test('the real spelling of context that matched loosely', () => {
    expect(edit('\tsay(“a”) – b  \nold\n', '   say("a") - b', '-old', '+new')).toBe('\tsay(“a”) – b  \nnew\n');
  });

  test('the mode and bytes of a moved file', () => {
    const { changes } = apply({ a: '\0\x01' }, '*** Update File: a', '*** Move to: b');
    expect([...changes]).toEqual([
      ['a', null],
      ['b', { content: Buffer.from('\0\x01'), mode: 0o755 }],
    ]);
  });

  test('the conventions of a file that is deleted and added again', () => {
    const { changes } = apply({ a: '\uFEFFx\r\n' }, '*** Delete File: a', '*** Add File: a', '+y');
    expect(changes.get('a')).toEqual({ content: Buffer.from('\uFEFFy\r\n'), mode: 0o755 });
  });
});

describe('where a hunk goes', () => {
  const twins = 'class A {\n  run() {\n    x\n  }\n}\nclass B {\n  run() {\n    x\n  }\n}\n';

  test('below its anchors, which may be parts of lines', () => {
    expect(edit(twins, '@@ class B', '@@ run()', '-    x', '+    y')).toBe(twins.replace(/x(?![\s\S]*x)/, 'y'));
  });

  test('on its anchor, when the context repeats it', () => {
    expect(edit('a\nb\n', '@@ a', ' a', '-b', '+B')).toBe('a\nB\n');
  });

  test('right after its anchor, when it only adds', () => {
    expect(edit('a\nb\n', '@@ a', '+new')).toBe('a\nnew\nb\n');
  });

  test('at an exact match rather than an earlier loose one', () => {
    expect(edit('  x\nx\n', '-x', '+y')).toBe('  x\ny\n');
  });

  test('at the end of the file when it says so', () => {
    expect(edit('x\nx\n', '-x', '+y', '*** End of File')).toBe('x\ny\n');
  });

  test('at its only place, despite a wrong anchor, wrong order or shared context', () => {
    expect(edit('a\nb\nc\n', '@@ nowhere', '-c', '+C', '@@', '-a', '+A')).toBe('A\nb\nC\n');
    expect(edit('a\nb\nc\n', '-a', '+A', ' b', '@@', ' b', '-c', '+C')).toBe('A\nb\nC\n');
  });

  test('at the first of several places, with a warning', () => {
    const { warnings } = apply({ f: twins }, '*** Update File: f', '-    x', '+    y');
    expect(warnings).toEqual(['f: hunk 1 fits in 2 places and went to the first, line 3.']);
  });

  test('despite other indentation, with a warning if it adds lines', () => {
    const warningsOf = (...lines) => apply({ f: 'a\n\tb\n' }, '*** Update File: f', ' a', ...lines).warnings;
    expect(warningsOf('-  b', '+  c')).toEqual([expect.stringContaining('line 2 began with "\\t"')]);
    expect(warningsOf('-  b')).toEqual([]);
    expect(warningsOf('-\tb ', '+\t\tc')).toEqual([]);
  });

  test('nowhere, when its anchor is wrong and several places fit', () => {
    expect(() => edit(twins, '@@ class C', '-    x', '+    y')).toThrow('fits at lines 3, 8');
  });
});

describe('a hunk that does not fit', () => {
  const source = Array.from({ length: 60 }, (_, n) => `const value${n + 1} = compute(${n + 1});\n`).join('');

  test('is shown the line that differs and the real ones near it', () => {
    expect(() => edit(source, ' const value40 = compute(40);', '-let value41 = 0;', '+x')).toThrow(
      /It expects:\nlet value41 = 0;\n[\s\S]*\n41\|const value41 = compute\(41\);/,
    );
  });

  test('is shown the most similar line when none of its own is there', () => {
    expect(() => edit(source, '-const value52 = compute(52)', '+x')).toThrow('52|const value52 = compute(52);');
  });

  test('is told when it seems to be applied already', () => {
    expect(() => edit('a\nnew\n', ' a', '-old', '+new')).toThrow('may be applied already');
  });

  test.each([
    ['', ['-a'], 'the file is empty'],
    ['a\0', ['-a'], 'binary or UTF-16'],
    ['a\n', ['-a', '@@', '-a'], 'Join the two hunks'],
    ['a\n', ['@@ z', '+b'], 'names an "@@" line that is not there'],
  ])('in %j, %j is told: %s', (content, lines, message) => {
    expect(() => edit(content, ...lines)).toThrow(message);
  });
});

describe('properties', () => {
  const seeded = { seed: 7, numRuns: 300 };
  const text = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 6 }), fc.constantFrom('', '@@', '*** End Patch', ' '));
  const script = fc.array(fc.record({ prefix: fc.constantFrom(' ', '-', '+'), text }), { minLength: 1 });

  test('any edit script gives its result, in any line ending, with or without a mark', async () => {
    await fc.assert(
      fc.property(script, fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\uFEFF'), (steps, ending, bom) => {
        const lines = [{ prefix: ' ', text: 'first' }, ...steps];
        const without = (prefix) =>
          bom + lines.flatMap((line) => (line.prefix === prefix ? [] : line.text + ending)).join('');
        expect(edit(without('+'), '@@', ...lines.map((line) => line.prefix + line.text))).toBe(without('-'));
      }),
      seeded,
    );
  });

  test('any jumble of patch lines applies or is refused with a PatchError', async () => {
    const markers = [
      '*** Update File: f',
      '*** Add File: g',
      '*** Delete File: f',
      '*** Move to: g',
      '*** End of File',
    ];
    const line = fc.oneof(
      fc.constantFrom(...markers, '@@', '@@ a', ' a', '-a', '-b', '+c', ''),
      fc.string({ maxLength: 2 }),
    );
    await fc.assert(
      fc.property(fc.array(line, { maxLength: 6 }), (lines) => {
        try {
          apply({ f: 'a\nb\na\n' }, '*** Update File: f', ...lines);
        } catch (error) {
          expect(error).toBeInstanceOf(PatchError);
          expect(error.message).not.toContain('undefined');
        }
      }),
      { ...seeded, numRuns: 2000 },
    );
  });
});
