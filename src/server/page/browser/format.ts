import type { RunView } from '../../../contract/api.ts';
import type { Usage } from '../../../contract/usage.ts';
import { describeDuration } from '../../../tasks/report/spend.ts';
import { element } from './dom.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'live' | 'quiet';

const MAX_TITLE_LENGTH = 140;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1).replaceAll('_', ' ');

export const compact = (count: number): string =>
  count.toLocaleString('en-US', { notation: 'compact', maximumFractionDigits: 1 });

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const dollars = (usd: number | null): string =>
  usd === null ? 'unknown' : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 3 : 2)}`;

export const duration = (ms: number): string =>
  ms < 1000 ? `${Math.round(Math.max(0, ms))} ms` : describeDuration(ms);

export const cacheShare = ({ cachedTokens, inputTokens }: Pick<Usage, 'cachedTokens' | 'inputTokens'>): number =>
  cachedTokens / Math.max(1, inputTokens);

export const dateTime = (time: string): string =>
  new Date(time).toLocaleString('en-US', {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });

export const timeTaken = ({ startedAt, finishedAt }: RunView): string =>
  startedAt
    ? describeDuration(Math.max(0, Date.parse(finishedAt ?? new Date().toISOString()) - Date.parse(startedAt)))
    : '–';

export const isLive = ({ status }: RunView): boolean =>
  status === 'queued' || status === 'running' || status === 'waiting';

export function titleOf({ subject, task, kind }: RunView): string {
  const [line = ''] = (subject?.title || task || capitalised(kind)).split('\n', 1);
  return line.length > MAX_TITLE_LENGTH ? `${line.slice(0, MAX_TITLE_LENGTH).toWellFormed()}…` : line;
}

export const locationOf = ({ repository, subject, projectId, workdir }: RunView): string =>
  repository ? repository + (subject ? ` #${subject.number}` : '') : (projectId ?? workdir ?? '');

/** One word for how a run stands. An unproven change is never shown as a success. */
export function statusLabel({ status, verdict, outcome }: RunView): { word: string; tone: Tone } {
  if (status !== 'succeeded') {
    const tones = { queued: 'quiet', running: 'live', waiting: 'warn', failed: 'bad', cancelled: 'quiet' } as const;
    return { word: capitalised(status), tone: tones[status] };
  }
  if (verdict) return { word: capitalised(verdict), tone: verdict === 'unproven' ? 'warn' : 'good' };
  const needsPerson = outcome === 'blocked' || outcome === 'needs_information' || outcome === 'cannot_reproduce';
  return { word: capitalised(outcome ?? status), tone: needsPerson ? 'warn' : 'good' };
}

export const badge = ({ word, tone }: { word: string; tone: Tone }): HTMLElement =>
  element('span', `badge ${tone}`, word);
