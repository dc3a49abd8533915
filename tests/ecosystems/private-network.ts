// A company's network on loopback: its own certificate authority, a proxy, and an npm registry.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { testServer } from '../sandbox/support.ts';
import { tempFolder } from '../support/folders.ts';

/** A loopback address that commands do not take for their own, so they ask the sandbox's proxy for it. */
const ELSEWHERE = '127.0.0.2';

/** Serves HTTPS under a new authority. `bundle` is the file that makes a client trust it. */
export async function servePrivately(handler) {
  const cwd = tempFolder();
  const certify = (name, more) => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`;
    execFileSync('openssl', `req -x509 ${key} -subj /CN=${name} -out ${name}.pem ${more}`.split(' '), {
      cwd,
      stdio: 'pipe',
    });
  };
  certify('authority', '-addext keyUsage=keyCertSign');
  // Through a proxy, npm checks a bare address as if it were localhost.
  const leaf = `-addext subjectAltName=IP:${ELSEWHERE},DNS:localhost -addext basicConstraints=CA:FALSE`;
  certify('server', `-CA authority.pem -CAkey authority.key ${leaf}`);
  const [key, cert] = ['server.key', 'server.pem'].map((name) => readFileSync(join(cwd, name)));
  const server = createServer({ key, cert }, handler).listen(0, ELSEWHERE);
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { host: `${ELSEWHERE}:${server.address().port}`, bundle: join(cwd, 'authority.pem') };
}

/** Relays to these hosts and no others. `carried` has `host path`, or `host tunnel`, for each request. */
export async function startProxy(hosts) {
  const carried = new Set();
  const { server, port } = await testServer((incoming, response) => {
    const { url, method, headers } = incoming;
    const { host, pathname } = new URL(url);
    if (!hosts.includes(host)) return response.writeHead(403).end();
    carried.add(`${host} ${pathname}`);
    const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(url, { method, headers }, relay).on('error', () => response.destroy()));
  });
  server.on('connect', ({ url: host }, client) => {
    if (!hosts.includes(host)) return client.destroy();
    carried.add(`${host} tunnel`);
    const [address, targetPort] = host.split(':');
    const target = connect(targetPort, address).on('error', () => client.destroy());
    client.on('error', () => target.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(target).pipe(client);
  });
  return { url: `http://127.0.0.1:${port}`, carried };
}

function tarballOf(name, source) {
  const cwd = tempFolder({
    'package/package.json': JSON.stringify({ name, version: '1.0.0' }),
    'package/index.js': source,
  });
  return execFileSync('tar', ['-cz', 'package'], { cwd });
}

/** Packages whose names start with "private" need the token. `withToken` has the names that were asked for with it. */
export async function startRegistry(token, sources) {
  const tarballs = new Map(Object.entries(sources).map(([name, source]) => [name, tarballOf(name, source)]));
  const withToken = new Set();
  const distOf = (name) => ({
    tarball: `https://${server.host}/${name}/-/${name}-1.0.0.tgz`,
    integrity: `sha512-${createHash('sha512').update(tarballs.get(name)).digest('base64')}`,
  });
  const server = await servePrivately(({ url, headers }, response) => {
    const [, name] = url.split('/');
    if (!tarballs.has(name)) return response.writeHead(404).end();
    if (headers.authorization === `Bearer ${token}`) withToken.add(name);
    else if (name.startsWith('private')) return response.writeHead(401).end();
    if (url.endsWith('.tgz')) return response.end(tarballs.get(name));
    const versions = { '1.0.0': { name, version: '1.0.0', dist: distOf(name) } };
    response.end(JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions }));
  });
  return { ...server, withToken, distOf };
}
