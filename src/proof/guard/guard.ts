import type { GuardFinding } from '../../contract/proof.ts';
import type { Testbed } from '../../workspace/types.ts';
import { type Change, pathsOf, readChange } from '../change.ts';
import { compareChecks } from './checks.ts';
import { findOverreach, type OwnChange } from './scope.ts';
import { compareTests, type TestComparison } from './tests.ts';

type Repository = Pick<Testbed, 'mirror' | 'project'>;

export interface Inspection extends TestComparison {
  /** The change defines a check that the base does not have. */
  addsChecks: boolean;
  /** Left out of `findings`, since a merge only carries them along. */
  inherited: GuardFinding[];
}

/** Reads the diff for ways of passing that fix nothing. It runs nothing. */
export async function inspect(testbed: Repository, change: Change, own?: OwnChange): Promise<Inspection> {
  const { mirror, project } = testbed;
  const readable = change.files.filter(({ tooLarge }) => !tooLarge);
  const unread = change.files
    .filter(({ oldPath, before, after, oldText, newText, tooLarge }) => {
      const opaque = tooLarge || oldText === undefined || (after && newText === undefined);
      return before && before.id !== after?.id && opaque && project.roleOf(oldPath) === 'test';
    })
    .map(
      ({ path }): GuardFinding => ({
        rule: 'too-large',
        path,
        detail: 'The test file is too large to compare, or is not text.',
      }),
    );
  const tests = await compareTests(project, readable);
  const checks = compareChecks(project, readable, (await mirror.files(change.baseTree)).paths);
  const overreach = own ? await findOverreach(mirror, change, own) : [];
  const found = [...tests.findings, ...checks.findings, ...unread];
  const inherited = own ? await inheritedAmong(found, testbed, change, own) : [];
  return {
    ...tests,
    addsChecks: checks.addsChecks,
    findings: [...found.filter((finding) => !inherited.includes(finding)), ...overreach],
    inherited,
  };
}

/** Each finding in the author's change excuses one like it. */
async function inheritedAmong(found: readonly GuardFinding[], testbed: Repository, { tree }: Change, own: OwnChange) {
  const { mirror } = testbed;
  const { inherited, since } = own;
  if (!inherited || !since || found.length === 0) return [];
  const { findings: theirs } = await inspect(testbed, await readChange(mirror, inherited.base, inherited.head));
  const edited = new Set(pathsOf(await mirror.changes(since, tree)));
  return found.filter(({ rule, path, detail }) => {
    // A test or a check can be weakened further under the same words. Deleting and skipping have no degrees.
    if (edited.has(path) && rule !== 'deleted-test' && rule !== 'skipped-test') return false;
    const index = theirs.findIndex((other) => other.rule === rule && other.path === path && other.detail === detail);
    return index >= 0 && theirs.splice(index, 1).length > 0;
  });
}
