import { type Emit, type EventSink, type RunEvent, runEventSchema } from '../contract/events.ts';
import { NO_USAGE, type Usage } from '../contract/usage.ts';
import { redact } from '../github/text/redact.ts';
import type { Host } from '../tasks/host.ts';
import { knownSecrets } from './known-secrets.ts';

/** The one way out for a run's events: numbers them, masks secrets, and keeps what the final report needs. */
export class EventRecorder {
  /** As if earlier attempts had come just before this one. */
  readonly startedAt: number;
  readonly notices = new Set<string>();
  usage: Usage;
  readonly #runId: string;
  readonly #sinks: EventSink[];
  readonly #secrets: Set<string>;
  #lastId: number;

  constructor(runId: string, host: Pick<Host, 'events' | 'journal' | 'model' | 'secrets' | 'registryCredentials'>) {
    this.startedAt = Date.now() - (host.journal?.workedMs ?? 0);
    this.#runId = runId;
    this.#sinks = [host.events];
    this.#lastId = host.journal?.lastEventId ?? 0;
    this.usage = host.journal?.spent ?? NO_USAGE;
    this.#secrets = new Set(knownSecrets(host));
  }

  listen(sink: EventSink): void {
    this.#sinks.push(sink);
  }

  addSecret(secret: string): string {
    this.#secrets.add(secret);
    return secret;
  }

  readonly redact = (text: string): string => redact(text, [...this.#secrets]);

  /** Masks every string of a JSON value. */
  redactAll(value: object): object {
    return JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === 'string' ? this.redact(part) : part));
  }

  readonly emit: Emit = (type, data) => {
    const event: RunEvent = runEventSchema.parse({
      id: ++this.#lastId,
      type,
      runId: this.#runId,
      at: new Date().toISOString(),
      data: this.redactAll(data),
    });
    if (event.type === 'model.responded') this.usage = event.data.total;
    if (event.type === 'run.notice') this.notices.add(event.data.text);
    for (const sink of this.#sinks) sink(event);
  };
}
