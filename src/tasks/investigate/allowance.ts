import { setTimeout as sleep } from 'node:timers/promises';
import { findRun, listRuns } from '../../github/actions.ts';
import type { GitHub } from '../../github/client.ts';
import { listOwnComments } from '../../github/comments.ts';
import { listOwnIssues } from '../../github/issues.ts';
import { hostedOf, type Run } from '../run.ts';
import { dayAgo, recordOf, withinDay } from '../thread/record.ts';
import type { Scope } from './scope.ts';
import { issueStateOf } from './state.ts';

const limitReached = (maxPerDay: number) =>
  `The limit of ${maxPerDay} automatic investigations in 24 hours is reached. Comment \`/agent investigate\`, or raise \`ci.maxPerDay\`.`;

/**
 * Counted from the markers of our comments and issues, which every entry point can read. A run that has its comment already
 * yields only to those that began before it.
 */
async function investigationsToday(github: GitHub, runId: string): Promise<number> {
  const since = dayAgo();
  const [comments, issues] = await Promise.all([listOwnComments(github, since), listOwnIssues(github, since)]);
  const records = comments.flatMap((comment) => recordOf(comment) ?? []).filter(({ task }) => task === 'investigate');
  const own = records.find((record) => record.runId === runId)?.automaticAt?.at(-1);
  const times = [...records, ...issues.map(issueStateOf)].flatMap((each) => each?.automaticAt ?? []);
  return withinDay(times).filter((time) => own === undefined || time < own).length;
}

/** Why no more automatic investigations may start today, if so. */
export async function whyOverAllowance(github: GitHub, maxPerDay: number, runId: string): Promise<string | undefined> {
  return (await investigationsToday(github, runId)) < maxPerDay ? undefined : limitReached(maxPerDay);
}

/**
 * The same for a run that is about to work. One on a branch is counted only once its issue is written, and
 * the Action has no queue. So where the earlier runs of its workflow could use up the rest, it waits for them.
 */
export async function awaitAllowance(run: Run, { kind }: Scope): Promise<string | undefined> {
  const { github } = hostedOf(run);
  const { maxPerDay } = run.settings.ci;
  const { workflowRunId, pollMs } = hostedOf(run);
  const own = kind === 'branch' ? await findRun(github, workflowRunId) : undefined;
  const signal = AbortSignal.any([run.signal, run.budget.deadline]);
  do {
    // Read first: a run that ends in between is then counted twice, and not missed.
    const live = own ? await listRuns(github, { workflowId: own.workflowId, status: 'in_progress' }) : [];
    const earlier = live.filter(({ id }) => own && id < own.id).length;
    const counted = await investigationsToday(github, run.request.id);
    if (counted + earlier < maxPerDay) return undefined;
    if (counted >= maxPerDay) break;
  } while (await sleep(pollMs, true, { signal }).catch(() => false));
  run.signal.throwIfAborted();
  return limitReached(maxPerDay);
}
