import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/dist.ts';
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
