import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { IssueSubject, Subject } from '../../contract/request.ts';
import {
  describePullText,
  describeTitles,
  inStyleOf,
  recentTitles,
  withStyledTitles,
} from '../delivery/conventions.ts';
import { reportDelivery } from '../delivery/outcome.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { ownPullOf } from '../delivery/pull-body.ts';
import { findRequiredTests } from '../reproduce/required.ts';
import { hostedOf, type Run } from '../run.ts';
import { makeChange } from '../session/change.ts';
import { withCheckout } from '../session/checkout.ts';
import { workSchema } from '../session/work.ts';
import type { Task } from '../task.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import instructions from './issue.md';
import { askedBase, findStartingPoint, ownBranch, startingPointSchema, usualBase } from './starting-point.ts';

type FixSubject = IssueSubject | Extract<Subject, { kind: 'repository' }>;

const conclusion = z.object({ start: startingPointSchema, work: workSchema, fallbackTitle: z.string().optional() });

/** Turns an issue, or a chore with no issue, into a pull request. */
export const fixIssue = (subject: FixSubject): Task<z.infer<typeof conclusion>> => ({
  conclusion,

  async work(run) {
    const { mirror } = hostedOf(run);
    const branches = await mirror.branches(run.signal);
    const { base, text } = askedBase(run.request.text, branches);
    const wanted = { ...branchFor(run, subject, base), base };
    const [{ pull, ...start }, background] = await Promise.all([
      findStartingPoint(run, wanted, branches),
      readBackground(run, subject),
    ]);
    const titles = await recentTitles(run, start.mergeBase);
    const continuing = start.commit !== start.mergeBase;
    const task = [
      instructions.trim(),
      continuing ? `The checkout is ${start.branch}, which already holds work on this. Build on it.` : '',
      describeTitles(titles),
      ...(pull && !ownPullOf(pull) ? [] : await describePullText(run, pull)),
      askedBy(run, text) || `${run.request.actor} asks you to resolve the issue.`,
    ];
    const ref = continuing ? start.branch : start.baseBranch;
    const checkout = { mirror, commit: start.commit, ref, underReview: continuing, recipeCommit: start.mergeBase };
    const proving = {
      base: start.mergeBase,
      ownChange: { protectedPaths: run.settings.protectedPaths, since: start.commit },
    };
    const work = await withCheckout(run, checkout, async (workingCopy) => {
      const testbed = await workingCopy.workspace.testbed();
      const required = await findRequiredTests(run, testbed, { mergeBase: start.mergeBase, passingToo: true });
      const made = await makeChange(run, workingCopy, { proving, objection: required.objection }, (say) =>
        say([required.instruction, ...task], background),
      );
      return { ...made, proof: await required.judge(made.proof) };
    });
    const fallbackTitle =
      subject.kind === 'issue' ? inStyleOf(titles, subject.title, 'fix') : inStyleOf(titles, text, 'chore');
    return { start, work: withStyledTitles(titles, work), fallbackTitle };
  },

  async publish(run, { start, work, fallbackTitle }) {
    const issue = subject.kind === 'issue' ? subject : undefined;
    const proposal = {
      ...start,
      issue: issue?.number,
      fallbackTitle: fallbackTitle ?? issue?.title ?? run.request.text,
    };
    const delivery = await publisherOf(run).propose(proposal, work);
    const report = reportDelivery(delivery, work, hostedOf(run).github.links);
    return { ...report, taskState: issue && report.pullRequest && { pull: report.pullRequest.number } };
  },
});

/** A chore that recurs keeps its branch, and so its one pull request. */
function branchFor(run: Run, subject: FixSubject, base: string | undefined): { branch: string; isNamed?: boolean } {
  const otherBase = base === usualBase(run) ? undefined : base;
  if (subject.kind === 'issue') return { branch: ownBranch(run, `issue-${subject.number}`, otherBase) };
  // Naming a base says where to start: a change reaches it only through a pull request.
  const bases = [hostedOf(run).defaultBranch, usualBase(run), base];
  if (subject.branch && !bases.includes(subject.branch)) return { branch: subject.branch, isNamed: true };
  return { branch: ownBranch(run, `task-${createHash('sha256').update(run.request.text).digest('hex').slice(0, 8)}`) };
}
