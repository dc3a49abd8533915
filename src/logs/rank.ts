import type { Entry } from './scan.ts';

/** How likely each entry is to be part of what explains the failure. */
export function rank(entries: readonly Entry[]): Float64Array {
  let block = 0;
  return Float64Array.from(entries, ({ signal, step, position }) => {
    block = Math.max(block * 0.9, signal ** 2 / 9);
    return (step.outcome === 'failed' ? 1 : 0.1) * (block + 1 / (1 + (step.end - position) / 20));
  });
}
