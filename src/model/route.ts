// Which API, endpoint and key serve a model.
import { UserError } from '../contract/errors.ts';
import { hasCredential, type ModelAccess, type ModelEndpoint } from '../contract/model-access.ts';
import { type ModelApi, modelApiSchema } from '../contract/settings.ts';

const VENDORS = {
  openai: {
    url: 'https://api.openai.com/v1',
    model: 'gpt-6.1-sol',
    keyName: 'OPENAI_API_KEY, or openai-api-key in the Action',
  },
  anthropic: {
    url: 'https://api.anthropic.com',
    model: 'claude-sonnet-5-5',
    keyName: 'ANTHROPIC_API_KEY, or anthropic-api-key in the Action',
  },
  google: {
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    model: 'gemini-3.8-flash',
    keyName: 'OPENAI_API_KEY, or api-key in the Action',
  },
};

export const APIS = {
  responses: { title: 'Responses', path: '/responses' },
  messages: { title: 'Messages', path: '/v1/messages' },
  chat: { title: 'Chat Completions', path: '/chat/completions' },
} satisfies Record<ModelApi, object>;

export interface Route extends ModelEndpoint {
  api: ModelApi;
  baseUrl: string;
  /** For when nobody names one. */
  defaultModel: string;
  /** Where a person puts the key and the address, for messages about them. */
  keyName: string;
  urlName: string;
  /** Whether the server is its vendor's own, and so certain to want a key. */
  isVendor: boolean;
}

const isAnthropicKey = (key = '') => key.startsWith('sk-ant-');
const isGoogleKey = (key = '') => key.startsWith('AIza');

const hostOf = (url = '') => URL.parse(url)?.host;

/** A key with no address goes to the vendor that issued it, whichever variable it came in. */
function endpointsOf(access: ModelAccess): { general: ModelEndpoint; anthropic: ModelEndpoint } {
  const tidy = ({ apiKey, baseUrl, identity }: ModelEndpoint = {}) => ({
    apiKey: apiKey?.trim() || undefined,
    baseUrl: baseUrl?.trim() || undefined,
    identity,
  });
  const [general, anthropic] = [tidy(access), tidy(access.anthropic)];
  if (general.baseUrl) return { general, anthropic };
  if (isGoogleKey(general.apiKey)) return { general: { ...general, baseUrl: VENDORS.google.url }, anthropic };
  if (!isAnthropicKey(general.apiKey)) return { general, anthropic };
  return { general: {}, anthropic: { ...anthropic, apiKey: anthropic.apiKey ?? general.apiKey } };
}

/** Whether the request goes to the Anthropic endpoint rather than the general one. */
function usesAnthropic({ general, anthropic }: ReturnType<typeof endpointsOf>, model = '', api?: ModelApi): boolean {
  const isGateway = (endpoint: ModelEndpoint) =>
    Boolean(endpoint.baseUrl) && !Object.values(VENDORS).some(({ url }) => hostOf(url) === hostOf(endpoint.baseUrl));
  const wantsAnthropic = api ? api === 'messages' : model.startsWith('claude-');
  const isOnlyKey = hasCredential(anthropic) && !hasCredential(general);
  // A gateway may serve any model, and a key that happens to be set must not lead around it.
  if (wantsAnthropic) return !isGateway(general) || isOnlyKey || (hasCredential(anthropic) && isGateway(anthropic));
  if (!isOnlyKey || (isGateway(general) && model)) return false;
  return isGateway(anthropic) || (!api && !/^(gpt-|gemini-|o\d)/.test(model));
}

/** The API that an address or a key gives away. */
function evidentApi({ apiKey, baseUrl = '' }: ModelEndpoint): ModelApi | undefined {
  const path = URL.parse(baseUrl)?.pathname.replace(/\/+$/, '') ?? '';
  const named = modelApiSchema.options.find((api) => path.endsWith(APIS[api].path));
  if (named) return named;
  if (hostOf(baseUrl) === hostOf(VENDORS.google.url) || isGoogleKey(apiKey)) return 'chat';
  return hostOf(baseUrl) === hostOf(VENDORS.anthropic.url) || isAnthropicKey(apiKey) ? 'messages' : undefined;
}

function issuerOf({ apiKey }: ModelEndpoint, api: ModelApi) {
  if (isGoogleKey(apiKey)) return VENDORS.google;
  return api === 'messages' || isAnthropicKey(apiKey) ? VENDORS.anthropic : VENDORS.openai;
}

/** Never fails: a route with no key or a bad address is refused when it is used. */
export function routeFor(access: ModelAccess, model?: string): Route {
  const endpoints = endpointsOf(access);
  const isAnthropic = usesAnthropic(endpoints, model, access.api);
  const endpoint = isAnthropic ? endpoints.anthropic : endpoints.general;
  const usual = isAnthropic ? VENDORS.anthropic : VENDORS.openai;
  const baseUrl = endpoint.baseUrl ?? usual.url;
  const vendor = Object.values(VENDORS).find(({ url }) => hostOf(url) === hostOf(baseUrl));
  const api = access.api ?? (isAnthropic ? 'messages' : (evidentApi(endpoint) ?? 'responses'));
  return {
    ...endpoint,
    api,
    baseUrl,
    defaultModel: (vendor ?? issuerOf(endpoint, api)).model,
    keyName: (vendor ?? usual).keyName,
    urlName: `${isAnthropic ? 'ANTHROPIC_BASE_URL' : 'OPENAI_BASE_URL'} or base-url`,
    isVendor: vendor !== undefined,
  };
}

/** The address in the parts that an SDK takes. People give it with or without the API's own path. */
export function addressOf({ api, baseUrl, urlName }: Route) {
  const url = URL.parse(baseUrl);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    const example = api === 'messages' ? VENDORS.anthropic.url : VENDORS.openai.url;
    throw new UserError(`The model's base URL (${urlName}) must look like ${example}.`);
  }
  const path = url.pathname.replace(/(\/responses|\/messages|\/chat\/completions)?\/*$/, '');
  const base = url.origin + (api === 'messages' ? path.replace(/\/v1$/, '') : path);
  // The user and the query can hold secrets, so `shown` has neither.
  return { base, query: Object.fromEntries(url.searchParams), shown: base + APIS[api].path };
}

export function checkKey(route: Route, model: string): void {
  if (route.isVendor && !hasCredential(route)) {
    throw new UserError(`There is no API key for ${model} at ${hostOf(route.baseUrl)}. Set ${route.keyName}.`);
  }
  if (/[^\x21-\x7e]/.test(route.apiKey ?? '')) {
    throw new UserError("The model's API key holds a space, a line break or a non-ASCII character. Copy it again.");
  }
}
