// The bill and what it bought, as the server, the run page and the command line all give it. Months are UTC.
import type { MonthlyUsage } from './api.ts';

const COUNTS = ['runs', 'proven', 'checked', 'unproven', 'pullRequests', 'merged'] as const;
const COLUMNS = ['month', 'repository', 'costUsd', ...COUNTS, 'mergedShare'] as const;

/** Any amounts that belong to one repository and month. */
export type UsagePart = Pick<MonthlyUsage, 'month' | 'repository'> & Partial<MonthlyUsage>;

export const monthOf = (time: number | string): string => new Date(time).toISOString().slice(0, 7);

/** The first instant of this month, or of the one that many months from it. */
export function startOfMonth(offset = 0): string {
  const now = new Date();
  return new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + offset)).toISOString();
}

/** One row for each month and repository, newest month first. */
export function sumUsage(parts: readonly UsagePart[]): MonthlyUsage[] {
  const rows = [...Map.groupBy(parts, ({ month, repository }) => month + repository)].map(([key, own]) => {
    const sum = (field: 'costUsd' | (typeof COUNTS)[number]) => own.reduce((all, part) => all + (part[field] ?? 0), 0);
    const [pullRequests, merged] = [sum('pullRequests'), sum('merged')];
    return {
      month: key.slice(0, 7),
      repository: key.slice(7),
      costUsd: Number(sum('costUsd').toFixed(6)),
      runs: sum('runs'),
      proven: sum('proven'),
      checked: sum('checked'),
      unproven: sum('unproven'),
      pullRequests,
      merged,
      mergedShare: pullRequests > 0 ? Number((merged / pullRequests).toFixed(4)) : null,
    };
  });
  return rows.sort((a, b) => b.month.localeCompare(a.month) || a.repository.localeCompare(b.repository));
}

function csvField(value: string | number | null): string {
  // A spreadsheet would run such a name as a formula.
  const text = String(value ?? '').replace(/^[=+\-@]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const usageCsv = (rows: readonly MonthlyUsage[]): string =>
  [COLUMNS, ...rows.map((row) => COLUMNS.map((column) => csvField(row[column])))].map((line) => `${line}\n`).join('');
