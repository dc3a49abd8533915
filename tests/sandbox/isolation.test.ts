import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { machineWith, testSandbox } from './support.ts';

const CANARY = 'canary-5f1c';

test.each(['bubblewrap', 'none'])('no variable of the host reaches a command unless listed (%s)', async (isolation) => {
  const machine = machineWith({
    OPENAI_API_KEY: CANARY,
    TZ: 'Asia/Tokyo',
    https_proxy: `http://me:${CANARY}@127.0.0.1:9`,
  });
  const { sh } = await testSandbox({ isolation, machine });
  const seen = await sh(`env; cat ${isolation === 'none' ? '/proc/$PPID/environ' : '/proc/*/environ /proc/*/cmdline'}`);
  expect(seen).toContain('TZ=Asia/Tokyo');
  expect(seen).not.toContain(CANARY);
});

test("the host's files and sockets are out of reach, through links too", async () => {
  const outside = tempFolder({ key: CANARY });
  const server = createServer().listen(join(outside, 'socket'));
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const { sandbox, sh } = await testSandbox();

  expect(await sh(`ln -s ${outside}/key link; cat ${outside}/key link /proc/1/root${outside}/key`)).not.toContain(
    CANARY,
  );
  expect(await sh(`[ -e ${outside}/socket ] || [ -e /etc/shadow ] || echo absent`)).toBe('absent');
  for (const path of [`${outside}/key`, 'link']) {
    await expect(sandbox.readFile(path, { maxBytes: 100 })).rejects.toMatchObject({ code: 'ENOENT' });
  }
  await sh(`mkdir -p ${outside}; echo changed > link`);
  expect(readFileSync(join(outside, 'key'), 'utf8')).toBe(CANARY);
});

test('commands run as an ordinary user with no capability, on a read-only system', async () => {
  const { sh } = await testSandbox();
  expect(await sh('id -un; grep -c "^Cap.*[1-9a-f]0*$" /proc/self/status; grep NoNewPrivs /proc/self/status')).toBe(
    'sandbox\n0\nNoNewPrivs:\t1',
  );
  const folders = '/ /usr /etc /dev /run/pullwright /proc/sys/kernel/hostname /tmp /dev/shm ~ .';
  expect(await sh(`for path in ${folders}; do [ -w $path ] && echo $path; done | xargs`)).toBe(
    '/tmp /dev/shm /home/sandbox .',
  );
});

describe('toolchains', () => {
  function homeWithTools() {
    const says = (word) => `#!/bin/sh\necho ${word}\n`;
    const scripts = {
      '.cargo/bin/plain': says('plain'),
      '.manager/shims/shimmed': '#!/bin/sh\nexec "$(dirname "$0")/../versions/1/bin/real"\n',
      '.manager/versions/1/bin/real': says('shimmed'),
      'runtime/bin/prefixed': '#!/bin/sh\ncat "$(dirname "$0")/../share/word"\n',
      '.local/share/tools/venv/bin/linked': says('linked'),
      'dotfiles/single': says('single'),
    };
    const secrets = [
      ...['.ssh/id', '.npmrc', '.cargo/credentials.toml', '.manager/versions/1/pip.conf', 'runtime/etc/npmrc'],
      ...['runtime/conf/settings.xml', '.local/share/keyrings/login', 'dotfiles/env', 'lib/notes'],
    ];
    const home = tempFolder({
      ...scripts,
      ...Object.fromEntries(secrets.map((path) => [path, CANARY])),
      ...{ 'runtime/include/node/node.h': '', 'runtime/share/word': 'prefixed\n', 'ca.pem': 'authority\n' },
    });
    for (const path of Object.keys(scripts)) chmodSync(join(home, path), 0o755);
    for (const folder of ['.local/bin', 'bin']) mkdirSync(join(home, folder));
    symlinkSync('../share/tools/venv/bin/linked', join(home, '.local/bin/linked'));
    symlinkSync(join(home, 'dotfiles/single'), join(home, 'bin/single'));
    const folders = ['.cargo/bin', '.manager/shims', 'runtime/bin', '.local/bin', 'bin', '.'].map((path) =>
      join(home, path),
    );
    return {
      home,
      env: { HOME: home, PATH: [...folders, process.env.PATH].join(':'), SSL_CERT_FILE: join(home, 'ca.pem') },
    };
  }

  test('work read-only, without their credentials or the rest of the home folder', async () => {
    const { home, env } = homeWithTools();
    const { sh } = await testSandbox({ machine: machineWith(env) });
    expect(await sh('(plain; shimmed; prefixed; linked; single; cat $SSL_CERT_FILE) | xargs')).toBe(
      'plain shimmed prefixed linked single authority',
    );
    expect(await sh(['grep', '-r', CANARY, home])).toBe('');
    expect(await sh(['touch', `${home}/runtime/bin/planted`])).toContain('Read-only file system');
  });

  test('a workspace on PATH chooses neither what is mounted nor what starts the sandbox', async () => {
    const outside = tempFolder({ 'bin/key': CANARY });
    const hostPath = tempFolder({ 'bin/bwrap': `#!/bin/sh\ntouch ${outside}/ran\n` });
    chmodSync(join(hostPath, 'bin/bwrap'), 0o755);
    symlinkSync(join(outside, 'bin/key'), join(hostPath, 'bin/link'));
    symlinkSync(outside, join(hostPath, 'lib'));
    const machine = machineWith({ PATH: `${hostPath}/bin:${process.env.PATH}` });
    const { sh } = await testSandbox({ machine, workspace: { hostPath, path: hostPath } });
    expect(await sh('cat bin/link lib/bin/key')).not.toContain(CANARY);
    expect(existsSync(join(outside, 'ran'))).toBe(false);
  });
});

describe('hidden paths', () => {
  test('are empty below any mount, and stay so when a command tries to move them', async () => {
    const shared = tempFolder({ 'data/db': CANARY, 'data/runs/other': CANARY, open: 'open' });
    const hostPath = tempFolder({ 'config/app.pem': CANARY });
    const hidden = ['data', 'data/runs/other', 'absent'].map((path) => join(shared, path));
    const machine = machineWith({}, [...hidden, join(hostPath, 'config/app.pem')]);
    const { sh } = await testSandbox({ machine, workspace: { hostPath }, readOnlyPaths: [shared] });
    await sh('mv config moved; kill -9 $PPID');
    expect(await sh(`grep -r ${CANARY} . ${shared}; cat ${shared}/open`)).toBe('open');
    expect(await sh('touch config/other && echo writable')).toBe('writable');
  });

  test("leave a run's own folders visible inside the hidden data folder", async () => {
    const root = tempFolder({ 'data/db': CANARY, 'data/run/file': 'mine' });
    const hostPath = join(root, 'data/run');
    const machine = machineWith({}, [join(root, 'data')]);
    const { sh } = await testSandbox({ machine, workspace: { hostPath, path: hostPath }, readOnlyPaths: [root] });
    expect(await sh('ls ..; cat file')).toBe('run\nmine');
  });
});

describe('protectGit', () => {
  function checkoutWithCredentials() {
    const root = tempRepository({ 'app/file': 'text' });
    const header = `[http]\n\textraheader = AUTHORIZATION: basic ${CANARY}\n`;
    writeFiles(root, {
      '.git/included': header,
      '.git/stored': `https://me:${CANARY}@example.com\n`,
      '.git/modules/vendor/lib/HEAD': '',
      '.git/modules/vendor/lib/config': header,
    });
    git(root, 'remote', 'add', 'origin', `https://x-access-token:${CANARY}@example.com/a/b.git`);
    git(root, 'config', 'http.https://example.com/.extraheader', `AUTHORIZATION: basic ${CANARY}`);
    git(root, 'config', `url.https://${CANARY}@example.com/.insteadOf`, 'git@example.com:');
    git(root, 'config', `includeIf.gitdir:${root}/.git.path`, join(root, '.git/included'));
    git(root, 'config', 'credential.helper', 'store --file=.git/stored');
    return root;
  }
  const inPlace = (hostPath, more = {}) =>
    testSandbox({ workspace: { hostPath, path: hostPath, protectGit: true, ...more } });

  async function expectProtected(sh, root) {
    const config = readFileSync(join(root, '.git/config'), 'utf8');
    expect(await sh('git log --format=%s; git remote get-url origin')).toBe('Start\nhttps://example.com/a/b.git');
    expect(await sh(`grep -r ${CANARY} ${root}`)).toBe('');
    await sh(`git config core.fsmonitor planted; touch ${root}/.git/hooks/pre-commit; rm -rf ${root}/.git`);
    expect(await sh('touch new; git status --short')).toBe('?? new');
    expect(existsSync(join(root, '.git/hooks/pre-commit'))).toBe(false);
    expect(readFileSync(join(root, '.git/config'), 'utf8')).toBe(config);
  }

  test('hides stored credentials and refuses hooks and settings', async () => {
    const root = checkoutWithCredentials();
    await expectProtected((await inPlace(root)).sh, root);
  });

  test('does so for a subfolder', async () => {
    const root = checkoutWithCredentials();
    const { sh } = await inPlace(join(root, 'app'), { repositoryRoot: root });
    await expectProtected(sh, root);
    expect(await sh('touch ../beside')).toContain('Read-only file system');
  });

  test('does so for a linked worktree', async () => {
    const [root, linked] = [checkoutWithCredentials(), join(tempFolder(), 'linked')];
    git(root, 'worktree', 'add', '--quiet', linked);
    const { sh } = await inPlace(linked);
    await expectProtected(sh, root);
    expect(await sh('echo "gitdir: elsewhere" > .git')).toContain('Read-only file system');
  });

  test('a planted .git file opens no other repository', async () => {
    const other = tempRepository();
    const { sh } = await inPlace(tempFolder({ '.git': `gitdir: ${other}/.git\n` }));
    expect(await sh(['ls', other])).toContain('No such file');
  });
});
