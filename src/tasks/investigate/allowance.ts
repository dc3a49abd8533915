import type { GitHub } from '../../github/client.ts';
import { listOwnComments } from '../../github/comments.ts';
import { listOwnIssues } from '../../github/issues.ts';
import { dayAgo, recordOf, withinDay } from '../thread/record.ts';
import { issueMemoOf } from './memo.ts';

/**
 * Why no more automatic investigations may start today, if so. They are counted from the markers of our comments and
 * issues, which every door can read. A run that has its comment already yields only to those that began before it.
 */
export async function whyOverAllowance(github: GitHub, maxPerDay: number, runId: string): Promise<string | undefined> {
  const since = dayAgo();
  const [comments, issues] = await Promise.all([listOwnComments(github, since), listOwnIssues(github, since)]);
  const records = comments.flatMap((comment) => recordOf(comment) ?? []).filter(({ task }) => task === 'investigate');
  const own = records.find((record) => record.runId === runId)?.automaticAt?.at(-1);
  const times = [...records, ...issues.map(issueMemoOf)].flatMap((memo) => memo?.automaticAt ?? []);
  if (withinDay(times).filter((time) => own === undefined || time < own).length < maxPerDay) return undefined;
  return `The limit of ${maxPerDay} automatic investigations in 24 hours is reached. Comment \`/agent investigate\`, or raise \`ci.maxPerDay\`.`;
}
