import { z } from 'zod';
import { failsOnAssertion } from '../../proof/failure-kind.ts';
import { labelOf, lookup, testsOf } from '../../proof/results.ts';
import { quotedList } from '../../proof/wording.ts';
import type { Testbed } from '../../workspace/types.ts';
import { TestFiles } from './test-files.ts';

/** What the host found when it ran a test. Its text is untrusted. */
export const findingSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('confirmed'),
    commands: z.array(z.string()),
    failures: z.array(z.object({ test: z.string(), message: z.string() })),
  }),
  z.object({ kind: z.enum(['passes', 'refused']), reason: z.string(), output: z.string().optional() }),
]);

export type Finding = z.infer<typeof findingSchema>;

/** Whether `tree` adds only tests to the testbed's commit, and they fail on an assertion, twice. */
export async function confirm(
  testbed: Testbed,
  { tree, mergeBase }: { tree: string; mergeBase: string },
  signal: AbortSignal,
): Promise<Finding> {
  const { mirror, project, base } = testbed;
  const refuse = (reason: string, output?: string): Finding => ({ kind: 'refused', reason, output });
  const changes = await mirror.changes(base, tree, { renames: false });
  const others = changes.filter(({ path, after }) => !after || !['test', 'support'].includes(project.roleOf(path)));
  if (others.length > 0) {
    const paths = quotedList(others.map(({ path }) => path));
    return refuse(`A reproduction only adds to test files and their fixtures, and this changes ${paths}.`);
  }
  const paths = changes.map(({ path }) => path).filter((path) => project.roleOf(path) === 'test');
  if (paths.length === 0) return refuse('No test file was added or changed.');

  const files = new TestFiles(testbed, paths, mergeBase);
  const runs = await files.run(tree, signal);
  if (runs.length === 0)
    return refuse(`No runner is known for ${quotedList(paths)}; the \`test\` setting can name one.`);
  const red = runs.find(({ result }) => result !== 'passed');
  const failures = await files.newFailures(runs, signal);
  if (failures.length === 0) {
    const isSeen = runs.every(
      ({ result, report }) => result === 'passed' || (report?.complete && report.tests.length > 0),
    );
    return isSeen
      ? { kind: 'passes', reason: 'No new test fails.' }
      : refuse('The run did not pass, but its runner reported no failed assertion.', red?.excerpt);
  }
  const crash = failures.find((test) => !failsOnAssertion(test));
  if (crash) return refuse(`${quotedList([labelOf(crash)])} fails, but not on an assertion.`, crash.message);
  const again = lookup(testsOf(await files.run(tree, signal)));
  const unsteady = failures.find((test) => !again(test).some(failsOnAssertion));
  if (unsteady) return refuse(`${quotedList([labelOf(unsteady)])} did not fail when it ran again.`);
  return {
    kind: 'confirmed',
    commands: runs.map(({ command }) => command),
    failures: failures.map((test) => ({ test: labelOf(test), message: test.message ?? red?.excerpt ?? '' })),
  };
}
