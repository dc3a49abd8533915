import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Machine } from '../contract/machine.ts';
import { withoutUserinfo } from './environment.ts';
import { removeFolder } from './folders.ts';
import { goSources } from './registries/go.ts';
import { Inquiry, type Sources } from './registries/inquiry.ts';
import { javaSources } from './registries/java.ts';
import { javascriptSources } from './registries/javascript.ts';
import { pythonSources } from './registries/python.ts';
import { rustSources } from './registries/rust.ts';

const ECOSYSTEMS = {
  javascript: javascriptSources,
  python: pythonSources,
  go: goSources,
  rust: rustSources,
  java: javaSources,
};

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

/** Asks the machine's own package managers, in an empty folder, where they download from. No credential is passed on. */
export async function registryAccess(
  machine: Machine,
  wanted: readonly string[] = Object.keys(ECOSYSTEMS),
): Promise<RegistryAccess> {
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-registries-'));
  try {
    const inquiry = new Inquiry(machine.env, folder);
    const asked = Object.entries(ECOSYSTEMS).filter(([name]) => wanted.includes(name));
    const answers = await Promise.all(asked.map(([, sources]) => sources(inquiry)));
    const hosts = new Set(answers.flatMap(({ urls }) => urls).flatMap(hostOf));
    return { hosts: [...hosts].sort(), env: merged(answers, 'env'), homeFiles: merged(answers, 'homeFiles') };
  } finally {
    await removeFolder(folder);
  }
}
