import { gatherEvidence } from '../../ci/evidence.ts';
import { stepsToRepair } from '../../ci/reproduce.ts';
import { whyCiHasNotRun } from '../../ci/results.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import type { Pull } from '../../github/pulls.ts';
import type { CiLog } from '../../tools/context.ts';
import type { Workspace } from '../../workspace/types.ts';
import { ownPullOf } from '../delivery/pull-body.ts';
import { ciContextOf, type Run } from '../run.ts';

/** What CI says of a pull request's head. */
export interface Checks {
  /** For the model's task. */
  blocks: readonly string[];
  ciLogs: readonly CiLog[];
  /** The failed steps that the change must make pass. */
  stepsToRepair(workspace: Workspace): Promise<string[]>;
}

export async function readChecks(
  run: Run,
  pull: Pull,
  { base, head }: { base: string; head: string },
): Promise<Checks> {
  const nothingBut = (text: string | undefined): Checks => {
    if (text) run.emit('run.notice', { text });
    return { blocks: text ? [text] : [], ciLogs: [], stepsToRepair: async () => [] };
  };
  try {
    const evidence = await gatherEvidence(ciContextOf(run), head);
    const { state, blocks, ciLogs } = evidence;
    // On a person's pull request, no checks most likely means no CI.
    const isHeldUp = state === 'awaiting-approval' || (state === 'none' && ownPullOf(pull) !== undefined);
    if (state !== 'failing') return nothingBut(isHeldUp ? whyCiHasNotRun(state, head) : undefined);
    return {
      blocks: ['Checks fail on this commit; ci_log has their whole logs.', ...blocks],
      ciLogs,
      async stepsToRepair(workspace) {
        const testbed = await workspace.testbed();
        return testbed ? stepsToRepair(ciContextOf(run), evidence, { testbed, base }) : [];
      },
    };
  } catch (error) {
    // Feedback and conflicts can be dealt with all the same.
    if (error instanceof GitHubRefusal) return nothingBut(`The checks were skipped. ${error.message}`);
    throw error;
  }
}
