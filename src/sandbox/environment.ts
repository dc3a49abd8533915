import type { Environment } from '../contract/machine.ts';

const DEFAULT_PATH = '/usr/local/bin:/usr/bin:/bin';

/** Variables that name a file or folder of certificate authorities. */
export const CERTIFICATE_VARIABLES = [
  'SSL_CERT_FILE',
  'SSL_CERT_DIR',
  'NODE_EXTRA_CA_CERTS',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'PIP_CERT',
  'CARGO_HTTP_CAINFO',
];

/** Variables that name the folder of a toolchain. */
export const TOOLCHAIN_VARIABLES = ['JAVA_HOME', 'GOROOT', 'RUSTUP_HOME', 'PYENV_ROOT', 'DOTNET_ROOT', 'CONDA_PREFIX'];

const INHERITED = [
  ...CERTIFICATE_VARIABLES,
  ...TOOLCHAIN_VARIABLES,
  'PATH',
  'LD_LIBRARY_PATH',
  'LANG',
  'LC_ALL',
  'TZ',
  'PYENV_VERSION',
  'RUSTUP_TOOLCHAIN',
];

const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);

function pick(env: Environment, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** The host's variables that any child may have. None of them holds a credential, and `HOME` is not among them. */
export const inheritedEnvironment = (env: Environment): Record<string, string> & { PATH: string } => ({
  PATH: DEFAULT_PATH,
  ...pick(env, INHERITED),
});

/** The machine's upstream proxy, for trusted children on the host. Its URL may hold a password. */
export const proxyEnvironment = (env: Environment): Record<string, string> => pick(env, PROXY_VARIABLES);

/** The text with the user and password taken out of every URL in it. */
export const withoutUserinfo = (text: string): string => text.replace(/(?<=:\/\/)[^/\s]*@/g, '');

/** Nobody is there to page, edit or type a password. */
const UNATTENDED = {
  LANG: 'C.UTF-8',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
};

function throughProxy(port: number, javaOptions: string): Record<string, string> {
  const url = `http://127.0.0.1:${port}`;
  const direct = ['localhost', '127.0.0.1', '::1', '0.0.0.0', 'sandbox'].join(',');
  const java = ['http', 'https'].map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`);
  return {
    ...Object.fromEntries(PROXY_VARIABLES.map((name) => [name, /^no/i.test(name) ? direct : url])),
    // These ignore the usual variables: Yarn 2 and later, the JVM, and Maven 3.9 in turn the JVM's.
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    JAVA_TOOL_OPTIONS: [...java, '-Daether.connector.http.useSystemProperties=true', javaOptions].join(' ').trim(),
  };
}

export type HostVariables = Record<string, string> & { PATH: string; HOME: string };

/** What a command starts with. The caller's variables win, except over the way out. */
export function commandEnvironment(
  host: HostVariables,
  own: Readonly<Record<string, string>>,
  proxyPort: number | undefined,
): Record<string, string> {
  // Each tool has a variable of its own for the same bundle of certificate authorities.
  const bundle = host.SSL_CERT_FILE;
  const bundles = CERTIFICATE_VARIABLES.flatMap((name) => (bundle && name !== 'SSL_CERT_DIR' ? [[name, bundle]] : []));
  const javaOptions = [host.JAVA_TOOL_OPTIONS, own.JAVA_TOOL_OPTIONS].join(' ').trim();
  return {
    ...UNATTENDED,
    ...Object.fromEntries(bundles),
    ...host,
    // Where setup installs a package manager that the machine lacks.
    PATH: `${host.HOME}/.local/bin:${host.PATH}`,
    // Node's fetch ignores the proxy without this. It slows each start of Node, so the caller may turn it off.
    ...(proxyPort && { NODE_USE_ENV_PROXY: '1' }),
    ...own,
    ...(proxyPort ? throughProxy(proxyPort, javaOptions) : { JAVA_TOOL_OPTIONS: javaOptions }),
  };
}
