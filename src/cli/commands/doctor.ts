import { styleText } from 'node:util';
import { examine } from '../../onboarding/doctor/doctor.ts';
import type { Finding } from '../../onboarding/doctor/finding.ts';
import { counted } from '../../proof/wording.ts';
import { printable } from '../../runs/terminal.ts';
import { accessFrom } from '../github-url.ts';
import { INTERRUPTED, terminalHost } from '../host.ts';

const TOPIC_WIDTH = 14;
const MARKS = {
  ok: ['green', '✓'],
  warning: ['yellow', '!'],
  failed: ['red', '✗'],
  skipped: ['dim', '-'],
} as const;

function show({ topic, status, text, remedy }: Finding): void {
  const [colour, mark] = MARKS[status];
  const body = printable(remedy ? `${text}\n→ ${remedy}` : text).replace(/\n(?=.)/g, '\n'.padEnd(TOPIC_WIDTH + 4));
  console.log(`${styleText(colour, mark)} ${topic.padEnd(TOPIC_WIDTH)} ${body}`);
}

function summaryOf(findings: readonly Finding[]): string {
  const count = (wanted: Finding['status']) => findings.filter(({ status }) => status === wanted).length;
  return [
    count('failed') > 0 ? `Not ready: ${counted(count('failed'), 'failure')}` : 'Nothing failed',
    ...(count('warning') > 0 ? [counted(count('warning'), 'warning')] : []),
    ...(count('skipped') > 0 ? [`${count('skipped')} not checked`] : []),
  ].join('; ');
}

export async function doctorCommand({ workdir = '.', quick = false }: { workdir?: string; quick?: boolean }) {
  const { machine, model, signal } = terminalHost({});
  const examination = examine({
    workdir,
    quick,
    machine,
    signal,
    model: { ...model, env: process.env },
    gitHubAccess: (serverUrl) => accessFrom(process.env, serverUrl),
    emit(_, data) {
      if ('text' in data) console.error(styleText('dim', `  ${printable(data.text)}`, { stream: process.stderr }));
    },
  });
  const findings: Finding[] = [];
  try {
    for await (const finding of examination) {
      signal.throwIfAborted();
      findings.push(finding);
      show(finding);
    }
  } catch (error) {
    if (signal.aborted) return INTERRUPTED;
    throw error;
  }
  console.log(`\n${summaryOf(findings)}.`);
  return findings.some(({ status }) => status === 'failed') ? 1 : 0;
}
