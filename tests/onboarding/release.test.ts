import { cpSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { setAddress } from '../../script/set-address.ts';
import { OWN_ADDRESS } from '../../src/onboarding/address.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';

test('the major tag follows the latest release, and only a sound one', async () => {
  const [clone, origin] = [tempRepository(), tempFolder()];
  git(origin, 'init', '--bare');
  git(clone, 'remote', 'add', 'origin', origin);
  async function release(tag, version = tag.slice(1)) {
    const commit = commitFiles(clone, { 'package.json': JSON.stringify({ version }) });
    git(clone, 'tag', '--annotate', '--message', tag, tag);
    git(clone, 'push', 'origin', tag);
    const { stderr } = await execa(join(PROJECT_ROOT, 'script/move-major-tag'), [tag], { cwd: clone, reject: false });
    return { commit, stderr, major: git(origin, 'rev-parse', 'v1') };
  }

  const first = await release('v1.9.0');
  expect(first.major).toBe(first.commit);
  const latest = await release('v1.10.0');
  expect(latest.major).toBe(latest.commit);
  expect((await release('v1.9.1')).major).toBe(latest.commit);
  expect(await release('v1.11.0', '1.10.0')).toMatchObject({
    major: latest.commit,
    stderr: expect.stringContaining('package.json says 1.10.0'),
  });
});

const textsIn = (cwd, patterns) =>
  globSync(patterns, { cwd, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => ({ name, text: readFileSync(join(parentPath, name), 'utf8') }));

const SHIPPED = ['*.{md,yml,json}', 'docs/**/*.md', 'examples/**', '.github/workflows/*'];

const addressesIn = (root) =>
  new Set(
    textsIn(root, SHIPPED).flatMap(({ text }) => text.match(/(?<=uses: |content\.com\/)[\w-]+\/pullwright/g) ?? []),
  );

test("nothing that we ship names the stranger's organisation that has our name", () => {
  const stranger = /(?:github(?:usercontent)?\.com\/pullwright\b|(?<![\w/.-])pullwright\/pullwright)/i;
  const files = [...textsIn(PROJECT_ROOT, [...SHIPPED, 'src/**']), ...textsIn(DIST, '*.js')];
  expect(files.length).toBeGreaterThan(300);
  expect(files.filter(({ text }) => stranger.test(text)).map(({ name }) => name)).toEqual([]);
  expect(addressesIn(PROJECT_ROOT)).toEqual(new Set([OWN_ADDRESS.repository]));
});

test('one command sets our address everywhere, and can change it again', async () => {
  const root = tempFolder();
  for (const path of ['package.json', 'README.md', 'docs', 'examples', '.github']) {
    cpSync(join(PROJECT_ROOT, path), join(root, path), { recursive: true });
  }
  await expect(setAddress(root, 'someone')).rejects.toThrow('OWNER/pullwright');
  for (const address of ['first-home/pullwright', 'second-home/pullwright']) {
    await setAddress(root, address);
    expect(addressesIn(root)).toEqual(new Set([address]));
    expect(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).repository).toBe(`github:${address}`);
  }
  // A shared workflow's address is the user's own, so that placeholder stays.
  expect(textsIn(root, SHIPPED).filter(({ text }) => /YOUR_GITHUB_ORG(?!\/\.github)|first-home/.test(text))).toEqual(
    [],
  );
});
