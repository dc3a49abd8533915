import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '../../contract/api.ts';
import type { Store } from '../../store/store.ts';
import type { RunState } from '../../store/types.ts';
import type { ServerContext } from '../context.ts';
import { tooMany } from './authorizer.ts';

const EVENTS_A_QUERY = 100;
const BYTES_A_QUERY = 64 * 2 ** 10;
/** Proxies hang up on a silent connection. */
const KEEP_ALIVE_MS = 15_000;
const RETRY_MS = 1000;

/** Events come from the store alone, so every process sends the same ones, and a slow reader holds one batch. */
async function follow(store: Store, id: string, after: number, response: ServerResponse, signal: AbortSignal) {
  let last = after;
  // A server that is closing looks once more, for the end of the runs that it has just drained.
  for (let isLastLook = false; !isLastLook && !response.destroyed; ) {
    isLastLook = signal.aborted;
    try {
      const state = await store.runs.state(id);
      if (!state) return;
      if (last < state.lastEventId) {
        const events = await store.runs.events(id, last, EVENTS_A_QUERY, BYTES_A_QUERY);
        last = events.at(-1)?.id ?? last;
        const text = events.map((event) => `id: ${event.id}\nevent: ${event.type}\ndata: ${event.json}\n\n`).join('');
        if (!response.write(text)) await once(response, 'drain', { signal });
      }
      if (last < state.lastEventId) continue;
      if (hasEnded(state.status)) return;
      await store.watch.changed(state, signal);
    } catch {
      // The stream outlasts a restart of the database.
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }
}

export async function streamEvents(
  { store, metrics, config }: ServerContext,
  { run, after, response }: { run: RunState; after: number; response: ServerResponse },
  closing: AbortSignal,
): Promise<void> {
  // This is what tells a browser's EventSource not to connect again.
  if (hasEnded(run.status) && after >= run.lastEventId) return void response.writeHead(204).end();
  if (metrics.value('pullwright_event_streams') >= config.maxStreams) {
    throw tooMany(`Too many streams are open: PULLWRIGHT_MAX_STREAMS is ${config.maxStreams}.`, KEEP_ALIVE_MS);
  }
  if (response.destroyed) return;
  const gone = new AbortController();
  response.once('close', () => gone.abort());
  response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' }).flushHeaders();
  const keepAlive = setInterval(() => response.write(':\n\n'), KEEP_ALIVE_MS);
  metrics.add('pullwright_event_streams');
  await follow(store, run.id, after, response, AbortSignal.any([gone.signal, closing]));
  metrics.add('pullwright_event_streams', -1);
  clearInterval(keepAlive);
  response.end();
}
