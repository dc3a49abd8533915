import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distil } from '../../src/logs/distil.ts';
import { encoder } from '../../src/model/o200k.ts';
import { actionsLog, chatter, EXIT, failedJob, inChunks, lines, step } from './samples.ts';

const REPORTS = {
  Jest: ['  ● cart › adds tax', '', '    Expected: 12', '    Received: 10', '      at total (src/cart.js:8:3)'],
  pytest: ['______ test_tax ______', '>       assert total() == 12', 'E       assert 10 == 12'],
  'go test': ['--- FAIL: TestTax (0.00s)', '    cart_test.go:14: got 10, want 12'],
  rustc: ['error[E0308]: mismatched types', ' --> src/cart.rs:4:5', '4 |     "12"', '  |     ^^^^ expected `u32`'],
  tsc: ["src/cart.ts(4,7): error TS2322: Type 'string' is not assignable to type 'number'."],
  RSpec: ['  1) Cart adds tax', '     Failure/Error: expect(total).to eq(12)', '     # ./spec/cart_spec.rb:5'],
  Maven: ['[ERROR] /src/Cart.java:[4,9] cannot find symbol', '  symbol:   variable tax'],
  TAP: ['not ok 3 - adds tax', '  ---', '  expected: 12', '  actual: 10'],
  'an unknown tool': ['ledgerlint: unable to balance accounts.led', '  debit 12, credit 10'],
};

describe('the excerpt', () => {
  test.each(Object.entries(REPORTS))('holds a report by %s that is far from the end', async (_, report) => {
    const log = failedJob([...chatter(300), ...report, ...chatter(300, 300)], ['error: optional addon did not build']);
    const { excerpt, keyLines } = await distil(log, { tokens: 500 });
    expect(excerpt).toContain(report.join('\n'));
    expect(excerpt).toContain('Run make test');
    expect(excerpt).toContain('exit code 1');
    expect(keyLines[0]).toEqual({ number: 314, text: report[0].trim() });
  });

  test.each([
    ['✖ 9 problems (0 errors, 9 warnings)', false],
    ['✖ 9 problems (2 errors, 7 warnings)', true],
  ])('shows what leads up to "%s": %s', async (count, shown) => {
    const log = failedJob([
      ...chatter(200),
      'Linting cart.js',
      count,
      ...chatter(200, 200),
      ...REPORTS.tsc,
      ...chatter(200, 400),
    ]);
    expect((await distil(log, { tokens: 400 })).excerpt.includes('took job 199 ')).toBe(shown);
  });

  test.each([
    ['pnpm', (n) => `+ @shop/part-${n} 1.2.${n}`],
    ['uv', (n) => ` + part-${n}==1.2.${n}`],
    ['Prettier', (n) => `src/part-${n}.ts ${n}ms (unchanged)`],
  ])('spends nothing on the list that %s prints after a failure', async (_, listed) => {
    const log = failedJob(['lint....Failed', ...lines(40, listed), ...chatter(300)]);
    const { excerpt } = await distil(log, { tokens: 300 });
    expect(excerpt).not.toContain(listed(10));
  });

  test('shows the end of the failed step when nothing in it sounds like an error', async () => {
    const log = actionsLog(step('check', [...chatter(500), 'Please sort AUTHORS', EXIT]), step('upload', chatter(500)));
    const { excerpt, keyLines } = await distil(log, { tokens: 200 });
    expect(excerpt).toContain('Please sort AUTHORS');
    expect(keyLines.at(-1).text).toBe('Please sort AUTHORS');
  });

  test('prefers the command that failed on Travis CI to a later one that passed', async () => {
    const command = (name, output, code) => [
      `travis_time:start:1\r$ ${name}`,
      ...output,
      `The command "${name}" exited with ${code}.`,
    ];
    const log = [
      ...command('lint', ['tabs in cart.c'], 1),
      ...command(
        'test',
        lines(500, (n) => `Error: mock ${n}`),
        0,
      ),
    ];
    expect((await distil(log.join('\n'), { tokens: 100 })).excerpt).toContain('tabs in cart.c');
  });

  test('blames the step that exited, and an annotated one only when none did', async () => {
    const annotated = ['##[error]Cache not saved'];
    const blamed = async (log) => (await distil(log, { tokens: 9000 })).keyLines[0].text;
    expect(await blamed(failedJob(REPORTS.TAP, annotated))).toBe(REPORTS.TAP[0]);
    expect(await blamed(actionsLog(step('cache', annotated)))).toBe('[error]Cache not saved');
  });

  test('tells the first of many failures in full', async () => {
    const report = (n) => [`______ test_${n} ______`, ...lines(25, (row) => `    value_${row} = compute(${n})`)];
    const { excerpt } = await distil(failedJob(lines(100, report).flat()), { tokens: 700 });
    expect(excerpt).toContain(report(0).join('\n'));
  });

  test('keeps the totals of a passing run, without line numbers', async () => {
    const output = [...lines(900, (n) => `  ✓ reports error ${n}`), '', 'Tests: 900 passed, 900 total'].join('\n');
    const { excerpt, keyLines } = await distil(output, { tokens: 200, lineNumbers: false });
    expect(excerpt).toMatch(/…\n[^…]*Tests: 900 passed, 900 total$/);
    expect(excerpt).not.toMatch(/^L\d/m);
    expect(keyLines).toEqual([]);
  });

  test('is the whole of a short text, cleaned, with repeats folded', async () => {
    const log = '\x1b[1mstart\x1b[0m\r\n\r\nwait\r\nwait\r\nwait\r\n\n\n\nend\n';
    expect(await distil(log, { tokens: 200 })).toMatchObject({
      excerpt: 'L1-5:\nstart\n\nwait [×3]\nL9:\nend',
      totalLines: 9,
    });
  });

  test('never passes the budget, and its headers number its lines truly', async () => {
    const line = fc.oneof(fc.constantFrom('', EXIT, ...Object.values(REPORTS).flat()), fc.string({ unit: 'grapheme' }));
    const log = fc.array(line, { size: 'medium' }).map((texts) => texts.map((text, n) => text && `${text}.<${n + 1}>`));
    await fc.assert(
      fc.asyncProperty(log, fc.integer({ min: 0, max: 400 }), async (texts, tokens) => {
        const { excerpt } = await distil(texts.join('\n'), { tokens });
        expect(encoder.encode_ordinary(excerpt).length).toBeLessThanOrEqual(tokens);
        let number = 0;
        for (const row of excerpt.split('\n')) {
          const header = /^L(\d+)(?:-\d+)?:$/.exec(row);
          number = header ? Number(header[1]) - 1 : number + 1;
          if (row && !header) expect(row).toContain(`<${number}>`);
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('does not pass on workflow commands', async () => {
    const { excerpt } = await distil('::add-mask::x\nsee ##[set-output name=a]b', { tokens: 200, lineNumbers: false });
    expect(excerpt).toBe(': :add-mask::x\nsee #[set-output name=a]b');
  });
});

describe('an unusual log', () => {
  test('that is empty gives nothing', async () => {
    expect(await distil('', { tokens: 100 })).toEqual({ excerpt: '', totalLines: 0, keyLines: [], failures: [] });
  });

  test('that is binary is named as such, and the text after it is kept', async () => {
    const bytes = createHash('shake256', { outputLength: 200_000 }).update('seed').digest();
    const { excerpt } = await distil(inChunks(Buffer.concat([bytes, Buffer.from('\nerror: bad archive')]), 9999), {
      tokens: 500,
    });
    expect(excerpt).toMatch(/^L1-\d+:\n\[binary data\] \[×\d+\]\nerror: bad archive$/);
  });

  test('that PowerShell saved as UTF-16 reads like any other', async () => {
    const log = failedJob(REPORTS.tsc).replaceAll('\n', '\r\n');
    const wide = await distil(inChunks(Buffer.from(log, 'utf16le'), 100), { tokens: 900 });
    expect(wide.excerpt).toBe((await distil(log, { tokens: 900 })).excerpt);
  });

  test('of one 100 MB line shows both ends', async () => {
    async function* log() {
      yield 'Uploading ';
      for (const chunk of Array(100).fill(Buffer.alloc(1_000_000, 'x'))) yield chunk;
      yield ' refused';
    }
    expect((await distil(log(), { tokens: 200 })).excerpt).toMatch(/^L1:\nUploading x+ … x+ refused$/);
  });

  test('too long to hold still gives a failure from its middle, with its context', async () => {
    const log = failedJob([...chatter(30_000), ...REPORTS.rustc, ...chatter(30_000, 30_000)]);
    const { excerpt, keyLines } = await distil(log, { tokens: 1000 });
    expect(excerpt).toContain(['worker took job 29999 from the queue', ...REPORTS.rustc].join('\n'));
    expect(excerpt).toContain('Run make test');
    expect(keyLines[0].number).toBe(30_013);
  });
});
