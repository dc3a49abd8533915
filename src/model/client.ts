// One model behind any of the APIs: retries, giving up what a server refuses, and explaining what cannot be mended.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../contract/errors.ts';
import type { Emit } from '../contract/events.ts';
import type { ModelAccess } from '../contract/model-access.ts';
import type { ModelApi, Prices } from '../contract/settings.ts';
import { once } from '../contract/turns.ts';
import type { Adapter, Connection, Preamble, Reply, ToolSpec } from './adapter.ts';
import { asFault, Fault } from './faults.ts';
import { type Feature, LOSS_NOTICES, type Sends, suspects } from './features.ts';
import { createFetch } from './fetch.ts';
import { repairHistory, usableItems } from './history.ts';
import { type Item, tokensIn } from './items.ts';
import { lookUpModel, type ModelFacts } from './prices.ts';
import { APIS, addressOf, checkKey, type Route, routeFor } from './route.ts';
import { loadTokenizer } from './tokens.ts';

/** Only the SDK of the API in use is loaded. */
const ADAPTERS: Record<ModelApi, () => Promise<{ connect(connection: Connection): Adapter }>> = {
  responses: () => import('./responses.ts'),
  messages: () => import('./messages.ts'),
  chat: () => import('./chat.ts'),
};

/** The one retry budget of a request, whatever mix of faults it meets. */
const RETRY_POLICY = { attempts: 8, firstDelayMs: 500, totalDelayMs: 300_000, idleMs: 300_000 };
/** An endpoint that has never answered is more likely mistyped than down. */
const ATTEMPTS_AT_FIRST_CONTACT = 3;
const SHOWN_CHARACTERS = 2000;
const NO_TOKENS = { inputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

export interface ModelClientOptions extends ModelAccess {
  /** Read for `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
  env?: NodeJS.ProcessEnv;
  prices?: Prices;
  retryPolicy?: Partial<typeof RETRY_POLICY>;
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
  /** The most tokens that a request may have, where the server names it. */
  readonly window: number | undefined;

  constructor({ facts }: Fault, words: string) {
    const problem = facts.tokensPerMinute
      ? "The request is larger than the account's limit of tokens a minute. Shorten it, or raise that limit."
      : "The request does not fit the model's context window. Shorten it, or choose a `model` with a larger one.";
    super(`${problem} The server said: ${words}`);
    this.window = facts.window;
  }
}

function remedyFor({ kind }: Fault, route: Route, model: string, attempts: number): string {
  const endpoint = addressOf(route).shown;
  const checkUrl = `Check the base URL (${route.urlName})`;
  switch (kind) {
    case 'key':
      return route.apiKey || !route.identity
        ? `${endpoint} rejected the API key. Set ${route.keyName}, to a valid key.`
        : `${endpoint} rejected the workflow's identity. Check the federation's ids, audience and rule.`;
    case 'quota':
      return "The API key's account is out of quota. Add credit or raise its spending limit.";
    case 'model':
      return `${endpoint} has no model "${model}" for this key. Set \`model\` to one that it offers (on Azure, the deployment's name).`;
    case 'address':
      return `${endpoint} does not serve the ${APIS[route.api].title} API. ${checkUrl}, which usually ends in /v1, or set \`modelApi\` to the API that it serves.`;
    case 'passing':
      return `The model is unavailable: gave up after attempt ${attempts}. Try again later.`;
    case 'policy':
      return `${endpoint} refused the request under its usage policy. Reword the request, or use another \`model\`.`;
    default:
      return `${endpoint} refused the request. Check that the key may use "${model}" with tools.`;
  }
}

/** A schema that a server will not take still guides the model from the description. */
function specFor(tool: ToolSpec, sends: Sends): ToolSpec {
  if (!tool.external || sends('toolSchemas')) return { ...tool, strict: tool.strict && sends('strict') };
  const description = `${tool.description}\nArguments: ${JSON.stringify(tool.parameters)}`;
  return { ...tool, description, parameters: { type: 'object', properties: {}, additionalProperties: true } };
}

/** What a session has learned to leave out of its requests. */
interface Omissions {
  features: ReadonlySet<Feature>;
  /** Items whose reasoning was refused. */
  refused: ReadonlySet<Item>;
}

/** Reasoning may be refused only for being another account's, so the model's next is given one more chance. */
const withoutFeature = ({ features, refused }: Omissions, feature: Feature, items: readonly Item[]): Omissions =>
  feature === 'reasoningItems' && refused.size === 0
    ? { features, refused: new Set(items) }
    : { features: new Set([...features, feature]), refused };

export function createModelClient(options: ModelClientOptions): ModelClient {
  return { open: (preamble, emit) => new Session(options, preamble, emit) };
}

class Session implements ModelSession {
  readonly facts: ModelSession['facts'];
  readonly #preamble: Preamble;
  readonly #emit: Emit;
  readonly #route: Route;
  readonly #retryPolicy: typeof RETRY_POLICY;
  readonly #adapter: () => Promise<Adapter>;
  readonly #secrets: Set<string>;
  #omissions: Omissions = { features: new Set(), refused: new Set() };
  #hasAnswered = false;

  constructor(options: ModelClientOptions, preamble: Preamble, emit: Emit) {
    const { model } = preamble;
    const route = routeFor(options, model);
    const { base: baseURL, query, shown } = addressOf(route);
    checkKey(route, model);
    this.#preamble = preamble;
    this.#emit = emit;
    this.#route = route;
    this.#retryPolicy = { ...RETRY_POLICY, ...options.retryPolicy };
    this.#secrets = new Set(Object.entries(query).flatMap(([name, value]) => (name === 'api-version' ? [] : value)));
    const send = createFetch(options.env ?? {}, this.#retryPolicy.idleMs);
    const fetch: typeof send = (url, init) => {
      // Only here is a token seen that an SDK got for an identity.
      this.#secrets.add(new Headers(init?.headers).get('authorization')?.replace('Bearer ', '') ?? '');
      return send(url, init);
    };
    this.#adapter = once(async () => (await ADAPTERS[route.api]()).connect({ ...route, baseURL, query, fetch }));
    this.facts = once(() => lookUpModel(model, shown, options.prices));
  }

  async respond(items: readonly Item[], { signal, textOnly = false }: Parameters<ModelSession['respond']>[1]) {
    const adapter = await this.#adapter();
    const encode = (omissions: Omissions) => adapter.encode(this.#request(items, textOnly, omissions));
    let omissions = this.#omissions;
    for (let attempt = 1, waitedMs = 0; ; ) {
      const body = encode(omissions);
      const outcome = await adapter.send(body, signal).catch(asFault);
      if (!(outcome instanceof Error)) return this.#accept(outcome, omissions);
      signal.throwIfAborted();
      if (!(outcome instanceof Fault)) throw outcome;
      const fault = outcome;
      const words = this.#mask(fault.message);
      if (fault.kind === 'unreadable-call') return { items: [], tokens: NO_TOKENS, strayCall: true, complaint: words };
      if (fault.kind === 'overflow' || (attempt > 1 && (await this.#exceedsRate(items, fault)))) {
        throw new ContextOverflow(fault, words);
      }

      const leaner = suspects(fault, this.#preamble.model)
        .map((feature) => withoutFeature(omissions, feature, items))
        .find((fewer) => JSON.stringify(encode(fewer)) !== JSON.stringify(body));
      if (leaner) {
        omissions = leaner;
        continue;
      }

      const delayMs = this.#delayAfter(fault, attempt, waitedMs);
      if (delayMs === undefined) throw new UserError(this.#explain(fault, words, attempt));
      this.#emit('model.retrying', { attempt, delayMs, reason: words });
      await sleep(delayMs, undefined, { signal });
      attempt += 1;
      waitedMs += delayMs;
    }
  }

  #request(items: readonly Item[], textOnly: boolean, { features, refused }: Omissions) {
    const { model, tools } = this.#preamble;
    const sends: Sends = (feature) => !features.has(feature);
    return {
      ...this.#preamble,
      tools: tools.map((tool) => specFor(tool, sends)),
      items: repairHistory(items, { api: this.#route.api, model, sends, refused }),
      textOnly: textOnly && sends('toolChoice'),
      sends,
    };
  }

  /** Only an answer shows that what was left out was the trouble, so only now is it given up and told. */
  #accept(reply: Reply, omissions: Omissions): Reply {
    for (const feature of omissions.features) {
      const text = LOSS_NOTICES[feature];
      if (text && !this.#omissions.features.has(feature)) this.#emit('run.notice', { text });
    }
    this.#omissions = omissions;
    this.#hasAnswered = true;
    // Some gateways report zeros for what they do not know.
    return { ...reply, items: usableItems(reply), tokens: reply.tokens?.inputTokens ? reply.tokens : undefined };
  }

  /** Anthropic and Google word a request that can never pass as they word one that must only wait. */
  async #exceedsRate(items: readonly Item[], { facts: { tokensPerMinute } }: Fault): Promise<boolean> {
    if (!tokensPerMinute) return false;
    const { count } = await loadTokenizer();
    return count(JSON.stringify(this.#preamble)) + tokensIn(items, count) > tokensPerMinute;
  }

  /** How long to wait before the next attempt, or undefined to give up. */
  #delayAfter({ kind, facts }: Fault, attempt: number, waitedMs: number): number | undefined {
    if (kind !== 'passing' && kind !== 'unreachable') return undefined;
    const { attempts, firstDelayMs, totalDelayMs } = this.#retryPolicy;
    const most = kind === 'unreachable' && !this.#hasAnswered ? ATTEMPTS_AT_FIRST_CONTACT : attempts;
    const base = facts.retryAfterMs ?? firstDelayMs * 2 ** (attempt - 1);
    return attempt < most && waitedMs + base <= totalDelayMs ? Math.round(base * (1 + Math.random() / 4)) : undefined;
  }

  #explain(fault: Fault, words: string, attempts: number): string {
    const route = this.#route;
    if (fault.kind !== 'unreachable') {
      return `${remedyFor(fault, route, this.#preamble.model, attempts)} The server said: ${words}`;
    }
    return `Could not reach the model at ${addressOf(route).shown} (${words}). Check the base URL (${route.urlName}), the network and any proxy.`;
  }

  #mask(words: string): string {
    // Local servers take any word for a key, and hiding "x" would garble every message.
    const secrets = [...this.#secrets].filter((secret) => secret.length >= 8);
    const masked = secrets.reduce((text, secret) => text.replaceAll(secret, '***'), words);
    // Providers echo a wrong key with only its middle starred out.
    return masked.replace(/[\w-]*\*{3,}[\w-]*/g, '***').slice(0, SHOWN_CHARACTERS);
  }
}
