import { ApiError, createClient } from '../../client/client.ts';
import type { MonthlyUsage } from '../../contract/api.ts';
import { UserError } from '../../contract/errors.ts';
import { monthOf, startOfMonth, sumUsage, type UsagePart, usageCsv } from '../../contract/monthly-usage.ts';
import { originUrl } from '../../git/local.ts';
import { repositoryRoot } from '../../git/repository-root.ts';
import { connect } from '../../github/client.ts';
import { listMarkedComments, listMarkedPulls } from '../../github/history.ts';
import { getRepository } from '../../github/repository.ts';
import { type Origin, parseOrigin } from '../../onboarding/repository.ts';
import { printable } from '../../runs/terminal.ts';
import { recordOf, usageOf } from '../../tasks/thread/record.ts';
import { accessFrom } from '../github-url.ts';

interface UsageOptions {
  server?: string;
  months: number;
  csv?: boolean;
  json?: boolean;
}

const SERVER_TIMEOUT_MS = 30_000;

/** `names` narrow the answer: each is an owner, a repository or a folder. */
async function fromServer(address: string, names: string[], months: number): Promise<MonthlyUsage[]> {
  const url = address.trim();
  if (!/^https?:\/\//i.test(url)) throw new UserError('--server must be an address such as http://localhost:3000.');
  const token = process.env.PULLWRIGHT_API_TOKEN?.trim();
  if (!token) throw new UserError("Set PULLWRIGHT_API_TOKEN to the server's API token.");
  const { rows } = await createClient({ url, token })
    .getUsage({ months }, { signal: AbortSignal.timeout(SERVER_TIMEOUT_MS) })
    .catch((error) => {
      if (error instanceof ApiError && error.status === 401)
        throw new UserError(`${url} refused PULLWRIGHT_API_TOKEN.`);
      throw new UserError(`${url} gave no usage: ${error.cause?.message || error.message}`);
    });
  const prefixes = names.map((name) => name.trim().toLowerCase().replace(/\/*$/, '/'));
  const isNamed = ({ repository }: MonthlyUsage) => prefixes.some((p) => `${repository.toLowerCase()}/`.startsWith(p));
  return names.length > 0 ? rows.filter(isNamed) : rows;
}

function originNamed(text: string): Origin {
  const name = text.trim();
  const origin = parseOrigin(name.includes(':') ? name : `${accessFrom(process.env).serverUrl}/${name}`);
  if (!origin) throw new UserError(`"${name}" is not a repository. Write it as owner/name.`);
  return origin;
}

async function originHere(): Promise<Origin> {
  const root = repositoryRoot(process.cwd());
  const remote = root && (await originUrl(root, { env: process.env, hiddenPaths: [] }));
  const origin = remote && parseOrigin(remote);
  if (!origin) throw new UserError('Name a repository as owner/name, run this in a clone, or give --server.');
  return origin;
}

async function fromGitHub(names: string[], months: number): Promise<MonthlyUsage[]> {
  const origins = names.length > 0 ? names.map(originNamed) : [await originHere()];
  const byName = new Map(origins.map((at) => [`${at.repository.owner}/${at.repository.name}`.toLowerCase(), at]));
  const since = startOfMonth(1 - months);
  const parts: UsagePart[] = [];
  for (const [repository, origin] of byName) {
    const github = connect(accessFrom(process.env, origin.serverUrl), origin.repository);
    // Its refusal names the repository and the remedy.
    await getRepository(github);
    const [comments, pulls] = await Promise.all([listMarkedComments(github, since), listMarkedPulls(github, since)]);
    for (const record of comments.flatMap((comment) => recordOf(comment) ?? [])) {
      parts.push(...usageOf(record).map((usage) => ({ ...usage, repository })));
    }
    for (const { createdAt, merged } of pulls) {
      parts.push({ month: monthOf(createdAt), repository, pullRequests: 1, merged: Number(merged) });
    }
  }
  return sumUsage(parts).filter((row) => row.month >= monthOf(since) && row.runs + row.pullRequests + row.costUsd > 0);
}

function tableOf(rows: readonly MonthlyUsage[]): string {
  const headings = ['Month', 'Repository', 'Spend', 'Runs', 'Proven', 'Checked', 'Unproven', 'Pull requests', 'Merged'];
  const lines = [...Map.groupBy(rows, ({ month }) => month).values()]
    .flatMap((own) => [
      ...own,
      ...(own.length > 1 ? sumUsage(own.map((row) => ({ ...row, repository: 'Total' }))) : []),
    ])
    .map((row) => [
      row.month,
      printable(row.repository),
      `$${row.costUsd.toFixed(2)}`,
      ...[row.runs, row.proven, row.checked, row.unproven, row.pullRequests].map(String),
      row.mergedShare === null ? '-' : `${row.merged} (${Math.round(row.mergedShare * 100)}%)`,
    ]);
  const table = [headings, ...lines];
  const widths = headings.map((_, column) => Math.max(...table.map((line) => line[column]?.length ?? 0)));
  const padded = (cell: string, column: number) => cell[column < 2 ? 'padEnd' : 'padStart'](widths[column] ?? 0);
  return table.map((line) => line.map(padded).join('  ')).join('\n');
}

export async function usageCommand(names: string[], { server, months, csv, json }: UsageOptions): Promise<number> {
  const rows = await (server === undefined ? fromGitHub(names, months) : fromServer(server, names, months));
  if (csv) process.stdout.write(usageCsv(rows));
  else if (json) console.log(JSON.stringify({ rows }));
  else console.log(rows.length > 0 ? tableOf(rows) : `No runs since ${startOfMonth(1 - months).slice(0, 10)}.`);
  return 0;
}
