import { styleText } from 'node:util';
import type { RunResult } from '../contract/result.ts';
import { printable } from '../runs/terminal.ts';
import { describeSpend } from '../tasks/report/spend.ts';
import { INTERRUPTED } from './host.ts';

const EXIT_CODES = { succeeded: 0, failed: 1, cancelled: INTERRUPTED };

export const exitCodeOf = ({ status }: RunResult): number => EXIT_CODES[status];

/** `text` goes to standard output, and everything about the run to standard error. */
export function printResult(result: RunResult, text: string): void {
  const aside = (style: 'dim' | 'red' | 'none', words: string) =>
    console.error(styleText(style, printable(words), { stream: process.stderr }));
  if (text) console.log(printable(text));
  for (const action of result.nextActions) aside('none', `Next: ${action}`);
  if (result.error) aside('red', result.error);
  if (result.usage.turns > 0) {
    const ending = [result.outcome, result.proof?.verdict, describeSpend(result.usage, result.durationMs)];
    aside('dim', ending.filter(Boolean).join(' · '));
  }
}
