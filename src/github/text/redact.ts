const MASK = '[redacted]';

/** Anything shorter would be found inside ordinary words, so it is masked only where it stands alone. */
const LONG_SECRET = 6;
/** The value of a switch, which is often kept beside the secrets. */
const NO_SECRET = /^(?:.?|true|false|yes|no|on|off|null)$/i;

const LONGEST_PASSWORD = 200;

const MARKUP = '[\\\\`*_\u200b]';
const MARKDOWN_ESCAPE = /\\([!-/:-@[-`{-~])/g;

const TOKEN_SHAPES = [
  // Installation tokens may be `ghs_APPID_JWT`, with dots and dashes.
  /gh[pousr]_[\w-]{20,}(?:\.[\w-]{8,}){0,2}/g,
  /github_pat_\w{20,}/g,
  /(?<![\w-])(?:sk|glpat|xox[abeprs])-(?=[\w-]{0,40}\d)[\w-]{20,}/g,
  /(?<![\w-])pypi-AgE[\w-]{30,}/g,
  /\b(?:npm|hf|[rs]k_live)_[A-Za-z\d]{24,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /\bAIza[\w-]{35}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g,
  /(?<=authorization["']?: ?["']?(?:bearer|basic|token) )[\w+/=.~-]{12,}/gi,
  // The password in a URL.
  /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@]{6,500}(?=@)/g,
  // With or without its last line, since an excerpt may end inside the key.
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]{0,8000}-----END [A-Z ]{0,20}PRIVATE KEY-----|(?:(?:\s|\\n){1,20}[A-Za-z\d+/=]{16,}){0,200})/g,
];

/** Masks the known secrets, also where they are encoded, and whatever is shaped like a well-known token. */
export function redact(text: string, secrets: readonly string[] = []): string {
  const forms = new Set(secrets.flatMap(formsOf));
  const spans = [
    ...spansIn(text, forms),
    ...spansBehindEscapes(text, forms),
    ...secrets.flatMap((secret) => spansAmidMarkup(text, secret)),
  ];
  // Masked together, so that masking one secret cannot leave the rest of another that overlaps it.
  let masked = '';
  let position = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= position) masked += text.slice(position, start) + MASK;
    position = Math.max(position, end);
  }
  return masked + text.slice(position);
}

type Span = [start: number, end: number];

function spansIn(text: string, forms: ReadonlySet<string>): Span[] {
  const spans: Span[] = [];
  for (const form of forms) {
    for (let at = text.indexOf(form); at !== -1; at = text.indexOf(form, at + form.length)) {
      const neighbours = text.charAt(at - 1) + text.charAt(at + form.length);
      if (form.length >= LONG_SECRET || !/[\p{L}\d]/u.test(neighbours)) spans.push([at, at + form.length]);
    }
  }
  for (const shape of TOKEN_SHAPES) {
    for (const match of text.matchAll(shape)) spans.push([match.index, match.index + match[0].length]);
  }
  return spans;
}

/** Text that was made safe to post has backslashes in it which a reader does not see. */
function spansBehindEscapes(text: string, forms: ReadonlySet<string>): Span[] {
  const shown = text.replace(MARKDOWN_ESCAPE, '$1');
  const spans = shown.length < text.length ? spansIn(shown, forms) : [];
  if (spans.length === 0) return [];
  const backslashes = new Set(Array.from(text.matchAll(MARKDOWN_ESCAPE), ({ index }) => index));
  const offsets: number[] = [];
  for (let at = 0; at < text.length; at += backslashes.has(at) ? 2 : 1) offsets.push(at);
  return spans.map(([start, end]) => [offsets[start] ?? 0, offsets[end] ?? text.length]);
}

/**
 * Making text safe to post also respells emphasis and sets off what looks like a mention, as in `pass!@word`. The
 * backticks stay, since taking one out would end a code span elsewhere.
 */
function spansAmidMarkup(text: string, secret: string): Span[] {
  const characters = [...secret.trim().replace(new RegExp(MARKUP, 'g'), '')];
  if (!/[@*_`]/.test(secret) || characters.length < LONG_SECRET || characters.length > LONGEST_PASSWORD) return [];
  const spelled = new RegExp(characters.map((character) => RegExp.escape(character)).join(`${MARKUP}*`), 'g');
  return [...text.matchAll(spelled)].flatMap((match) =>
    Array.from(match[0].matchAll(/[^`]+/g), (part): Span => {
      const start = match.index + part.index;
      return [start, start + part[0].length];
    }),
  );
}

function formsOf(value: string): string[] {
  const secret = value.trim();
  if (NO_SECRET.test(secret)) return [];
  const lines = secret.split(/\r?\n/).filter((line) => line.length >= 16);
  const quoted = JSON.stringify(secret).slice(1, -1);
  const encoded = base64Forms(secret).filter((form) => form.length >= LONG_SECRET);
  return [secret, ...lines, quoted, encodeURIComponent(secret.toWellFormed()), ...encoded];
}

/** Inside longer text, such as `user:secret`, the encoding depends on the offset; the edges also depend on the neighbours. */
function base64Forms(secret: string): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.from(' '.repeat(offset) + secret);
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return [bytes.toString('base64').slice(start, end), bytes.toString('base64url').slice(start, end)];
  });
}
