import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDiff, splitLines } from '../../../src/proof/hunks.ts';
import { isAnchored, readPullDiff } from '../../../src/tasks/review/pull-diff.ts';
import { inlineFinding } from '../../../src/tasks/review/render.ts';
import { selectDiff } from '../../../src/tasks/review/selection.ts';
import { canSuggest, suggestChange, suggestEdits, suggestionBlock } from '../../../src/tasks/review/suggestions.ts';
import { commitFiles, git, tempRepository } from '../../support/folders.ts';
import { applySuggestions, mirrorOf, numberedLines } from './support.ts';

const AWKWARD = ['', '  ', '\tx', '```', '````js', '~~~', '@@ -1 +1 @@', '++ b/x', '\\ No', '@team', '<!--', 'é😀'];
const line = fc.oneof(fc.constantFrom(...AWKWARD), fc.nat(999).map(String));
const edits = fc.array(fc.record({ at: fc.nat(40), removed: fc.nat(2), added: fc.array(line, { maxLength: 3 }) }), {
  minLength: 1,
  maxLength: 4,
});
const name = fc.string({ unit: fc.constantFrom(...'ab "\\é*'), minLength: 1, maxLength: 5 });
const story = fc.record({
  name,
  lines: fc.array(line, { minLength: 1, maxLength: 40, size: 'max' }),
  byAuthor: edits,
  byUs: edits,
  ending: fc.constantFrom('\n', '\n', ''),
  newEnding: fc.constantFrom(undefined, undefined, undefined, undefined, '\n'),
});

const edited = (lines, steps) =>
  steps.reduce((all, { at, removed, added }) => all.toSpliced(at % (all.length + 1), removed, ...added), lines);

/** Many files in one repository, each with a base, a pull request's head, and our edit to that. */
async function stories(seed, numRuns) {
  const files = (await fc.sample(story, { seed, numRuns })).map((each, index) => {
    const { lines, byAuthor, byUs, ending, newEnding = ending } = each;
    const atHead = edited(lines, byAuthor);
    return {
      path: `${index} ${each.name}`,
      base: lines.join('\n') + ending,
      head: atHead.join('\n') + ending,
      ours: edited(atHead, byUs).join('\n') + newEnding,
    };
  });
  const at = (version) => Object.fromEntries(files.map((file) => [file.path, file[version]]));
  const root = tempRepository(at('base'));
  const [base, head, ours] = [
    git(root, 'rev-parse', 'HEAD'),
    commitFiles(root, at('head')),
    commitFiles(root, at('ours')),
  ];
  const mirror = await mirrorOf(root, base, head, ours);
  return { files, root, mirror, base, head, ours, diff: await readPullDiff(mirror, base, head) };
}

test('an anchor is taken exactly when it lies within one hunk that git prints', async () => {
  const { files, root, base, head, diff } = await stories(11, 120);
  const outcomes = { true: 0, false: 0 };
  for (const { path, head: text } of files) {
    const printed = git(root, '--literal-pathspecs', 'diff', base, head, '--', path);
    const hunks = Array.from(printed.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm), ([, start, count = 1]) =>
      Array.from({ length: Number(count) }, (_, index) => Number(start) + index),
    );
    const wrong = [];
    for (let last = 0; last <= splitLines(text).length + 1; last++) {
      for (let first = 0; first <= last + 1; first++) {
        const inside = first <= last && hunks.some((hunk) => hunk.includes(first) && hunk.includes(last));
        outcomes[inside]++;
        if (isAnchored(diff, { path, startLine: first, line: last }) !== inside) wrong.push([path, first, last]);
      }
    }
    expect(wrong).toEqual([]);
  }
  expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(1000);
});

test('every number that the model is shown is that line of the head, and can take a comment', async () => {
  const { files, mirror, base, head, diff } = await stories(12, 200);
  const { text } = await selectDiff({ mirror, from: base, base, head, roleOf: () => 'source', hint: '' });
  let rows = 0;
  for (const section of text.split(/^### /m).slice(1)) {
    const { path, head: content } = files[Number.parseInt(section, 10)];
    for (const [, number, shown] of section.slice(section.indexOf('\n')).matchAll(/^(\d+)[+ ](.*)$/gm)) {
      expect(content.split('\n')[number - 1]).toBe(shown);
      expect(isAnchored(diff, { path, startLine: Number(number), line: Number(number) })).toBe(true);
      rows++;
    }
  }
  expect(rows).toBeGreaterThan(1000);
});

test('suggestions are anchored and apart, and when complete they give exactly the change', async () => {
  const { files, mirror, ours, diff } = await stories(13, 400);
  const seen = { complete: 0, partial: 0 };
  const all = await suggestChange(mirror, diff, ours);
  expect(all.complete).toBe(false);
  const { text } = await mirror.diff(diff.head, ours, { context: 0 });
  const hunks = new Map(parseDiff(text).map((file) => [file.newPath, file.hunks]));

  for (const file of files.filter(({ head, ours }) => head !== ours)) {
    const { suggestions, complete } = suggestEdits(diff, file.path, file.head, hunks.get(file.path));
    expect(all.suggestions.filter(({ path }) => path === file.path)).toEqual(suggestions);
    for (const [index, suggestion] of suggestions.entries()) {
      expect(isAnchored(diff, suggestion)).toBe(true);
      expect(suggestion.startLine).toBeGreaterThan(suggestions[index - 1]?.line ?? 0);
    }
    seen[complete ? 'complete' : 'partial']++;
    const comments = suggestions.map((each) => ({ ...each, body: suggestionBlock(each.text) }));
    if (complete) expect(applySuggestions(file.head, comments)).toBe(file.ours);
  }
  expect(Math.min(seen.complete, seen.partial)).toBeGreaterThan(100);
});

test("whatever a finding's words hold, its comment offers one suggestion, and that one unharmed", async () => {
  const words = fc.array(fc.oneof(line, fc.constantFrom('```suggestion', '- a', '> b', '<details>', '    c')));
  const property = fc.property(words, words, fc.array(line), (title, body, lines) => {
    const suggestion = lines.map((each) => `${each}\n`).join('');
    fc.pre(canSuggest('b\n', suggestion));
    const finding = { severity: 'high', title: title.join('\n'), body: body.join('\n'), suggestion };
    const comment = { line: 2, body: inlineFinding(finding, true) };
    expect(applySuggestions('a\nb\nc\n', [comment])).toBe(`a\n${suggestion}c\n`);
  });
  await fc.assert(property, { seed: 14, numRuns: 300 });
});

test.each([
  ['an edit inside the diff', { 'a.txt': numberedLines(20, { 2: 'two', 3: 'three' }) }, true],
  ['an edit outside it', { 'a.txt': numberedLines(20, { 2: 'two', 15: 'far' }) }, false],
  ['a new file', { 'new.txt': 'x\n' }, false],
  ['a deleted file', { 'a.txt': null }, false],
  ['a file with CRLF', { 'crlf.txt': 'z\r\n' }, false],
  ['a line with a byte order mark', { 'bom.txt': '\uFEFFz\n' }, false],
])('whether suggestions can carry %s', async (_, ours, complete) => {
  const root = tempRepository({ 'a.txt': numberedLines(20) });
  const base = git(root, 'rev-parse', 'HEAD');
  const head = commitFiles(root, {
    'a.txt': numberedLines(20, { 2: 'two' }),
    'crlf.txt': 'y\r\n',
    'bom.txt': '\uFEFFy\n',
  });
  const tree = commitFiles(root, ours);
  const mirror = await mirrorOf(root, base, head, tree);
  const suggestions = complete ? [{ path: 'a.txt', startLine: 3, line: 3, text: 'three\n' }] : [];
  expect(await suggestChange(mirror, await readPullDiff(mirror, base, head), tree)).toEqual({ suggestions, complete });
});
