import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

export const MARK_VARIABLE = 'PULLWRIGHT_COMMAND';

/** Empty when the process has gone or is someone else's. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

const processIds = () => (existsSync('/proc/self') ? readdirSync('/proc').map(Number).filter(Boolean) : []);

/**
 * The live processes of each command. One belongs to a command by its session, by the mark in its environment or
 * through its parent, so that neither `setsid` nor `env -i` loses it.
 */
export function processesByCommand(mark: string, sessions: ReadonlyMap<number, number>): Map<number, number[]> {
  const table = new Map<number, { parent: number; session: number }>();
  for (const pid of processIds()) {
    const stat = procFile(pid, 'stat');
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (state && state !== 'Z') table.set(pid, { parent: Number(parent), session: Number(session) });
  }
  const marked = new RegExp(`${MARK_VARIABLE}=${mark}:(\\d+)`);
  const commandOf = (pid: number): number | undefined => {
    const entry = table.get(pid);
    if (!entry) return undefined;
    return sessions.get(entry.session) || Number(marked.exec(procFile(pid, 'environ'))?.[1]) || commandOf(entry.parent);
  };
  const groups = Map.groupBy(table.keys(), (pid) => commandOf(pid) ?? 0);
  groups.delete(0);
  return groups;
}

function signal(pid: number, name: NodeJS.Signals) {
  try {
    process.kill(pid, name);
  } catch {
    // It has gone already.
  }
}

/** Stops them all before killing any, so that none can fork or be orphaned out of sight. */
export function killAll(find: () => readonly number[]) {
  const stopped = new Set<number>();
  for (let fresh = find(); fresh.length > 0; fresh = find().filter((pid) => !stopped.has(pid))) {
    for (const pid of fresh) {
      signal(pid, 'SIGSTOP');
      stopped.add(pid);
    }
  }
  for (const pid of stopped) signal(pid, 'SIGKILL');
}

/** Ends every process of every command. */
export function killEverything(mark: string, sessions: ReadonlyMap<number, number>) {
  const groups = [...sessions.keys()].map((leader) => -leader);
  killAll(() => [...groups, ...processesByCommand(mark, sessions).values()].flat());
}

export function exceedsMemory(pids: readonly number[], limit: number): boolean {
  const total = (file: string, fields: RegExp) =>
    pids.flatMap((pid) => [...procFile(pid, file).matchAll(fields)]).reduce((sum, [, kib]) => sum + Number(kib), 0);
  // The first figure is cheap, but counts a page once for each process that shares it.
  return (
    total('status', /^Rss(?:Anon|Shmem):\s+(\d+)/gm) * 1024 > limit &&
    total('smaps_rollup', /^Pss_(?:Anon|Shmem):\s+(\d+)/gm) * 1024 > limit
  );
}

/** Whether one of the processes holds the client's end of a loopback connection. */
export function ownsConnection(pids: readonly number[], clientPort: number, serverPort: number): boolean {
  const portOf = (address = '') => Number.parseInt(address.slice(-4), 16);
  const sockets = ['net/tcp', 'net/tcp6']
    .flatMap((table) => procFile(process.pid, table).split('\n'))
    .map((row) => row.trim().split(/\s+/))
    .filter(([, local, remote]) => portOf(local) === clientPort && portOf(remote) === serverPort)
    .map((columns) => `socket:[${columns[9]}]`);
  const holds = (pid: number, fd: string) => orFalse(() => sockets.includes(readlinkSync(`/proc/${pid}/fd/${fd}`)));
  return pids.some((pid) => orFalse(() => readdirSync(`/proc/${pid}/fd`).some((fd) => holds(pid, fd))));
}

/** Processes and descriptors vanish while they are being read. */
function orFalse(check: () => boolean): boolean {
  try {
    return check();
  } catch {
    return false;
  }
}
