// What a sandbox shows, as bubblewrap's arguments.
import { chmod, mkdir, mkdtemp, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findProgram, trustedPath } from '../environment.ts';
import { scratchCopy } from '../folders.ts';
import { executorArguments, type Layout, type Plan, PROXY_SOCKET, repositoryOf } from '../isolation.ts';
import { isWithin, realPathIfPresent } from '../paths.ts';
import { findToolchains } from '../toolchains.ts';
import type { Mount } from '../types.ts';
import { type Bind, credentialMasks, mountArguments, readOnlyBinds, systemBinds } from './mounts.ts';
import type { Bubblewrap } from './program.ts';
import { protectGit } from './protect-git.ts';

const HOME = '/home/sandbox';
const OWN_FOLDER = '/run/pullwright';
const OUTPUT_FOLDER = '/run/output';
/** Root is shown as an ordinary user: PostgreSQL refuses to run as root, and tar as root fails to change owners. */
const ORDINARY_ID = 1000;
const THREADS_A_PROCESS = 8;

/** Writes go to disk rather than to memory, where they also outlast a restart of the executor. */
async function scratchOverlay(source: string, target: string, folder: string): Promise<Bind> {
  const layers = await mkdtemp(join(folder, 'overlay-'));
  const [upper, work] = [join(layers, 'upper'), join(layers, 'work')];
  await Promise.all([mkdir(upper), mkdir(work)]);
  await chmod(upper, (await stat(source)).mode);
  return { source, target, args: ['--overlay-src', source, '--overlay', upper, work, target] };
}

async function identityBinds(folder: string, uid: number, gid: number): Promise<Bind[]> {
  const files = {
    passwd: `sandbox:x:${uid}:${gid}::${HOME}:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n`,
    group: `sandbox:x:${gid}:\nnogroup:x:65534:\n`,
    hosts: '127.0.0.1 localhost sandbox\n::1 localhost\n',
    'nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files\n',
  };
  await mkdir(folder, { recursive: true });
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(folder, name), text)));
  return Object.keys(files).map((name) => ({ source: join(folder, name), target: `/etc/${name}` }));
}

export async function confinedLayout(plan: Plan, bubblewrap: Bubblewrap, scratch: 'overlay' | 'copy'): Promise<Layout> {
  const { machine, workspace, folders, limits } = plan;
  const place = async ({ hostPath: source, access }: Mount, target: string): Promise<Bind> => {
    if (access !== 'scratch') return { source, target, writesTo: access === 'read-write' ? source : undefined };
    if (scratch === 'overlay') return scratchOverlay(source, target, folders.state);
    return { source, target, writesTo: await scratchCopy(source, folders.state) };
  };
  const [uid, gid] = [process.getuid?.() || ORDINARY_ID, process.getgid?.() || ORDINARY_ID];
  const repository = repositoryOf(plan);
  const around = repository === workspace.hostPath ? [] : [repository];
  const hostPath = trustedPath(machine.env, repository).join(':');
  const [workspaceBind, homeBind, identity, git] = await Promise.all([
    place(workspace, workspace.path),
    place(plan.home, HOME),
    identityBinds(join(folders.state, 'etc'), uid, gid),
    workspace.protectGit ? protectGit(repository, around[0] ?? workspace.path, hostPath) : { binds: [], masks: [] },
  ]);

  const toolchains = findToolchains(machine.env, repository, plan.toolchains);
  const offLimits = machine.hiddenPaths.flatMap((path) => realPathIfPresent(path) ?? []);
  const system = systemBinds(plan.toolchains);
  const tools = readOnlyBinds(toolchains.paths).filter(
    ({ source, target }) =>
      !offLimits.some((path) => isWithin(source, path)) &&
      !system.some((bind) => isWithin(target, bind.target)) &&
      !(isWithin(target, workspace.path) && workspace.path === workspace.hostPath),
  );
  const binds = [
    ...[...system, ...identity, ...tools, ...readOnlyBinds([...around, ...(plan.readOnlyPaths ?? [])])],
    ...[workspaceBind, homeBind, ...git.binds],
    { source: folders.own, target: OWN_FOLDER },
    { source: folders.output, target: OUTPUT_FOLDER, writesTo: folders.output },
  ];
  const masks = [
    ...credentialMasks(toolchains, plan.toolchains),
    ...git.masks,
    ...offLimits.map((hostPath) => ({ hostPath })),
  ].filter((mask) => mask.hostPath !== workspace.hostPath);

  const tmpfs = (path: string) => [
    ...(bubblewrap.offersSizedTmpfs ? ['--size', `${limits.tmpBytes}`] : []),
    '--tmpfs',
    path,
  ];
  const prlimit = findProgram('prlimit', ['/usr/bin']);
  // Under a fork bomb the executor's watch may come too late. The kernel's own count takes in threads.
  const backstop = prlimit ? [prlimit, '--core=0', `--nproc=${limits.processes * THREADS_A_PROCESS}:`] : [];
  const args = [
    ...['--unshare-all', '--unshare-user', '--cap-drop', 'ALL', '--die-with-parent', '--new-session'],
    ...['--uid', `${uid}`, '--gid', `${gid}`, '--hostname', 'sandbox'],
    ...['--proc', '/proc', '--ro-bind', '/proc/sys', '/proc/sys', '--dev', '/dev', ...tmpfs('/dev/shm')],
    ...[...tmpfs('/tmp'), '--dir', '/var', '--symlink', '/tmp', '/var/tmp'],
    ...mountArguments(binds, masks, folders.state),
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/', '--'],
    ...[...backstop, process.execPath, ...executorArguments(OWN_FOLDER)],
  ];
  return {
    // Commands can read bubblewrap's environment under /proc. Theirs is sent with each command instead.
    launch: { program: bubblewrap.program, args, env: { PATH: `/usr/bin:/bin:${hostPath}` } },
    root: workspace.path,
    ownFolder: OWN_FOLDER,
    outputFolder: OUTPUT_FOLDER,
    proxySocket: join(OWN_FOLDER, PROXY_SOCKET),
    env: { ...toolchains.env, HOME, USER: 'sandbox', LOGNAME: 'sandbox' },
  };
}
