import { z } from 'zod';
import { isVerifyJob } from '../../ci/results.ts';
import { messageOf } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { isFailure, listJobs, listRuns, rerunFailedJobs, type WorkflowRun } from '../../github/actions.ts';
import type { GitHub } from '../../github/client.ts';
import { ensureComment, findComment } from '../../github/comments.ts';
import { GitHubError, GitHubRefusal } from '../../github/errors.ts';
import { markerData } from '../../github/markers.ts';
import { inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { visibleText } from '../../github/text/visible.ts';
import { paragraphs } from '../report/parts.ts';
import { passCheck } from './check.ts';

const MAX_REASON_LENGTH = 500;

/** What the marker of our reply to `/agent accept` holds. It is stored data: add only optional fields. */
const acceptanceSchema = z.object({ commit: z.string(), by: z.string(), reason: z.string() });

export type Acceptance = z.infer<typeof acceptanceSchema>;

const keyOf = (commit: string) => `accept:${commit}`;

export const findAcceptance = async (github: GitHub, pull: number, commit: string): Promise<Acceptance | undefined> =>
  markerData(await findComment(github, pull, keyOf(commit)), acceptanceSchema);

export const acceptanceLine = ({ commit, by, reason }: Acceptance): string =>
  `☑️ **Accepted** by ${inlineCode(by)}, for ${inlineCode(commit.slice(0, 7))} only: ${inlineCode(reason)}`;

export interface AcceptParams {
  subject: PullSubject;
  /** Someone whose authority the caller has checked. */
  actor: string;
  reason: string;
  requestedAt: string;
}

/** Lets the verify check pass for the pull request's head commit. Replies there, and returns the reply. */
export async function acceptCommit(github: GitHub, params: AcceptParams): Promise<string> {
  const { subject, actor, requestedAt } = params;
  const { number, headSha } = subject;
  const reply = async (key: string, body: string, data?: Acceptance) => {
    await ensureComment(github, number, { key, body, data });
    return body;
  };
  const refuse = (why: string) => reply(`accept-refused:${requestedAt}`, `**Not accepted.** ${why}`);

  const reason = visibleText(params.reason).replace(/\s+/g, ' ').trim().slice(0, MAX_REASON_LENGTH).toWellFormed();
  if (!reason) return refuse('Say why, for the record: `/agent accept REASON`.');
  const runs = await orRefusal(listRuns(github, { headSha }));
  if (typeof runs !== 'string' && arrivedAfter(runs, requestedAt)) {
    return refuse(`${inlineCode(headSha.slice(0, 7))} was pushed after your comment. Read it, then accept again.`);
  }

  const acceptance = { commit: headSha, by: actor, reason };
  const line = acceptanceLine(acceptance);
  // A job that runs again looks for the record, so it comes first.
  await reply(keyOf(headSha), line, acceptance);
  const check = await orRefusal(passCheck(github, headSha, actor, line));
  const jobs = typeof runs === 'string' ? runs : await orRefusal(rerunVerifyJobs(github, runs));
  const effects = [
    check === true && 'The verify check is green now.',
    typeof check === 'string' && `If a verify check has failed, comment \`/agent verify\` to renew it. ${check}`,
    ...(typeof jobs === 'string' ? [`If a verify job has failed, re-run it. ${jobs}`] : jobs),
  ];
  const ending = paragraphs(...effects) || 'Verify will pass for this commit.';
  return reply(keyOf(headSha), paragraphs(line, ending), acceptance);
}

/** A comment names no commit, and a commit's own dates are its author's word. Its first workflow run dates the push. */
const arrivedAfter = (runs: readonly WorkflowRun[], time: string) =>
  runs.length > 0 && runs.every(({ createdAt }) => Date.parse(createdAt) > Date.parse(time));

/** The acceptance stands without what the token may not do, and the reply says what that was. */
async function orRefusal<Result>(attempt: Promise<Result>): Promise<Result | string> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof GitHubRefusal || error instanceof GitHubError) return safeMarkdown(messageOf(error));
    throw error;
  }
}

async function rerunVerifyJobs(github: GitHub, runs: readonly WorkflowRun[]): Promise<string[]> {
  const said: string[] = [];
  for (const run of runs.filter(({ conclusion }) => conclusion !== 'success')) {
    const jobs = await listJobs(github, run.id);
    const red = jobs.filter(({ conclusion }) => isFailure(conclusion) || conclusion === 'cancelled');
    const ours = await Promise.all(red.map((job) => isVerifyJob(github, job)));
    if (!ours.includes(true)) continue;
    const link = `[the verify job](${run.url})`;
    // GitHub would repeat the other jobs too, and nobody asked for that.
    const rerun = ours.includes(false)
      ? { kind: 'refused', reason: 'Other jobs of its run failed as well.' }
      : await rerunFailedJobs(github, run);
    said.push('reason' in rerun ? `Re-run ${link} yourself. ${safeMarkdown(rerun.reason)}` : `Re-running ${link}.`);
  }
  return said;
}
