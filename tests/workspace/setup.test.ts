import { readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRegistryCredentials } from '../../src/settings/registry-credentials.ts';
import { secretsOf } from '../../src/workspace/credentials.ts';
import { SetupFailure } from '../../src/workspace/setup.ts';
import { serveRepository } from '../git/support.ts';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';
import { changeOf, shell, testCheckout, testTestbed } from './support.ts';

const registryCredentials = {
  env: { REGISTRY_TOKEN: 'env.s3cret/[value]', PRIVATE_SCOPE: 'example.com/team' },
  files: { '.config/registry': 'machine example.com login x-access-token password file-s3cret\n' },
};

test('failing setup names the command and the remedy, shows no secret and leaves nothing behind', async () => {
  const [repository, folder] = [tempRepository({ a: 'a' }), tempFolder()];
  const settings = { setup: ['echo "using $REGISTRY_TOKEN"; no-such-program', 'touch later'] };
  const failure = await testCheckout(repository, { settings, folder, registryCredentials }).catch((error) => error);
  expect(failure).toBeInstanceOf(SetupFailure);
  expect(failure).toMatchObject({ command: settings.setup[0], remedy: expect.stringContaining('program is missing') });
  expect(failure.excerpt).toMatch(/^using \*\*\*\n.*not found/);
  expect(readdirSync(folder)).toEqual([]);

  const { workspace, events } = await testCheckout(repository, {
    settings,
    registryCredentials,
    tolerateSetupFailure: true,
  });
  expect(events).toContainEqual({ type: 'run.notice', text: expect.stringContaining('exited with code 127') });
  expect(await shell(workspace.sandbox, 'ls; ls -A ~/.config')).toBe('a');
});

test('registry credentials reach the first setup and nothing after it', async () => {
  const repository = tempRepository({ manifest: '1', notes: 'the password for example.com/team\n' });
  const setup = [
    `cat manifest; mkdir -p deps; echo "[$REGISTRY_TOKEN]" > deps/env; cp ~/.config/registry ~/copy
     printf %s "$REGISTRY_TOKEN" | base64 > deps/encoded; chmod a-w ~/copy; test -f ~/.config/registry || echo none > deps/file`,
  ];
  const { workspace, mirror, commit } = await testCheckout(repository, { settings: { setup }, registryCredentials });
  const look = (sandbox) =>
    shell(sandbox, '! env | grep s3cret; ! grep -r s3cret . ~; cat deps/* ~/copy; ls ~/.config; git status -s -uno');
  const copy = `machine example.com login x-access-token password ${'x'.repeat(11)}`;
  expect(await look(workspace.sandbox)).toBe(`${'x'.repeat(24)}\n[${'x'.repeat(18)}]\n${copy}`);
  const changed = await mirror.buildTree(commit, [{ path: 'manifest', content: '2' }]);
  expect(await (await workspace.testbed()).withTree(changed, look)).toBe(`[]\nnone\n${copy}`);
});

test('reads credentials as people paste them, and quotes none that it cannot read', () => {
  expect(parseRegistryCredentials('export A="b c"\r\n# note\r\nD=e=\r\n', '.npmrc: |\r\n  x=1\r\n')).toEqual({
    env: { A: 'b c', D: 'e=' },
    files: { '.npmrc': 'x=1\n' },
  });
  expect(() => parseRegistryCredentials('s3cret')).toThrow(/^Give registry variables as NAME=value lines\.$/);
  expect(() => parseRegistryCredentials('', '_authToken=s3cret')).toThrow(/^(?!.*s3cret)Give registry files/);
});

test("finds a secret in each package manager's format", async () => {
  const formats = [
    (secret) => `//example.com/:_authToken=${secret}\r\n`,
    (secret) => `[registries.own]\ntoken = "Bearer ${secret}"`,
    (secret) => `<server><username>someone</username><password>${secret}</password></server>`,
    (secret) => `[global]\nindex-url = https://someone:${secret}@example.com/simple`,
    (secret) => `npmAuthToken: '${secret}'`,
    (secret) => `{"auth": "${secret}"}`,
  ];
  const property = fc.property(
    fc.stringMatching(/^\d[\w.+=-]{7,40}$/),
    fc.constantFrom(...formats),
    (secret, format) => {
      const found = secretsOf({ files: { file: format(secret) } });
      expect(found).toContain(secret);
      expect(found.filter((each) => /someone|example/.test(each))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1 });
});

test('a setup is reused within its scope while its inputs are unchanged', async () => {
  const repository = tempRepository({ manifest: '1', source: 'one', gone: '' });
  const folder = tempFolder();
  const settings = { setup: ['cat manifest; date +%N | tee stamp > ~/stamp'] };
  const look = (sandbox) => shell(sandbox, 'cmp stamp ~/stamp; cat stamp');
  const stampIn = async (scope) => {
    const { testbed, commit } = await testTestbed(repository, { settings, setupCache: { folder, scope } });
    return testbed.withTree(commit, look);
  };
  const first = await stampIn('main');
  expect(await stampIn('pull/1')).not.toBe(first);

  const head = commitFiles(repository, { source: 'two', gone: null });
  const { workspace } = await testCheckout(repository, { settings, setupCache: { folder, scope: 'main' } });
  expect(await look(workspace.sandbox)).toBe(first);
  expect(await shell(workspace.sandbox, 'git rev-parse HEAD; git status -s; cat source')).toBe(
    `${head}\n?? stamp\ntwo`,
  );
  expect(await changeOf(workspace)).toEqual([]);

  commitFiles(repository, { manifest: '2' });
  expect(await stampIn('main')).not.toBe(first);
});

test('fetches public submodules, skips private ones without a prompt, and moves no gitlink', async () => {
  const library = tempRepository({ lib: 'library' });
  const origins = { closed: await serveRepository(library, 'token'), open: await serveRepository(library) };
  const repository = tempRepository({ a: 'a' });
  for (const [name, { url }] of Object.entries(origins)) {
    git(repository, 'config', '--file=.gitmodules', `submodule.${name}.path`, name);
    git(repository, 'config', '--file=.gitmodules', `submodule.${name}.url`, url);
    git(repository, 'update-index', '--add', '--cacheinfo', `160000,${git(library, 'rev-parse', 'HEAD')},${name}`);
  }
  git(repository, 'add', '.gitmodules');
  git(repository, 'commit', '--message=Add submodules');
  const allow = Object.values(origins).map(({ url }) => `localhost:${new URL(url).port}`);
  const { workspace, events } = await testCheckout(repository, { settings: { network: { allow } } });
  expect(await shell(workspace.sandbox, 'cat open/lib; ls closed')).toBe('library');
  expect(origins.closed.requests).toBeGreaterThan(0);
  expect(events).toContainEqual({ type: 'run.notice', text: expect.stringContaining('submodule') });
  await shell(
    workspace.sandbox,
    'rmdir closed; echo b > a; cd open; echo x > lib; git -c user.name=A -c user.email=a@example.com commit -qam x',
  );
  expect(await changeOf(workspace)).toEqual(['modified a']);
  const omitted = await workspace.omissions(await workspace.captureTree());
  expect(omitted).toContainEqual({ path: 'open', reason: 'submodule', deliberate: true });
});
