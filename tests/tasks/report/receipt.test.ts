import * as fc from 'fast-check';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { BODY_LIMIT } from '../../../src/github/text/fit.ts';
import { parseMarkdown } from '../../../src/github/text/parse.ts';
import { quoted } from '../../../src/proof/wording.ts';
import { renderReceipt, verdictLine } from '../../../src/tasks/report/receipt.ts';

const step = (stage, result, command = 'node --test', excerpt = '') => ({
  stage,
  command,
  result,
  exitCode: { passed: 0, failed: 1 }[result] ?? null,
  durationMs: 5,
  excerpt,
});

const group = (count, test) => ({ count, tests: Array.from({ length: count }, (_, index) => test(index)) });

const testsWith = (groups, others = group(0)) => ({
  ...Object.fromEntries(
    'fixed broken changed adapted passAnyway alreadyFailing flaky notRun removed'
      .split(' ')
      .map((name) => [name, others]),
  ),
  stillPassing: 0,
  ...groups,
});

const proofWith = (fields) => ({
  verdict: 'proven',
  reason: 'It holds.',
  base: 'abcdef0123',
  tree: 't',
  steps: [],
  guard: [],
  notes: [],
  ...fields,
});

test('starts with the tests, links where to read, and folds the commands with before above after', () => {
  const before = step('before', 'failed', 'node --test', '3 !== 1');
  const proof = proofWith({
    steps: [step('after', 'passed'), step('check', 'timed-out', 'a | b'), before, before],
    tests: testsWith({
      fixed: group(1, () => ({ file: 'a.js', name: 'adds' })),
      stillPassing: 1200,
      alreadyFailing: group(6, (n) => ({ name: `old ${n}` })),
    }),
    notes: ['A note.'],
    hunks: { tried: 2, skipped: 1, unnoticed: [{ path: 'a b.js', line: 4, endLine: 6 }] },
  });
  const linkTo = (path, line, endLine) => `https://example.com/${path}#L${line}-L${endLine}`;

  expect(verdictLine(proof)).toBe('✅ **Proven.** It holds.');
  expect(renderReceipt(proof, { linkTo })).toMatchInlineSnapshot(`
    "- **Went from failing to passing: 1** — \`a.js > adds\`
    - **Still pass: 1,200**
    - **Already failed: 6** — \`old 0\`, \`old 1\`, \`old 2\`, \`old 3\` and 2 more

    **Where to read: no test notices when these are reverted**

    - [\`a b.js:4-6\`](<https://example.com/a%20b.js#L4-L6>)

    Source hunks were reverted one at a time, and a test or check noticed 1 of 2. 1 hunk could not be tried in the time.

    **Notes**

    - A note.

    <details>
    <summary>Commands and output</summary>

    | Step | Command | Result |
    |---|---|---|
    | Tests without the change | \`node --test\` | failed twice (exit 1) |
    | Tests with the change | \`node --test\` | passed (exit 0) |
    | Check with the change | \`a \\| b\` | timed out |

    Tests without the change: \`node --test\`

    \`\`\`text
    3 !== 1
    \`\`\`

    </details>

    <sub>Run by Pullwright, not by a model, against \`abcdef0\`.</sub>"
  `);
});

const hostile = (text, count) => {
  const many = (item) => Array.from({ length: count }, (_, index) => item(index));
  return proofWith({
    reason: `It fails on ${quoted(text)}.`,
    steps: many((index) => step('check', 'failed', `${index}${text}`, text)),
    tests: testsWith(
      { removedFor: text },
      group(count, () => ({ file: text, name: text, message: text })),
    ),
    guard: many(() => ({ rule: 'deleted-test', path: text, line: 1, detail: `The test ${quoted(text)} is gone.` })),
    notes: many(() => `No runner is known for ${quoted(text)}.`),
    hunks: { tried: count, skipped: 0, unnoticed: many(() => ({ path: text, line: 1, endLine: 2 })) },
  });
};

test('text from the repository stays code, whatever it holds', async () => {
  const pieces = ['`', '```', '|', '\\', '\n', '\r', ' ', '</details>', '<img src=x>', '@team', '[a](http://b)', '# '];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (text) => {
    const proof = hostile(`${text}INJECTED${text}`, 2);
    expect(verdictLine(proof)).not.toContain('\n');
    visit(parseMarkdown(`${verdictLine(proof)}\n\n${renderReceipt(proof)}`), (node) => {
      expect(['link', 'image', 'heading']).not.toContain(node.type);
      if (node.type === 'text' || node.type === 'html') expect(node.value).not.toMatch(/INJECTED|@team|<img/);
    });
  });
  await fc.assert(property, { seed: 3, numRuns: 30 });
});

test.each(['x', '`', '|'])('stays within half a comment when everything is a run of %s', (character) => {
  const receipt = renderReceipt(hostile(character.repeat(5000), 300));
  expect(receipt.length).toBeLessThan(BODY_LIMIT / 2);
  expect(receipt).toContain('and 290 more');
});
