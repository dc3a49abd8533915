import type { LookupAddress } from 'node:dns';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { unescape as decode } from 'node:querystring';
import type { Environment } from '../contract/machine.ts';
import { covers, type Endpoint, formatEndpoint } from './hosts.ts';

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

function socketFor({ target, addresses, upstream }: Route): Socket {
  if (!upstream) {
    const options = { ...target, allowHalfOpen: true, noDelay: true, autoSelectFamily: true };
    return connect({ ...options, lookup: (_name, _options, found) => process.nextTick(found, null, addresses) });
  }
  const { host, port, secure } = upstream;
  if (!secure) return connect({ host, port, allowHalfOpen: true });
  return process.getBuiltinModule('node:tls').connect({ host, port, servername: isIP(host) ? undefined : host });
}

/** Opens the way to a target. It closes with the client that it serves. */
export async function dial(route: Route, client: Socket): Promise<Socket> {
  if (client.destroyed) throw new Error('the client has gone');
  const socket = socketFor(route);
  const abandon = () => (client.readableEnded && !socket.connecting ? socket.destroySoon() : socket.destroy());
  client.once('close', abandon);
  socket.once('close', () => client.off('close', abandon));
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
