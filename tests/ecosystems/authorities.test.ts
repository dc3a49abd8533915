import { expect, test } from 'vitest';
import { OFFLINE } from '../../src/sandbox/network.ts';
import { lacks } from '../fixtures/ecosystems.ts';
import { testSandbox } from '../sandbox/support.ts';
import { servePrivately } from './private-network.ts';

const CLIENTS = {
  curl: 'curl -sS $URL',
  node: `node --no-warnings -e "fetch('$URL').then((reply) => reply.text()).then(console.log)"`,
  python3: `python3 -c "import urllib.request as web; print(web.urlopen('$URL').read().decode())"`,
  java: 'java Fetch.java $URL',
};
const FETCH_JAVA = `class Fetch {
  public static void main(String[] url) throws Exception {
    java.net.URI.create(url[0]).toURL().openStream().transferTo(System.out);
  }
}`;

test.for(Object.keys(CLIENTS))('%s trusts the authority in SSL_CERT_FILE', async (program, { skip }) => {
  skip(lacks(program), `${program} is not installed`);
  const { host, bundle } = await servePrivately((_request, response) => response.end('trusted'));
  const { PATH, HOME } = process.env;
  const { sh } = await testSandbox({
    files: { 'Fetch.java': FETCH_JAVA },
    machine: { env: { PATH, HOME, SSL_CERT_FILE: bundle }, hiddenPaths: [] },
    network: { ...OFFLINE, privateHosts: [host] },
    // Java asks no proxy for any loopback address unless it is told to.
    env: { URL: `https://${host}`, JAVA_TOOL_OPTIONS: '-Dhttp.nonProxyHosts=' },
  });
  expect(await sh(CLIENTS[program])).toMatch(/^trusted$/m);
});
