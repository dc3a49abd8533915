import { z } from 'zod';

const text = z.string().optional().catch(undefined);
const detailSchema = z.object({
  message: text,
  code: text,
  type: text,
  param: text,
  /** llama.cpp's context size. */
  n_ctx: z.number().optional().catch(undefined),
});

const QUOTA_CODES = new Set([
  'insufficient_quota',
  'credit_balance_exhausted',
  'organization_spend_limit_exceeded',
  'project_spend_limit_exceeded',
  'organization_usage_limit_exceeded',
]);
// Compatible servers often give no code, so their wording is all that there is to go by.
const OVERFLOW =
  /context_length_exceeded|exceed_context_size|maximum (context|model) length|exceeds? .*context (window|size|length)|context (length|size) .*exceeded|prompt is too long|max_model_len/i;
const STATED_WINDOW = /(?:maximum (?:context|model) length|max_model_len)\D{1,6}(\d+)/i;
const UNKNOWN_MODEL = /model_not_found|DeploymentNotFound|\bmodel\b.*(not found|does not exist)|(invalid|valid) model/i;
const LASTING_IN_STREAM = /invalid|policy|mismatch|image|content_filter/;

type FaultKind = 'passing' | 'unreachable' | 'overflow' | 'quota' | 'key' | 'model' | 'address' | 'refused';

interface FaultFacts {
  status?: number;
  retryAfterMs?: number;
  /** The context window, where the server names it. */
  window?: number;
}

/** One attempt at a request went wrong. */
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
  if (status === 402 || labels.some((label) => QUOTA_CODES.has(label))) return 'quota';
  if (status === 401 || labels.includes('invalid_api_key')) return 'key';
  if (status === 413 || (status !== 429 && OVERFLOW.test(message))) return 'overflow';
  if (status !== undefined && ([408, 409, 429].includes(status) || status >= 500)) return 'passing';
  if (UNKNOWN_MODEL.test(message)) return 'model';
  if (status === undefined) return labels.some((label) => LASTING_IN_STREAM.test(label)) ? 'refused' : 'passing';
  return status < 400 || status === 404 || status === 405 ? 'address' : 'refused';
}

/** Reads an error as a server wrote it, in the body of an HTTP error or, with no status, inside a stream. */
export function faultFrom(error: unknown, facts: FaultFacts = {}): Fault {
  const detail = detailSchema.safeParse(typeof error === 'string' ? { message: error } : error).data ?? {};
  const labels = [detail.code, detail.type].filter((label) => label !== undefined);
  const tags = [facts.status && `HTTP ${facts.status}`, detail.code ?? detail.type, detail.param].filter(Boolean);
  const words = detail.message?.slice(0, 2000).trim() || 'No reason was given.';
  const message = tags.length > 0 ? `${words} (${tags.join(', ')})` : words;
  const window = detail.n_ctx ?? (Number(STATED_WINDOW.exec(words)?.[1]) || undefined);
  return new Fault(kindOf(facts.status, labels, message), message, { ...facts, window });
}
