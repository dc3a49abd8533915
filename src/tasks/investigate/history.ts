import { isFailure, type Job, listJobs, listRuns, type WorkflowRun } from '../../github/actions.ts';
import { type CheckRun, listCheckRuns } from '../../github/checks.ts';
import { failedStepOf } from '../../workflows/failed-step.ts';
import { hostedOf, type Run } from '../run.ts';
import { type Check, isCiRun } from './checks.ts';
import type { Failure } from './evidence.ts';
import { covers } from './likeness.ts';
import { type Reading, readCheck } from './reading.ts';

/** How another run of the same check ended in CI. `same-step` is all that can be said without both logs. */
export interface Sighting {
  result: 'passed' | 'same' | 'same-step' | 'other';
  url: string;
}

const hasResult = ({ conclusion }: Job | CheckRun) => conclusion === 'success' || isFailure(conclusion);
const jobOf = (check: Check) => (check.kind === 'workflow_run' ? check.job : undefined);

async function compare(run: Run, failed: Reading, other: Check, outcome: Job | CheckRun): Promise<Sighting> {
  const { url } = outcome;
  if (outcome.conclusion === 'success') return { result: 'passed', url };
  const reading = await readCheck(run, other);
  if (reading.failures.length > 0 && failed.failures.length > 0) {
    return { result: covers(reading, failed) ? 'same' : 'other', url };
  }
  return { result: failedStepOf(jobOf(other)) === failedStepOf(jobOf(failed.check)) ? 'same-step' : 'other', url };
}

async function amongCheckRuns(run: Run, lead: Reading, own: CheckRun, commit: string) {
  const all = await listCheckRuns(hostedOf(run).github, commit, { name: own.name, all: true });
  const check = all.find((other) => other.id !== own.id && other.app === own.app && hasResult(other));
  return check && compare(run, lead, { kind: 'check_run', check }, check);
}

/** The failure's jobs in another run or attempt. They count as passed only if all of them did. */
export async function inRun(run: Run, { lead, readings }: Failure, other: WorkflowRun): Promise<Sighting | undefined> {
  const jobs = await listJobs(hostedOf(run).github, other.id, other.attempt);
  const pairs = [lead, ...readings].flatMap((reading) => {
    const own = reading.check.kind === 'workflow_run' && reading.check.run.workflowId === other.workflowId;
    const job = own && jobs.find((candidate) => candidate.name === reading.name && hasResult(candidate));
    // An attempt lists the jobs that it did not repeat as if they were its own.
    const startedAt = jobOf(reading.check)?.startedAt;
    const isCopy = job && job.runId === jobOf(reading.check)?.runId && startedAt && job.startedAt === startedAt;
    return job && !isCopy ? [{ reading, job }] : [];
  });
  const pair = pairs.find(({ job }) => job.conclusion !== 'success') ?? pairs[0];
  return pair && compare(run, pair.reading, { kind: 'workflow_run', run: other, job: pair.job }, pair.job);
}

export async function onBase(run: Run, failure: Failure, base: string): Promise<Sighting | undefined> {
  const { check } = failure.lead;
  if (check.kind === 'check_run') return amongCheckRuns(run, failure.lead, check.check, base);
  const runs = await listRuns(hostedOf(run).github, { headSha: base, workflowId: check.run.workflowId });
  const other = runs.find((each) => isCiRun(each) && (each.conclusion === 'success' || isFailure(each.conclusion)));
  return other && inRun(run, failure, other);
}

/** The attempt before this one, on the same commit. */
export async function earlierAttempt(run: Run, failure: Failure): Promise<Sighting | undefined> {
  const { check } = failure.lead;
  if (check.kind === 'check_run') return amongCheckRuns(run, failure.lead, check.check, check.check.headSha);
  return check.run.attempt > 1 ? inRun(run, failure, { ...check.run, attempt: check.run.attempt - 1 }) : undefined;
}
