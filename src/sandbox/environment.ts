import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Environment } from '../contract/machine.ts';
import { isWithin, realPathIfPresent } from './paths.ts';
import type { SandboxSpec, ToolchainNeeds } from './types.ts';

const DEFAULT_PATH = '/usr/local/bin:/usr/bin:/bin';

type Needs = readonly ToolchainNeeds[];

/** Variables that name a file or folder of certificate authorities. */
export const certificateVariables = (needs: Needs): string[] => [
  ...['SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE', 'GIT_SSL_CAINFO'],
  ...needs.flatMap((need) => need.certificateVariables ?? []),
];

/** Variables that name the folder of a toolchain. */
export const folderVariables = (needs: Needs): string[] => [
  ...['DOTNET_ROOT', 'CONDA_PREFIX', 'RUNNER_TOOL_CACHE'],
  ...needs.flatMap((need) => need.folderVariables ?? []),
];

const INHERITED = ['PATH', 'LD_LIBRARY_PATH', 'LANG', 'LC_ALL', 'TZ'];

const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);

function pick(env: Environment, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** The host's variables that any child may have. None of them holds a credential, and `HOME` is not among them. */
export const inheritedEnvironment = (
  env: Environment,
  needs: Needs = [],
): Record<string, string> & { PATH: string } => ({
  PATH: DEFAULT_PATH,
  ...pick(env, [...INHERITED, ...certificateVariables(needs), ...folderVariables(needs)]),
  ...pick(
    env,
    needs.flatMap((need) => need.inheritedVariables ?? []),
  ),
});

/** `PATH` without the places where a repository could have put a program, as `npx` and `npm run` add them. */
export function trustedPath(env: Environment, workspace?: string): string[] {
  const inWorkspace = (folder: string) => workspace && isWithin(realPathIfPresent(folder) ?? folder, workspace);
  return inheritedEnvironment(env)
    .PATH.split(':')
    .filter((folder) => isAbsolute(folder) && !folder.includes('/node_modules/') && !inWorkspace(folder));
}

export const findProgram = (name: string, folders: readonly string[]): string | undefined =>
  folders.map((folder) => join(folder, name)).find((path) => existsSync(path));

/** The machine's upstream proxy, for trusted children on the host. Its URL may hold a password. */
export const proxyEnvironment = (env: Environment): Record<string, string> => pick(env, PROXY_VARIABLES);

/** The text with the user and password taken out of every URL in it. */
export const withoutUserinfo = (text: string): string => text.replace(/(?<=:\/\/)[^/\s]*@/g, '');

/** Nobody is there to page, edit or type a password. Colours are stripped afterwards, since tests read `NO_COLOR`. */
const UNATTENDED = {
  LANG: 'C.UTF-8',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
};

function throughProxy(url: string): Record<string, string> {
  const direct = ['localhost', '127.0.0.1', '::1', '0.0.0.0', 'sandbox'].join(',');
  return Object.fromEntries(PROXY_VARIABLES.map((name) => [name, /^no/i.test(name) ? direct : url]));
}

export type HostVariables = Record<string, string> & { PATH: string; HOME: string };

/** What a command starts with. The caller's variables win, except over the way out. */
export async function commandEnvironment(
  host: HostVariables,
  { env: own, toolchains }: Pick<SandboxSpec, 'env' | 'toolchains'>,
  { proxyUrl, folder }: { proxyUrl: string | undefined; folder: { hostPath: string; path: string } },
): Promise<Record<string, string>> {
  // Each tool has a variable of its own for the same bundle of certificate authorities.
  const bundle = host.SSL_CERT_FILE;
  const bundles = certificateVariables(toolchains).flatMap((name) =>
    bundle && name !== 'SSL_CERT_DIR' ? [[name, bundle]] : [],
  );
  const env = {
    ...UNATTENDED,
    ...Object.fromEntries(bundles),
    ...host,
    // Where setup installs a package manager that the machine lacks.
    PATH: `${host.HOME}/.local/bin:${host.PATH}`,
    ...own,
    ...(proxyUrl && throughProxy(proxyUrl)),
  };
  const derived = await Promise.all(toolchains.map((need) => need.variables?.({ env, proxyUrl, bundle, folder })));
  return Object.assign(env, ...derived);
}
