import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { getCACertificates } from 'node:tls';
import { execa } from 'execa';
import { parse } from 'smol-toml';
import type { z } from 'zod';
import type { Environment } from '../contract/machine.ts';
import { findProgram, proxyEnvironment, trustedPath } from '../sandbox/environment.ts';

const TOOL_MS = 30_000;
const LOOKUP_MS = 10_000;
const MAX_REDIRECTS = 4;
const TOOL_SETTING = /^(npm_config_|yarn_|pip_|uv_|go[a-z]+$|cargo_|maven_|xdg_config_|home$)/i;

/** Where one ecosystem downloads from. Empty values are left out. */
export interface Sources {
  urls: string[];
  env?: Record<string, string | undefined>;
  homeFiles?: Record<string, string | undefined>;
}

export const urlsIn = (content: string): string[] => content.match(/https?:\/\/[^\s"'<>(),|\\]+/g) ?? [];

export const below = (base: string, path: string): string => `${base.replace(/\/+$/, '')}/${path}`;

export const readIfPresent = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');

/** Undefined for text that the tool itself could not have used. */
export function parsed<T>(content: string, format: 'json' | 'toml', schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(format === 'json' ? JSON.parse(content) : parse(content));
  } catch {
    return undefined;
  }
}

/** Questions to the machine's tools and their registries. One that gets no answer only leaves a host undiscovered. */
export class MachineTools {
  readonly env: Environment;
  readonly folder: string;
  readonly #inherited: Environment;

  /** `inherited` is the part of `env` that any program may have. */
  constructor(env: Environment, inherited: Environment, folder: string) {
    this.env = env;
    this.#inherited = inherited;
    this.folder = folder;
  }

  /** Everything that the tool printed; empty when it is not installed. */
  async ask(tool: string, args: readonly string[], extraEnv: Environment = {}): Promise<string> {
    const folders = trustedPath(this.env);
    const program = findProgram(tool, folders);
    if (!program) return '';
    const settings = Object.fromEntries(Object.entries(this.env).filter(([name]) => TOOL_SETTING.test(name)));
    const env = { ...settings, ...this.#inherited, PATH: folders.join(':'), NO_COLOR: '1', ...extraEnv };
    const options = {
      cwd: this.folder,
      env,
      extendEnv: false,
      reject: false,
      timeout: TOOL_MS,
      stdin: 'ignore',
    } as const;
    return (await execa(program, args, options)).stdout;
  }

  /** Requests a URL with no credential. `urls` has it and each place that it redirected to. */
  async visit(start: string, method: 'GET' | 'HEAD' = 'GET'): Promise<{ urls: string[]; body: string }> {
    const urls = [start];
    const signal = AbortSignal.timeout(LOOKUP_MS);
    try {
      for (let url = new URL(start); urls.length <= MAX_REDIRECTS; urls.push(url.href)) {
        const response = await this.#request(url, method, signal);
        const body = await text(response);
        if (!response.headers.location) return { urls, body: response.statusCode === 200 ? body : '' };
        url = new URL(response.headers.location, url);
      }
    } catch {
      // Setup will report a registry that is down.
    }
    return { urls, body: '' };
  }

  async #request(url: URL, method: string, signal: AbortSignal): Promise<IncomingMessage> {
    const client = url.protocol === 'https:' ? https : http;
    const bundles = [this.env.SSL_CERT_FILE, this.env.NODE_EXTRA_CA_CERTS].flatMap((path) => path || []);
    const ca =
      bundles.length > 0 ? [...getCACertificates(), ...(await Promise.all(bundles.map(readIfPresent)))] : undefined;
    const agent = new client.Agent({ proxyEnv: proxyEnvironment(this.env), ca });
    const options = { method, agent, signal, auth: null, headers: { 'user-agent': 'pullwright' } };
    const [response] = await once(
      client
        .request(url, options)
        .on('error', () => {})
        .end(),
      'response',
    );
    return response;
  }
}
