import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { OWN_MACHINE } from '../../src/contract/policy.ts';
import { upstreamFor } from '../../src/sandbox/dial.ts';
import { allowsAddress, covers, formatEndpoint, parseHostPattern } from '../../src/sandbox/hosts.ts';
import { networkFor, OFFLINE } from '../../src/sandbox/network.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const target = { host: 'files.example.com', port: 443 };

test.each([
  ['files.example.com', true],
  [' Files.Example.COM. ', true],
  ['https://files.example.com/simple/', true],
  ['files.example.com:443', true],
  ['*.example.com', true],
  ['files.example.com:80', false],
  ['example.com', false],
  ['*.files.example.com', false],
  ['*.ample.com', false],
  ['*', false],
  ['', false],
])('the entry %j covers files.example.com:443: %s', (entry, expected) => {
  expect(covers(entry, target)).toBe(expected);
});

test('any endpoint reads back as itself, and no text throws', async () => {
  const hosts = fc.oneof(
    fc.domain().filter((name) => !name.includes('xn--')),
    fc.ipV4(),
    fc.constant('fd00::80'),
  );
  const ports = fc.oneof(fc.constantFrom(80, 443), fc.integer({ min: 1, max: 65535 }));
  const property = fc.property(hosts, ports, fc.string(), (host, port, noise) => {
    expect(parseHostPattern(formatEndpoint({ host, port }))).toEqual({ host, port });
    expect(parseHostPattern(host)).toEqual({ host });
    expect(covers(noise, target)).toBe(false);
  });
  await fc.assert(property, SEEDED);
});

const PRIVATE = [
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.31.0.1',
  '192.168.0.1',
  '100.64.0.1',
  '224.0.0.1',
  '::1',
  '::',
];
const PRIVATE_IPV6 = ['fd12::1', '::ffff:10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::'];
const METADATA = ['169.254.169.254', '::ffff:169.254.169.254', '168.63.129.16', 'fd00:ec2::254', 'fe80::1'];

test('an address is judged by its range and by how its name was allowed', () => {
  const all = ['93.184.215.14', '2606:2800::1', ...PRIVATE, ...PRIVATE_IPV6, ...METADATA];
  const allowed = (policy) => all.filter((address) => allowsAddress({ ...OFFLINE, ...policy }, target, address));
  expect(allowed({})).toEqual([]);
  expect(allowed({ public: true })).toEqual(all.slice(0, 2));
  expect(allowed({ hosts: [target.host] })).toEqual(all.slice(0, 2));
  expect(allowed({ privateHosts: [target.host] })).toEqual(all.slice(0, -METADATA.length));
});

test("the operator's policy narrows a repository's", () => {
  const allow = ['example.com', 'localhost:5432', 'localhost', 'db.corp.test'];
  const network = (sandboxMode, policy) =>
    networkFor({ sandboxMode, network: { allow } }, { ...OWN_MACHINE, ...policy });
  expect(network('public')).toEqual({ public: true, hosts: allow, privateHosts: allow });
  expect(network('public', { sandboxMode: 'allow-list' }).public).toBe(false);
  expect(network('allow-list', { sandboxMode: 'public' }).public).toBe(false);
  expect(network('offline', { sandboxMode: 'public' })).toEqual(OFFLINE);
  expect(network('public', { sandboxMode: 'offline' })).toEqual(OFFLINE);
  expect(network('allow-list', { privateHosts: ['localhost:5432', '*.corp.test'] }).privateHosts).toEqual([
    'localhost:5432',
    'db.corp.test',
  ]);
});

test.each([
  ['', true],
  ['other.test, ample.com', true],
  ['example.com:8443', true],
  ['example.com', false],
  ['other.test, .example.com', false],
  ['*', false],
])('with NO_PROXY=%j the upstream proxy is used: %s', (NO_PROXY, used) => {
  const upstream = upstreamFor({ HTTPS_PROXY: 'proxy.test:3128', NO_PROXY }, 'https', target);
  expect(upstream?.port).toBe(used ? 3128 : undefined);
});
