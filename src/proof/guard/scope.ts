import picomatch from 'picomatch';
import type { GuardFinding } from '../../contract/proof.ts';
import type { Mirror } from '../../git/mirror.ts';
import { type Change, pathsOf } from '../change.ts';
import { isLockfile } from '../manifests.ts';
import { counted } from '../wording.ts';

const MAX_FILES = 100;
const MAX_LINES = 3000;

export interface OwnChange {
  protectedPaths: readonly string[];
  /** Where our part begins, as a commit or a tree, when the change holds other people's work too. */
  since?: string;
  /** For a merge: the pull request's change as it stood before, for which its author answers. */
  inherited?: { base: string; head: string };
}

/** The rules that bind only our own changes. */
export async function findOverreach(mirror: Mirror, change: Change, own: OwnChange): Promise<GuardFinding[]> {
  const { protectedPaths, since = change.baseTree } = own;
  const [changes, counts] = await Promise.all([
    mirror.changes(since, change.tree),
    mirror.lineCounts(since, change.tree),
  ]);

  // People write `/deploy` and `deploy/` for a folder, as in CODEOWNERS.
  const globs = (patterns: readonly string[]) =>
    patterns.map((pattern) => pattern.replace(/^!?\.?\/?(?<![.])|\/$/g, '')).flatMap((glob) => [glob, `${glob}/**`]);
  const isProtected = picomatch(globs(protectedPaths.filter((pattern) => !pattern.startsWith('!'))), {
    dot: true,
    ignore: globs(protectedPaths.filter((pattern) => pattern.startsWith('!'))),
  });
  const findings = pathsOf(changes)
    .filter((path) => isProtected(path))
    .map((path): GuardFinding => ({ rule: 'protected-path', path, detail: 'The path is under `protectedPaths`.' }));

  const sizes = counts
    .filter(({ path }) => !isLockfile(path))
    .map(({ path, added, deleted }) => ({ path, lines: added + deleted }))
    .sort((one, other) => other.lines - one.lines);
  const lines = sizes.reduce((sum, size) => sum + size.lines, 0);
  const [largest] = sizes;
  if (largest && (sizes.length > MAX_FILES || lines > MAX_LINES)) {
    const size = `${counted(lines, 'line')} in ${counted(sizes.length, 'file')}`;
    const limit = `${counted(MAX_LINES, 'line')} or ${counted(MAX_FILES, 'file')}`;
    findings.push({ rule: 'too-large', path: largest.path, detail: `The change has ${size}; the limit is ${limit}.` });
  }
  return findings;
}
