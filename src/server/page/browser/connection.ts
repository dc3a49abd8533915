import { isTransient } from '../../../client/client.ts';
import { element, fill } from './dom.ts';

const POLL_MS = 2000;
/** A server that has frozen, or a network that has gone, closes no connection. */
const TIMEOUT_MS = 10_000;

/** Keeps a page up to date, and says so whenever it cannot. */
export class Connection {
  readonly element = Object.assign(element('p', 'connection'), { role: 'alert' });
  #updatedAt = new Date();
  #interrupt = new AbortController();
  #wake = Promise.withResolvers<void>();

  /** Aborts at the next failure to reach the server. */
  get lost(): AbortSignal {
    return this.#interrupt.signal;
  }

  /** Calls `update` every few seconds, one call at a time, until it gives false or the server refuses it. */
  async poll(update: (signal: AbortSignal) => Promise<boolean>): Promise<void> {
    const wake = () => document.hidden || this.pollNow();
    document.addEventListener('visibilitychange', wake);
    for (let hasMore = true; hasMore; await this.#wake.promise) {
      this.#wake = Promise.withResolvers();
      try {
        hasMore = await update(AbortSignal.timeout(TIMEOUT_MS));
        this.#updatedAt = new Date();
        fill(this.element);
      } catch (error) {
        if (!isTransient(error)) throw error;
        this.#showLost();
      }
      setTimeout(this.#wake.resolve, hasMore ? POLL_MS : 0);
    }
    document.removeEventListener('visibilitychange', wake);
  }

  pollNow(): void {
    this.#wake.resolve();
  }

  #showLost(): void {
    this.#interrupt.abort();
    this.#interrupt = new AbortController();
    const time = this.#updatedAt.toLocaleTimeString('en-US', { hourCycle: 'h23' });
    if (this.element.textContent) return;
    fill(this.element, element('strong', '', 'Connection lost.'), ` This page is as it was at ${time}. Trying again…`);
  }
}
