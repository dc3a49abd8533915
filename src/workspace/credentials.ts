import { join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../contract/errors.ts';
import type { RegistryCredentials } from '../contract/machine.ts';
import { type Login, LoginSources } from '../ecosystems/logins.ts';
import { findLogins } from '../ecosystems/registries.ts';
import type { Project, RepoFiles } from '../ecosystems/types.ts';
import { findProgram, trustedPath } from '../sandbox/environment.ts';
import { holdsStandIn } from '../sandbox/logins.ts';
import type { RegistryLogin, Sandbox } from '../sandbox/types.ts';
import type { WorkFolders } from './folders.ts';
import { isIsolated, mountsOf, open, SEALED, withSandbox } from './sandboxes.ts';
import { runScript } from './script.ts';
import type { TestbedOptions, WorkspaceOptions } from './types.ts';

/** Blanking these would damage innocent files: anything short, a plain word, a path, or a variable's name. */
const NOT_A_SECRET = /^(.{0,7}|[a-z]{8,15}|\/[a-z]+\/.*|\$\{.*)$/;
const SECRET_NAME = /token|pass|secret|auth|key|cred|pwd/i;
const OPAQUE_VALUE = /^(?=.*\d)[\w+=-]{16,}$/;
/** `name=value`, `"name": "value"`, `<name>value<` and netrc's `name value`. */
const SECRET_FIELD =
  /(?:token|password|secret|auth|key|ident)["']?(?=[ \t]*[=:> \t][ \t]*["']?(?:Bearer |Basic )?([^\s"'<=][^\s"'<]*))/gi;
const URL_USER = /:\/\/(?:[^\s:/@]*:)?([^\s/@]+)@/g;
/** Variables and files whose secrets, if they hold any, the patterns above would find. */
const SETTING_NAME =
  /(url|index|registry|server|proxy|private|sumdb|user|username|host|scope|providers?)$|(npmrc|yarnrc\.yml|netrc|pip\.conf|\.toml|settings\.xml)$/i;

/** Settings with which a tool checks a registry's certificate in its own way, which the proxy could not repeat. */
const OWN_TRUST =
  /BEGIN CERTIFICATE|\b(ca|cert|key)file\b|strict.?ssl|(trusted|insecure).host|cainfo|(\b|_)cert(s|_file)?\s*=/i;
const MAX_SETTINGS_BYTES = 2 ** 20;

interface SetupCredentials {
  /** With a stand-in for each secret that the proxy holds. */
  inside: Record<'env' | 'files', Record<string, string>>;
  logins: RegistryLogin[];
  /** The variables and files that may still hold a secret. */
  exposed: string[];
}

const captures = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, value = '']) => value);

function possibleSecrets({ env = {}, files = {} }: RegistryCredentials): string[] {
  return [
    ...Object.entries(env).flatMap(([name, value]) =>
      SECRET_NAME.test(name) || OPAQUE_VALUE.test(value) ? value : [],
    ),
    ...[...Object.values(env), ...Object.values(files)].flatMap((text) => [
      ...captures(text, SECRET_FIELD),
      ...captures(text, URL_USER),
      ...text.split(/\r?\n/).filter((line) => OPAQUE_VALUE.test(line)),
    ]),
  ].flatMap((secret) => secret.split('\n').map((line) => line.trim()));
}

/** The secret parts of the credentials, in the forms in which package managers store them. Longest first. */
export function secretsOf(credentials: RegistryCredentials): string[] {
  const forms = possibleSecrets(credentials)
    .filter((secret) => !NOT_A_SECRET.test(secret))
    .flatMap((secret) => [secret, encodeURIComponent(secret), Buffer.from(secret).toString('base64')]);
  return [...new Set(forms)].sort((one, other) => other.length - one.length);
}

/** Matches secrets only where a value stands, since a password may also be a part of a name. */
function asValues(secrets: readonly string[]): RegExp {
  const any = secrets
    .toSorted((one, other) => other.length - one.length)
    .map(RegExp.escape)
    .join('|');
  return new RegExp(String.raw`(?<=://)(?:${any})(?=@)|(?<=^|[\s=:>"'[])(?:${any})(?=$|[\s@<"',;\]])`, 'g');
}

/** Whether the proxy can speak to the registry in setup's place. For HTTPS it needs a certificate from OpenSSL. */
function proxyRule(options: WorkspaceOptions, { env = {}, files = {} }: RegistryCredentials) {
  const texts = [...Object.entries(env).map((entry) => entry.join('=')), ...Object.values(files)];
  const readsTls =
    findProgram('openssl', trustedPath(options.machine.env)) && !texts.some((text) => OWN_TRUST.test(text));
  return ({ urls }: Login) =>
    isIsolated(options) &&
    urls.length > 0 &&
    urls.every((url) => URL.canParse(url) && (readsTls || url.startsWith('http:')));
}

/**
 * Takes the secrets of the registries that we recognise out of what setup is given. No scrubbing could find them again
 * in every encoding that a tool may store them in.
 */
export async function withholdSecrets(
  options: WorkspaceOptions,
  given: RegistryCredentials,
  project: { files: RepoFiles; setup: readonly string[] },
): Promise<SetupCredentials> {
  const mentions = [...project.setup, ...options.settings.network.allow];
  const loginsIn = async (credentials: RegistryCredentials) =>
    (await findLogins(new LoginSources(credentials, project.files, mentions))).filter(proxyRule(options, given));
  const found = await loginsIn(given);
  const standIns = new Map(found.flatMap((login) => Object.entries(login.standIns)));
  const withhold = (text: string) =>
    found.length > 0 ? text.replace(asValues([...standIns.keys()]), (secret) => standIns.get(secret) ?? '') : text;

  const inside = { env: { ...given.env }, files: { ...given.files } };
  const exposed: string[] = [];
  for (const kind of ['env', 'files'] as const) {
    for (const [name, text] of Object.entries(inside[kind])) {
      // The same password may also serve a tool that we do not know, so it goes only from where a login was read.
      const changed = { ...given, [kind]: { ...given[kind], [name]: withhold(text) } };
      const holdsLogin = withhold(text) !== text && !isDeepStrictEqual(await loginsIn(changed), found);
      if (holdsLogin) inside[kind][name] = withhold(text);
      const left = possibleSecrets({ [kind]: { [name]: inside[kind][name] } });
      const isHarmless = left.every((value) => holdsStandIn(value) || /^(true|false|\$\{.*|)$/.test(value));
      if (!((holdsLogin || SETTING_NAME.test(name)) && isHarmless)) exposed.push(name);
    }
  }
  // A login that the repository itself holds is no secret of ours, and is found again without them.
  const kept = await loginsIn(inside);
  const logins = found
    .filter((login) => !kept.some((other) => isDeepStrictEqual(login, other)))
    .flatMap(({ urls, authorization }) => urls.map((url) => ({ url, authorization })));
  return { inside, logins, exposed };
}

const filesIn = (sandbox: Sandbox, paths: readonly string[]): RepoFiles => ({
  paths,
  read: (path) =>
    sandbox.readFile(path, { maxBytes: MAX_SETTINGS_BYTES }).then(
      ({ content }) => new TextDecoder().decode(content),
      () => undefined,
    ),
});

const WRITE = 'mkdir -p "$(dirname "$HOME/$1")"; rm -f "$HOME/$1"; umask 077; cat >"$HOME/$1"';

/** Overwrites with as many bytes, so that a binary cache or database stays readable. */
const ERASE = String.raw`
  secrets=$(cat)
  (cd "$HOME" && rm -rf -- "$@")
  [ -n "$secrets" ] || exit 0
  chmod -R u+rX . "$HOME"
  edit=$(while IFS= read -r secret; do
    printf 's/%s/%s/g\n' "$(sed 's/[][\/.*^$]/\\&/g' <<<"$secret")" "$(tr -c '\n' x <<<"$secret")"
  done <<<"$secrets")
  { grep -rlZF -e "$secrets" . "$HOME" || [ $? = 1 ]; } | while IFS= read -rd '' file; do
    chmod u+w "$(dirname "$file")"
    sed -i -e "$edit" "$file"
  done`;

/** What the sandbox of one setup gets, and how to mask its output. */
interface SetupAccess {
  env: Record<string, string>;
  logins: RegistryLogin[];
  redact(text: string): string;
}

/**
 * Gives one setup the registry credentials. Afterwards their files are removed from the home folder, and every copy of
 * an exposed secret is blanked. All of it happens in a sandbox, since a setup may have left links there.
 */
export async function withCredentials<Result>(
  options: TestbedOptions,
  folders: WorkFolders,
  project: Pick<Project, 'paths' | 'setup'>,
  setUp: (access: SetupAccess) => Promise<Result>,
): Promise<Result> {
  const given = options.registryCredentials;
  const secrets = secretsOf(given ?? {});
  const redact = (text: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  if (!given) return setUp({ env: {}, logins: [], redact });

  const paths = Object.keys(given.files ?? {});
  const outside = paths.find((name) => !join(folders.home, name).startsWith(folders.home + sep));
  if (outside !== undefined) {
    throw new UserError(`The credential file "${outside}" is outside the home folder. Give a path such as ".npmrc".`);
  }
  const openSealed = () => open(options, mountsOf(options, folders, 'read-write'), SEALED);
  const { inside, logins, exposed } = await withSandbox(openSealed(), async (sandbox) => {
    const withheld = await withholdSecrets(options, given, {
      files: filesIn(sandbox, project.paths),
      setup: project.setup,
    });
    for (const [name, stdin] of Object.entries(withheld.inside.files)) {
      await runScript(sandbox, 'write the registry credentials', { text: WRITE, args: [name], stdin });
    }
    return withheld;
  });
  if (exposed.length > 0) {
    options.emit('run.notice', {
      text: `The proxy could not hold back ${exposed.map((name) => `\`${name}\``).join(', ')} from setup. Plain copies of a secret are erased afterwards, but the model could read one that setup stored in another form.`,
    });
  }
  try {
    return await setUp({ env: inside.env, logins, redact });
  } finally {
    const stdin = secretsOf(inside)
      .filter((secret) => exposed.length > 0 && !holdsStandIn(secret))
      .join('\n');
    const erase = { text: ERASE, args: paths.map((name) => join('.', name)), stdin, env: { LC_ALL: 'C' } };
    await withSandbox(openSealed(), (sandbox) =>
      runScript(sandbox, 'erase the registry credentials', { ...erase, signal: options.signal }),
    );
  }
}
