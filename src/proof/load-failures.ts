// A test that cannot load without the change shows that a name is new, and no more.
import type { TestResult } from '../ecosystems/reports/types.ts';
import type { Case } from './case.ts';
import { failsOnAssertion } from './failure-kind.ts';
import { CANNOT_FAIL } from './guard/strength.ts';
import type { TestCase } from './guard/test-file.ts';
import { isGreen, lookup, testsOf } from './results.ts';
import type { Batch } from './trial.ts';

export type Doubt = 'follow-a-rename' | 'need-a-dependency' | 'assert-nothing' | 'notice-nothing';

/**
 * Those of the tests that count all the same: they assert something, and notice when the new code is spoiled. With no
 * `tests`, the command left no report, and may have failed for either cause.
 */
export async function judgeLoadFailure(
  theCase: Case,
  batch: Batch,
  tests: readonly TestResult[],
): Promise<{ counted: TestResult[] } | { doubt: Doubt }> {
  const { trial, mirror, change, testPart, guard, newCode, declared } = theCase;
  const hasReport = tests.length > 0;
  if (!guard.addsTests && (hasReport || newCode.newNames.size > 0)) return { doubt: 'follow-a-rename' };
  const { withManifests: tree, targets } = testPart;
  if (tree && (tree === change.tree || (await trial.run({ ...batch, tree })).runs.every(isGreen))) {
    return { doubt: 'need-a-dependency' };
  }
  if (!hasReport) {
    const isEmpty = targets.length > 0 && !targets.some(({ path }) => asserts(theCase, path, undefined));
    return isEmpty ? { doubt: 'assert-nothing' } : { counted: [] };
  }

  const written = tests.filter(declared.isAddedOrEdited);
  const candidates = written.length > 0 ? written : tests;
  const asserting = candidates.filter((test) => asserts(theCase, test.file, declared.atHead(test)));
  for (const mutant of newCode.mutants) {
    const { runs } = await trial.run({ ...batch, stage: 'mutant', tree: await mirror.buildTree(change.tree, mutant) });
    const spoiled = lookup(testsOf(runs));
    // The syntax does not show every library's assertions, but a runner that reports a failed one does.
    const notices = (test: TestResult) => (failure: TestResult) =>
      failure.name === test.name &&
      (asserting.includes(test) ? failure.status === 'failed' : Boolean(failure.message) && failsOnAssertion(failure));
    const counted = candidates.filter((test) => spoiled(test).some(notices(test)));
    if (counted.length > 0) return { counted };
  }
  return { doubt: asserting.length > 0 ? 'notice-nothing' : 'assert-nothing' };
}

/** By itself or through a helper. Where the test is not known, any in its file will do. */
function asserts({ guard, newCode }: Case, path: string | undefined, test: TestCase | undefined): boolean {
  const file = guard.newFiles.find((each) => each.path === path);
  if (!file) return true;
  const helpers = file.outside.assertions.flatMap(({ node }) =>
    node.ancestors().map((outer) => outer.child('name')?.text),
  );
  const isHelper = (word: string) =>
    helpers.includes(word) ||
    (/^(assert|check|verify|expect|must|ensure|unwrap)/i.test(word) && !newCode.newNames.has(word));
  return (test ? [test] : [...file.tests, file.outside]).some(({ assertions, tokens }) =>
    assertions.length > 0
      ? assertions.some(({ strength }) => strength?.rank !== CANNOT_FAIL.rank)
      : tokens.some(isHelper),
  );
}
