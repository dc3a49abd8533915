import { existsSync, lstatSync, mkdtempSync, readdirSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isWithin, realPathIfPresent } from './paths.ts';
import { SYSTEM_FOLDERS, type Toolchains } from './toolchains.ts';

/** What programs need from /etc. The rest is where a machine keeps its secrets. */
const ETC_ENTRIES =
  /^(alternatives|ld\.so\..*|ld-musl.*|localtime|timezone|locale\.alias|os-release|debian_version|lsb-release|protocols|services|mime\.types|magic|terminfo|fonts|ca-certificates|crypto-policies|java.*|\.java|maven|python[\d.]*|perl|php|R|postgresql-common)$/;
const ETC_PATHS = [
  'ssl/certs',
  'ssl/cert.pem',
  'ssl/openssl.cnf',
  'pki/ca-trust',
  'pki/java',
  'pki/tls/certs',
  'pki/tls/cert.pem',
];
const CREDENTIAL_FILES = [
  'etc/npmrc',
  'etc/gitconfig',
  'etc/pip.conf',
  'pip.conf',
  '.npmrc',
  '.condarc',
  'condarc',
  '.env',
];
const MAVEN_SETTINGS = ['/etc/maven/settings.xml', '/usr/share/maven/conf/settings.xml'];

export interface Bind {
  /** A real path on the host. */
  source: string;
  target: string;
  writable: boolean;
  /** The arguments that mount it, when a plain bind will not do. */
  args?: string[];
}

/** A host file or folder that commands see as empty, or with other content. */
export interface Mask {
  hostPath: string;
  content?: string;
}

export function readOnlyBinds(paths: readonly string[]): Bind[] {
  return paths.flatMap((target) => {
    const source = realPathIfPresent(target);
    return source ? [{ source, target, writable: false }] : [];
  });
}

export function systemBinds(): Bind[] {
  const etc = [...readdirSync('/etc').filter((name) => ETC_ENTRIES.test(name)), ...ETC_PATHS];
  return readOnlyBinds([...SYSTEM_FOLDERS, ...etc.map((name) => `/etc/${name}`)]).map((bind) =>
    SYSTEM_FOLDERS.includes(bind.target) && lstatSync(bind.target).isSymbolicLink()
      ? { ...bind, source: bind.target, args: ['--symlink', readlinkSync(bind.target), bind.target] }
      : bind,
  );
}

export function credentialMasks({ prefixes }: Toolchains): Mask[] {
  const maven = [...MAVEN_SETTINGS, ...prefixes.map((prefix) => join(prefix, 'conf/settings.xml'))];
  return [
    ...prefixes.flatMap((prefix) => CREDENTIAL_FILES.map((name) => ({ hostPath: join(prefix, name) }))),
    ...maven.map((hostPath) => ({ hostPath, content: '<settings/>\n' })),
  ].filter(({ hostPath }) => existsSync(hostPath));
}

/** Covers a path wherever a bind would show it. */
function coversOf(mask: Mask, binds: readonly Bind[], folder: string): Bind[] {
  const real = realPathIfPresent(mask.hostPath);
  const showing = binds.filter(({ source }) => real && real !== source && isWithin(real, source));
  if (!real || showing.length === 0) return [];
  let blank = mkdtempSync(join(folder, 'mask-'));
  if (!statSync(real).isDirectory()) {
    blank = join(blank, 'file');
    writeFileSync(blank, mask.content ?? '');
  }
  return showing.flatMap((bind) => {
    const targetOf = (path: string) => join(bind.target, relative(bind.source, path));
    const covers: Bind[] = [{ source: blank, target: targetOf(real), writable: false }];
    if (binds.some(({ target }) => isWithin(target, targetOf(real))) && statSync(real).isDirectory()) {
      // The sandbox's own folders lie below this one, and need somewhere to be mounted.
      covers[0] = { source: blank, target: targetOf(real), writable: false, args: ['--tmpfs', targetOf(real)] };
    }
    // A mount point cannot be renamed, so a command cannot move the file out from under its next cover.
    const movable =
      bind.writable &&
      !binds.some(
        (other) => !other.writable && isWithin(targetOf(real), other.target) && isWithin(other.target, bind.target),
      );
    for (let above = dirname(real); movable && above !== bind.source; above = dirname(above)) {
      covers.push({ source: above, target: targetOf(above), writable: bind.args === undefined });
    }
    return covers;
  });
}

/** Bubblewrap's arguments for the binds and masks, outermost first. Stand-in files are made in the folder. */
export function mountArguments(binds: readonly Bind[], masks: readonly Mask[], folder: string): string[] {
  const covers = masks.flatMap((mask) => coversOf(mask, binds, folder));
  const emptied = covers.filter(({ source, args }) => !args && isWithin(source, folder));
  return [...binds, ...covers]
    .filter(({ target }) => !emptied.some((cover) => target !== cover.target && isWithin(target, cover.target)))
    .toSorted((one, other) => one.target.length - other.target.length)
    .flatMap(({ source, target, writable, args }) => args ?? [writable ? '--bind' : '--ro-bind', source, target]);
}
