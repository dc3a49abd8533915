import { mkdir, mkdtemp, realpath, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { messageOf, UserError } from '../contract/errors.ts';
import { findBubblewrap, findProgram, startFailure, trustedPath } from './bubblewrap.ts';
import { Connection, isLost, type Launch } from './connection.ts';
import { certificateVariables, commandEnvironment } from './environment.ts';
import executorSource from './executor/main.ts?bundle';
import { killEverything } from './executor/processes.ts';
import { removeFolder } from './folders.ts';
import { forwardedPorts } from './hosts.ts';
import {
  confinedLayout,
  EXECUTOR_FILE,
  type Layout,
  type Plan,
  PROXY_SOCKET,
  repositoryOf,
  unconfinedLayout,
} from './layout.ts';
import { limitsWith } from './limits.ts';
import { realPathIfPresent } from './paths.ts';
import { NetworkProxy } from './proxy.ts';
import { type Executor, sessionOf } from './session.ts';
import type { Mount, Sandbox, SandboxSpec } from './types.ts';

function located<M extends Mount>(mount: M): M {
  const hostPath = realPathIfPresent(mount.hostPath);
  if (!hostPath) throw new UserError(`The folder ${mount.hostPath} does not exist. Check the path.`);
  return { ...mount, hostPath };
}

async function planFor(spec: SandboxSpec, state: string): Promise<Plan> {
  const [own, output, emptyHome] = [join(state, 'own'), join(state, 'output'), join(state, 'home')];
  await Promise.all([own, output, emptyHome].map((folder) => mkdir(folder)));
  await writeFile(join(own, EXECUTOR_FILE), executorSource);
  return {
    ...spec,
    workspace: located(spec.workspace),
    home: located(spec.home ?? { hostPath: emptyHome, access: 'read-write' }),
    limits: limitsWith(spec.limits),
    mark: basename(state),
    folders: { state, own, output },
  };
}

/** Has every tool trust the authority that the proxy answers under, beside the machine's own. */
function trusting(bundle: string, plan: Plan): Plan {
  const names = certificateVariables(plan.toolchains).filter((name) => name !== 'SSL_CERT_DIR');
  const variables = Object.fromEntries(names.map((name) => [name, bundle]));
  return {
    ...plan,
    machine: { ...plan.machine, env: { ...plan.machine.env, ...variables } },
    env: { ...plan.env, ...variables },
    readOnlyPaths: [...(plan.readOnlyPaths ?? []), bundle],
  };
}

async function authorityFor(plan: Plan) {
  const { logins = [], machine, folders } = plan;
  if (!logins.some(({ url }) => url.startsWith('https:'))) return undefined;
  const path = trustedPath(machine.env, repositoryOf(plan)).join(':');
  return (await import('./authority.ts')).createAuthority(logins, { folder: folders.state, path, env: machine.env });
}

/** Build tools count the cores that they may use, so they also start fewer workers. */
function onOwnCpus(launch: Launch, { machine: { share } }: Plan): Launch {
  const taskset = share?.cpus.length && findProgram('taskset', ['/usr/bin', '/bin']);
  if (!taskset) return launch;
  return { ...launch, program: taskset, args: ['--cpu-list', share.cpus.join(','), launch.program, ...launch.args] };
}

async function configure(connection: Connection, plan: Plan, layout: Layout): Promise<Executor> {
  const { root, outputFolder, proxySocket: socket } = layout;
  const relay = socket ? { socket, forwardedPorts: forwardedPorts(plan.network).map(({ port }) => port) } : undefined;
  const { share } = plan.machine;
  const shared = share && { diskBytes: share.diskBytes, folders: [root, layout.env.HOME] };
  const config = { root, outputFolder, relay, shared, limits: plan.limits, mark: plan.mark };
  // With no PID namespace, the commands of an executor that was killed would live on.
  if (plan.isolation === 'none') void connection.ended.then(() => killEverything(plan.mark, new Map()));
  try {
    const { proxyPort } = await connection.call('configure', config);
    const proxyUrl = proxyPort ? `http://127.0.0.1:${proxyPort}` : undefined;
    const folder = { hostPath: plan.folders.own, path: layout.ownFolder };
    return { connection, env: await commandEnvironment(layout.env, plan, { proxyUrl, folder }) };
  } catch (error) {
    connection.destroy();
    const complaint = await connection.ended;
    throw isLost(error) ? startFailure(complaint, layout.launch.program) : new UserError(messageOf(error));
  }
}

async function launch(plan: Plan) {
  async function started(layout: Layout) {
    const connection = new Connection(onOwnCpus(layout.launch, plan));
    const executor = configure(connection, plan, layout);
    await Promise.all([Promise.race([connection.greeted, executor]), plan.meanwhile?.()]);
    return { layout, executor };
  }
  if (plan.isolation === 'none') return started(await unconfinedLayout(plan));
  const bubblewrap = await findBubblewrap(trustedPath(plan.machine.env, repositoryOf(plan)));
  if (bubblewrap.offersOverlay && [plan.workspace, plan.home].some(({ access }) => access === 'scratch')) {
    // The kernel or the file system may still refuse. Any other fault will show again below.
    const overlaid = await started(await confinedLayout(plan, bubblewrap, 'overlay')).catch(() => undefined);
    if (overlaid) return overlaid;
  }
  return started(await confinedLayout(plan, bubblewrap, 'copy'));
}

/** Starts a sandbox, or throws a `UserError` that says why this machine cannot and what to do about it. */
export async function openSandbox(spec: SandboxSpec): Promise<Sandbox> {
  const state = await realpath(await mkdtemp(join(tmpdir(), 'pullwright-sandbox-')));
  let proxy: NetworkProxy | undefined;
  const release = async () => {
    await proxy?.close();
    await removeFolder(state);
  };
  try {
    let plan = await planFor(spec, state);
    if (spec.isolation !== 'none') {
      const authority = await authorityFor(plan);
      if (authority) plan = trusting(authority.bundle, plan);
      proxy = new NetworkProxy(spec.network, spec.machine.env, {
        logins: spec.logins ?? [],
        context: authority?.context,
      });
      await proxy.listen(join(plan.folders.own, PROXY_SOCKET));
    }
    const { layout, executor } = await launch(plan);
    const { root, outputFolder } = layout;
    const writable = spec.workspace.access !== 'read-only';
    return sessionOf({
      root,
      outputFolder,
      writable,
      executor,
      proxy,
      release,
      restart: () => configure(new Connection(onOwnCpus(layout.launch, plan)), plan, layout),
    });
  } catch (error) {
    await release();
    throw error;
  }
}
