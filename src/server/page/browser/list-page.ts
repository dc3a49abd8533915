import type { Client } from '../../../client/client.ts';
import type { RunView } from '../../../contract/api.ts';
import { button, card, element, fill, link } from './dom.ts';
import { badge, dollars, moment, standingOf, timeTaken, titleOf, whereOf } from './format.ts';
import { SPEND_DAYS, spendCards } from './spend.ts';

const PAGE_SIZE = 25;

export async function showList(main: HTMLElement, client: Client): Promise<void> {
  const [list, more] = [element('ol', 'runs'), element('div', 'actions more')];
  async function load(cursor?: string): Promise<void> {
    const { runs, nextCursor } = await client.listRuns({ limit: PAGE_SIZE, cursor });
    list.append(...runs.map(rowOf));
    fill(more, nextCursor && button('Show older runs', 'small', () => load(nextCursor)));
  }
  const [spend] = await Promise.all([client.getSpend({ days: SPEND_DAYS }), load()]);
  const none = element('p', 'empty', 'No runs yet. Comment /agent fix on an issue, or post to /agent/runs.');
  document.title = 'Runs · Pullwright';
  fill(
    main,
    element('h1', '', 'Runs'),
    spendCards(spend),
    card('Latest', undefined, list.childElementCount > 0 ? [list, more] : none),
  );
}

function rowOf(run: RunView): HTMLElement {
  const about = [whereOf(run), `${run.kind} by ${run.actor}`, moment(run.createdAt)].join(' · ');
  return element(
    'li',
    '',
    link(
      `runs/${encodeURIComponent(run.id)}`,
      '',
      element('span', 'what', element('span', 'title', titleOf(run)), element('span', 'muted', about)),
      badge(standingOf(run)),
      element('span', 'amount muted', timeTaken(run)),
      element('span', 'amount', dollars(run.usage.costUsd)),
    ),
  );
}
