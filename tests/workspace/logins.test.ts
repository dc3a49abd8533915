import { describe, expect, test } from 'vitest';
import { settingsSchema } from '../../src/contract/settings.ts';
import { authorizationFor, isRead } from '../../src/sandbox/logins.ts';
import { withholdSecrets } from '../../src/workspace/credentials.ts';
import { servePrivately } from '../ecosystems/private-network.ts';
import { serveRepository } from '../git/support.ts';
import { testServer } from '../sandbox/support.ts';
import { git, tempRepository } from '../support/folders.ts';
import { machine, shell, testCheckout } from './support.ts';

const SECRET = 'correcthorse';
const BASIC = `Basic ${btoa(`me:${SECRET}`)}`;
const BEARER = `Bearer ${SECRET}`;

function withheld({ env, files, project = {}, permissionMode = 'workspace-write' }) {
  const repository = { paths: Object.keys(project), read: async (path) => project[path] };
  return withholdSecrets(
    { settings: settingsSchema.parse({}), permissionMode, machine },
    { env, files },
    { files: repository, setup: [] },
  );
}

const variable = (name) => `\${${name}}`;
const server = (password) =>
  `<servers><server><id>own</id><username>me</username><password>${password}</password></server></servers>`;
const REPOSITORY = '<id>own</id><url>https://r.test/a/</url>';

test.each([
  [
    "npm's token, saved on Windows",
    BEARER,
    { files: { '.npmrc': `\ufeff//r.test/a/:_authToken = "${SECRET}"\r\nalways-auth=true\r\n` } },
  ],
  ["npm's pair", BASIC, { files: { '.npmrc': `//r.test/a/:_auth=${btoa(`me:${SECRET}`)}` } }],
  ["npm's password", BASIC, { files: { '.npmrc': `//r.test/a/:username=me\n//r.test/a/:_password=${btoa(SECRET)}` } }],
  [
    "a variable that the project's .npmrc names",
    BEARER,
    { env: { T: SECRET }, project: { 'web/.npmrc': `//r.test/a/:_authToken=${variable('T')}` } },
  ],
  [
    "Yarn's scope",
    BEARER,
    {
      files: {
        '.yarnrc.yml': `npmScopes:\n  own:\n    npmRegistryServer: https://r.test/a\n    npmAuthToken: ${SECRET}`,
      },
    },
  ],
  [
    "Yarn's variables",
    BASIC,
    { env: { YARN_NPM_REGISTRY_SERVER: 'https://r.test/a', YARN_NPM_AUTH_IDENT: `me:${SECRET}` } },
  ],
  ["pip's URL", BASIC, { files: { '.config/pip/pip.conf': `[global]\nindex-url = https://me:${SECRET}@r.test/a/` } }],
  ["Go's URL", BASIC, { env: { GOPROXY: `https://me:${SECRET}@r.test/a,direct`, GOPRIVATE: 'r.test' } }],
  ['netrc', BASIC, { files: { '.netrc': `# Ours\nmachine r.test\n  login me\n  password ${SECRET}\n` } }],
  [
    "uv's index",
    BASIC,
    {
      env: { UV_INDEX_OUR_OWN_USERNAME: 'me', UV_INDEX_OUR_OWN_PASSWORD: SECRET },
      project: { 'pyproject.toml': '[[tool.uv.index]]\nname = "our-own"\nurl = "https://r.test/a"' },
    },
  ],
  [
    "Poetry's source",
    BASIC,
    {
      env: { POETRY_HTTP_BASIC_OWN_USERNAME: 'me', POETRY_HTTP_BASIC_OWN_PASSWORD: SECRET },
      project: { 'pyproject.toml': '[[tool.poetry.source]]\nname = "own"\nurl = "https://r.test/a"' },
    },
  ],
  [
    "Cargo's token",
    BEARER,
    {
      files: { '.cargo/credentials.toml': `[registries.own]\ntoken = "${BEARER}"` },
      project: { '.cargo/config.toml': '[registries.own]\nindex = "sparse+https://r.test/a/"' },
    },
  ],
  [
    "Maven's mirror",
    BASIC,
    {
      env: { P: SECRET },
      files: { '.m2/settings.xml': `<settings>${server(variable('env.P'))}<mirror>${REPOSITORY}</mirror></settings>` },
    },
  ],
  [
    "Maven's repository",
    BASIC,
    {
      files: { '.m2/settings.xml': `<settings>${server(SECRET)}</settings>` },
      project: { 'pom.xml': `<project><repository>${REPOSITORY}</repository></project>` },
    },
  ],
])('keeps outside the secret of %s', async (_name, header, given) => {
  const { inside, logins, exposed } = await withheld(given);
  for (const form of [SECRET, btoa(SECRET), btoa(`me:${SECRET}`)]) expect(JSON.stringify(inside)).not.toContain(form);
  expect(exposed).toEqual([]);
  expect(authorizationFor(logins, new URL('https://r.test/a/package'))).toBe(header);
  expect(authorizationFor(logins, new URL('http://r.test/a/package'))).toBeUndefined();
});

test('names what it cannot keep outside, and changes none of that', async () => {
  const env = { NPM_TOKEN: 'for-no-known-host', BUNDLE_R__TEST: 'me:gems', PIP_INDEX_URL: 'https://me:p%40ss@r.test/' };
  const files = { '.gradle/gradle.properties': 'pw=1', '.netrc': 'default login me password anywhere' };
  const { inside, exposed, logins } = await withheld({ env, files });
  expect(exposed).toEqual(['NPM_TOKEN', 'BUNDLE_R__TEST', ...Object.keys(files)]);
  expect(inside).toEqual({ env: { ...env, PIP_INDEX_URL: 'https://withheld:withheld@r.test/' }, files });
  expect(logins).toEqual([{ url: 'https://r.test/', authorization: `Basic ${btoa('me:p@ss')}` }]);
  expect(await withheld({ env, permissionMode: 'full-access' })).toMatchObject({
    logins: [],
    exposed: Object.keys(env),
  });
});

test.each([
  ['a tool that we do not know has the same password', { BUNDLE_R__TEST: `me:${SECRET}` }, ['BUNDLE_R__TEST'], 1],
  ['the registry has a certificate of its own', { PIP_TRUSTED_HOST: 'r.test' }, ['PIP_INDEX_URL'], 0],
])('setup still works where %s', async (_name, more, names, proxied) => {
  const env = { PIP_INDEX_URL: `https://me:${SECRET}@r.test/`, ...more };
  const { inside, exposed, logins } = await withheld({ env });
  expect([exposed, logins.length]).toEqual([names, proxied]);
  for (const name of names) expect(inside.env[name]).toBe(env[name]);
});

describe("the proxy's rule", () => {
  const logins = [
    { url: 'https://r.test/team/', authorization: 'team' },
    { url: 'https://r.test/team/inner', authorization: 'inner' },
    { url: 'http://127.0.0.1:4873/', authorization: 'local' },
  ];
  test.each([
    ['https://r.test/team/a', undefined, 'team'],
    ['https://R.test:443/team/inner/a', 'Bearer withheld', 'inner'],
    ['https://r.test/teammate', undefined, undefined],
    ['https://r.test/team/../other', undefined, undefined],
    ['https://r.test/files/a', `Basic ${btoa('me:withheld')}`, 'team'],
    ['https://r.test/team/a', 'Bearer its-own', 'Bearer its-own'],
    ['https://r.test:8443/team/a', 'Bearer withheld', undefined],
    ['http://r.test:443/team/a', 'Bearer withheld', undefined],
    ['https://r.test.other.test/team/a', 'Bearer withheld', undefined],
    ['http://localhost:4873/a', undefined, 'local'],
    ['http://localhost:4874/a', undefined, undefined],
  ])('%s with %s gets %s', (url, sent, header) => expect(authorizationFor(logins, new URL(url), sent)).toBe(header));

  test('reads are GET, HEAD and a fetch by git', () => {
    const requests = [
      'GET /a',
      'HEAD /a',
      'POST /a.git/git-upload-pack',
      'POST /a.git/git-receive-pack',
      'PUT /a',
      'DELETE /a',
      'TRACE /a',
    ];
    const reads = requests.filter((request) =>
      isRead(request.split(' ')[0], new URL(request.split(' ')[1], 'https://r.test')),
    );
    expect(reads).toEqual(requests.slice(0, 3));
  });
});

test('setup reads from private registries and submodules, cannot write to them, and has no secret to store', async () => {
  const seen = [];
  const storage = await testServer(({ headers }, response) =>
    response.end(`stored for ${headers.authorization ?? 'anyone'}\n`),
  );
  const answer = ({ method, url, headers }, response) => {
    if (headers.authorization !== BASIC) return response.writeHead(401).end('refused\n');
    seen.push(`${method} ${url}`);
    if (url === '/moved') return response.writeHead(302, { location: `http://127.0.0.1:${storage.port}/` }).end();
    response.writeHead(200, { 'set-cookie': 'session=1' }).end('private\n');
  };
  const [secure, plain] = [await servePrivately(answer), await testServer(answer)];
  const library = tempRepository({ lib: 'library\n' });
  const origin = await serveRepository(library, SECRET);
  const repository = tempRepository({ '.gitmodules': `[submodule "lib"]\npath = lib\nurl = ${origin.url}\n` });
  git(repository, 'update-index', '--add', '--cacheinfo', `160000,${git(library, 'rev-parse', 'HEAD')},lib`);
  git(repository, 'commit', '--message=Add a submodule');

  const registryCredentials = {
    env: { PIP_INDEX_URL: `http://me:${SECRET}@127.0.0.1:${plain.port}` },
    files: {
      '.netrc': `machine 127.0.0.2 login me password ${SECRET}`,
      '.git-credentials': origin.url.replace('//', `//x-access-token:${SECRET}@`),
    },
  };
  const setup = `{ env; cat ~/.netrc ~/.git-credentials; } | gzip > kept.gz
    printf me:%s "$(cut -d' ' -f6 ~/.netrc)" | base64 > kept.b64
    exec > log 2>&1
    curl -sSn --cookie-jar cookies https://${secure.host}/curl
    NODE_USE_ENV_PROXY=1 node --no-warnings -e 'fetch("https://${secure.host}/node").then((r) => r.text()).then((text) => process.stdout.write(text))'
    curl -sS $PIP_INDEX_URL/plain
    curl -sSL https://${secure.host}/moved
    curl -sSn --request PUT --data x https://${secure.host}/publish`;
  const allow = [
    secure.host,
    ...[plain.port, storage.port, new URL(origin.url).port].map((port) => `localhost:${port}`),
  ];
  const { workspace, events } = await testCheckout(repository, {
    settings: { setup: [setup], network: { allow } },
    machine: { ...machine, env: { ...machine.env, SSL_CERT_FILE: secure.bundle } },
    registryCredentials,
  });

  expect((await shell(workspace.sandbox, 'cat log lib/lib')).split('\n')).toEqual([
    ...['private', 'private', 'private', 'stored for anyone'],
    `Setup may only read from ${secure.host}.`,
    'library',
  ]);
  expect(await shell(workspace.sandbox, 'zcat kept.gz; base64 -d kept.b64; cat cookies')).not.toMatch(
    new RegExp(`${SECRET}|session=|\\tsession`),
  );
  expect(await shell(workspace.sandbox, `curl -sS https://${secure.host}/later`)).toBe('refused');
  expect(seen).toEqual(['GET /curl', 'GET /node', 'GET /plain', 'GET /moved']);
  expect(events.filter(({ type }) => type === 'run.notice')).toEqual([]);
});
