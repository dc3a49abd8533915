import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { ChangedFile } from './change.ts';

const LOCKFILE = /\.lock(?:b|file)?$|-lock\.(?:json|yaml)$|^npm-shrinkwrap\.json$|^go(?:\.work)?\.sum$/;
const FOR_TESTS = /dev|test/;

const namesSchema = z.record(z.string(), z.string()).default({});
const packageSchema = z.looseObject({ dependencies: namesSchema, scripts: namesSchema });

export const isLockfile = (path: string): boolean => LOCKFILE.test(posix.basename(path));

/**
 * Whether these manifest changes only give the tests something to run with. If so they belong to the test part, or a
 * test would fail "before" for want of a library. They go together or not at all, since lockfiles must stay in step.
 */
export function onlyEquipTests(manifests: readonly ChangedFile[]): boolean {
  const written = manifests.filter(({ path }) => !isLockfile(path));
  return written.length > 0 && written.every(onlyEquips);
}

function onlyEquips({ status, path, oldText, newText }: ChangedFile): boolean {
  if (status === 'added') return FOR_TESTS.test(posix.basename(path));
  if (status !== 'modified' || oldText === undefined || newText === undefined) return false;
  if (posix.basename(path) === 'package.json') return packageOnlyEquips(oldText, newText);
  return FOR_TESTS.test(posix.basename(path)) || onlyAddsWords(oldText, newText);
}

function packageOnlyEquips(oldText: string, newText: string): boolean {
  const [before, after] = [oldText, newText].map(readPackage);
  if (!before || !after) return false;
  const grows = (key: 'dependencies' | 'scripts') =>
    Object.entries(before[key]).every(([name, value]) => after[key][name] === value);
  const unread = { dependencies: null, scripts: null, devDependencies: null, version: null };
  return (
    grows('dependencies') && grows('scripts') && isDeepStrictEqual({ ...before, ...unread }, { ...after, ...unread })
  );
}

function readPackage(text: string) {
  try {
    return packageSchema.parse(JSON.parse(text.trim()));
  } catch {
    return undefined;
  }
}

/** Adding a dependency keeps every word, in order. Changing a version does not. */
function onlyAddsWords(oldText: string, newText: string): boolean {
  const [kept = [], words = []] = [oldText, newText].map((text) => text.match(/[\w.-]+/g) ?? []);
  let found = 0;
  for (const word of words) if (word === kept[found]) found++;
  return found === kept.length;
}
