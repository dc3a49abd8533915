import type { RunView } from '../../../contract/api.ts';
import type { Usage } from '../../../contract/usage.ts';
import { turnCharts } from './chart.ts';
import { card, element, figures } from './dom.ts';
import { cacheShare, capitalised, compact, dollars, moment, percent } from './format.ts';

export const usageCard = (total: Usage, turns: readonly Usage[]): HTMLElement =>
  card(
    'Usage',
    element('span', 'muted', total.turns === 1 ? '1 turn' : `${total.turns} turns`),
    figures(
      ['Tokens', compact(total.inputTokens + total.outputTokens)],
      ['Cached', percent(cacheShare(total))],
      ['Cost', dollars(total.costUsd)],
    ),
    turns.length > 0 && turnCharts(turns),
  );

export function factsCard(run: RunView, model: string | undefined): HTMLElement {
  const facts = [
    ['Model', model],
    ['Permissions', run.kind === 'prompt' ? run.permissionMode : undefined],
    ['Folder', run.workdir],
    ['Branch', run.branch],
    ['Thread', run.threadId],
    ['Restarts', run.restarts > 0 ? String(run.restarts) : undefined],
    ...run.audit.map(({ action, actor, at }) => [capitalised(action), `by ${actor}, ${moment(at)}`]),
    ['Run', run.id],
  ];
  const entries = facts.flatMap(([name, value]) => (value ? [element('dt', '', name), element('dd', '', value)] : []));
  return card('Details', undefined, element('dl', 'facts', entries));
}
