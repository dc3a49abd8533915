// What the benchmarks need of the source, in one bundle.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { OWN_MACHINE } from '../../src/contract/policy.ts';
import { settingsSchema } from '../../src/contract/settings.ts';
import { detectProject } from '../../src/ecosystems/detect.ts';
import { localRemote } from '../../src/git/local.ts';
import { openMirror } from '../../src/git/mirror.ts';
import { readChange } from '../../src/proof/change.ts';
import { inspect } from '../../src/proof/guard/guard.ts';
import { openTestbed } from '../../src/workspace/testbed.ts';

export { createProver } from '../../src/proof/prove.ts';

const machine = { env: process.env, hiddenPaths: [] };
const settings = settingsSchema.parse({});
export const signal = new AbortController().signal;

/** Commits the files and sets them up, with no settings. */
export async function testbedOf(files: Record<string, string>) {
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-bench-'));
  const cwd = join(folder, 'repository');
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(cwd, path)), { recursive: true });
    await writeFile(join(cwd, path), text);
  }
  await execa({
    cwd,
    shell: true,
  })`git init -q && git add . && git -c user.name=Bench -c user.email=bench@example.com commit -qm Start`;
  const mirror = await openMirror({ path: join(folder, 'mirror'), machine, remote: localRemote(cwd) });
  const commit = await mirror.fetch('HEAD');
  const testbed = await openTestbed({
    mirror,
    commit,
    settings,
    permissionMode: 'workspace-write',
    policy: OWN_MACHINE,
    machine,
    folder,
    emit() {},
    signal,
  });
  return Object.assign(testbed, {
    [Symbol.asyncDispose]: () => testbed.close().then(() => rm(folder, { recursive: true })),
  });
}

/** The guard's findings on each of the default branch's last commits or merges. Nothing from the repository runs. */
export async function* findingsIn(path: string, count: number) {
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-bench-'));
  const mirror = await openMirror({ path: folder, machine, remote: { url: pathToFileURL(path).href } });
  const commits = await mirror.commits({ head: await mirror.fetch('HEAD'), limit: count + 1 });
  for (const [index, { id: parent }] of commits.slice(1).entries()) {
    const commit = commits[index]?.id ?? parent;
    const project = await detectProject(await mirror.files(parent), settings);
    yield { commit, findings: (await inspect({ mirror, project }, await readChange(mirror, parent, commit))).findings };
  }
  await rm(folder, { recursive: true });
}
