import type { Spend } from '../../../contract/api.ts';
import { barChart } from './chart.ts';
import { card, element, figures, link } from './dom.ts';
import { cacheShare, compact, dollars, percent } from './format.ts';

export const SPEND_DAYS = 30;
const MAX_GROUPS = 5;
const DAY_MS = 86_400_000;

type Entry = Spend['days'][number];

const sum = (entries: readonly Entry[], field: Exclude<keyof Entry, 'day' | 'group'>): number =>
  entries.reduce((total, entry) => total + entry[field], 0);

const dayName = (day: string) =>
  new Date(day).toLocaleDateString('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });

export function spendCards({ days: entries, usdPerDay }: Spend): HTMLElement[] {
  const byDay = Map.groupBy(entries, ({ day }) => day);
  const days = Array.from({ length: SPEND_DAYS }, (_, index) => {
    const day = new Date(Date.now() - (SPEND_DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    return { name: dayName(day), cost: sum(byDay.get(day) ?? [], 'costUsd') };
  });
  const [inputTokens, cachedTokens] = [sum(entries, 'inputTokens'), sum(entries, 'cachedTokens')];
  const groups = [...Map.groupBy(entries, ({ group }) => group)]
    .map(([group, spent]) => ({ group, cost: sum(spent, 'costUsd') }))
    .sort((one, other) => other.cost - one.cost)
    .slice(0, MAX_GROUPS)
    .map(({ group, cost }) => {
      const share = element('i', '');
      share.style.width = percent(cost / (sum(entries, 'costUsd') || 1));
      return element('li', 'group', element('span', '', group), dollars(cost), element('div', 'share', share));
    });

  return [
    card(
      'Spend',
      element('span', 'muted', usdPerDay !== undefined && `Limit: ${dollars(usdPerDay)} a day`),
      figures(
        ['Today', dollars(days.at(-1)?.cost ?? 0)],
        [`${SPEND_DAYS} days`, dollars(sum(entries, 'costUsd'))],
        ['Tokens', compact(inputTokens + sum(entries, 'outputTokens'))],
        ['Cached', percent(cacheShare({ inputTokens, cachedTokens }))],
      ),
      barChart({
        title: 'Cost by day, UTC',
        format: dollars,
        ends: [days[0]?.name ?? '', 'Today'],
        bars: days.map(({ name, cost }) => ({ label: `${name}: ${dollars(cost)}`, parts: { cost } })),
      }),
    ),
    card(
      'Where it went',
      link('usage', 'aside', 'By month'),
      groups.length > 0 ? element('ol', 'groups', groups) : element('p', 'empty', 'Nothing was spent.'),
    ),
  ];
}
