import type { Usage } from '../../../contract/usage.ts';
import { type Child, element } from './dom.ts';
import { cacheShare, compact, dollars, percent } from './format.ts';

export interface Bar {
  /** Says in words all that the bar shows. */
  label: string;
  /** Stacked from the bottom, by the class that colours each. */
  parts: Record<string, number>;
}

export interface Chart {
  title: string;
  bars: Bar[];
  format(value: number): string;
  ends: [first: string, last: string];
  /** The top of the scale, where that is not the tallest bar. */
  top?: number;
  legend?: Record<string, string>;
}

const total = ({ parts }: Bar) => Object.values(parts).reduce((sum, value) => sum + value, 0);

export function barChart({ title, bars, format, ends, legend = {}, ...scale }: Chart): HTMLElement {
  const top = scale.top ?? bars.reduce((most, bar) => Math.max(most, total(bar)), 0);
  const columns = bars.map(({ label, parts }) => {
    const stack = Object.entries(parts).map(([name, value]) => {
      const part = element('i', name);
      part.style.height = `${top > 0 ? (100 * value) / top : 0}%`;
      return part;
    });
    return Object.assign(element('div', 'column', stack), { title: label, role: 'img', ariaLabel: label });
  });
  const keys = Object.entries(legend).map(([name, words]) => element('span', '', element('i', name), words));
  const labels = (className: string, texts: string[]) =>
    element(
      'div',
      className,
      texts.map((text) => element('span', '', text)),
    );
  const figure = element(
    'figure',
    'chart',
    element('figcaption', '', title, element('span', 'legend', keys)),
    labels('scale', [format(top), format(0)]),
    element('div', bars.length > 40 ? 'plot dense' : 'plot', columns),
    labels('ends', ends),
  );
  figure.style.setProperty('--bars', String(bars.length));
  return figure;
}

export function turnCharts(turns: readonly Usage[]): Child[] {
  const ends: Chart['ends'] = ['Turn 1', turns.length > 1 ? String(turns.length) : ''];
  const bars = (describe: (turn: Usage) => Bar) =>
    turns.map(describe).map(({ label, parts }, index) => ({ parts, label: `Turn ${index + 1}: ${label}` }));
  return [
    barChart({
      title: 'Tokens',
      ends,
      format: compact,
      legend: { cached: 'cached', fresh: 'new', written: 'output' },
      bars: bars(({ inputTokens, cachedTokens: cached, outputTokens: output }) => ({
        label: `${cached} cached, ${inputTokens - cached} new and ${output} output tokens`,
        parts: { cached, fresh: inputTokens - cached, written: output },
      })),
    }),
    barChart({
      title: 'Cache share',
      ends,
      format: percent,
      top: 1,
      bars: bars((turn) => ({
        label: `${percent(cacheShare(turn))} of input cached`,
        parts: { cached: cacheShare(turn) },
      })),
    }),
    turns.some(({ costUsd }) => costUsd === null)
      ? element('p', 'empty', "The model's price is unknown.")
      : barChart({
          title: 'Cost',
          ends,
          format: dollars,
          bars: bars(({ costUsd }) => ({ label: dollars(costUsd), parts: { cost: costUsd ?? 0 } })),
        }),
  ];
}
