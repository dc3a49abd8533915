import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Machine } from '../contract/machine.ts';
import { removeFolder } from './folders.ts';
import { limitsWith, pickCpus } from './limits.ts';
import { OFFLINE } from './network.ts';
import { ISOLATIONS, openSandbox } from './open.ts';
import type { Sandbox } from './types.ts';

export interface CapReport {
  name: 'time' | 'memory' | 'processes' | 'tmp' | 'output' | 'disk' | 'cpu';
  holds: boolean;
  /** The cap in a real run, in words. */
  detail: string;
}

export interface SandboxReport {
  /** With its version. */
  isolation: string;
  /** Without overlays, each proof step copies the workspace. */
  overlay: boolean;
  caps: CapReport[];
}

const MIB = 2 ** 20;
const SMALL = { memoryBytes: 64 * MIB, processes: 8, tmpBytes: MIB, outputFileBytes: MIB };
const SMALL_DISK_BYTES = 4 * MIB;
const TIMEOUT_MS = 10_000;

const mib = (bytes: number) => `${Math.round(bytes / MIB)} MiB`;

async function breachEachCap(sandbox: Sandbox): Promise<CapReport[]> {
  const run = (cmd: string | string[], timeoutMs = TIMEOUT_MS) => sandbox.run({ cmd, timeoutMs });
  const [time, memory, processes, tmp, flood] = await Promise.all([
    run('sleep 10', 50),
    run([
      process.execPath,
      '-e',
      `const held = Buffer.alloc(${2 * SMALL.memoryBytes}, 1); setInterval(() => held, 1e3)`,
    ]),
    run(`for i in $(seq ${2 * SMALL.processes}); do sleep 20 & done; wait`),
    run(`head -c ${2 * SMALL.tmpBytes} /dev/zero > /tmp/full`),
    run(`yes | head -c ${4 * SMALL.outputFileBytes}`),
  ]);
  const saved = await sandbox.readFile(flood.output.path, { maxBytes: 0 });
  const cores = await run('nproc');
  // Last, since a breach ends every command. It writes on, because others may be freeing space meanwhile.
  const disk = await run(
    `for i in $(seq 20); do head -c ${2 * SMALL_DISK_BYTES} /dev/urandom >> full; sleep 0.5; done`,
  );
  const real = limitsWith();
  return [
    { name: 'time', holds: time.ending === 'timed-out', detail: "each command's own limit" },
    { name: 'memory', holds: memory.ending === 'out-of-memory', detail: `${mib(real.memoryBytes)} a command` },
    { name: 'processes', holds: processes.ending === 'too-many-processes', detail: `${real.processes} a command` },
    { name: 'tmp', holds: tmp.code !== 0, detail: `${mib(real.tmpBytes)} in /tmp` },
    { name: 'output', holds: saved.size < flood.output.bytes, detail: `${mib(real.outputFileBytes)} saved a command` },
    { name: 'disk', holds: disk.ending === 'out-of-disk', detail: 'PULLWRIGHT_DISK_GB_PER_RUN, on a server' },
    { name: 'cpu', holds: cores.output.head.trim() === '1', detail: 'PULLWRIGHT_CPUS_PER_RUN, on a server' },
  ];
}

/** Starts a sandbox with small caps and breaches each one. Throws the `UserError` that a run would get. */
export async function probeSandbox(machine: Machine): Promise<SandboxReport> {
  const isolation = await ISOLATIONS.bubblewrap.describe(machine);
  const hostPath = await mkdtemp(join(tmpdir(), 'pullwright-probe-'));
  const workspace = { hostPath, path: '/workspace', access: 'scratch' } as const;
  let sandbox: Sandbox | undefined;
  try {
    sandbox = await openSandbox({
      machine: { ...machine, share: { diskBytes: SMALL_DISK_BYTES, cpus: pickCpus(1) } },
      toolchains: [],
      isolation: 'bubblewrap',
      workspace,
      network: OFFLINE,
      env: {},
      limits: SMALL,
    });
    const overlay = await sandbox.run({ cmd: 'grep -q " /workspace overlay .*userxattr" /proc/mounts' });
    return { isolation, overlay: overlay.code === 0, caps: await breachEachCap(sandbox) };
  } finally {
    await sandbox?.close();
    await removeFolder(hostPath);
  }
}
