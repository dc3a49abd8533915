import { mkdir, mkdtemp, realpath, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { messageOf, UserError } from '../contract/errors.ts';
import { bubblewrap } from './bubblewrap/index.ts';
import { Connection, isLost, type Launch } from './connection.ts';
import { certificateVariables, commandEnvironment, findProgram, trustedPath } from './environment.ts';
import executorSource from './executor/main.ts?script';
import { killEverything } from './executor/processes.ts';
import { removeFolder } from './folders.ts';
import { forwardedPorts } from './hosts.ts';
import { EXECUTOR_FILE, type Isolation, type Layout, type Plan, PROXY_SOCKET, repositoryOf } from './isolation.ts';
import { limitsWith } from './limits.ts';
import { realPathIfPresent } from './paths.ts';
import { NetworkProxy } from './proxy.ts';
import { type Executor, sessionOf } from './session.ts';
import type { Mount, Sandbox, SandboxSpec } from './types.ts';
import { unconfined } from './unconfined.ts';

export const ISOLATIONS: Record<SandboxSpec['isolation'], Isolation> = { bubblewrap, none: unconfined };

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

async function startExecutor(plan: Plan, layout: Layout): Promise<Executor> {
  const connection = new Connection(onOwnCpus(layout.launch, plan));
  const { root, outputFolder, proxySocket: socket } = layout;
  const relay = socket ? { socket, forwardedPorts: forwardedPorts(plan.network).map(({ port }) => port) } : undefined;
  const { share } = plan.machine;
  const shared = share && { diskBytes: share.diskBytes, folders: [root, layout.env.HOME] };
  const config = { root, outputFolder, relay, shared, limits: plan.limits, mark: plan.mark };
  const isolation = ISOLATIONS[plan.isolation];
  if (!isolation.confines) void connection.ended.then(() => killEverything(plan.mark, new Map()));
  try {
    const { proxyPort } = await connection.call('configure', config);
    const proxyUrl = proxyPort ? `http://127.0.0.1:${proxyPort}` : undefined;
    const folder = { hostPath: plan.folders.own, path: layout.ownFolder };
    return { connection, env: await commandEnvironment(layout.env, plan, { proxyUrl, folder }) };
  } catch (error) {
    connection.destroy();
    const complaint = await connection.ended;
    throw isLost(error) ? isolation.startFailure(complaint, layout.launch) : new UserError(messageOf(error));
  }
}

async function launch(plan: Plan) {
  let failure: unknown;
  for await (const layout of ISOLATIONS[plan.isolation].layouts(plan)) {
    try {
      return { layout, executor: await startExecutor(plan, layout) };
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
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
    if (ISOLATIONS[spec.isolation].confines) {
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
      restart: () => startExecutor(plan, layout),
    });
  } catch (error) {
    await release();
    throw error;
  }
}
