import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../contract/errors.ts';
import type { Machine } from '../contract/machine.ts';
import { OBJECT_ID } from '../contract/stored-change.ts';

interface GitOptions {
  input?: string | Uint8Array;
  env?: Machine['env'];
  /** Travels in the environment, so that no value shows in a process list. */
  config?: Readonly<Record<string, string>>;
  /** Stops git once it has printed this much. */
  maxBytes?: number;
  signal?: AbortSignal | undefined;
}

export interface GitResult {
  code: number | undefined;
  stdout: Buffer;
  stderr: string;
  truncated: boolean;
}

const MAX_REMEMBERED_BYTES = 2 ** 18;

const INHERITED = /^(PATH|TMPDIR|(HTTPS?|ALL|NO)_PROXY|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR))$/i;

const INERT_CONFIG = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.alternateRefsCommand': 'true',
  'core.quotePath': 'false',
  'credential.helper': '',
  'gc.autoDetach': 'false',
  'maintenance.auto': 'false',
  'http.lowSpeedLimit': '1',
  'http.lowSpeedTime': '120',
};

function scrubbedEnvironment({ env }: Machine): Record<string, string | undefined> {
  const authorities = env.SSL_CERT_FILE ?? env.CURL_CA_BUNDLE;
  return {
    ...(authorities && { GIT_SSL_CAINFO: authorities }),
    ...Object.fromEntries(Object.entries(env).filter(([name]) => INHERITED.test(name))),
    LC_ALL: 'C',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ALLOW_PROTOCOL: 'file:http:https',
    GIT_NO_LAZY_FETCH: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_LITERAL_PATHSPECS: '1',
  };
}

export function configEnvironment(config: Readonly<Record<string, string>>): Record<string, string> {
  const entries = Object.entries(config);
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(entries.length)],
    ...entries.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ]);
}

/** The fields of output printed with `-z`. */
export const nulSeparated = (output: Buffer | string): string[] => output.toString().split('\0').slice(0, -1);

/** The host's only way to run git: in one git folder, with no working tree, hook, prompt or user configuration. */
export class Git {
  readonly path: string;
  readonly machine: Machine;
  readonly #answers = new Map<string, Buffer>();

  constructor(path: string, machine: Machine) {
    this.path = path;
    this.machine = machine;
  }

  /** Resolves whatever the exit code. */
  async attempt(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    const result = await execa('git', args, {
      cwd: this.path,
      extendEnv: false,
      env: {
        ...scrubbedEnvironment(this.machine),
        ...configEnvironment({ ...INERT_CONFIG, ...options.config }),
        GIT_DIR: this.path,
        ...options.env,
      },
      input: options.input ?? '',
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: { stdout: options.maxBytes ?? 2 ** 30 },
      reject: false,
      // Git's HTTP helper would outlive it, and hold the pipes open for as long as the server hangs.
      ...(options.signal && { cancelSignal: options.signal, killDescendants: true }),
    });
    options.signal?.throwIfAborted();
    if (result.code === 'ENOENT') {
      if (!existsSync(this.path)) throw new Error(`Could not run git in ${this.path}, which is gone.`);
      throw new UserError('Pullwright needs git, and it is not on PATH. Install it.');
    }
    return {
      code: result.exitCode,
      stdout: Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.byteLength),
      stderr: Buffer.from(result.stderr).toString().trim(),
      truncated: result.isMaxBuffer,
    };
  }

  async bytes(args: readonly string[], options?: GitOptions): Promise<Buffer> {
    const { code, stdout, stderr, truncated } = await this.attempt(args, options);
    if (code !== 0 || truncated) throw new Error(`git ${args[0]} failed: ${stderr}`);
    return stdout;
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().trimEnd();
  }

  async lines(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.text(args, options)).split('\n').filter(Boolean);
  }

  /** For a command that reads nothing but `objects`. An id always names the same content, so git is asked once. */
  async about(objects: readonly string[], args: readonly string[]): Promise<Buffer> {
    const question = args.join('\0');
    const answer = this.#answers.get(question) ?? (await this.bytes(args));
    if (answer.length <= MAX_REMEMBERED_BYTES && objects.every((name) => OBJECT_ID.test(name))) {
      this.#answers.set(question, answer);
    }
    return answer;
  }

  /** Gives `use` an index of its own that holds `treeish`, so that concurrent runs never share one. */
  async withIndex<Result>(treeish: string, use: (env: Record<string, string>) => Promise<Result>): Promise<Result> {
    const env = { GIT_INDEX_FILE: join(this.path, `index-${randomUUID()}`) };
    try {
      await this.bytes(['read-tree', '--end-of-options', treeish], { env });
      return await use(env);
    } finally {
      await rm(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** Excludes other processes too. The kernel drops the lock when its holder dies. `signal` ends the wait for it. */
  async exclusively<Result>(use: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    const holder = execa('flock', [this.path, 'cat'], {
      extendEnv: false,
      env: { PATH: this.machine.env.PATH },
      reject: false,
    });
    const giveUp = () => holder.kill();
    try {
      signal?.addEventListener('abort', giveUp);
      holder.stdin.write('\n');
      const echoed = new Promise<undefined>((resolve) => holder.stdout.once('data', () => resolve(undefined)));
      const failure = await Promise.race([echoed, holder]);
      signal?.removeEventListener('abort', giveUp);
      signal?.throwIfAborted();
      if (failure) throw new Error(`Could not lock ${this.path}: ${failure.message}`);
      return await use();
    } finally {
      holder.stdin.end();
    }
  }
}
