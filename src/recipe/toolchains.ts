// Finds the toolchains that a machine has, and puts the one that a repository pins in front of the others.
import { posix } from 'node:path';
import coerce from 'semver/functions/coerce.js';
import type { Toolchain } from '../ecosystems/ecosystem.ts';
import type { Recipe } from '../ecosystems/recipe.ts';
import { meetsPin, type PinnedToolchain, versionIn } from '../ecosystems/toolchains.ts';
import { shellJoin, shellQuote } from '../sandbox/shell.ts';
import type { Sandbox } from '../sandbox/types.ts';

const PROBE_TIMEOUT_MS = 60_000;
const FETCH_TIMEOUT_MS = 10 * 60_000;
const ANY_RELEASE = /^(stable|oldstable|lts\b.*|latest|current|node|system)$/i;

/** How well a machine serves a version: the higher, the better. */
export const FIT = { none: 0, fetchable: 1, installed: 2, current: 3 } as const;
export type Fit = (typeof FIT)[keyof typeof FIT];

interface Installation {
  home: string;
  version: string;
}

/** What a machine has of one toolchain. */
export interface Inventory {
  /** What runs in the repository's folder, where a version manager may refuse for want of the pinned one. */
  current: string | undefined;
  /** The machine's default comes first, and then the newest. */
  installed: Installation[];
}

export type Inventories = ReadonlyMap<Toolchain, Inventory>;

const compareVersions = (one = '', other = '') => (coerce(other) ?? coerce('0'))?.compare(coerce(one) ?? '0.0.0') ?? 0;

export const newestFirst = (one?: { version: string }, other?: { version: string }): number =>
  compareVersions(one?.version, other?.version);

const versionAt = ({ versionCommand }: Toolchain, home: string) =>
  `(cd / && export PATH=${home}/bin:"$PATH" && ${versionCommand}) 2>&1`;

export async function takeInventory(sandbox: Sandbox, toolchain: Toolchain, signal: AbortSignal): Promise<Inventory> {
  const cmd = `(${toolchain.versionCommand}) 2>&1
    echo "--- "; (cd / && ${toolchain.versionCommand}) 2>&1
    for home in ${toolchain.homes}; do [ ! -d "$home/bin" ] || { echo "--- $home"; ${versionAt(toolchain, '"$home"')}; }; done`;
  const { output } = await sandbox.run({ cmd, env: { RUSTUP_AUTO_INSTALL: '0' }, timeoutMs: PROBE_TIMEOUT_MS, signal });
  signal.throwIfAborted();
  const [here = '', outside = '', ...parts] = output.head.split(/^--- /m);
  const found = parts.flatMap((part) => {
    const version = versionIn(toolchain, part);
    return version ? [{ home: posix.resolve(part.slice(0, part.indexOf('\n'))), version }] : [];
  });
  const isDefault = ({ version }: Installation) => Number(version === versionIn(toolchain, outside));
  const installed = found.sort((one, other) => isDefault(other) - isDefault(one) || newestFirst(one, other));
  return { current: versionIn(toolchain, here), installed };
}

/** A version such as `22` or `3.12.1`, and not a range or a minimum. */
export const isExact = ({ version }: PinnedToolchain): boolean => !/^[<>=~^!*]|\|/.test(version);

/** `pins` are the files' own. An exact one settles which row of a matrix fits. */
export function fitOf(wanted: PinnedToolchain, pins: readonly PinnedToolchain[], inventories: Inventories): Fit {
  if (ANY_RELEASE.test(wanted.version)) return FIT.current;
  const pin = pins.find((each) => each.toolchain === wanted.toolchain && isExact(each));
  if (pin?.version === wanted.version) return FIT.current;
  const { current, installed = [] } = inventories.get(wanted.toolchain) ?? {};
  const meets = meetsPin(wanted, coerce(pin?.version)?.version ?? current ?? '0.0.0');
  if (meets === undefined) return FIT.none;
  if (meets) return FIT.current;
  return installed.some(({ version }) => meetsPin(wanted, version)) ? FIT.installed : FIT.fetchable;
}

/** The language's own manager is asked first, and then mise, where the machine has it. */
async function fetchToolchain(sandbox: Sandbox, { toolchain, version }: PinnedToolchain, signal: AbortSignal) {
  const plain = /\d+(\.\d+)*/.exec(version)?.[0] ?? version;
  const spec = shellQuote(`${toolchain.tool}@${plain}`);
  const fetches = [toolchain.fetch?.(version), `mise install ${spec} && mise where ${spec}`].filter(Boolean);
  const cmd = `home=$(cd / && { ${fetches.map((line) => `(${line})`).join(' || ')}; } 2>/dev/null | tail -n 1)
    [ -n "$home" ] && [ -d "$home/bin" ] && echo "$home" && ${versionAt(toolchain, '"$home"')}`;
  const { code, output } = await sandbox.run({ cmd, timeoutMs: FETCH_TIMEOUT_MS, signal });
  signal.throwIfAborted();
  sandbox.takeBlockedHosts();
  const fetched = code === 0 ? versionIn(toolchain, output.head) : undefined;
  return fetched ? { home: output.head.slice(0, output.head.indexOf('\n')), version: fetched } : undefined;
}

/** Scripts and not links, since Python looks for its library beside the name that it was started by. */
const PUT_FIRST = `home=$1; shift; mkdir -p "$HOME/.local/bin"
  for name; do
    [ -x "$home/bin/$name" ] || continue
    printf '#!/bin/bash\\nexec %q "$@"\\n' "$home/bin/$name" >"$HOME/.local/bin/$name" && chmod +x "$HOME/.local/bin/$name"
  done`;

/** Makes the wanted version the one that runs. Where it cannot be had, what is installed stays, and the result says so. */
export async function useToolchain(
  sandbox: Sandbox,
  wanted: PinnedToolchain,
  inventory: Inventory | undefined,
  signal: AbortSignal,
) {
  const { current, installed = [] } = inventory ?? {};
  const { toolchain, version, source } = wanted;
  const result = (used: string | undefined, met: boolean, env: Record<string, string> = {}) => ({
    use: { tool: toolchain.tool, wanted: version, source, used, met } satisfies Recipe['toolchains'][number],
    env: !met && used && toolchain.fallbackVariable ? { ...env, [toolchain.fallbackVariable]: used } : env,
  });
  // A name such as `nightly` is met by what runs only where a file has made a version manager choose it.
  const isChosen = ANY_RELEASE.test(version) || !source.startsWith('.github/');
  if (current && (meetsPin(wanted, current) ?? isChosen)) return result(current, true);
  const right =
    installed.find(
      (each) =>
        meetsPin(wanted, each.version) ?? (ANY_RELEASE.test(version) || posix.basename(each.home).startsWith(version)),
    ) ?? (await fetchToolchain(sandbox, wanted, signal));
  const chosen = right ?? (current ? undefined : installed[0]);
  if (!chosen) return result(current, false);
  await sandbox.run({ cmd: `set -- ${shellJoin([chosen.home, ...toolchain.programs])}; ${PUT_FIRST}`, signal });
  return result(
    chosen.version,
    Boolean(right),
    toolchain.homeVariable ? { [toolchain.homeVariable]: chosen.home } : {},
  );
}
