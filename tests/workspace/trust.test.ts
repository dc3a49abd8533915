import { expect, test } from 'vitest';
import { OWN_MACHINE } from '../../src/contract/policy.ts';
import { settingsSchema } from '../../src/contract/settings.ts';
import { commitMessage } from '../../src/tasks/delivery/commit.ts';
import { setupOptions, withCheckout } from '../../src/tasks/session/checkout.ts';
import { openTestbed } from '../../src/workspace/testbed.ts';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';
import { machine, mirrorOf, shell } from './support.ts';

const OURS = commitMessage({ request: { actor: 'maintainer' }, redact: String }, { title: 'Mend it' }, '');

/** A repository whose setup notes the sources that it ran on, and whether it had the token. */
async function world(setup = 'echo $(cat manifest s*; [ -z "$TOKEN" ] || echo trusted) >> log') {
  const repository = tempRepository({ manifest: 'v1\n', source: 'a\n', '.gitignore': 'log\n' });
  const mirror = await mirrorOf(repository);
  const [defaultHead, events] = [await mirror.fetch('HEAD'), []];
  const registryCredentials = { env: { TOKEN: 's3cret-value' }, files: { login: 'name' } };
  const run = {
    workspaceHost: { machine, policy: OWN_MACHINE, registryCredentials, setupsFolder: tempFolder() },
    request: { task: 'fix' },
    hosted: { defaultHead },
    settings: settingsSchema.parse({ setup }),
    permissionMode: 'workspace-write',
    scratch: tempFolder(),
    emit: (_type, { text }) => events.push(text),
    signal: new AbortController().signal,
  };
  const look = async (choice) =>
    withCheckout(run, { mirror, commit: await mirror.fetch('HEAD'), ...choice }, ({ workspace }) =>
      shell(workspace.sandbox, 'cat log source; git status --short'),
    );
  return { repository, mirror, run, look, events };
}

test("a fork's setup gets no credentials, and shares nothing with a branch of the same name", async () => {
  const { look, events } = await world();
  expect(await look({ ref: 'main', fork: true })).toBe('v1 a\na');
  expect(await look({ ref: 'main' })).toBe('v1 a trusted\na');
  expect(await look({ ref: 'main', fork: true })).toBe('v1 a\na');
  expect(events.filter((text) => text.startsWith('Reusing'))).toHaveLength(1);
});

test('credentials stop at the last commit before ours, until those are merged', async () => {
  const { repository, look, run } = await world();
  commitFiles(repository, { manifest: 'v2\n' });
  commitFiles(repository, { source: 'b\n' }, OURS);
  expect(await look({ ref: 'one' })).toBe('v2 a trusted\nb');

  commitFiles(repository, { manifest: 'v3\n' }, OURS);
  commitFiles(repository, { source: 'c\n' });
  expect(await look({ ref: 'two' })).toBe('v2 a trusted\nv3 c\nc');

  run.hosted.defaultHead = git(repository, 'rev-parse', 'HEAD~');
  expect(await look({ ref: 'three' })).toBe('v3 c trusted\nc');
});

test.each([
  ['a person', 'Bump it', 'v2 a trusted'],
  ['the model', OURS, 'v2 a'],
])('a head whose manifest %s changed is set up with as much trust', async (_author, message, setup) => {
  const { repository, run, mirror } = await world();
  const head = await mirror.fetch(commitFiles(repository, { manifest: 'v2\n', source: 'b\n' }, message));
  const choice = { mirror, commit: run.hosted.defaultHead, head, ref: 'pull' };
  const testbed = await openTestbed(await setupOptions(run, choice));
  const lastSetup = (tree) => testbed.withTree(tree, (sandbox) => shell(sandbox, 'tail -n 1 log; test ! -e ~/login'));
  expect(await lastSetup(head)).toBe(setup);
  expect(await lastSetup(await mirror.buildTree(head, [{ path: 'manifest', content: 'v3\n' }]))).toBe('v3 a');
});

test("a task that goes on after a registry's refusal sees its own commit, and says why", async () => {
  const { repository, look, events } = await world('touch log; echo npm error code E401; false');
  commitFiles(repository, { source: 'b\n' }, OURS);
  expect(await look({ ref: 'one', readOnly: true })).toBe('b');
  expect(events).toContainEqual(expect.stringContaining('A registry wants a login'));
});
