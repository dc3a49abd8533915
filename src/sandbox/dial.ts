import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { unescape as decode } from 'node:querystring';
import type { Environment } from '../contract/machine.ts';
import { allowsAddress, allowsName, covers, type Endpoint, formatEndpoint } from './hosts.ts';
import type { NetworkPolicy } from './types.ts';

interface Upstream extends Endpoint {
  secure: boolean;
  headers: Record<string, string>;
}

export interface Route {
  target: Endpoint;
  addresses: LookupAddress[];
  upstream: Upstream | undefined;
  /** False for plain HTTP, which an upstream proxy takes as it is. */
  tunnel: boolean;
}

/** The policy does not allow a target. */
export class Blocked extends Error {
  readonly host: string;

  constructor(target: Endpoint, why: string) {
    const host = target.port === 80 || target.port === 443 ? target.host : formatEndpoint(target);
    super(`The sandbox blocked ${host}, which ${why}.`);
    this.host = host;
  }
}

/** The machine's own proxy for a target, as `https_proxy`, `http_proxy` and `no_proxy` describe it. */
export function upstreamFor(env: Environment, scheme: 'http' | 'https', target: Endpoint): Upstream | undefined {
  const variable = (name: string) => env[name] || env[name.toUpperCase()] || '';
  const setting = variable(`${scheme}_proxy`);
  const exempt = `localhost,127.0.0.1,::1,${variable('no_proxy')}`.split(/[\s,]+/).some((entry) => {
    const domain = entry.replace(/^\*?\./, '');
    return entry === '*' || covers(domain, target) || covers(`*.${domain}`, target);
  });
  if (!setting || exempt) return undefined;

  const url = URL.parse(setting.includes('://') ? setting : `http://${setting}`);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`${scheme}_proxy is not an http or https URL`);
  const secure = url.protocol === 'https:';
  const login = Buffer.from(`${decode(url.username)}:${decode(url.password)}`).toString('base64');
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port) || (secure ? 443 : 80),
    secure,
    headers: url.username ? { 'proxy-authorization': `Basic ${login}` } : {},
  };
}

/** Resolves the name once. The addresses that were checked are the ones that get dialled. */
export async function routeTo(target: Endpoint, policy: NetworkPolicy, upstream?: Upstream): Promise<Route> {
  if (!allowsName(policy, target)) throw new Blocked(target, 'is not on the allow-list');
  const addresses = await lookup(target.host, { all: true }).catch((error) => {
    // Behind an upstream proxy, often only it can resolve outside names.
    if (upstream && target.host.includes('.')) return [];
    throw error;
  });
  if (!addresses.every(({ address }) => allowsAddress(policy, target, address))) {
    throw new Blocked(target, 'has a loopback or private address');
  }
  return { target, addresses, upstream, tunnel: true };
}

function socketFor({ target, addresses, upstream }: Route): Socket {
  if (!upstream) {
    const options = { ...target, allowHalfOpen: true, noDelay: true, autoSelectFamily: true };
    return connect({ ...options, lookup: (_name, _options, found) => process.nextTick(found, null, addresses) });
  }
  const { host, port, secure } = upstream;
  if (!secure) return connect({ host, port, allowHalfOpen: true });
  return process.getBuiltinModule('node:tls').connect({ host, port, servername: isIP(host) ? undefined : host });
}

/** Opens the way to a target. `adopt` gets the socket before it connects, to close it with whatever it serves. */
export async function dial(route: Route, adopt: (socket: Socket) => void): Promise<Socket> {
  const socket = socketFor(route);
  adopt(socket);
  await once(socket, 'connect');
  if (!route.upstream || !route.tunnel) return socket;

  const path = formatEndpoint(route.target);
  const headers = { host: path, ...route.upstream.headers };
  const asking = request({ createConnection: () => socket, method: 'CONNECT', path, headers }).end();
  const [{ statusCode }, , early] = await once(asking, 'connect');
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`the machine's own proxy answered ${statusCode}`);
  }
  socket.unshift(early);
  return socket;
}
