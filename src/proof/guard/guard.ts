import type { GuardFinding } from '../../contract/proof.ts';
import type { Testbed } from '../../workspace/types.ts';
import type { Change } from '../change.ts';
import { compareChecks } from './checks.ts';
import { findOverreach, type OwnChange } from './scope.ts';
import { compareTests, type TestComparison } from './tests.ts';

export interface Inspection extends TestComparison {
  /** The change defines a check that the base does not have. */
  addsChecks: boolean;
}

/** Reads the diff for ways of passing that fix nothing. It runs nothing. */
export async function inspect({ mirror, project }: Testbed, change: Change, own?: OwnChange): Promise<Inspection> {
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
  const tests = compareTests(project, readable);
  const checks = compareChecks(project, readable, (await mirror.files(change.baseTree)).paths);
  const overreach = own ? await findOverreach(mirror, change, own) : [];
  return {
    ...tests,
    addsChecks: checks.addsChecks,
    findings: [...tests.findings, ...checks.findings, ...unread, ...overreach],
  };
}
