import type { Proof, Verdict } from '../../contract/proof.ts';
import { codeBlock, details, inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { hunkTally, type StepRow, shortCommand, stepRows, type TestRow, testRows } from '../../proof/describe.ts';
import { placeOf } from '../../proof/wording.ts';
import { bothEnds } from '../../sandbox/output.ts';

const MAX_ROWS = 12;
const MAX_LISTED = 10;
const MAX_NAMED_TESTS = 4;
const MAX_NAME_CHARS = 120;
const MAX_EXCERPTS = 4;
const MAX_EXCERPT_CHARS = 2000;
const MAX_SENTENCE_CHARS = 600;

const VERDICTS: Record<Verdict, string> = {
  proven: '✅ **Proven.**',
  checked: '☑️ **Checked.**',
  unproven: '⚠️ **Unproven.**',
};

export interface ReceiptOptions {
  /** The address of these lines at the head commit. */
  linkTo?(path: string, line: number, endLine: number): string;
}

export const verdictLine = ({ verdict, reason }: Proof): string => `${VERDICTS[verdict]} ${sentence(reason)}`;

/** What ran and what it found, to stand below `verdictLine`. It stays under half of what a comment can hold. */
export function renderReceipt(proof: Proof, { linkTo }: ReceiptOptions = {}): string {
  const rows = stepRows(proof);
  const place = ({ path, line, endLine = line }: { path: string; line?: number; endLine?: number }) => {
    const label = code(placeOf({ path, line, endLine }));
    const address = line && endLine && linkTo?.(path, line, endLine);
    return address ? `[${label}](<${address.replace(/[<>\s\\]/g, encodeURIComponent)}>)` : label;
  };
  return [
    testRows(proof).map(testLine).join('\n'),
    section('The guard found', proof.guard, (finding) => `${place(finding)}: ${sentence(finding.detail)}`),
    section('Where to read: no test notices when these are reverted', proof.hunks?.unnoticed ?? [], place),
    proof.hunks && hunkTally(proof.hunks),
    section('Notes', proof.notes, sentence),
    rows.length > 0 && details('Commands and output', [table(rows), ...output(rows)].join('\n\n')),
    `<sub>Run by Pullwright, not by a model, against ${inlineCode(proof.base.slice(0, 7))}.</sub>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function sentence(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  const short = line.length > MAX_SENTENCE_CHARS ? `${line.slice(0, MAX_SENTENCE_CHARS).toWellFormed()}…` : line;
  const safe = safeMarkdown(short);
  return safe.includes('\n') ? inlineCode(short) : safe;
}

/** A fence must outrun the backticks inside it, so a long run would cost three times its length. */
const withShortFences = (text: string) => text.replace(/`{9,}/g, '````…');

const code = (text: string, options?: { table: boolean }) => inlineCode(shortCommand(withShortFences(text)), options);

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Where not all fit, those that did not pass are kept. */
function mostTelling(rows: readonly StepRow[], most: number): StepRow[] {
  const passed = (row: StepRow) => Number(row.result === 'passed');
  const kept = new Set(rows.toSorted((one, other) => passed(one) - passed(other)).slice(0, most));
  return rows.filter((row) => kept.has(row));
}

function table(rows: readonly StepRow[]): string {
  const lines = mostTelling(rows, MAX_ROWS).map(
    ({ label, command, outcome }) => `| ${capitalised(label)} | ${code(command, { table: true })} | ${outcome} |`,
  );
  const rest = rows.length > MAX_ROWS ? [`| and ${rows.length - MAX_ROWS} more | | |`] : [];
  return ['| Step | Command | Result |', '|---|---|---|', ...lines, ...rest].join('\n');
}

function section<Item>(title: string, items: readonly Item[], render: (item: Item) => string): string {
  if (items.length === 0) return '';
  const rest = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  const lines = [...items.slice(0, MAX_LISTED).map(render), ...rest].map((line) => `- ${line}`);
  return `**${title}**\n\n${lines.join('\n')}`;
}

function testLine({ label, count, named }: TestRow): string {
  const shown = named.slice(0, MAX_NAMED_TESTS);
  const names = shown.map((test) => {
    const [how = ''] = test.message?.trim().split('\n', 1) ?? [];
    return [test.label, how]
      .filter(Boolean)
      .map((text) => code(text.length > MAX_NAME_CHARS ? `…${text.slice(-MAX_NAME_CHARS).toWellFormed()}` : text))
      .join(': ');
  });
  const more = shown.length > 0 && count > shown.length ? ` and ${count - shown.length} more` : '';
  return `- **${sentence(capitalised(label))}: ${count.toLocaleString('en-US')}**${names.length > 0 ? ` — ${names.join(', ')}${more}` : ''}`;
}

function output(rows: readonly StepRow[]): string[] {
  const printed = rows.filter(({ excerpt }) => excerpt.trim() !== '');
  return mostTelling(printed, MAX_EXCERPTS).map(
    ({ label, command, excerpt }) =>
      `${capitalised(label)}: ${code(command)}\n\n${codeBlock(bothEnds(withShortFences(excerpt), MAX_EXCERPT_CHARS), 'text')}`,
  );
}
