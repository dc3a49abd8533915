import { BlockList, isIP } from 'node:net';
import type { NetworkPolicy } from './types.ts';

export interface HostPattern {
  /** Lower case, and without brackets for IPv6. It may start with `*.`. */
  host: string;
  port?: number;
}

export interface Endpoint extends HostPattern {
  port: number;
}

/** Reads `name`, `*.domain` or `name:port`, and also a pasted URL. Any spelling of an address comes out canonical. */
export function parseHostPattern(text: string): HostPattern | undefined {
  const [authority = ''] = text
    .trim()
    .replace(/^[a-z][a-z\d+.-]*:\/\//i, '')
    .split('/');
  const url = URL.parse(`http://${isIP(authority) === 6 ? `[${authority}]` : authority}`);
  if (!url) return undefined;
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '');
  // A URL drops its scheme's default port.
  const port = url.port || (isIP(authority) !== 6 && /:0*80$/.test(authority) ? '80' : '');
  return port ? { host, port: Number(port) } : { host };
}

export const formatEndpoint = ({ host, port }: Endpoint): string => `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;

export function endpointOf(authority: string, defaultPort: number): Endpoint {
  const { host = '', port = defaultPort } = parseHostPattern(authority) ?? {};
  if (!/^[\w.:-]{1,253}$/.test(host)) throw new Error('that is not a host name');
  return { host, port };
}

export function covers(entry: string, target: HostPattern): boolean {
  const pattern = parseHostPattern(entry);
  if (!pattern || (pattern.port !== undefined && pattern.port !== target.port)) return false;
  return pattern.host.startsWith('*.') ? target.host.endsWith(pattern.host.slice(1)) : pattern.host === target.host;
}

function inRanges(address: string, ranges: readonly string[]): boolean {
  const familyOf = (ip: string) => (isIP(ip) === 6 ? 'ipv6' : 'ipv4');
  const list = new BlockList();
  for (const range of ranges) {
    const [network = '', prefix] = range.split('/');
    list.addSubnet(network, Number(prefix), familyOf(network));
  }
  return list.check(address, familyOf(address));
}

/** Where clouds hand out a machine's credentials. */
const METADATA = ['169.254.0.0/16', '168.63.129.16/32', '100.100.100.200/32', 'fe80::/10', 'fd00:ec2::/32'];
const GLOBAL_IPV6 = ['2000::/3'];
const RESERVED = [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '172.16.0.0/12', '192.0.0.0/24', '192.0.2.0/24'],
  ...['192.168.0.0/16', '198.18.0.0/15', '198.51.100.0/24', '203.0.113.0/24', '224.0.0.0/3'],
  ...['2001::/23', '2001:db8::/32', '2002::/16', '3fff::/20'],
];

const isPublic = (address: string) =>
  !inRanges(address, RESERVED) && (isIP(address) === 4 || inRanges(address, GLOBAL_IPV6));

/** Whether the name is worth resolving. A look-up is itself a message to the outside, so this comes first. */
export const allowsName = (policy: NetworkPolicy, target: Endpoint): boolean =>
  policy.public || [...policy.hosts, ...policy.privateHosts].some((entry) => covers(entry, target));

/** Whether the target may be reached at an address that its name resolved to. */
export function allowsAddress(policy: NetworkPolicy, target: Endpoint, address: string): boolean {
  const mayBePrivate = policy.privateHosts.some((entry) => covers(entry, target));
  if (inRanges(address, METADATA)) return mayBePrivate && target.host === address;
  return mayBePrivate || (isPublic(address) && allowsName(policy, target));
}

/** The host's loopback ports that appear at the same number inside. */
export function forwardedPorts(policy: NetworkPolicy): Endpoint[] {
  const local = policy.privateHosts.flatMap((entry) => {
    const { host, port } = parseHostPattern(entry) ?? {};
    return port && (host === 'localhost' || host === '127.0.0.1' || host === '::1') ? [{ host, port }] : [];
  });
  return [...new Map(local.map((endpoint) => [endpoint.port, endpoint])).values()];
}
