import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import type { SandboxLimits } from './types.ts';

const MIB = 2 ** 20;

export function limitsWith(overrides: Partial<SandboxLimits> = {}): SandboxLimits {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return {
    memoryBytes: Math.floor(memory * 0.75),
    processes: 1024,
    tmpBytes: Math.floor(memory / 4),
    outputFileBytes: 64 * MIB,
    savedOutputBytes: 512 * MIB,
    ...overrides,
  };
}

/** Picks cores for one run among those that this process may use. Runs start at random ones, which spreads them. */
export function pickCpus(count: number): number[] {
  const status = process.platform === 'linux' ? readFileSync('/proc/self/status', 'utf8') : '';
  const ranges = /^Cpus_allowed_list:\s*(\S+)/m.exec(status)?.[1]?.split(',') ?? [];
  const allowed = ranges.flatMap((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
  const start = randomInt(allowed.length || 1);
  return [...allowed.slice(start), ...allowed.slice(0, start)].slice(0, count);
}
