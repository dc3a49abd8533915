import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Cache } from '../../src/server/disk/cache.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';

const MB = 1_000_000;
const ago = (path, hours) => utimesSync(path, new Date(), new Date(Date.now() - hours * 3_600_000));

function fill(folder, name) {
  writeFiles(folder, { [`${name}/file`]: crypto.getRandomValues(Buffer.alloc(50_000)).toString('hex').repeat(10) });
  return join(folder, name);
}

test('what was used longest ago goes first, and nothing goes while any process uses it', async () => {
  const root = tempFolder();
  const ofAnotherProcess = new Cache(root, Infinity);
  const mirrors = {};
  for (const [index, name] of ['busy', 'old', 'recent'].entries()) {
    const lease = await ofAnotherProcess.lease(name);
    mirrors[name] = fill(lease.mirrors, 'mirror.git');
    await lease[Symbol.asyncDispose]();
    ago(join(lease.mirrors, '..'), 9 - index);
  }
  const busy = await ofAnotherProcess.lease('busy');
  const setups = { stale: fill(busy.setups, 'stale'), copying: fill(busy.setups, 'copying') };
  ago(setups.stale, 2);
  const kept = () =>
    Object.entries({ ...mirrors, ...setups }).flatMap(([name, path]) => (existsSync(path) ? name : []));

  await new Cache(root, 4.5 * MB).trim();
  expect(kept()).toEqual(['busy', 'recent', 'stale', 'copying']);
  expect(await new Cache(root, 1).trim()).toBeGreaterThan(2 * MB);
  expect(kept()).toEqual(['busy', 'copying']);
  await busy[Symbol.asyncDispose]();
  expect([await new Cache(root, 1).trim(), kept()]).toEqual([0, []]);
});
