import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Machine } from '../contract/machine.ts';
import { inheritedEnvironment, withoutUserinfo } from '../sandbox/environment.ts';
import { removeFolder } from '../sandbox/folders.ts';
import { ECOSYSTEMS, SANDBOX_NEEDS } from './list.ts';
import { commonLogins, type Login, type LoginSources } from './logins.ts';
import { MachineTools, type Sources } from './machine-tools.ts';

const CALLS_A_SCRIPT = /(^|[;&|])\s*((make|just|task|(ba)?sh)\s|[\w.-]+\/)/m;

export interface RegistryAccess {
  /** Each as `host:port`. The machine chose them, so they may be private. */
  hosts: string[];
  /** Points tools inside at the machine's mirrors. */
  env: Record<string, string>;
  /** The same for tools that have no variable for it, by path in the home folder. */
  homeFiles: Record<string, string>;
}

function hostOf(text: string): string[] {
  const url = URL.parse(text);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return [];
  return [`${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`];
}

function merged(answers: readonly Sources[], part: 'env' | 'homeFiles'): Record<string, string> {
  const entries = answers.flatMap((answer) => Object.entries(answer[part] ?? {}));
  return Object.fromEntries(entries.flatMap(([name, text]) => (text ? [[name, withoutUserinfo(text)]] : [])));
}

/**
 * Asks the machine's own package managers, in an empty folder, where they download from. No credential is passed on.
 * Each takes up to a second, so only those that the commands may run are asked.
 */
export async function registryAccess(machine: Machine, commands?: readonly string[]): Promise<RegistryAccess> {
  const asked = ECOSYSTEMS.flatMap(({ toolchain }) => toolchain ?? []).filter(
    ({ downloaders }) =>
      !commands || commands.some((command) => downloaders.test(command) || CALLS_A_SCRIPT.test(command)),
  );
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-registries-'));
  try {
    const tools = new MachineTools(machine.env, inheritedEnvironment(machine.env, SANDBOX_NEEDS), folder);
    const answers = await Promise.all(asked.map(async ({ registries }) => (await registries()).findSources(tools)));
    const hosts = new Set(answers.flatMap(({ urls }) => urls).flatMap(hostOf));
    return { hosts: [...hosts].sort(), env: merged(answers, 'env'), homeFiles: merged(answers, 'homeFiles') };
  } finally {
    await removeFolder(folder);
  }
}

/** The logins in what setup is given, for the registries whose settings we can read. */
export async function findLogins(sources: LoginSources): Promise<Login[]> {
  const modules = ECOSYSTEMS.flatMap(({ toolchain }) => toolchain?.logins?.() ?? []);
  const own = await Promise.all(modules.map(async (module) => (await module).findLogins(sources)));
  // Last, since the others read the project's files, which may name a port.
  return [...own.flat(), ...commonLogins(sources)];
}
