import type { Store } from '../store/store.ts';

export const METRICS = {
  pullwright_http_requests_total: ['counter', 'Requests answered, by route and status.'],
  pullwright_deliveries_total: ['counter', 'Attempts at handling a webhook, by result.'],
  pullwright_runs_finished_total: ['counter', 'Runs that this process finished, by status.'],
  pullwright_run_seconds_total: ['counter', 'Time that those runs took.'],
  pullwright_run_restarts_total: ['counter', 'Runs that this process took over from a dead worker.'],
  pullwright_model_tokens_total: ['counter', 'Tokens, by kind. Cached tokens are a part of the input.'],
  pullwright_model_cost_usd_total: ['counter', 'Dollars spent on models whose price is known.'],
  pullwright_worker_runs: ['gauge', 'Runs under way in this process.'],
  pullwright_event_streams: ['gauge', 'Event streams open in this process.'],
  pullwright_runs: ['gauge', 'Unfinished runs in the database, by status.'],
  pullwright_oldest_queued_seconds: ['gauge', 'Age of the oldest queued run.'],
  pullwright_spent_today_usd: ['gauge', 'Dollars that all processes have spent since midnight UTC.'],
  pullwright_database_up: ['gauge', 'Whether the database answers.'],
  process_resident_memory_bytes: ['gauge', 'Resident memory.'],
} as const;

type Name = keyof typeof METRICS;
/** Values come from the source, never from a request. */
type Labels = Record<string, string | number>;
type Sample = [name: Name, value: number, labels?: Labels];

function seriesOf(labels: Labels = {}): string {
  const pairs = Object.entries(labels).map(([label, value]) => `${label}=${JSON.stringify(String(value))}`);
  return pairs.length > 0 ? `{${pairs.join(',')}}` : '';
}

async function sampleStore(store: Store): Promise<Sample[]> {
  const [{ counts, oldestQueuedAt }, spent] = await Promise.all([store.runs.countUnfinished(), store.spentToday()]);
  return [
    ...Object.entries(counts).map(([status, count]): Sample => ['pullwright_runs', count, { status }]),
    ['pullwright_oldest_queued_seconds', oldestQueuedAt ? (Date.now() - Date.parse(oldestQueuedAt)) / 1000 : 0],
    ['pullwright_spent_today_usd', spent],
    ['pullwright_database_up', 1],
  ];
}

export class Metrics {
  readonly #samples = new Map<string, Sample>();

  add(name: Name, amount = 1, labels?: Labels): void {
    this.#samples.set(name + seriesOf(labels), [name, this.value(name, labels) + amount, labels]);
  }

  value(name: Name, labels?: Labels): number {
    return this.#samples.get(name + seriesOf(labels))?.[1] ?? 0;
  }

  /** In Prometheus's text format. */
  async render(store: Store): Promise<string> {
    const samples: Sample[] = [
      ...(await sampleStore(store).catch((): Sample[] => [['pullwright_database_up', 0]])),
      ...this.#samples.values(),
      ['process_resident_memory_bytes', process.memoryUsage.rss()],
    ];
    const lines = Object.entries(METRICS).flatMap(([name, [type, help]]) => [
      `# HELP ${name} ${help}`,
      `# TYPE ${name} ${type}`,
      ...samples.filter(([of]) => of === name).map(([, value, labels]) => `${name}${seriesOf(labels)} ${value}`),
    ]);
    return `${lines.join('\n')}\n`;
  }
}
