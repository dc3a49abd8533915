import { unescape as decode } from 'node:querystring';
import { parseHostPattern } from '../sandbox/hosts.ts';
import { isLoopbackName, STAND_IN } from '../sandbox/logins.ts';
import type { RepoFiles } from './types.ts';

const MAX_PROJECT_FILES = 20;
/** `${NAME}` as npm, Yarn and a shell write it, with Yarn's default, npm's question mark or Maven's `env.`. */
const VARIABLE = /\$\{(?:env\.)?(\w+)(?:\?|:?-([^}]*))?\}/g;
const URL_WITH_LOGIN = /\b(https?:\/\/)([^\s/"'<>]+)@([^\s"'<>,|]+)/gi;

/** A credential that one of the given variables or files holds, and where it is meant to go. */
export interface Login {
  urls: string[];
  authorization: string;
  /** Each secret as it is written, with what takes its place. A tool may insist on the form. */
  standIns: Record<string, string>;
}

export const base64 = (text: string): string => Buffer.from(text).toString('base64');

export const STAND_IN_PAIR = `${STAND_IN}:${STAND_IN}`;

export const basicLogin = (urls: string[], user: string, password: string): Login => ({
  urls,
  authorization: `Basic ${base64(`${user}:${password}`)}`,
  standIns: { [password]: STAND_IN },
});

export const tokenLogin = (urls: string[], token: string): Login => ({
  urls,
  authorization: `Bearer ${token}`,
  standIns: { [token]: STAND_IN },
});

/** How a registry's name appears in a variable's. */
export const asVariable = (name: string): string => name.toUpperCase().replace(/\W/g, '_');

/** What setup is given, and the trusted commit's own files, which may say which registry a variable is for. */
export class LoginSources {
  readonly env: Readonly<Record<string, string>>;
  readonly #files: Readonly<Record<string, string>>;
  readonly #project: RepoFiles;
  readonly #mentions: string[];

  /** `mentions` is more text in which a registry's port or scheme may be named. */
  constructor(
    { env = {}, files = {} }: { env?: Readonly<Record<string, string>>; files?: Readonly<Record<string, string>> },
    project: RepoFiles,
    mentions: readonly string[],
  ) {
    this.env = env;
    this.#files = files;
    this.#project = project;
    this.#mentions = [...this.given(/./), ...Object.values(env), ...mentions];
  }

  /** The given files with such a path, as a tool that fills in variables reads them. */
  given(pattern: RegExp): string[] {
    return Object.entries(this.#files).flatMap(([path, text]) => (pattern.test(path) ? this.#expand(text) : []));
  }

  /** The same, after the project's files with such a path. */
  async texts(pattern: RegExp): Promise<string[]> {
    const paths = this.#project.paths
      .filter((path) => pattern.test(path))
      .sort((one, other) => one.length - other.length);
    const read = await Promise.all(paths.slice(0, MAX_PROJECT_FILES).map((path) => this.#project.read(path)));
    const texts = read.map((text = '') => this.#expand(text));
    this.#mentions.push(...texts);
    return [...texts, ...this.given(pattern)];
  }

  /** For an address with no scheme, such as `example.com/npm/`. Plain HTTP must have been asked for, off this machine. */
  urlsOf(address: string): string[] {
    const url = URL.parse(`http://${address}`);
    if (!url) return [];
    const isPlain =
      isLoopbackName(url.hostname) || this.#addresses().some((named) => named.plain && named.host === url.host);
    return [`https://${address}`, ...(isPlain ? [url.href] : [])];
  }

  /** For a host with no port: the usual one, and each that it is named with. */
  urlsOnAnyPort(host: string): string[] {
    const isSame = (name: string) => name === host.toLowerCase() || (isLoopbackName(name) && isLoopbackName(host));
    const ports = this.#addresses().flatMap((named) => {
      const pattern = parseHostPattern(named.host);
      return pattern?.port && isSame(pattern.host) ? `${host}:${pattern.port}` : [];
    });
    return [...new Set([host, ...ports])].flatMap((address) => this.urlsOf(address));
  }

  #addresses(): { plain: boolean; host: string }[] {
    const words = this.#mentions
      .join('\n')
      .toLowerCase()
      .split(/[\s"'<>=,|]+/);
    return words.flatMap((word) => {
      const [, scheme, host] = /^(?:(?:\w+\+)?(https?):\/\/)?(?:[^/]*@)?([\w.-]+(?::\d+)?)(?:\/|$)/.exec(word) ?? [];
      return host ? { plain: scheme === 'http', host } : [];
    });
  }

  #expand(text: string): string {
    const clean = text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
    return clean.replace(VARIABLE, (whole, name: string, fallback?: string) => this.env[name] ?? fallback ?? whole);
  }
}

/** `https://user:password@host/`, as pip, uv, Go, Cargo and git take it. */
function loginsInUrls(sources: LoginSources): Login[] {
  const texts = [...Object.values(sources.env), ...sources.given(/./)];
  return [...texts.join('\n').matchAll(URL_WITH_LOGIN)].map(([, scheme = '', userinfo = '', rest = '']) => {
    const [user = '', ...others] = userinfo.split(':');
    const password = others.join(':');
    const secret = password && password !== 'x-oauth-basic' ? password : user;
    return {
      ...basicLogin([scheme + rest], decode(user), decode(password)),
      standIns: { [userinfo]: STAND_IN_PAIR, [secret]: STAND_IN, [decode(secret)]: STAND_IN },
    };
  });
}

/** Its `default` entry is for no host in particular, so it cannot be kept outside. */
function loginsInNetrc(sources: LoginSources): Login[] {
  return sources.given(/(^|\/)[._]?netrc$/).flatMap((text) => {
    const words = (text.replace(/^\s*#.*$/gm, '').match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? []).values();
    const entries: Record<string, string>[] = [];
    for (const key of words) {
      if (key === 'machine' || key === 'default') entries.push({});
      if (key !== 'default') Object.assign(entries.at(-1) ?? {}, { [key]: words.next().value });
    }
    const unquoted = (word: string) => (/^".*"$/s.test(word) ? word.slice(1, -1).replace(/\\(.)/g, '$1') : word);
    return entries.flatMap(({ machine, login = '', password }) => {
      if (!machine || !password) return [];
      const found = basicLogin(sources.urlsOnAnyPort(unquoted(machine)), unquoted(login), unquoted(password));
      return { ...found, standIns: { [password]: STAND_IN, ...found.standIns } };
    });
  });
}

/** The forms that tools of any language read. */
export const commonLogins = (sources: LoginSources): Login[] => [...loginsInUrls(sources), ...loginsInNetrc(sources)];
