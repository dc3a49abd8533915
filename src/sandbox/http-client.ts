import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { addAbortSignal, type Readable } from 'node:stream';
import type { SecureContext } from 'node:tls';
import type { Environment } from '../contract/machine.ts';
import { dial, routeTo, upstreamFor } from './dial.ts';
import { endpointOf } from './hosts.ts';
import type { NetworkPolicy } from './types.ts';

interface HttpRequest {
  method?: string | undefined;
  headers: OutgoingHttpHeaders;
  body?: string | Readable;
  signal: AbortSignal;
}

/** Most runs never speak TLS on the host, and loading it would delay each one's start. */
const tls = () => process.getBuiltinModule('node:tls');

/** Every certificate authority that the machine trusts, as PEM. */
export async function authoritiesOf(env: Environment): Promise<string[]> {
  const bundles = [env.SSL_CERT_FILE, env.NODE_EXTRA_CA_CERTS].flatMap((path) => path || []);
  const named = await Promise.all(bundles.map((path) => readFile(path, 'latin1').catch(() => '')));
  const own = named.flatMap((text) => text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []);
  const all = [...tls().getCACertificates('bundled'), ...tls().getCACertificates('system'), ...own];
  return [...new Set(all.map((pem) => pem.trim()))];
}

/** The host's requests to addresses that others chose: within a policy, and through the machine's own proxy. */
export class HttpClient {
  readonly #env: Environment;
  #trust: Promise<SecureContext> | undefined;

  constructor(env: Environment) {
    this.#env = env;
  }

  /** Follows no redirect. Rejects with `Blocked` where the policy does not allow the address. */
  async send(
    url: URL,
    policy: NetworkPolicy,
    { method, headers, body, signal }: HttpRequest,
  ): Promise<IncomingMessage> {
    if (!/^https?:$/.test(url.protocol)) throw new Error(`${url.protocol} is not HTTP`);
    const secure = url.protocol === 'https:';
    const target = endpointOf(url.host, secure ? 443 : 80);
    const route = await routeTo(target, policy, upstreamFor(this.#env, secure ? 'https' : 'http', target));
    const socket = await dial({ ...route, tunnel: secure }, (opened) =>
      addAbortSignal(
        signal,
        opened.on('error', () => {}),
      ),
    );
    const connection = secure ? await this.#secured(socket, target.host) : socket;
    const upstream = secure ? undefined : route.upstream;
    const onward = request({
      createConnection: () => connection,
      method,
      path: `${upstream ? url.origin : ''}${url.pathname}${url.search}`,
      headers: { ...headers, host: url.host, ...upstream?.headers },
      signal,
    }).on('error', () => {});
    if (typeof body === 'object') body.pipe(onward);
    else onward.end(body);
    const [response] = await once(onward, 'response');
    return response;
  }

  async #secured(socket: Socket, host: string): Promise<Socket> {
    this.#trust ??= authoritiesOf(this.#env).then((ca) => tls().createSecureContext({ ca }));
    return tls().connect({ socket, host, servername: isIP(host) ? undefined : host, secureContext: await this.#trust });
  }
}
