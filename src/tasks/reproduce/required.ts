// The tests that `/agent reproduce` or a person has put on our branch, which a fix must pass unchanged.
import { messageOf } from '../../contract/errors.ts';
import type { Proof } from '../../contract/proof.ts';
import type { Entry } from '../../git/read.ts';
import { isFailing, isGreen, labelOf, lookup, ranNothing, testsOf } from '../../proof/results.ts';
import type { CommandRun } from '../../proof/run-command.ts';
import { quotedList } from '../../proof/wording.ts';
import { SetupFailure } from '../../workspace/setup.ts';
import type { Testbed } from '../../workspace/types.ts';
import { isOurMessage, REPRODUCED, verdictIn } from '../delivery/commit.ts';
import type { Run } from '../run.ts';
import { TestFiles } from './test-files.ts';

const MAX_COMMITS = 100;
const MAX_NAMED = 20;

export interface RequiredTests {
  /** For the model's task. Empty where there are none. */
  instruction: string;
  /** Sends a submission back, once for each tree. */
  objection(tree: string): Promise<string | undefined>;
  /** However the turn ended, a proof of a tree that breaks the rule is `unproven`. */
  judge(proof: Proof | undefined): Promise<Proof | undefined>;
}

const NO_REQUIRED_TESTS: RequiredTests = {
  instruction: '',
  objection: async () => undefined,
  judge: async (proof) => proof,
};

/** The test files and fixtures that the branch was given, as they must stay. */
async function givenFiles({ mirror, project, base: head }: Testbed, mergeBase: string, signal: AbortSignal) {
  const given = new Map<string, Entry>();
  const commits = await mirror.commits({ head, since: mergeBase, limit: MAX_COMMITS, signal });
  for (const { id, parents, message } of commits.toReversed()) {
    const [parent, merged] = parents;
    const gives = !merged && (!isOurMessage(message) || verdictIn(message) === REPRODUCED);
    // An edit in a draft of ours was never accepted. One that a merge brought in was.
    const isDraft = !merged && verdictIn(message) === 'unproven';
    if (!parent || isDraft || (!gives && given.size === 0)) continue;
    for (const { path, after } of await mirror.changes(parent, id, { renames: false })) {
      if (!after) given.delete(path);
      else if (given.has(path) || (gives && ['test', 'support'].includes(project.roleOf(path)))) given.set(path, after);
    }
  }
  return given;
}

/**
 * Runs them on the testbed's commit to learn what they ask for. A proof that compares with that commit guards those
 * that pass already, and one that compares with `mergeBase` does not, so it needs `passingToo`.
 */
export async function findRequiredTests(
  { signal, emit }: Run,
  testbed: Testbed | undefined,
  { mergeBase, passingToo }: { mergeBase: string; passingToo: boolean },
): Promise<RequiredTests> {
  if (!testbed || testbed.base === mergeBase) return NO_REQUIRED_TESTS;
  const { mirror, project } = testbed;
  const given = await givenFiles(testbed, mergeBase, signal);
  const paths = [...given.keys()].filter((path) => project.roleOf(path) === 'test');
  if (paths.length === 0) return NO_REQUIRED_TESTS;

  emit('run.progress', { text: 'Running the tests that the branch was given' });
  const files = new TestFiles(testbed, paths, mergeBase);
  const replacements = [...given].map(([path, entry]) => ({ path, entry }));
  const first = await files
    .run(await mirror.buildTree(await mirror.treeOf(testbed.base), replacements), signal)
    .catch((error: unknown) => {
      // The model may be there to mend just that.
      if (error instanceof SetupFailure) return [];
      throw error;
    });
  const failing = await files.newFailures(first, signal);
  // Such as tests that skip themselves in the sandbox, which no fix can make pass.
  const idle = new Set(first.filter(ranNothing).map(({ command }) => command));
  const isRedUnnamed = (run: CommandRun) => !idle.has(run.command) && !isGreen(run) && !testsOf([run]).some(isFailing);
  const isUnexplained = first.some(isRedUnnamed);
  if (failing.length === 0 && !isUnexplained && !passingToo) return NO_REQUIRED_TESTS;
  const isSettled = (path: string) =>
    !passingToo && !isUnexplained && paths.includes(path) && failing.every(({ file }) => file && file !== path);
  const fixed = replacements.filter(({ path }) => !isSettled(path));

  async function findFlaw(tree: string): Promise<string | undefined> {
    const entries = await mirror.entries(tree);
    const edited = fixed.filter(({ path, entry }) => entries.get(path)?.id !== entry.id).map(({ path }) => path);
    if (edited.length > 0) return `The fix must leave ${quotedList(edited)} as the branch was given it, and does not.`;
    if (first.length === 0) return undefined;
    const runs = await files.run(tree, signal);
    const now = lookup(testsOf(runs));
    const unmet = failing.filter((test) => test.name && !now(test).some(({ status }) => status === 'passed'));
    const names = [...new Set([...unmet, ...(await files.newFailures(runs, signal))].map(labelOf))];
    const red = runs.filter(isRedUnnamed).map(({ command }) => command);
    if (names.length + red.length === 0) return undefined;
    return `The fix must pass the tests that the branch was given, and does not: ${quotedList([...names, ...red])}.`;
  }

  const flaws = new Map<string, Promise<string | undefined>>();
  const flawIn = (tree: string) => {
    const flaw = flaws.get(tree) ?? findFlaw(tree);
    flaws.set(tree, flaw);
    return flaw;
  };
  const names = quotedList(
    fixed.map(({ path }) => path),
    MAX_NAMED,
  );
  return {
    instruction: `The branch was given ${names}. Your change must pass those tests and leave those files as they were given; put more tests in another file. If one is wrong, submit the outcome \`blocked\` and say why.`,
    async objection(tree) {
      const flaw = flaws.has(tree) ? undefined : await flawIn(tree);
      return flaw && `${flaw} As it stands, the work is unproven.`;
    },
    async judge(proof) {
      if (!proof || proof.verdict === 'unproven') return proof;
      // The work must outlive a fault here.
      const reason = await flawIn(proof.tree).catch(
        (error: unknown) => `The tests that the branch was given could not be run. ${messageOf(error)}`,
      );
      return reason ? { ...proof, verdict: 'unproven', reason } : proof;
    },
  };
}
