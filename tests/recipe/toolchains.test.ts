// The machine's layout follows the scripts that build GitHub's Ubuntu images.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'smol-toml';
import { expect, onTestFinished, test } from 'vitest';
import { machineEnv } from '../fakes/runner.ts';
import { lacks } from '../fixtures/ecosystems.ts';
import { DIST } from '../support/dist.ts';
import { commitFiles, tempFolder, tempRepository } from '../support/folders.ts';
import { shell, testTestbed } from '../workspace/support.ts';

const printing = (text) => `#!/bin/sh\necho '${text}'\n`;

async function setUp(files, env, settings = {}) {
  const machine = { env: { ...machineEnv(), ...env }, hiddenPaths: [] };
  const { testbed, commit } = await testTestbed(tempRepository(files), { machine, settings });
  return {
    used: testbed.project.recipe.toolchains,
    run: (cmd) => testbed.withTree(commit, (sandbox) => shell(sandbox, cmd)),
  };
}

test("takes the pinned version from the runner's tool cache", async () => {
  const programs = ['16.20.2', '18.20.8'].map((version) => [`node/${version}/x64/bin/node`, printing(`v${version}`)]);
  const cache = tempFolder({ ...Object.fromEntries(programs), 'node/16.20.2/x64.complete': '' });
  for (const [path] of programs) chmodSync(join(cache, path), 0o755);
  const { used, run } = await setUp({ '.nvmrc': 'v16\r\n' }, { RUNNER_TOOL_CACHE: cache });
  expect(used).toEqual([{ tool: 'node', wanted: 'v16', used: '16.20.2', met: true, source: '.nvmrc' }]);
  expect(await run('node --version')).toBe('v16.20.2');
});

test('JAVA_HOME is set as on a runner, where the machine does not set it', async () => {
  const home = tempFolder({ 'bin/javac': printing('javac 21'), release: '', 'lib/jvm.cfg': '' });
  const links = tempFolder({});
  symlinkSync(join(home, 'bin/javac'), join(links, 'javac'));
  const { run } = await setUp({ 'a.txt': '' }, { JAVA_HOME: undefined, PATH: `${links}:${machineEnv().PATH}` });
  expect(await run('echo "$JAVA_HOME"')).toBe(home);
});

/** Serves one release in rustup's format, whose programs only say their version. */
async function startRustMirror(version) {
  const target = /host: (\S+)/.exec(execFileSync('rustc', ['-vV'], { encoding: 'utf8' }))[1];
  const served = new Map();
  const server = createServer(({ url }, response) =>
    response.writeHead(served.has(url) ? 200 : 404).end(served.get(url)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const host = `localhost:${server.address().port}`;
  const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
  const names = ['rustc', 'cargo', 'clippy', 'rustfmt'];
  const packages = [...names, 'rust'].map((name) => {
    const folder = tempFolder({
      'top/rust-installer-version': '3',
      'top/components': name,
      [`top/${name}/manifest.in`]: `file:bin/${name}`,
      [`top/${name}/bin/${name}`]: `#!/bin/sh\n[ "$1" = --print ] && exec dirname "$(dirname "$0")"\necho ${name} ${version}\n`,
    });
    const archive = execFileSync('tar', ['--mode=755', '-czf', '-', '-C', folder, 'top']);
    served.set(`/${name}.tar.gz`, archive);
    const components = name === 'rust' ? names.map((pkg) => ({ pkg, target })) : [];
    const download = {
      available: true,
      url: `http://${host}/${name}.tar.gz`,
      hash: hashOf(archive),
      components,
      extensions: [],
    };
    return [name, { version, target: { [target]: download } }];
  });
  const manifest = stringify({
    'manifest-version': '2',
    date: '2020-01-01',
    pkg: Object.fromEntries(packages),
    profiles: { minimal: ['rustc', 'cargo'] },
  });
  served
    .set(`/dist/channel-rust-${version}.toml`, manifest)
    .set(`/dist/channel-rust-${version}.toml.sha256`, hashOf(manifest));
  return host;
}

test('has rustup fetch a pinned Rust beside a home that it cannot write, and otherwise says what is used', async ({
  skip,
}) => {
  skip(lacks('rustup'), 'rustup is not installed');
  const host = await startRustMirror('1.61.7');
  const pinning = (channel) =>
    setUp(
      { 'rust-toolchain.toml': stringify({ toolchain: { channel } }) },
      { RUSTUP_DIST_SERVER: `http://${host}` },
      { network: { allow: host } },
    );

  const fetched = await pinning('1.61.7');
  expect(fetched.used).toMatchObject([{ used: '1.61.7', met: true }]);
  expect(await fetched.run('cargo --version')).toBe('cargo 1.61.7');

  const absent = await pinning('1.62.7');
  expect(absent.used).toMatchObject([{ wanted: '1.62.7', met: false }]);
  expect(await absent.run('rustc --version')).toContain(`rustc ${absent.used[0].used}`);
});

test('a Rust component that cannot be had does not stop Cargo', async ({ skip }) => {
  skip(lacks('rustup'), 'rustup is not installed');
  const { run } = await setUp(
    {
      'rust-toolchain.toml': stringify({ toolchain: { components: ['rustc-dev'] } }),
      'Cargo.toml': stringify({ package: { name: 'calc', version: '0.1.0' } }),
      'src/lib.rs': '',
    },
    { RUSTUP_DIST_SERVER: 'http://localhost:9' },
  );
  expect(await run('cargo --version')).toMatch(/^cargo 1/);
});

test('uv goes on with the Python at hand where the pinned one cannot be had', { timeout: 200_000 }, async () => {
  const { used, run } = await setUp({
    '.python-version': '3.99\n',
    'pyproject.toml': stringify({ project: { name: 'calc', version: '1' }, tool: { uv: { package: false } } }),
    'calc.py': '',
  });
  expect(used).toMatchObject([{ wanted: '3.99', met: false }]);
  expect(await run('uv run --quiet --no-sync python --version')).toBe(`Python ${used[0].used}`);
});

test('runs a Go that a system folder links to in /opt, as a user who is not root', async ({ skip }) => {
  skip(lacks('go'), 'Go is not installed');
  const root = execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim();
  const [cached, links] = ['/opt/hostedtoolcache/go/1/x64', tempFolder()];
  symlinkSync(`${cached}/bin/go`, join(links, 'hosted-go'));
  const repository = tempRepository({ '.github/agent.yml': 'checks: hosted-go version\n' });
  commitFiles(repository, { a: 'a' });
  const runner = [
    '--unshare-user',
    '--uid',
    '1001',
    '--dev-bind',
    '/',
    '/',
    '--tmpfs',
    '/opt',
    '--ro-bind',
    root,
    cached,
    '--ro-bind',
    links,
    '/usr/sbin',
  ];
  const cli = [process.execPath, join(DIST, 'cli.js'), 'verify', '--base', 'HEAD~1', '--json'];
  const env = { PATH: '/usr/sbin:/usr/bin', HOME: tempFolder() };
  const { stdout } = await execa('bwrap', [...runner, ...cli], { cwd: repository, env, extendEnv: false });
  expect(stdout).toContain('go version go1.');
});

test("starts the system's Chromium", async ({ skip }) => {
  skip(lacks('chromium'), 'Chromium is not installed');
  const { run } = await setUp({ 'page.html': '<body><script>document.write(6 * 7)</script>' });
  const quiet = '--disable-gpu --no-first-run --disable-background-networking --disable-component-update';
  expect(
    await run(`chromium --headless --no-sandbox ${quiet} --dump-dom "file://$PWD/page.html" 2>/dev/null`),
  ).toContain('</script>42');
});
