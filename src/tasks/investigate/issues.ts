import type { GitHubOrigin } from '../../contract/request.ts';
import type { CiVerdict } from '../../contract/result.ts';
import { getRun } from '../../github/actions.ts';
import type { GitHub } from '../../github/client.ts';
import { ensureIssue, type Issue, listOwnIssues, reviseIssue } from '../../github/issues.ts';
import { inlineCode } from '../../github/text/format.ts';
import { safeLine } from '../../github/text/line.ts';
import { paragraphs } from '../report/parts.ts';
import { hostedOf, type Run } from '../run.ts';
import { withinDay } from '../thread/record.ts';
import { sourceOf } from './checks.ts';
import type { Diagnosis } from './diagnosis.ts';
import { issueKey, issueMemoOf } from './memo.ts';
import { causeOf, commitLink, renderDiagnosis, renderResolved } from './render.ts';
import { laterSuccess } from './scene.ts';

const REOPEN_WITHIN_MS = 30 * 24 * 3600_000;
const TITLE_LENGTH = 120;
const LAST_SEEN = /\n\n<sub>Last seen on .*<\/sub>\s*$/;

const ASK_FOR_FIX = 'comment `/agent fix` for a pull request';
const ACTIONS = {
  caused_by_change: `Mend or revert the change, or ${ASK_FOR_FIX}.`,
  already_failing: `Older commits fail too, so look at what changed outside the repository, or ${ASK_FOR_FIX}.`,
  flaky: `Make the test steady, or ${ASK_FOR_FIX}.`,
  infrastructure: 'Re-run the failed jobs once the trouble has passed.',
  unknown: `Re-run the failed jobs to see whether it is steady, or ${ASK_FOR_FIX}.`,
} satisfies Record<CiVerdict, string>;

/** A failure on the default branch. */
export interface Occurrence {
  commit: string;
  failedAt: string;
}

export const findIssue = (issues: readonly Issue[], fingerprint: string): Issue | undefined =>
  issues.find(({ marker }) => marker?.key === issueKey(fingerprint));

export function issueText(run: Run, diagnosis: Diagnosis, commit: string): string {
  const { github, defaultBranch } = hostedOf(run);
  const wording = {
    headline: `❌ **CI fails on ${inlineCode(defaultBranch)}**`,
    action: ACTIONS[diagnosis.failures[0].verdict],
  };
  return renderDiagnosis(diagnosis, { links: github.links, commit }, wording);
}

/** Leaves one open issue for the fingerprint. One that was closed lately is opened again. */
export async function fileIssue(run: Run, diagnosis: Diagnosis, { commit, failedAt }: Occurrence): Promise<Issue> {
  const { github, defaultBranch } = hostedOf(run);
  const { automatic, requestedAt } = run.request;
  const [{ fingerprint, source, checks }] = diagnosis.failures;
  const recent = await listOwnIssues(github, new Date(Date.now() - REOPEN_WITHIN_MS).toISOString());
  const earlier = findIssue(recent, fingerprint);
  const automaticAt = withinDay([...(issueMemoOf(earlier)?.automaticAt ?? []), ...(automatic ? [requestedAt] : [])]);
  const body = run.redact(issueText(run, diagnosis, commit));
  const content = { key: issueKey(fingerprint), data: { source, failedAt, automaticAt }, body };
  if (earlier) return reviseIssue(github, earlier.number, content, 'open');
  const title = safeLine(`CI fails on ${defaultBranch}: ${causeOf(diagnosis) || checks[0]?.name}`, TITLE_LENGTH);
  return ensureIssue(github, { ...content, title });
}

/** The diagnosis stands, so only the last line changes. */
export async function noteRecurrence(github: GitHub, issue: Issue, { commit, failedAt }: Occurrence): Promise<void> {
  const memo = issueMemoOf(issue);
  if (!issue.marker || !memo || Date.parse(failedAt) < Date.parse(memo.failedAt)) return;
  const body = paragraphs(
    issue.body.replace(LAST_SEEN, ''),
    `<sub>Last seen on ${commitLink(github.links, commit)}.</sub>`,
  );
  await reviseIssue(github, issue.number, { key: issue.marker.key, data: { ...memo, failedAt }, body }, 'open');
}

/** Closes the issues about what has now passed, and names them. A slow run of an older commit closes nothing. */
export async function closeRecovered(github: GitHub, green: { source: string; commit: string; startedAt: string }) {
  const closed: number[] = [];
  for (const issue of await listOwnIssues(github)) {
    const memo = issueMemoOf(issue);
    if (!issue.marker || memo?.source !== green.source || Date.parse(green.startedAt) < Date.parse(memo.failedAt))
      continue;
    const body = renderResolved({ links: github.links, commit: green.commit }, issue.body);
    closed.push((await reviseIssue(github, issue.number, { ...issue.marker, body }, 'closed')).number);
  }
  return closed;
}

/** A success that arrived during this run found no issue to close. */
export async function closeIfMended(run: Run, ci: GitHubOrigin['ci']): Promise<number[]> {
  const { github } = hostedOf(run);
  if (ci?.kind !== 'workflow_run') return [];
  const green = await laterSuccess(run, await getRun(github, ci.id));
  if (!green) return [];
  const source = sourceOf({ kind: 'workflow_run', run: green });
  return closeRecovered(github, { source, commit: green.headSha, startedAt: green.createdAt });
}
