import { once } from 'node:events';
import { open } from 'node:fs/promises';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer, type Server, type Socket } from 'node:net';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream';
import { messageOf } from '../contract/errors.ts';
import type { Environment } from '../contract/machine.ts';
import { Blocked, dial, routeTo, upstreamFor } from './dial.ts';
import { type Endpoint, endpointOf, forwardedPorts } from './hosts.ts';
import { HttpClient } from './http-client.ts';
import { splice } from './splice.ts';
import type { Command, NetworkPolicy } from './types.ts';

const MAX_CONNECTIONS = 512;
const MAX_LISTED_HOSTS = 100;
const HOP_HEADERS = ['connection', 'proxy-connection', 'proxy-authorization', 'keep-alive', 'upgrade', 'te'];

const endToEnd = ({ headers }: IncomingMessage) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.includes(name)));

/** The sandbox's only way out. It runs on the host and listens on a unix socket. */
export class NetworkProxy {
  readonly #policy: NetworkPolicy;
  readonly #env: Environment;
  readonly #http: HttpClient;
  readonly #server: Server;
  readonly #grants = new Map<string, NetworkPolicy>();
  /** Each open connection, with the line that it opened with. */
  readonly #clients = new Map<Socket, string>();
  readonly #blocked = new Set<string>();

  constructor(policy: NetworkPolicy, env: Environment) {
    this.#policy = policy;
    this.#env = env;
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

  async close() {
    for (const client of this.#clients.keys()) client.destroy();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #accept(client: Socket) {
    this.#clients.set(client, '');
    client.on('error', () => {}).on('close', () => this.#clients.delete(client));
    client.once('data', (first: Buffer) => {
      const end = first.indexOf('\n');
      const label = first.toString('latin1', 0, end);
      this.#clients.set(client, label);
      client.pause().unshift(first.subarray(end + 1));
      const forwarded = forwardedPorts(this.#policy).find(({ port }) => String(port) === label);
      const serving = forwarded ? this.#forward(client, forwarded) : this.#serveHttp(client, label);
      serving.catch(() => client.destroy());
    });
  }

  async #forward(client: Socket, target: Endpoint) {
    splice(client, await dial(await routeTo(target, this.#policy), closingWith(client)));
  }

  async #serveHttp(client: Socket, label: string) {
    const relay = async (request: IncomingMessage, response: ServerResponse) => {
      const url = new URL(request.url ?? '');
      if (url.protocol !== 'http:') throw new Error(`${url.protocol} needs a CONNECT tunnel`);
      const gone = new AbortController();
      response.once('close', () => gone.abort());
      const answer = await this.#http.send(url, this.#policyFor(label), {
        method: request.method,
        headers: endToEnd(request),
        body: request,
        signal: gone.signal,
      });
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, endToEnd(answer)), () => {});
    };
    const tunnel = async (request: IncomingMessage, early: Buffer) => {
      const target = endpointOf(request.url ?? '', 443);
      const route = await routeTo(target, this.#policyFor(label), upstreamFor(this.#env, 'https', target));
      const socket = await dial(route, closingWith(client));
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      socket.write(early);
      splice(client, socket);
    };
    const server = http.createServer((request, response) => {
      relay(request, response).catch((error) => {
        const { status, reason, body } = this.#failureOf(error);
        response.writeHead(status, reason).end(body);
      });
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

  #policyFor(label: string): NetworkPolicy {
    return this.#grants.get(label) ?? this.#policy;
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

const closingWith = (client: Socket) => (socket: Socket) => {
  if (client.destroyed) return void socket.destroy(new Error('the client has gone'));
  const abandon = () => (client.readableEnded && !socket.connecting ? socket.destroySoon() : socket.destroy());
  client.once('close', abandon);
  socket.once('close', () => client.off('close', abandon));
};
