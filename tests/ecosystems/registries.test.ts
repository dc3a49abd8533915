import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SANDBOX_NEEDS } from '../../src/ecosystems/list.ts';
import { registryAccess } from '../../src/ecosystems/registries.ts';
import { inheritedEnvironment } from '../../src/sandbox/environment.ts';
import { testServer } from '../sandbox/support.ts';
import { tempFolder } from '../support/folders.ts';

const SECRET = 'secret-9d2e';
const lacks = (tool) => !process.env.CI && spawnSync('sh', ['-c', `command -v ${tool}`]).status !== 0;

/**
 * A machine whose tool is set to a mirror. The mirror's answer names a second server, or redirects there, and the
 * machine's proxy refuses the public registries.
 */
async function discover(program, { home, answer }) {
  const logins = [];
  const serve = async (handler) => {
    const { server, port } = await testServer((request, response) => {
      logins.push(request.headers.authorization ?? []);
      handler(request, response);
    });
    server.on('connect', (_request, client) => client.destroy());
    return `127.0.0.1:${port}`;
  };
  const files = await serve((_request, response) => response.end());
  const mirror = await serve((_request, response) => {
    if (answer) response.end(answer(`http://${files}`));
    else response.writeHead(302, { location: `http://${files}/file` }).end();
  });
  const env = {
    RUSTUP_HOME: join(homedir(), '.rustup'),
    ...inheritedEnvironment(process.env, SANDBOX_NEEDS),
    HOME: tempFolder(home(`http://me:${SECRET}@${mirror}/`, mirror)),
    https_proxy: `http://${await serve(() => {})}`,
  };
  const access = await registryAccess({ env, hiddenPaths: [] }, [`${program} install`]);
  expect(access.hosts).toEqual(expect.arrayContaining([mirror, files]));
  expect(JSON.stringify(access)).not.toContain(SECRET);
  expect(logins.flat()).toEqual([]);
  return { ...access, url: `http://${mirror}/`, publicHosts: access.hosts.filter((host) => host.endsWith(':443')) };
}

test('npm', async () => {
  const { env, homeFiles, url, publicHosts } = await discover('npm', {
    home: (_url, host) => ({
      '.npmrc': `registry=http://${host}/\n@corp:registry=http://${host}/corp\n//${host}/:_authToken=${SECRET}\n`,
    }),
    answer: (files) => JSON.stringify({ dist: { tarball: `${files}/a.tgz` } }),
  });
  expect(env.npm_config_registry).toBe(url);
  expect(homeFiles['.npmrc']).toBe(`@corp:registry = "${url}corp"\n`);
  expect(publicHosts).not.toEqual([]);
});

test('npm, with a password in the URL', async () => {
  const { env, url } = await discover('npm', {
    home: (url) => ({ '.npmrc': `registry=${url}\n` }),
    answer: (files) => JSON.stringify({ dist: { tarball: `${files}/a.tgz` } }),
  });
  expect(env.npm_config_registry).toBe(url);
});

test.skipIf(lacks('pip3'))('pip and uv', async () => {
  const { env, url, publicHosts } = await discover('pip', {
    home: (url) => ({
      '.config/pip/pip.conf': `[global]\nindex-url = ${url}pip\n`,
      '.config/uv/uv.toml': `[[index]]\nurl = "${url}uv"\ndefault = true\n`,
    }),
    answer: (files) => `<a href="${files}/a.whl#sha256=0">a</a>`,
  });
  expect(env).toEqual({ PIP_INDEX_URL: `${url}pip`, UV_DEFAULT_INDEX: `${url}uv` });
  expect(publicHosts).toHaveLength(1);
});

test.skipIf(lacks('go'))('Go', async () => {
  const { env, url, publicHosts } = await discover('go', {
    home: (url) => ({ '.config/go/env': `GOPROXY=${url},direct\nGOSUMDB=sums.test+key\n` }),
  });
  expect(env.GOPROXY).toBe(`${url},direct`);
  expect(publicHosts).toEqual(['sums.test:443']);
});

test.skipIf(lacks('cargo'))('cargo', async () => {
  const { homeFiles, url, publicHosts } = await discover('cargo', {
    home: (url) => ({
      '.cargo/config.toml': `source.crates-io.replace-with = "corp"\n[registries.corp]\nindex = "sparse+${url}"\ntoken = "${SECRET}"\n`,
    }),
    answer: (files) => JSON.stringify({ dl: `${files}/{crate}` }),
  });
  expect(homeFiles['.cargo/config.toml']).toContain(`index = "sparse+${url}"`);
  expect(publicHosts).toHaveLength(1);
});

test.skipIf(lacks('mvn'))('Maven', async () => {
  const { homeFiles, url, publicHosts } = await discover('mvn', {
    home: (url) => ({
      '.m2/settings.xml': `<settings><mirrors><mirror><id>corp</id><mirrorOf>*</mirrorOf><url>${url}</url></mirror></mirrors></settings>`,
    }),
  });
  expect(homeFiles['.m2/settings.xml']).toContain(`<url>${url}</url>`);
  expect(publicHosts).toHaveLength(1);
});
