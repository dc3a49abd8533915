import { safeMarkdown } from '../github/text/safe.ts';
import type { Host } from '../tasks/host.ts';
import { paragraphs } from '../tasks/report/parts.ts';
import { describeSpend } from '../tasks/report/spend.ts';
import type { EventRecorder } from './recorder.ts';

const MAX_NOTICES = 10;

/** The closing lines of every report: notices, then time and cost. */
export function footerOf(recorder: EventRecorder, host: Pick<Host, 'runUrl'>): string {
  const notices = [...recorder.notices]
    .slice(0, MAX_NOTICES)
    .map((text) => `> **Note:** ${text.replaceAll('\n', '\n> ')}`);
  const link = host.runUrl ? ` · [Details](${host.runUrl})` : '';
  return paragraphs(
    safeMarkdown(notices.join('\n>\n')),
    `<sub>${describeSpend(recorder.usage, Date.now() - recorder.startedAt)}${link}</sub>`,
  );
}
