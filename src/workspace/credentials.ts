import { join, sep } from 'node:path';
import { UserError } from '../contract/errors.ts';
import type { Site } from './folders.ts';
import { mountsOf, open, SEALED, withSandbox } from './sandboxes.ts';
import { runScript } from './script.ts';
import type { RegistryCredentials, WorkspaceOptions } from './types.ts';

/** Blanking these would damage innocent files: anything short, a plain word, a path, or a variable's name. */
const NOT_A_SECRET = /^(.{0,7}|[a-z]{8,15}|\/[a-z]+\/.*|\$\{.*)$/;
const SECRET_NAME = /token|pass|secret|auth|key|cred|pwd/i;
const OPAQUE_VALUE = /^(?=.*\d)[\w+=-]{16,}$/;
/** `name=value`, `"name": "value"`, `<name>value<` and netrc's `name value`. */
const SECRET_FIELD =
  /(?:token|password|secret|auth|key|ident)["']?(?=[ \t]*[=:> \t][ \t]*["']?(?:Bearer |Basic )?([^\s"'<=][^\s"'<]*))/gi;
const URL_USER = /:\/\/(?:[^\s:/@]*:)?([^\s/@]+)@/g;

const captures = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, value = '']) => value);

/** The secret parts of the credentials, in the forms in which package managers store them. Longest first. */
export function secretsOf({ env = {}, files = {} }: RegistryCredentials): string[] {
  const secrets = [
    ...Object.entries(env).flatMap(([name, value]) =>
      SECRET_NAME.test(name) || OPAQUE_VALUE.test(value) ? value : [],
    ),
    ...[...Object.values(env), ...Object.values(files)].flatMap((text) => [
      ...captures(text, SECRET_FIELD),
      ...captures(text, URL_USER),
      ...text.split(/\r?\n/).filter((line) => OPAQUE_VALUE.test(line)),
    ]),
  ]
    .flatMap((secret) => secret.split('\n').map((line) => line.trim()))
    .filter((secret) => !NOT_A_SECRET.test(secret));
  const forms = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    Buffer.from(secret).toString('base64'),
  ]);
  return [...new Set(forms)].sort((one, other) => other.length - one.length);
}

export const redact = (text: string, secrets: readonly string[]): string =>
  secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);

const PLACE = 'mkdir -p "$(dirname "$HOME/$1")"; rm -f "$HOME/$1"; umask 077; cat >"$HOME/$1"';

/** Writes from inside a sandbox, since an earlier setup may have left links in home. */
export async function placeCredentials(options: WorkspaceOptions, site: Site, { files = {} }: RegistryCredentials) {
  const outside = Object.keys(files).find((name) => !join(site.home, name).startsWith(site.home + sep));
  if (outside !== undefined) {
    throw new UserError(`The credential file "${outside}" is outside the home folder. Give a path such as ".npmrc".`);
  }
  await withSandbox(open(options, mountsOf(options, site, 'read-write'), SEALED), async (sandbox) => {
    for (const [name, stdin] of Object.entries(files)) {
      await runScript(sandbox, 'write the registry credentials', { text: PLACE, args: [name], stdin });
    }
  });
}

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

/** Removes the credential files, and blanks every copy of a secret that setup left in the workspace or in home. */
export async function eraseCredentials(options: WorkspaceOptions, site: Site, credentials: RegistryCredentials) {
  await withSandbox(open(options, mountsOf(options, site, 'read-write'), SEALED), (sandbox) =>
    runScript(sandbox, 'erase the registry credentials', {
      text: ERASE,
      args: Object.keys(credentials.files ?? {}).map((name) => join('.', name)),
      stdin: secretsOf(credentials).join('\n'),
      env: { LC_ALL: 'C' },
      signal: options.signal,
    }),
  );
}
