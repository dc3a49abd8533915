import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../contract/errors.ts';
import type { Emit } from '../contract/events.ts';
import { Fault } from './faults.ts';
import { type Feature, LOSS_NOTICES, suspects, takesBreakpoints } from './features.ts';
import type { Item } from './items.ts';
import { lookUpModel, type ModelFacts } from './prices.ts';
import type { Reply } from './reply.ts';
import { createEncoder, type Preamble } from './request.ts';
import { createTransport } from './transport.ts';

const OPENAI_URL = 'https://api.openai.com/v1';

/** The one retry budget of a request, whatever mix of faults it meets. */
const PATIENCE = { attempts: 8, firstDelayMs: 500, totalDelayMs: 300_000, idleMs: 300_000 };
/** An endpoint that has never answered is more likely mistyped than down. */
const ATTEMPTS_AT_FIRST_CONTACT = 3;

export interface ModelClientOptions {
  /** A local server may need none. */
  apiKey?: string;
  baseUrl?: string;
  /** Read for `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
  env?: NodeJS.ProcessEnv;
  patience?: Partial<typeof PATIENCE>;
}

export interface ModelSession {
  /** Rejects with a `ContextOverflow`, a `UserError` or the signal's reason. */
  respond(items: readonly Item[], options: { signal: AbortSignal; textOnly?: boolean }): Promise<Reply>;
  /** Loads the price list, so keep it off the way to the first request. */
  facts(): Promise<ModelFacts>;
}

export interface ModelClient {
  open(preamble: Preamble, emit: Emit): ModelSession;
}

export class ContextOverflow extends UserError {
  /** The window's size, where the server names it. */
  readonly window: number | undefined;

  constructor(window?: number) {
    super("The request does not fit the model's context window. Shorten it, or choose a `model` with a larger one.");
    this.window = window;
  }
}

function responsesUrl(baseUrl: string): URL {
  const url = URL.parse(baseUrl);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new UserError(`The model's base URL (OPENAI_BASE_URL or base-url) must look like ${OPENAI_URL}.`);
  }
  url.pathname = url.pathname.replace(/(\/responses)?\/*$/, '/responses');
  return url;
}

function checkKey(apiKey: string, url: URL) {
  if (!apiKey && url.host === new URL(OPENAI_URL).host) {
    throw new UserError('There is no API key for the model. Set OPENAI_API_KEY, or openai-api-key in the Action.');
  }
  if (/[^\x21-\x7e]/.test(apiKey)) {
    throw new UserError("The model's API key holds a space, a line break or a non-ASCII character. Copy it again.");
  }
}

function explain({ kind, message }: Fault, model: string, endpoint: string, attempts: number): string {
  const checkUrl = 'Check the base URL (OPENAI_BASE_URL or base-url)';
  switch (kind) {
    case 'key':
      return `${endpoint} rejected the API key. Set OPENAI_API_KEY, or openai-api-key in the Action, to a valid key.`;
    case 'quota':
      return `The API key's account is out of quota. Add credit or raise its spending limit. The server said: ${message}`;
    case 'model':
      return `${endpoint} has no model "${model}" for this key. Set \`model\` to one that it offers (on Azure, the deployment's name).`;
    case 'unreachable':
      return `Could not reach the model at ${endpoint} (${message}). ${checkUrl}, the network and any proxy.`;
    case 'address':
      return `${endpoint} does not serve the Responses API. ${checkUrl}: it usually ends in /v1. The server said: ${message}`;
    case 'passing':
      return `The model is unavailable: gave up after attempt ${attempts}. Try again later. The last fault: ${message}`;
    default:
      return `${endpoint} refused the request. Check that the key may use "${model}" with tools. The server said: ${message}`;
  }
}

export function createModelClient(options: ModelClientOptions): ModelClient {
  const url = responsesUrl(options.baseUrl?.trim() || OPENAI_URL);
  const apiKey = options.apiKey?.trim() ?? '';
  checkKey(apiKey, url);
  const patience = { ...PATIENCE, ...options.patience };
  const post = createTransport({ url, apiKey, env: options.env ?? {}, idleMs: patience.idleMs });
  // A URL's user and query can hold secrets.
  const endpoint = url.origin + url.pathname;
  // Local servers take any word for a key, and hiding "x" would garble every message.
  const hideKey = (text: string) => (apiKey.length < 8 ? text : text.replaceAll(apiKey, '***'));
  let hasAnswered = false;

  /** How long to wait before the next attempt, or undefined to give up. */
  function delayAfter({ kind, facts }: Fault, attempt: number, waitedMs: number) {
    if (kind !== 'passing' && kind !== 'unreachable') return undefined;
    const attempts = kind === 'unreachable' && !hasAnswered ? ATTEMPTS_AT_FIRST_CONTACT : patience.attempts;
    const base = facts.retryAfterMs ?? patience.firstDelayMs * 2 ** (attempt - 1);
    const delayMs = Math.round(base * (1 + Math.random() / 4));
    return attempt < attempts && waitedMs + base <= patience.totalDelayMs ? delayMs : undefined;
  }

  function open(preamble: Preamble, emit: Emit): ModelSession {
    let without = new Set<Feature>(takesBreakpoints(preamble.model) ? [] : ['breakpoint']);
    let encode = createEncoder(preamble, without);
    let facts: Promise<ModelFacts> | undefined;

    /** Gives up a feature that the fault names and that the refused request really used. */
    function adapt(fault: Fault, ...request: Parameters<typeof encode>) {
      for (const feature of suspects(fault)) {
        const fewer = new Set([...without, feature]);
        const leaner = createEncoder(preamble, fewer);
        if (leaner(...request).equals(encode(...request))) continue;
        without = fewer;
        encode = leaner;
        const text = LOSS_NOTICES[feature];
        if (text) emit('run.notice', { text });
        return true;
      }
      return false;
    }

    const respond: ModelSession['respond'] = async (items, { signal, textOnly }) => {
      for (let attempt = 1, waitedMs = 0; ; ) {
        try {
          const reply = await post(encode(items, { textOnly }), signal);
          hasAnswered = true;
          return reply;
        } catch (fault) {
          if (!(fault instanceof Fault)) throw fault;
          if (fault.kind === 'overflow') throw new ContextOverflow(fault.facts.window);
          if (adapt(fault, items, { textOnly })) continue;
          const delayMs = delayAfter(fault, attempt, waitedMs);
          if (delayMs === undefined) throw new UserError(hideKey(explain(fault, preamble.model, endpoint, attempt)));
          emit('model.retrying', { attempt, delayMs, reason: hideKey(fault.message) });
          await sleep(delayMs, undefined, { signal });
          attempt += 1;
          waitedMs += delayMs;
        }
      }
    };

    return { respond, facts: () => (facts ??= lookUpModel(preamble.model, endpoint)) };
  }

  return { open };
}
