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
