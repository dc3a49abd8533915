import querystring from 'node:querystring';
import type { ModelAccess } from '../contract/model-access.ts';
import type { Host } from '../tasks/host.ts';

/** Local model servers take any key, and masking these would garble ordinary text. */
const PLACEHOLDER_KEY =
  /^(?:ollama|lm-?studio|vllm|llama(?:\.?cpp)?|local|empty|none|dummy|fake|test|key|unused|not-?needed|placeholder|anything|x+)$/i;

const PASSWORD_NAME = /token|pass|secret|pwd|(?:key|auth|ident|credentials?)$/i;
/** `name=value`, `"name": "value"`, `<name>value<` and netrc's `name value`. */
const PASSWORD_FIELD =
  /(?:token|password|secret|auth|key|ident)["']?[ \t]*[=:> \t][ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s<]+))/gi;
/** After a user's name, or a token in its place. */
const URL_PASSWORD = /:\/\/(?:[^\s:/@]*:|(?=[^\s:/@]{12,}@))([^\s/@]+)@/g;
/** Such as `GOPRIVATE=github.com/acme`, which would be masked in every link to the repository. */
const PUBLIC_NAME = /(?:goprivate|sumdb|no_?proxy|user|username|host|scope)$/i;
const COMMENT_LINE = /^\s*[#;].*/gm;
const PLAIN_WORD = /^[a-z]{0,11}$/i;

/** The values that a host holds and that nothing we post or record may show. */
export function knownSecrets(host: Pick<Host, 'secrets' | 'registryCredentials'> & { model: ModelAccess }): string[] {
  const keys = [host.model, host.model.anthropic].flatMap((endpoint) => endpoint?.apiKey ?? []);
  const { env = {}, files = {} } = host.registryCredentials ?? {};
  // A plain word under another name is a user or an option.
  const variables = Object.entries(env).filter(
    ([name, value]) => PASSWORD_NAME.test(name) || !(PLAIN_WORD.test(value) || PUBLIC_NAME.test(name)),
  );
  return [
    ...[...keys, ...(host.secrets ?? [])].filter((value) => !keys.includes(value) || !PLACEHOLDER_KEY.test(value)),
    ...variables.map(([, value]) => value),
    ...[...Object.values(env), ...Object.values(files)].flatMap(passwordsIn),
  ];
}

function passwordsIn(file: string): string[] {
  const text = file.replace(COMMENT_LINE, '');
  const fields = Array.from(text.matchAll(PASSWORD_FIELD), ([, ...values]) => values.join(''));
  const inUrls = Array.from(text.matchAll(URL_PASSWORD), ([, value = '']) => [
    value,
    querystring.unescape(value),
  ]).flat();
  return [...fields, ...inUrls]
    .map((value) => value.replace(/^(?:Bearer|Basic)\b ?/, ''))
    .filter((value) => !value.startsWith('${'))
    .flatMap((value) => [value, ...decodedPassword(value)]);
}

/** npm keeps a password in base64, alone or as `user:password`. */
function decodedPassword(value: string): string[] {
  const decoded = Buffer.from(value, 'base64').toString();
  const isEncoded = btoa(decoded.replace(/[^ -~]/g, '')) === value && decoded.length >= 6;
  return isEncoded ? [decoded.slice(decoded.indexOf(':') + 1)] : [];
}
