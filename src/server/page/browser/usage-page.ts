import type { Client } from '../../../client/client.ts';
import type { MonthlyUsage } from '../../../contract/api.ts';
import { sumUsage, usageCsv } from '../../../contract/monthly-usage.ts';
import { type Child, card, downloadButton, element, fill, link } from './dom.ts';
import { dollars, percent } from './format.ts';

const COLUMNS: Record<string, (row: MonthlyUsage) => string | number> = {
  Spend: (row) => dollars(row.costUsd),
  Runs: (row) => row.runs,
  Proven: (row) => row.proven,
  Checked: (row) => row.checked,
  Unproven: (row) => row.unproven,
  'Pull requests': (row) => row.pullRequests,
  Merged: ({ merged, mergedShare }) => (mergedShare === null ? '–' : `${merged} (${percent(mergedShare)})`),
};

/** What each repository cost in each month, and what that bought. */
export async function showUsage(main: HTMLElement, client: Client): Promise<void> {
  const { rows } = await client.getUsage();
  document.title = 'Usage · Pullwright';
  const about = 'Months are UTC. A pull request counts in the month that it was opened in, whenever it is merged.';
  const downloads = [
    downloadButton('Download CSV', 'pullwright-usage.csv', usageCsv(rows)),
    downloadButton('Download JSON', 'pullwright-usage.json', JSON.stringify({ rows }, null, 2)),
  ];
  fill(
    main,
    element(
      'header',
      'heading',
      element('h1', '', 'Usage'),
      element('div', 'actions', element('span', '', about), element('span', 'actions end', downloads)),
    ),
    [...Map.groupBy(rows, ({ month }) => month)].map(([month, ofMonth]) => monthCard(month, ofMonth)),
    rows.length === 0 && element('p', 'card empty', 'Nothing has run in the last twelve months.'),
  );
}

function monthCard(month: string, rows: MonthlyUsage[]): HTMLElement {
  const line = (name: Child, row: MonthlyUsage) =>
    element(
      'tr',
      '',
      Object.assign(element('th', '', name), { scope: 'row' }),
      Object.values(COLUMNS).map((cell) => element('td', '', String(cell(row)))),
    );
  const headings = ['Repository', ...Object.keys(COLUMNS)].map((name) => element('th', '', name));
  const lines = rows
    .toSorted((one, other) => other.costUsd - one.costUsd)
    .map((row) => line(link(`runs?${new URLSearchParams({ repository: row.repository })}`, '', row.repository), row));
  const totals = sumUsage(rows.map((row) => ({ ...row, repository: 'Total' }))).map((row) => line('Total', row));
  const table = element(
    'table',
    '',
    element('thead', '', element('tr', '', headings)),
    element('tbody', '', lines),
    rows.length > 1 && element('tfoot', '', totals),
  );
  const name = new Date(month).toLocaleDateString('en-US', { month: 'long', year: 'numeric', timeZone: 'UTC' });
  return card(name, undefined, element('div', 'usage', table));
}
