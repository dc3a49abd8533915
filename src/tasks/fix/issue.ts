import { z } from 'zod';
import { hostedOf } from '../run.ts';
import { makeChange } from '../session/change.ts';
import { withCheckout } from '../session/checkout.ts';
import { workSchema } from '../session/work.ts';
import type { Task } from '../task.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import instructions from './issue.md';
import { propose } from './propose.ts';
import { type FixSubject, findStartingPoint, startingPointSchema } from './starting-point.ts';

const conclusion = z.object({ start: startingPointSchema, work: workSchema });

/** Turns an issue, or a chore with no issue, into a pull request. */
export const fixIssue = (subject: FixSubject): Task<z.infer<typeof conclusion>> => ({
  conclusion,

  async work(run) {
    const { mirror } = hostedOf(run);
    const [start, background] = await Promise.all([findStartingPoint(run, subject), readBackground(run, subject)]);
    const continuing = start.commit !== start.mergeBase;
    const ref = continuing ? start.branch : start.baseBranch;
    const task = [
      instructions.trim(),
      continuing ? `The checkout is ${start.branch}, which already holds work on this. Build on it.` : '',
      askedBy(run) || `${run.request.actor} asks you to resolve the issue.`,
    ];
    const proving = {
      base: start.mergeBase,
      ownChange: { protectedPaths: run.settings.protectedPaths, since: start.commit },
    };
    const work = await withCheckout(run, { mirror, commit: start.commit, ref, underReview: continuing }, (place) =>
      makeChange(run, place, { proving }, (say) => say(task, background)),
    );
    return { start, work };
  },

  publish: (run, { start, work }) => propose(run, subject, start, work),
});
