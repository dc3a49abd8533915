import { asData } from '../../agent/untrusted.ts';
import { watchesBot } from '../../ci/watched.ts';
import { UserError } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { getPull } from '../../github/pulls.ts';
import { ownPullOf } from '../delivery/pull-body.ts';
import { changePull, type PullWork } from '../delivery/pull-work.ts';
import { hostedOf, type Run } from '../run.ts';
import { whyCancelled } from '../session/answer.ts';
import { withCheckout } from '../session/checkout.ts';
import { type Diagnosis, type DiagnosisContext, describeFailures, maskAnswer } from './diagnosis.ts';
import instructions from './repair.md';
import type { PullState } from './state.ts';
import type { Triaged } from './triage.ts';

/** Whether `ci.fix` or `ci.bots` covers the pull request. A person who asks for a diagnosis gets no more than that. */
export async function mayRepair(run: Run, subject: PullSubject): Promise<boolean> {
  const { fix } = run.settings.ci;
  if (!run.request.automatic || run.permissionMode === 'read-only' || subject.fork || fix === 'never') return false;
  if (fix === 'all' || watchesBot(run.settings.ci, subject.author)) return true;
  return ownPullOf(await getPull(hostedOf(run).github, subject.number)) !== undefined;
}

export interface RepairParams {
  subject: PullSubject;
  triaged: readonly Triaged[];
  diagnosis: Diagnosis;
  earlier: PullState['attempts'];
}

/** Mends what the change broke, in a writable checkout of its own, with the failed steps as the proof. */
export async function repair(run: Run, params: RepairParams, context: DiagnosisContext): Promise<PullWork> {
  const { subject, diagnosis, earlier } = params;
  const { evidence, scope, background } = context;
  const caused = params.triaged.filter(({ verdict }) => verdict === 'caused_by_change');
  const extraChecks = caused.flatMap(({ observations: { reproduction } }) =>
    reproduction.kind === 'reproduced' ? [reproduction.command] : [],
  );
  // A stored thread holds the diagnosis already.
  const recap = run.agentHost.threads
    ? []
    : [
        ...describeFailures(run, caused, context),
        asData('your diagnosis', `${diagnosis.answer.title}\n\n${diagnosis.answer.summary}`),
      ];
  const tried = earlier.map(({ title }) => `- ${title}`).join('\n');
  const task = [...recap, tried && asData('your earlier repairs of this pull request', tried), instructions.trim()];
  const options = { proving: { extraChecks }, tools: { ciLogs: evidence.ciLogs } };
  try {
    const work = await withCheckout(run, scope.code, (workingCopy) =>
      changePull(run, subject, workingCopy, options, (say) => say(task, background)),
    );
    return maskAnswer(work, run);
  } catch (error) {
    // The diagnosis is still worth posting.
    const nothing = { title: '', summary: '', nextActions: [] };
    if (run.signal.aborted) return { ...nothing, status: 'cancelled', error: whyCancelled(run.signal) };
    if (error instanceof UserError) return { ...nothing, status: 'failed', error: error.message };
    throw error;
  }
}
