import { isFailure, type Job, listJobs, listRuns, type WorkflowRun } from '../github/actions.ts';
import { type CheckRun, listCheckRuns } from '../github/checks.ts';
import { failedStepOf } from '../workflows/failed-step.ts';
import { covers, saysWhatFailed } from './compare.ts';
import type { Failure } from './evidence.ts';
import { type CiContext, type Reading, readCheck } from './reading.ts';
import { type Check, isCiRun, latestStatuses } from './results.ts';

/** How another run of the same check ended in CI. `same-step` is all that can be said without both logs. */
export interface OtherRun {
  result: 'passed' | 'same' | 'same-step' | 'other';
  url: string;
}

type Outcome = Pick<Job, 'conclusion' | 'url'>;

const hasResult = ({ conclusion }: Outcome) => conclusion === 'success' || isFailure(conclusion);
const jobOf = (check: Check) => (check.kind === 'workflow_run' ? check.job : undefined);

async function compare(context: CiContext, failed: Reading, other: Check, outcome: Outcome): Promise<OtherRun> {
  const { url } = outcome;
  if (outcome.conclusion === 'success') return { result: 'passed', url };
  const reading = await readCheck(context, other);
  if (saysWhatFailed(reading) && saysWhatFailed(failed)) {
    return { result: covers(reading, failed) ? 'same' : 'other', url };
  }
  return { result: failedStepOf(jobOf(other)) === failedStepOf(jobOf(failed.check)) ? 'same-step' : 'other', url };
}

async function amongCheckRuns(context: CiContext, lead: Reading, own: CheckRun, commit: string) {
  const all = await listCheckRuns(context.github, commit, { name: own.name, all: true });
  const check = all.find((other) => other.id !== own.id && other.app === own.app && hasResult(other));
  return check && compare(context, lead, { kind: 'check_run', check }, check);
}

/** The failure's jobs in another run or attempt. They count as passed only if all of them did. */
export async function inRun(
  context: CiContext,
  { lead, readings }: Failure,
  other: WorkflowRun,
): Promise<OtherRun | undefined> {
  const jobs = await listJobs(context.github, other.id, other.attempt);
  const pairs = [lead, ...readings].flatMap((reading) => {
    const own = reading.check.kind === 'workflow_run' && reading.check.run.workflowId === other.workflowId;
    const job = own && jobs.find((candidate) => candidate.name === reading.name && hasResult(candidate));
    // An attempt lists the jobs that it did not repeat as if they were its own.
    const startedAt = jobOf(reading.check)?.startedAt;
    const isCopy = job && job.runId === jobOf(reading.check)?.runId && startedAt && job.startedAt === startedAt;
    return job && !isCopy ? [{ reading, job }] : [];
  });
  const pair = pairs.find(({ job }) => job.conclusion !== 'success') ?? pairs[0];
  return pair && compare(context, pair.reading, { kind: 'workflow_run', run: other, job: pair.job }, pair.job);
}

export async function onBase(context: CiContext, failure: Failure, base: string): Promise<OtherRun | undefined> {
  const { check } = failure.lead;
  if (check.kind === 'check_run') return amongCheckRuns(context, failure.lead, check.check, base);
  if (check.kind === 'status') {
    const status = (await latestStatuses(context.github, base)).find(({ name }) => name === check.check.name);
    return status && hasResult(status)
      ? compare(context, failure.lead, { kind: 'status', check: status }, status)
      : undefined;
  }
  const runs = await listRuns(context.github, { headSha: base, workflowId: check.run.workflowId });
  const other = runs.find((each) => isCiRun(each) && (each.conclusion === 'success' || isFailure(each.conclusion)));
  return other && inRun(context, failure, other);
}

/** The attempt before this one, on the same commit. */
export async function earlierAttempt(context: CiContext, failure: Failure): Promise<OtherRun | undefined> {
  const { check } = failure.lead;
  if (check.kind === 'check_run') return amongCheckRuns(context, failure.lead, check.check, check.check.headSha);
  // A system may revise its status as it goes, so an earlier one is no attempt.
  if (check.kind === 'status') return undefined;
  return check.run.attempt > 1 ? inRun(context, failure, { ...check.run, attempt: check.run.attempt - 1 }) : undefined;
}
