import { asData } from '../../agent/untrusted.ts';
import { UserError } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { wrapTree } from '../../git/write.ts';
import { inlineCode } from '../../github/text/format.ts';
import { describeProof } from '../../proof/describe.ts';
import { paragraphs } from '../report/parts.ts';
import { pullRange } from '../review/pull-range.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import { makeChange } from '../session/change.ts';
import { withCheckout } from '../session/checkout.ts';
import type { Work } from '../session/work.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import instructions from './backport.md';
import { listConflicts, markersLeft } from './conflicts.ts';
import { findStartingPoint, ownBranch, type StartingPoint } from './starting-point.ts';

interface BackportRequest {
  base: string;
  /** The person's other words. */
  text: string;
  branches: ReadonlyMap<string, string>;
}

const saying = (outcome: Answer['outcome'], summary: string): Answer => ({
  status: 'succeeded',
  outcome,
  title: '',
  summary,
  nextActions: [],
});

/**
 * Applies a merged pull request's change to another branch, and proves it there. The model is called only if the change
 * conflicts, does not hold as it is, or the person asked for more.
 */
export async function backport(
  run: Run,
  subject: PullSubject,
  { base, text, branches }: BackportRequest,
): Promise<{ start: StartingPoint; work: Work }> {
  const { mirror } = hostedOf(run);
  const branch = ownBranch(run, `backport-${subject.number}`, base);
  const { pull, ...start } = await findStartingPoint(run, { branch, base }, branches);
  if (pull) {
    const summary = `Pull request #${pull.number} backports this to ${inlineCode(base)} already. Ask there for changes.`;
    return { start, work: saying('no_change_needed', summary) };
  }
  if (start.commit !== start.mergeBase) {
    throw new UserError(
      `${inlineCode(start.branch)} holds someone's commits. Open a pull request from it, or delete it.`,
    );
  }

  const { base: before, head } = await pullRange(run, subject);
  const { tree, conflicts } = await mirror.mergeTrees({ base: before, ours: start.commit, theirs: head });
  if (conflicts.length === 0 && tree === (await mirror.treeOf(start.commit))) {
    return { start, work: saying('no_change_needed', `${inlineCode(base)} has this change already.`) };
  }
  const conflict = { ours: start.commit, theirs: head, tree, paths: conflicts };
  // What the merged pull request did has been reviewed, so only our adaptations count as our own change.
  const ownChange = { protectedPaths: run.settings.protectedPaths, since: tree, inherited: { base: before, head } };
  const options = { proving: { ownChange }, objection: (made: string) => markersLeft(mirror, conflict, made) };
  const merge = await wrapTree(mirror.git, tree, [start.commit]);
  const checkout = { mirror, commit: start.commit, ref: base, recipeCommit: start.commit, merge };

  const work = await withCheckout(run, checkout, async (workingCopy) => {
    const asItIs =
      conflicts.length === 0 && !text
        ? await makeChange(run, workingCopy, options, async () => saying('changed', 'The change applied as it is.'))
        : undefined;
    if (asItIs && (asItIs.status !== 'succeeded' || asItIs.proof?.verdict !== 'unproven')) return asItIs;
    const task = [
      instructions.trim(),
      conflicts.length > 0 ? listConflicts(conflict) : '',
      asItIs?.proof ? asData('proof of the change as it applied', describeProof(asItIs.proof)) : '',
      askedBy(run, text),
    ];
    const background = await readBackground(run, subject);
    return makeChange(run, workingCopy, options, (say) => say(task, background));
  });
  if (!work.change) return { start, work };

  // The model may stop without submitting.
  const reason = await markersLeft(mirror, conflict, work.change.tree);
  const proof = work.proof && reason ? { ...work.proof, verdict: 'unproven' as const, reason } : work.proof;
  const summary = paragraphs(`Backports #${subject.number} to ${inlineCode(base)}.`, work.summary);
  return {
    start,
    work: { ...work, proof, summary, title: `${subject.title} (backport to ${base})`, commitTitle: undefined },
  };
}
