import type { Client } from '../../../client/client.ts';
import type { RunView } from '../../../contract/api.ts';
import type { Connection } from './connection.ts';
import { button, card, element, fill, link } from './dom.ts';
import { type Filter, FilterForm, filterInAddress } from './filters.ts';
import { badge, dateTime, dollars, locationOf, statusLabel, timeTaken, titleOf } from './format.ts';
import { SPEND_DAYS, spendCards } from './spend.ts';

const PAGE_SIZE = 25;
const MAX_A_REQUEST = 100;
/** All that are shown are read again at each poll. */
const MAX_SHOWN = 500;

function countInAddress(): number {
  const count = Math.trunc(Number(new URLSearchParams(location.search).get('show'))) || 0;
  return Math.min(Math.max(count, PAGE_SIZE), MAX_SHOWN);
}

/** The runs, newest first, kept up to date while the page is open. */
export class ListPage {
  readonly #client: Client;
  readonly #connection: Connection;
  readonly #filters: FilterForm;
  readonly #waiting = element('div', 'waiting');
  readonly #list = element('ol', 'runs');
  readonly #empty = element('p', 'empty');
  readonly #older = button('Show older runs', 'small', () => this.#showOlder());
  readonly #more = element('div', 'actions more');
  readonly #side = element('aside', 'side');
  #rows = new Map<string, HTMLElement>();
  #spendShownFor: string | undefined;

  constructor(client: Client, connection: Connection) {
    this.#client = client;
    this.#connection = connection;
    this.#filters = new FilterForm(() => connection.pollNow());
  }

  /** Rejects once the server refuses the token. */
  async show(main: HTMLElement): Promise<void> {
    const [{ rows }] = await Promise.all([this.#client.getUsage(), this.#update()]);
    this.#filters.offerRepositories(rows.map(({ repository }) => repository));
    document.title = 'Runs · Pullwright';
    const runs = card('Latest', undefined, this.#filters.element, this.#list, this.#empty, this.#more);
    fill(main, element('h1', '', 'Runs'), this.#waiting, element('div', 'list', runs, this.#side));
    scrollTo(0, history.state?.scrollY ?? 0);
    await this.#connection.poll(async (signal) => {
      if (!document.hidden) await this.#update(signal);
      return true;
    });
  }

  #showOlder(): void {
    const address = new URL(location.href);
    address.searchParams.set('show', String(countInAddress() + PAGE_SIZE));
    history.replaceState(null, '', address);
    this.#connection.pollNow();
  }

  async #update(signal?: AbortSignal): Promise<void> {
    const [address, filter] = [location.search, filterInAddress()];
    const [{ runs, hasMore }, waiting] = await Promise.all([
      this.#read(filter, countInAddress(), signal),
      this.#client.listRuns({ status: 'waiting' }, { signal }),
    ]);
    // The answer is for filters that the visitor has changed since.
    if (address !== location.search) return this.#update(signal);
    this.#drawRuns(runs);
    const isFiltered = Object.values(filter).some(Boolean);
    const none = isFiltered
      ? 'No run matches.'
      : 'No runs yet. Comment /agent fix on an issue, or post to /agent/runs.';
    fill(this.#empty, runs.length === 0 && none, hasMore && runs.length >= MAX_SHOWN && 'Search to find older runs.');
    const offersOlder = hasMore && runs.length < MAX_SHOWN;
    if (offersOlder !== this.#more.hasChildNodes()) fill(this.#more, offersOlder && this.#older);
    this.#drawWaiting(waiting.runs, waiting.nextCursor !== undefined);
    await this.#updateSpend(runs, signal);
  }

  async #read(filter: Filter, count: number, signal?: AbortSignal) {
    const runs: RunView[] = [];
    let cursor: string | undefined;
    do {
      const limit = Math.min(count - runs.length, MAX_A_REQUEST);
      const page = await this.#client.listRuns({ ...filter, limit, cursor }, { signal });
      runs.push(...page.runs);
      cursor = page.nextCursor;
    } while (cursor && runs.length < count);
    return { runs, hasMore: cursor !== undefined };
  }

  /** A run keeps its link from one poll to the next, so that focus and a click under way are not lost. */
  #drawRuns(runs: readonly RunView[]): void {
    const rowOf = ({ id }: RunView) => this.#rows.get(id) ?? element('li', '', link(pathOf(id), ''));
    const rows = new Map(runs.map((run) => [run.id, rowOf(run)]));
    for (const [id, row] of this.#rows) if (!rows.has(id)) row.remove();
    this.#rows = rows;
    for (const [index, run] of runs.entries()) {
      const row = rowOf(run);
      const cells = element('div', '', cellsOf(run));
      if (row.textContent !== cells.textContent) row.firstElementChild?.replaceChildren(...cells.children);
      if (this.#list.children[index] !== row) this.#list.insertBefore(row, this.#list.children[index] ?? null);
    }
    this.#filters.offerRepositories(runs.flatMap((run) => run.repository?.toLowerCase() ?? run.workdir ?? []));
  }

  /** Whatever the filters, since a question expires. */
  #drawWaiting(runs: readonly RunView[], hasMore: boolean): void {
    const only = runs.length === 1 ? runs[0] : undefined;
    const text = `${runs.length}${hasMore ? '+' : ''} ${only ? 'run waits' : 'runs wait'} for approval`;
    const notice = link(only ? pathOf(only.id) : 'runs?status=waiting', 'warn', text);
    if (!notice.isEqualNode(this.#waiting.firstChild)) fill(this.#waiting, runs.length > 0 && notice);
  }

  /** Read again when a shown run has spent something, and once a minute for the others. */
  async #updateSpend(runs: readonly RunView[], signal?: AbortSignal): Promise<void> {
    const state = [new Date().getMinutes(), ...runs.map(({ usage }) => usage.turns)].join();
    if (state === this.#spendShownFor) return;
    fill(this.#side, spendCards(await this.#client.getSpend({ days: SPEND_DAYS }, { signal })));
    this.#spendShownFor = state;
  }
}

const pathOf = (id: string) => `runs/${encodeURIComponent(id)}`;

function cellsOf(run: RunView): HTMLElement[] {
  const about = [locationOf(run), `${run.kind} by ${run.actor}`, dateTime(run.createdAt)].join(' · ');
  return [
    element('span', 'what', element('span', 'title', titleOf(run)), element('span', 'muted', about)),
    badge(statusLabel(run)),
    element('span', 'amount muted', timeTaken(run)),
    element('span', 'amount', dollars(run.usage.costUsd)),
  ];
}
