import type { Duplex } from 'node:stream';

/** Joins two connections. Each direction ends by itself; a failure or an abrupt close ends both. */
export function splice(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    from.pipe(to);
    from.on('error', () => to.destroy());
    from.on('close', () => (from.readableEnded && from.writableFinished) || to.destroy());
  }
}
