import { localRemote } from '../../git/local.ts';
import { type Mirror, openMirror } from '../../git/mirror.ts';
import { HOST_IDENTITY } from '../../git/write.ts';
import { inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { commitMessage, signedOff } from '../delivery/commit.ts';
import { patchReport } from '../delivery/outcome.ts';
import { answerReport, paragraphs } from '../report/parts.ts';
import type { Run } from '../run.ts';
import { makeChange } from '../session/change.ts';
import { withCheckout } from '../session/checkout.ts';
import { type Work, workSchema } from '../session/work.ts';
import type { Task } from '../task.ts';
import { sayPrompt } from './converse.ts';

const mirrorOf = ({ scratch, workspaceHost: { machine } }: Run, workdir: string): Promise<Mirror> =>
  openMirror({ path: `${scratch}/mirror.git`, machine, remote: localRemote(workdir) });

/** Works in a clone of a branch of the caller's repository, and fast-forwards that branch to the result. */
export const promptOnBranch = (workdir: string, branch: string): Task<Work> => ({
  conclusion: workSchema,

  async work(run) {
    const { signal } = run;
    const mirror = await mirrorOf(run, workdir);
    const commit = await mirror.fetch((await mirror.lookup(`refs/heads/${branch}`, signal)) ?? 'HEAD', { signal });
    const readOnly = run.permissionMode === 'read-only';
    return withCheckout(run, { mirror, commit, ref: branch, readOnly }, (workingCopy) =>
      makeChange(run, workingCopy, {}, (say) => sayPrompt(run, say)),
    );
  },

  async publish(run, work) {
    if (!work.change) return answerReport(work);
    const mirror = await mirrorOf(run, workdir);
    const commit = await mirror.commit({
      tree: await mirror.restoreChange(work.change),
      parents: [work.change.base],
      message: signedOff(run, commitMessage(run, work, run.request.text), HOST_IDENTITY),
      author: HOST_IDENTITY,
      // The same commit on every attempt.
      date: run.request.requestedAt,
    });
    const delivery = await mirror.deliver({ workdir, branch, commit });
    if (delivery.kind === 'delivered') {
      const report = answerReport(work);
      return { ...report, branch, report: paragraphs(`**Committed to ${inlineCode(branch)}.**`, report.report) };
    }
    const nextActions = [`Apply the patch with git apply. ${delivery.message}`, ...work.nextActions];
    return patchReport({ ...work, nextActions }, `**The change is a patch.** ${safeMarkdown(delivery.message)}`);
  },
});
