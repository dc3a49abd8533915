import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { OFFLINE } from '../../src/sandbox/network.ts';
import { machineWith, testSandbox, testServer } from './support.ts';

/** A loopback address that commands do not take for their own, so they ask the proxy for it. */
const ELSEWHERE = '127.0.0.2';
const DIRECT = machineWith({ no_proxy: '*' });

async function remoteServer(handler) {
  const { port } = await testServer(handler, ELSEWHERE);
  const host = `${ELSEWHERE}:${port}`;
  return { host, port, network: { ...OFFLINE, privateHosts: [host] } };
}

test("the caller may turn off Node's use of the proxy, but not name another proxy", async () => {
  const { sh } = await testSandbox({ env: { NODE_USE_ENV_PROXY: '0', https_proxy: 'http://proxy.test' } });
  expect(await sh('echo $NODE_USE_ENV_PROXY $https_proxy')).toMatch(/^0 http:\/\/127\.0\.0\.1:\d+$/);
});

test('an allowed host answers plain requests and tunnels; its other ports do not', async () => {
  const echo = async (request, response) => response.end(`${request.url} ${(await text(request)).length};`);
  const [allowed, other] = [await remoteServer(echo), await remoteServer()];
  const { sandbox, sh } = await testSandbox({ machine: DIRECT, network: allowed.network });
  const upload = 'head -c 3000000 /dev/zero | curl -sS --data-binary @-';
  expect(await sh(`${upload} 'http://${allowed.host}/a?b' http://${allowed.host}/c`)).toBe('/a?b 3000000;/c 3000000;');
  expect(await sh(`${upload} --proxytunnel http://${allowed.host}/a`)).toBe('/a 3000000;');
  expect(
    await sh(`node --no-warnings -e 'fetch("http://${allowed.host}").then(r => r.text()).then(console.log)'`),
  ).toBe('/ 0;');

  expect(await sh(`curl -sS http://${other.host}`)).toBe(
    `The sandbox blocked ${other.host}, which is not on the allow-list.`,
  );
  expect(await sh(`curl -sS --proxytunnel http://${other.host}`)).toContain('403');
  expect(sandbox.takeBlockedHosts()).toEqual([other.host]);
  expect(sandbox.takeBlockedHosts()).toEqual([]);
});

test("a public network, or a listed name, does not reach the host's loopback", async () => {
  const { port } = await testServer();
  const network = { public: true, hosts: ['localhost'], privateHosts: [] };
  const { sh } = await testSandbox({ machine: DIRECT, network });
  for (const host of ['localhost', '127.0.0.1', '2130706433', '[::ffff:127.0.0.1]']) {
    const answer = await sh(`curl -sS --noproxy '' http://${host}:${port}`, { grantedHosts: [host] });
    expect(answer).toContain('has a loopback or private address');
  }
  expect(await sh(`curl -s --noproxy '*' http://127.0.0.1:${port}; echo $?`)).toBe('7');
});

test('a server started inside answers the next command, past the proxy', async () => {
  const { sandbox, sh } = await testSandbox();
  await sh(`node -e 'http.createServer((_, response) => response.end("inside")).listen(8080)' &`);
  await expect.poll(() => sh('curl -s localhost:8080'), { timeout: 20_000 }).toBe('inside');
  expect(sandbox.takeBlockedHosts()).toEqual([]);
});

test('an allowed local port is forwarded as raw TCP, to a server that speaks first', async () => {
  const server = createServer((client) => {
    client.write('hello\n');
    client.once('data', (data) => client.end(`you said ${data}`));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const { port } = server.address();
  const { sh } = await testSandbox({ network: { ...OFFLINE, privateHosts: [`localhost:${port}`] } });
  const talk = `exec 3<>/dev/tcp/localhost/${port}; read greeting <&3; echo $greeting >&3; cat <&3`;
  expect(await sh(talk)).toBe('you said hello');
});

test('a grant serves its own command alone, and only while it runs', async () => {
  const { host, network } = await remoteServer();
  const { sandbox, sh } = await testSandbox({ machine: DIRECT });
  const get = `curl -sS http://${host}`;
  const afterwards = `(until [ -e go ]; do sleep 0.02; done; ${get} > late) &`;
  const granted = await sandbox.start({ cmd: `${afterwards} read; ${get}`, grantedNetwork: network });
  expect(await sh(get)).toContain('blocked');
  await granted.write('\n');
  await granted.exited;
  expect((await granted.takeOutput()).head).toBe('reached');
  expect(await sh('touch go; until [ -s late ]; do sleep 0.02; done; cat late')).toContain('blocked');
});

test("the machine's own proxy carries what is allowed, with a password that stays outside", async () => {
  const [{ host, port, network }, forbidden] = [await remoteServer(), await remoteServer()];
  const seen = [];
  const note = ({ method, url, headers }) =>
    seen.push(`${method} ${url} ${atob(headers['proxy-authorization'].slice(6))}`);
  const upstream = await testServer((request, response) => note(request) && response.end('relayed'));
  upstream.server.on('connect', (request, client) => {
    note(request);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(connect(port, ELSEWHERE)).pipe(client);
  });
  const url = `http://me:p%40ss@127.0.0.1:${upstream.port}`;
  const machine = machineWith({ http_proxy: url, https_proxy: url, no_proxy: 'example.com' });
  const { sh } = await testSandbox({ machine, network });
  expect(await sh(`curl -sS http://${host}/a; curl -sS --proxytunnel http://${host}`)).toBe('relayedreached');
  expect(await sh(`curl -sS http://${forbidden.host}`)).toContain('blocked');
  expect(seen).toEqual([`GET http://${host}/a me:p@ss`, `CONNECT ${host} me:p@ss`]);
});

test('bad requests and broken servers leave the proxy working', async () => {
  const { host, network } = await remoteServer((request, response) => {
    if (request.url === '/reset') request.socket.resetAndDestroy();
    else if (request.url === '/cut')
      response.writeHead(200, { 'content-length': 99 }).write('x', () => response.destroy());
    else if (request.url === '/odd') request.socket.end('HTTP/1.1 007 Odd\r\n\r\n');
    else if (request.url === '/endless') response.write('x');
    else response.end('reached');
  });
  const { sh } = await testSandbox({ machine: DIRECT, network });
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the shell's syntax
  const open = 'exec 3<>/dev/tcp/127.0.0.1/${http_proxy##*:}';
  const send = (line) => sh(`${open}; printf '${line}\\r\\nHost: x\\r\\n\\r\\n' >&3; head -1 <&3`);
  expect(await send('nonsense')).toContain('400');
  expect(await send('GET /no-host HTTP/1.1')).toContain('502');
  expect(await send('CONNECT [ HTTP/1.1')).toContain('502');
  expect(await sh(`curl -sS http://${host}/reset`)).toContain('could not connect');
  expect(await sh(`curl -sS http://${host}/odd`)).toContain('could not connect');
  expect(await sh(`curl -s http://${host}/cut; echo " $?"`)).toBe('x 18');
  expect(await sh(`curl -s -m 0.2 http://${host}/endless >/dev/null; curl -sS http://${host}`)).toBe('reached');
});

test('closing the sandbox drops its connections to a server that never answers', async () => {
  const asked = Promise.withResolvers();
  const { host, network } = await remoteServer((request) => asked.resolve(request.socket));
  const { sandbox } = await testSandbox({ machine: DIRECT, network });
  await sandbox.start({ cmd: ['curl', `http://${host}`] });
  const connection = await asked.promise;
  await sandbox.close();
  await expect.poll(() => connection.destroyed, { timeout: 20_000 }).toBe(true);
});
