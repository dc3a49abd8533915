// The list's search and filters. The address holds them, so that a link, a reload and Back all keep them.
import type { RunQuery, RunStatus, RunView } from '../../../contract/api.ts';
import { element } from './dom.ts';
import { capitalised } from './format.ts';

const STATUSES: RunStatus[] = ['queued', 'running', 'waiting', 'succeeded', 'failed', 'cancelled'];
const VERDICTS: NonNullable<RunView['verdict']>[] = ['proven', 'checked', 'unproven'];
const MAX_SEARCH_LENGTH = 200;
const TYPING_MS = 200;

export type Filter = Pick<RunQuery, 'search' | 'status' | 'verdict' | 'repository'>;

export function filterInAddress(): Filter {
  const params = new URLSearchParams(location.search);
  const given = (name: string) => params.get(name)?.trim() || undefined;
  return {
    search: given('search')?.slice(0, MAX_SEARCH_LENGTH),
    status: STATUSES.find((status) => status === given('status')?.toLowerCase()),
    verdict: VERDICTS.find((verdict) => verdict === given('verdict')?.toLowerCase()),
    repository: given('repository'),
  };
}

function select(name: string, any: string, values: readonly string[] = []): HTMLSelectElement {
  const options = [new Option(any, ''), ...values.map((value) => new Option(capitalised(value), value))];
  return Object.assign(element('select', 'field', options), { name, ariaLabel: capitalised(name) });
}

export class FilterForm {
  readonly #fields = {
    search: Object.assign(element('input', 'field'), {
      type: 'search',
      placeholder: 'Search by title, task, #number or person',
      ariaLabel: 'Search',
      maxLength: MAX_SEARCH_LENGTH,
    }),
    status: select('status', 'Any status', STATUSES),
    verdict: select('verdict', 'Any verdict', VERDICTS),
    repository: select('repository', 'Any repository'),
  };
  readonly element = Object.assign(element('form', 'filters', Object.values(this.#fields)), { role: 'search' });

  /** `onChange` is called once the address has changed. */
  constructor(onChange: () => void) {
    let typing: number | undefined;
    const apply = () => {
      clearTimeout(typing);
      this.#writeAddress();
      onChange();
    };
    this.element.addEventListener('input', ({ target }) => {
      clearTimeout(typing);
      if (target === this.#fields.search) typing = setTimeout(apply, TYPING_MS);
      else apply();
    });
    this.element.addEventListener('submit', (event) => {
      event.preventDefault();
      apply();
    });
    addEventListener('popstate', () => {
      this.#readAddress();
      onChange();
    });
    this.#readAddress();
  }

  offerRepositories(names: readonly string[]): void {
    const { repository } = this.#fields;
    for (const name of new Set(names)) {
      const options = [...repository.options];
      if (options.some(({ value }) => value === name)) continue;
      repository.add(
        new Option(name, name),
        options.find(({ value }) => value > name),
      );
    }
  }

  #readAddress(): void {
    const filter = filterInAddress();
    if (filter.repository) this.offerRepositories([filter.repository]);
    for (const [name, field] of Object.entries(this.#fields)) field.value = filter[name as keyof Filter] ?? '';
  }

  #writeAddress(): void {
    const { search } = filterInAddress();
    const typed = this.#fields.search.value.trim();
    const chosen = Object.entries(this.#fields).map(([name, { value }]) => [name, value.trim()]);
    const address = new URL(location.href);
    address.search = String(new URLSearchParams(chosen.filter(([, value]) => value)));
    // A whole search is one step of Back, however many pauses there were in typing it.
    if (search && typed && typed !== search) history.replaceState(null, '', address);
    else if (address.href !== location.href) history.pushState(null, '', address);
  }
}
