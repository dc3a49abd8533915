import { existsSync, lstatSync, mkdtempSync, readdirSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isBelow, realPathIfPresent } from '../paths.ts';
import { SYSTEM_FOLDERS, type Toolchains } from '../toolchains.ts';
import type { ToolchainNeeds } from '../types.ts';

/** What programs need from /etc. The rest is where a machine keeps its secrets. */
const ETC_ENTRIES =
  /^(alternatives|ld\.so\..*|ld-musl.*|localtime|timezone|locale\.alias|os-release|debian_version|lsb-release|protocols|services|mime\.types|magic|terminfo|fonts|ca-certificates|crypto-policies|perl|php|R|postgresql-common|chromium(\.d)?|firefox(-esr)?)$/;
const ETC_PATHS = [
  'ssl/certs',
  'ssl/cert.pem',
  'ssl/openssl.cnf',
  'pki/ca-trust',
  'pki/java',
  'pki/tls/certs',
  'pki/tls/cert.pem',
];
/** Below a toolchain's folder. */
const CREDENTIAL_FILES = { 'etc/gitconfig': '', '.condarc': '', condarc: '', '.env': '' };

export interface Bind {
  /** A real path on the host. */
  source: string;
  target: string;
  /** Where writes land: the source, or a copy of it. */
  writesTo?: string;
  /** The arguments that mount it, when a plain bind will not do. */
  args?: string[];
}

interface Step {
  target: string;
  args: string[];
}

/** A host file or folder that commands see as empty, or with other content. */
export interface Mask {
  hostPath: string;
  content?: string;
}

export function readOnlyBinds(paths: readonly string[]): Bind[] {
  return paths.flatMap((target) => {
    const source = realPathIfPresent(target);
    return source ? [{ source, target }] : [];
  });
}

export function systemBinds(needs: readonly ToolchainNeeds[]): Bind[] {
  const wanted = [ETC_ENTRIES, ...needs.flatMap(({ etcEntries }) => etcEntries ?? [])];
  const etc = [...readdirSync('/etc').filter((name) => wanted.some((pattern) => pattern.test(name))), ...ETC_PATHS];
  return readOnlyBinds([...SYSTEM_FOLDERS, ...etc.map((name) => `/etc/${name}`)]).map((bind) =>
    SYSTEM_FOLDERS.includes(bind.target) && lstatSync(bind.target).isSymbolicLink()
      ? { ...bind, source: bind.target, args: ['--symlink', readlinkSync(bind.target), bind.target] }
      : bind,
  );
}

export function credentialMasks({ prefixes }: Toolchains, needs: readonly ToolchainNeeds[]): Mask[] {
  const files = [CREDENTIAL_FILES, ...needs.map(({ credentialFiles = {} }) => credentialFiles)].flatMap(
    Object.entries<string>,
  );
  return [
    ...files.flatMap(([name, content]) =>
      [...new Set(prefixes.map((prefix) => resolve(prefix, name)))].map((hostPath) => ({ hostPath, content })),
    ),
    // Container images keep an application and its settings here.
    { hostPath: '/usr/src' },
  ].filter(({ hostPath }) => existsSync(hostPath));
}

/** The masks that fall in what one bind shows, less those that another already covers. */
function masksIn(bind: Bind, binds: readonly Bind[], masks: readonly Mask[]) {
  const inner = binds.filter(({ target }) => isBelow(target, bind.target));
  const inside = masks.filter(({ hostPath }) => isBelow(hostPath, bind.source));
  return inside
    .filter(({ hostPath }) => !inside.some((other) => isBelow(hostPath, other.hostPath)))
    .map((mask) => ({ ...mask, target: join(bind.target, relative(bind.source, mask.hostPath)) }))
    .filter((mask) => !inner.some(({ target }) => isBelow(mask.target, target)));
}

/** A mount point cannot be renamed, so a command cannot move a hidden file out from under its next cover. */
function pinnedFolders(bind: Bind, target: string): Step[] {
  const { target: top, writesTo } = bind;
  const folder = dirname(target);
  if (!writesTo || folder === top) return [];
  const pin = { target: folder, args: ['--bind', join(writesTo, relative(top, folder)), folder] };
  return [pin, ...pinnedFolders(bind, folder)];
}

/** Bubblewrap's arguments for the binds and masks, outermost first. Stand-in files are made in the folder. */
export function mountArguments(binds: readonly Bind[], wanted: readonly Mask[], folder: string): string[] {
  const masks = wanted.flatMap((mask) => {
    const hostPath = realPathIfPresent(mask.hostPath);
    return hostPath ? [{ ...mask, hostPath }] : [];
  });
  const pins: Step[] = [];
  const covers = new Map<string, Step>();
  const sealing: string[] = [];
  for (const bind of binds) {
    for (const { hostPath, target, content = '' } of masksIn(bind, binds, masks)) {
      pins.push(...pinnedFolders(bind, target));
      if (statSync(hostPath).isDirectory()) {
        // Left writable until the end, since one of the sandbox's own folders may have to be mounted below it.
        covers.set(target, { target, args: ['--tmpfs', target] });
        sealing.push('--remount-ro', target);
      } else {
        const standIn = join(mkdtempSync(join(folder, 'mask-')), 'file');
        writeFileSync(standIn, content);
        covers.set(target, { target, args: ['--ro-bind', standIn, target] });
      }
    }
  }
  const steps = binds.map(({ source, target, writesTo, args }) => ({
    target,
    args: args ?? (writesTo ? ['--bind', writesTo, target] : ['--ro-bind', source, target]),
  }));
  const ordered = [...pins, ...steps, ...covers.values()].toSorted((a, b) => a.target.length - b.target.length);
  return [...ordered.flatMap(({ args }) => args), ...sealing];
}
