// Reads what went wrong from an error of any of the APIs. Servers often give no code, so much rests on their wording.
import { z } from 'zod';
import { messageOf, UserError } from '../contract/errors.ts';

const QUOTA_CODES = new Set([
  'insufficient_quota',
  'credit_balance_exhausted',
  'organization_spend_limit_exceeded',
  'project_spend_limit_exceeded',
  'organization_usage_limit_exceeded',
  'billing_error',
]);
const NO_CREDIT = /credit balance is too low|reached your specified .*usage limits/i;
const WRONG_KEY = /invalid_api_key|authentication_error|API key not valid|valid API key/i;
const OVERFLOW =
  /context_length_exceeded|exceed_context_size|request_too_large|maximum (context|model|prompt) length|exceeds? .*context (window|size|length|limit)|context (length|size) .*exceeded|(prompt|input) is too long|max_model_len|token count .*exceeds the maximum/i;
const STATED_WINDOW =
  /(?:maximum (?:context|model|prompt) length|max_model_len|tokens allowed)\D{1,6}(\d+)|\d(?: tokens)? > (\d+)/i;
/** The room asked for output is the trouble, which no shorter history mends. */
const OUTPUT_TOO_LONG = /max_tokens.{0,40}too large|max_tokens: \d+ >/i;
const STATED_RATE =
  /tokens per min.{0,12}Limit:? ([\d,]+)|([\d,]+) (?:input )?tokens per minute|input_token_count, limit: (\d+)/i;
const UNKNOWN_MODEL =
  /model_not_found|DeploymentNotFound|\bmodel\b.*(not found|does not exist)|(invalid|valid) model|^model: /i;
const UNREADABLE_CALL = /tool_use_failed|error parsing tool call|Failed to parse input at pos/i;
const POLICY = /invalid_prompt|content_?filter|policy/i;
const LASTING_IN_STREAM = /invalid|policy|mismatch|image|content_filter|permission/;
const NO_CONNECTION =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|EPROTO|ERR_PROXY)|CERT|SIGNATURE/;

type FaultKind =
  | 'passing'
  | 'unreachable'
  | 'overflow'
  | 'unreadable-call'
  | 'quota'
  | 'key'
  | 'model'
  | 'address'
  | 'policy'
  | 'refused';

interface FaultFacts {
  status?: number;
  retryAfterMs?: number;
  /** The context window, where the server names it. */
  window?: number;
  /** The account's limit, where the server names it. */
  tokensPerMinute?: number;
}

/** One attempt at a request went wrong. The message is the server's own, and may hold a secret. */
export class Fault extends Error {
  readonly kind: FaultKind;
  readonly facts: FaultFacts;

  constructor(kind: FaultKind, message: string, facts: FaultFacts = {}) {
    super(message);
    this.kind = kind;
    this.facts = facts;
  }
}

function kindOf(status: number | undefined, labels: string[], message: string): FaultKind {
  if (status === 402 || labels.some((label) => QUOTA_CODES.has(label)) || NO_CREDIT.test(message)) return 'quota';
  if (status === 401 || WRONG_KEY.test(message)) return 'key';
  // No wait cures a request that is larger than a whole minute's allowance.
  if (status === 413 || /request too large/i.test(message)) return 'overflow';
  if (status !== 429 && OVERFLOW.test(message) && !OUTPUT_TOO_LONG.test(message)) return 'overflow';
  if (UNREADABLE_CALL.test(message)) return 'unreadable-call';
  if (status !== undefined && ([408, 409, 429].includes(status) || status >= 500)) return 'passing';
  if (labels.some((label) => POLICY.test(label))) return 'policy';
  if (UNKNOWN_MODEL.test(message)) return 'model';
  if (status === undefined) return labels.some((label) => LASTING_IN_STREAM.test(label)) ? 'refused' : 'passing';
  return status < 400 || status === 404 || status === 405 ? 'address' : 'refused';
}

/** The body of an error may be a gateway's page, and not JSON at all. */
export function parseErrorBody(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    if (!body.trimStart().startsWith('<')) return body;
    return /<title>([^<]*)/i.exec(body)?.[1];
  }
}

const text = z.string().optional().catch(undefined);
const detailSchema = z.object({
  error: z.unknown().optional(),
  message: z.unknown().optional(),
  detail: z.unknown().optional(),
  error_description: text,
  code: z.string().or(z.int()).optional().catch(undefined),
  type: text,
  param: text,
  /** llama.cpp's context size. */
  n_ctx: z.number().optional().catch(undefined),
  /** OpenRouter's copy of the upstream error. */
  metadata: z.object({ raw: z.unknown() }).optional().catch(undefined),
});

type Detail = Omit<z.infer<typeof detailSchema>, 'message'> & { message?: string };

/** Unwraps an error down to the one that has words. Gemini's comes in a list. */
function detailOf(error: unknown): Detail {
  const wrapped = Array.isArray(error) ? error[0] : error;
  if (typeof wrapped === 'string') return { message: wrapped };
  const detail = detailSchema.safeParse(wrapped).data ?? {};
  const upstream = detail.metadata?.raw;
  const cause = typeof upstream === 'string' ? parseErrorBody(upstream) : (upstream ?? detail.error);
  const words = detail.message ?? detail.detail ?? detail.error_description;
  const own = { ...detail, message: typeof words === 'string' ? words : JSON.stringify(words) };
  if (!cause) return own;
  const inner = detailOf(cause);
  return { ...own, ...inner, message: [own.message, inner.message].filter(Boolean).join(': ') };
}

function numberIn(pattern: RegExp, words: string): number | undefined {
  const [, ...groups] = pattern.exec(words) ?? [];
  return Number(groups.find(Boolean)?.replaceAll(',', '')) || undefined;
}

/** Past this, an error is a copy of the request. */
const READ_CHARACTERS = 8000;

/** Reads an error as a server wrote it, in the body of an HTTP error or, with no status, inside a stream. */
export function faultFrom(error: unknown, facts: FaultFacts = {}): Fault {
  const detail = detailOf(error);
  const labels = [detail.code, detail.type].filter((label) => typeof label === 'string');
  // An error that comes with a 200 may carry the status that it would have had.
  const ownStatus =
    typeof detail.code === 'number' && detail.code >= 400 && detail.code < 600 ? detail.code : undefined;
  const status = (facts.status ?? 200) === 200 ? (ownStatus ?? facts.status) : facts.status;
  const tags = [status && `HTTP ${status}`, labels[0], detail.param].filter(Boolean);
  const words = detail.message?.slice(0, READ_CHARACTERS).trim() || 'No reason was given.';
  const message = tags.length > 0 ? `${words} (${tags.join(', ')})` : words;
  const tokensPerMinute = numberIn(STATED_RATE, words);
  const window = detail.n_ctx ?? numberIn(STATED_WINDOW, words) ?? tokensPerMinute;
  return new Fault(kindOf(status, labels, message), message, { ...facts, status, window, tokensPerMinute });
}

function retryAfterMs(headers: Headers | undefined) {
  const [after, afterMs] = ['retry-after', 'retry-after-ms'].map((name) => headers?.get(name) ?? undefined);
  const readings = [Number(afterMs), Number(after) * 1000, Date.parse(after ?? '') - Date.now()];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** The fields that the errors of both SDKs and of Node share, read without loading an SDK. */
interface Thrown {
  cause?: unknown;
  code?: unknown;
  status?: number;
  /** Of a failed exchange of tokens. */
  statusCode?: number | null;
  headers?: Headers;
  error?: unknown;
}

/** Reads what an attempt threw. A `UserError` from below the SDK comes back as it is. */
export function asFault(thrown: unknown): Fault | UserError {
  if (thrown instanceof Fault || thrown instanceof UserError) return thrown;
  const { cause, code, status, statusCode, headers, error } = Object(thrown) as Thrown;
  if (statusCode) return faultFrom(messageOf(thrown), { status: statusCode });
  if (status || error) {
    // Where the body was not JSON, an SDK has it only in its message.
    const body = error ?? parseErrorBody(messageOf(thrown).replace(/^\d+ (status code \(no body\))?/, ''));
    return faultFrom(body, { status, retryAfterMs: retryAfterMs(headers) });
  }
  if (typeof code === 'string' && NO_CONNECTION.test(code)) return new Fault('unreachable', code);
  return cause ? asFault(cause) : new Fault('passing', `The connection broke: ${messageOf(thrown) || code}`);
}
