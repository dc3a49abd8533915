import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { OWN_MACHINE } from '../../src/contract/policy.ts';
import { settingsSchema } from '../../src/contract/settings.ts';
import { localRemote } from '../../src/git/local.ts';
import { openMirror } from '../../src/git/mirror.ts';
import { openCheckout } from '../../src/workspace/checkout.ts';
import { openInPlace } from '../../src/workspace/in-place.ts';
import { openTestbed } from '../../src/workspace/testbed.ts';
import { tempFolder } from '../support/folders.ts';

export const machine = { env: { PATH: process.env.PATH }, hiddenPaths: [] };

export const mirrorOf = (repository) =>
  openMirror({ path: join(tempFolder(), 'mirror'), machine, remote: localRemote(repository) });

async function opened(open, { settings = {}, ...options }) {
  const events = [];
  const workspace = await open({
    settings: settingsSchema.parse(settings),
    permissionMode: 'workspace-write',
    policy: OWN_MACHINE,
    machine,
    folder: tempFolder(),
    emit: (type, data) => events.push({ type, ...data }),
    signal: new AbortController().signal,
    ...options,
  });
  onTestFinished(() => workspace.close());
  return { workspace, events };
}

async function openedOn(open, repository, { mirror: given, merge, ...options }) {
  const mirror = given ?? (await mirrorOf(repository));
  const commit = await mirror.fetch('HEAD');
  return {
    mirror,
    commit,
    ...(await opened(open, { mirror, commit, merge: merge && (await mirror.fetch(merge)), ...options })),
  };
}

export const testCheckout = (repository, options = {}) => openedOn(openCheckout, repository, options);
export const testInPlace = (workdir, options = {}) => opened(openInPlace, { workdir, ...options });

export async function testTestbed(repository, options = {}) {
  const { workspace: testbed, ...rest } = await openedOn(openTestbed, repository, options);
  return { testbed, ...rest };
}

/** Runs a command that must succeed, and gives its output. */
export async function shell(sandbox, cmd) {
  const { code, output } = await sandbox.run({ cmd: ['bash', '-ec', cmd] });
  if (code !== 0) throw new Error(`${cmd} exited with ${code}: ${output.head}`);
  return output.head.trimEnd();
}

/** The workspace's change, as `status path` lines. */
export async function changeOf(workspace) {
  const { mirror, base } = await workspace.testbed();
  const changes = await mirror.changes(base, await workspace.captureTree(), { renames: false });
  return changes.map(({ status, path }) => `${status} ${path}`);
}
