import { once } from 'node:events';
import { open } from 'node:fs/promises';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer, type Server, type Socket } from 'node:net';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream';
import type { SecureContext } from 'node:tls';
import { messageOf } from '../contract/errors.ts';
import type { Environment } from '../contract/machine.ts';
import { Blocked, dial, routeTo, upstreamFor } from './dial.ts';
import { type Endpoint, endpointOf, formatEndpoint, forwardedPorts } from './hosts.ts';
import { HttpClient } from './http-client.ts';
import { authorizationFor, endpointOfUrl, isRead, loginsAt } from './logins.ts';
import { splice } from './splice.ts';
import type { Command, NetworkPolicy, RegistryLogin } from './types.ts';

const MAX_CONNECTIONS = 512;
const MAX_LISTED_HOSTS = 100;
const HOP_HEADERS = ['connection', 'proxy-connection', 'proxy-authorization', 'keep-alive', 'upgrade', 'te'];
/** Some servers take a request's method from one of these. */
const METHOD_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];
const TLS_HANDSHAKE = 0x16;

/** Registries that the proxy logs in to, and the certificate with which it answers in their names. */
export interface Registries {
  logins: readonly RegistryLogin[];
  /** Absent where all of them speak plain HTTP. */
  context: SecureContext | undefined;
}

const headersOf = ({ headers }: IncomingMessage, without: readonly string[] = []) =>
  Object.fromEntries(
    Object.entries(headers).filter(([name]) => !HOP_HEADERS.includes(name) && !without.includes(name)),
  );

const closingWith = (client: Socket) => (socket: Socket) => {
  if (client.destroyed) return void socket.destroy(new Error('the client has gone'));
  const abandon = () => (client.readableEnded && !socket.connecting ? socket.destroySoon() : socket.destroy());
  client.once('close', abandon);
  socket.once('close', () => client.off('close', abandon));
};

/** The sandbox's only way out. It runs on the host and listens on a unix socket. */
export class NetworkProxy {
  readonly #policy: NetworkPolicy;
  readonly #env: Environment;
  readonly #registries: Registries | undefined;
  readonly #http: HttpClient;
  readonly #server: Server;
  readonly #grants = new Map<string, NetworkPolicy>();
  /** Each open connection, with the line that it opened with. */
  readonly #clients = new Map<Socket, string>();
  readonly #blocked = new Set<string>();
  #accepted = 0;

  constructor(policy: NetworkPolicy, env: Environment, registries?: Registries) {
    this.#policy = policy;
    this.#env = env;
    this.#registries = registries;
    this.#http = new HttpClient(env);
    this.#server = createServer({ allowHalfOpen: true }, (client) => this.#accept(client));
    this.#server.maxConnections = MAX_CONNECTIONS;
  }

  async listen(path: string) {
    // A socket's path may have only 107 bytes, and the temporary folder's can be longer.
    const folder = await open(dirname(path));
    this.#server.once('close', () => folder.close());
    await once(this.#server.listen(`/proc/self/fd/${folder.fd}/${basename(path)}`), 'listening');
  }

  /** Widens the policy for connections that open with the secret. Revoking also cuts those that are open. */
  grant({ grantedHosts = [], grantedNetwork }: Command) {
    if (grantedHosts.length === 0 && !grantedNetwork) return undefined;
    const secret = crypto.randomUUID();
    this.#grants.set(secret, {
      public: this.#policy.public || (grantedNetwork?.public ?? false),
      hosts: [...this.#policy.hosts, ...grantedHosts, ...(grantedNetwork?.hosts ?? [])],
      privateHosts: [...this.#policy.privateHosts, ...(grantedNetwork?.privateHosts ?? [])],
    });
    const revoke = () => {
      this.#grants.delete(secret);
      for (const [client, label] of this.#clients) if (label === secret) client.destroy();
    };
    return { secret, revoke };
  }

  takeBlockedHosts(): string[] {
    const hosts = [...this.#blocked];
    this.#blocked.clear();
    return hosts;
  }

  get accepted(): number {
    return this.#accepted;
  }

  async close() {
    for (const client of this.#clients.keys()) client.destroy();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #accept(client: Socket) {
    this.#accepted++;
    this.#clients.set(client, '');
    client.on('error', () => {}).on('close', () => this.#clients.delete(client));
    client.once('data', (first: Buffer) => {
      const end = first.indexOf('\n');
      const label = first.toString('latin1', 0, end);
      this.#clients.set(client, label);
      client.pause().unshift(first.subarray(end + 1));
      const forwarded = forwardedPorts(this.#policy).find(({ port }) => String(port) === label);
      if (forwarded) this.#forward(client, forwarded).catch(() => client.destroy());
      else this.#serveProxy(client, this.#grants.get(label) ?? this.#policy);
    });
  }

  async #forward(client: Socket, target: Endpoint) {
    if (this.#isRegistry(target)) return this.#serveRegistry(client, target, this.#policy);
    splice(client, await dial(await routeTo(target, this.#policy), closingWith(client)));
  }

  #serveProxy(client: Socket, policy: NetworkPolicy) {
    const tunnel = async (request: IncomingMessage, early: Buffer) => {
      const target = endpointOf(request.url ?? '', 443);
      const route = await routeTo(target, policy, upstreamFor(this.#env, 'https', target));
      const socket = this.#isRegistry(target) ? undefined : await dial(route, closingWith(client));
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      client.unshift(early);
      if (socket) splice(client, socket);
      else await this.#serveRegistry(client, target, policy);
    };
    const server = this.#relayTo(policy, (address) => {
      const url = new URL(address);
      if (url.protocol !== 'http:') throw new Error(`${url.protocol} needs a CONNECT tunnel`);
      return url;
    });
    server.on('connect', (request, _client, early) => {
      tunnel(request, early).catch((error) => {
        const { status, reason, body } = this.#failureOf(error);
        client.resume().end(`HTTP/1.1 ${status} ${reason}\r\nConnection: close\r\n\r\n${body}`);
      });
    });
    server.emit('connection', client);
    client.resume();
  }

  #isRegistry(target: Endpoint): boolean {
    return loginsAt(this.#registries?.logins ?? [], target).length > 0;
  }

  /** Answers in the registry's place, so that each request can be read. The target is fixed, whatever a request names. */
  async #serveRegistry(client: Socket, target: Endpoint, policy: NetworkPolicy) {
    await once(client, 'readable');
    const first: Buffer | null = client.read();
    if (!first) return void client.destroy();
    client.unshift(first);
    const secure = first[0] === TLS_HANDSHAKE;
    const { TLSSocket } = process.getBuiltinModule('node:tls');
    const stream = secure
      ? new TLSSocket(client, { isServer: true, secureContext: this.#registries?.context })
      : client;
    const origin = `${secure ? 'https' : 'http'}://${formatEndpoint(target)}`;
    const server = this.#relayTo(policy, (path) => {
      if (!path.startsWith('/')) throw new Error('that is not a path');
      return new URL(origin + path);
    });
    server.emit(
      'connection',
      stream.on('error', () => client.destroy()),
    );
    stream.resume();
  }

  #relayTo(policy: NetworkPolicy, urlOf: (target: string) => URL): http.Server {
    const relay = async (request: IncomingMessage, response: ServerResponse) => {
      const url = urlOf(request.url ?? '');
      const isRegistry = this.#isRegistry(endpointOfUrl(url));
      if (isRegistry && !isRead(request.method, url)) {
        return void response.writeHead(403, 'Blocked by the sandbox').end(`Setup may only read from ${url.host}.\n`);
      }
      const headers = headersOf(request, isRegistry ? [...METHOD_HEADERS, 'authorization'] : []);
      const authorization =
        isRegistry && authorizationFor(this.#registries?.logins ?? [], url, request.headers.authorization);
      const gone = new AbortController();
      response.once('close', () => gone.abort());
      const answer = await this.#http.send(url, policy, {
        method: request.method,
        headers: { ...headers, ...(authorization && { authorization }) },
        body: request,
        signal: gone.signal,
      });
      // A session's cookie is as good as the credential that opened it.
      response.writeHead(answer.statusCode ?? 502, headersOf(answer, isRegistry ? ['set-cookie'] : []));
      pipeline(answer, response, () => {});
    };
    return http.createServer((request, response) => {
      relay(request, response).catch((error) => {
        const { status, reason, body } = this.#failureOf(error);
        response.writeHead(status, reason).end(body);
      });
    });
  }

  /** Notes a blocked host, and words the answer. */
  #failureOf(error: unknown) {
    if (!(error instanceof Blocked)) {
      return {
        status: 502,
        reason: 'Bad Gateway',
        body: `The sandbox's proxy could not connect: ${messageOf(error)}\n`,
      };
    }
    if (this.#blocked.size < MAX_LISTED_HOSTS) this.#blocked.add(error.host);
    return { status: 403, reason: 'Blocked by the sandbox', body: `${error.message}\n` };
  }
}
