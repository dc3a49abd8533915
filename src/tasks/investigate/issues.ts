import { sourceOf } from '../../ci/results.ts';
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
import type { Diagnosis } from './diagnosis.ts';
import { causeOf, commitLink, renderDiagnosis, renderResolved } from './render.ts';
import { laterSuccess } from './scope.ts';
import { type IssueState, issueKey, issueStateOf } from './state.ts';

const REOPEN_WITHIN_MS = 30 * 24 * 3600_000;
const TITLE_LENGTH = 120;
const LAST_SEEN = /\n\n<sub>Last seen on .*<\/sub>\s*$/;

const actionsWith = (askForFix: string) =>
  ({
    caused_by_change: `Mend or revert the change, or ${askForFix}.`,
    already_failing: `Older commits fail too, so look at what changed outside the repository, or ${askForFix}.`,
    flaky: `Make the test steady, or ${askForFix}.`,
    infrastructure: 'Re-run the failed jobs once the trouble has passed.',
    unknown: `Re-run the failed jobs to see whether it is steady, or ${askForFix}.`,
  }) satisfies Record<CiVerdict, string>;

/** The branch that failed, and its name as an issue stores it. */
function branchOf(run: Run): { name: string; stored: string | undefined } {
  const { origin } = run.request;
  const { defaultBranch } = hostedOf(run);
  const name =
    (origin.kind === 'github' && origin.subject.kind === 'repository' && origin.subject.branch) || defaultBranch;
  return { name, stored: name === defaultBranch ? undefined : name };
}

/** A failure on a watched branch. */
export interface Occurrence {
  commit: string;
  failedAt: string;
}

export const findIssue = (run: Run, issues: readonly Issue[], fingerprint: string): Issue | undefined =>
  issues.find(({ marker }) => marker?.key === issueKey(fingerprint, branchOf(run).stored));

export function issueText(run: Run, diagnosis: Diagnosis, commit: string): string {
  const { github, defaultBranch } = hostedOf(run);
  const { name } = branchOf(run);
  const isUsualBase = name === (run.settings.pullRequests.base ?? defaultBranch);
  const command = inlineCode(isUsualBase ? '/agent fix' : `/agent fix --base ${name}`);
  const wording = {
    headline: `❌ **CI fails on ${inlineCode(name)}**`,
    action: actionsWith(`comment ${command} for a pull request`)[diagnosis.failures[0].verdict],
  };
  return renderDiagnosis(diagnosis, { links: github.links, commit }, wording);
}

/** Leaves one open issue for the fingerprint. One that was closed lately is opened again. */
export async function fileIssue(run: Run, diagnosis: Diagnosis, { commit, failedAt }: Occurrence): Promise<Issue> {
  const { github } = hostedOf(run);
  const { name, stored: branch } = branchOf(run);
  const { automatic, requestedAt } = run.request;
  const [{ fingerprint, source, checks }] = diagnosis.failures;
  const recent = await listOwnIssues(github, new Date(Date.now() - REOPEN_WITHIN_MS).toISOString());
  const earlier = findIssue(run, recent, fingerprint);
  const automaticAt = withinDay([...(issueStateOf(earlier)?.automaticAt ?? []), ...(automatic ? [requestedAt] : [])]);
  const body = run.redact(issueText(run, diagnosis, commit));
  const content = { key: issueKey(fingerprint, branch), data: { source, branch, failedAt, automaticAt }, body };
  if (earlier) return reviseIssue(github, earlier.number, content, 'open');
  const title = safeLine(`CI fails on ${name}: ${causeOf(diagnosis) || checks[0]?.name}`, TITLE_LENGTH);
  return ensureIssue(github, { ...content, title });
}

/** The diagnosis stands, so only the last line changes. */
export async function noteRecurrence(github: GitHub, issue: Issue, { commit, failedAt }: Occurrence): Promise<void> {
  const state = issueStateOf(issue);
  if (!issue.marker || !state || Date.parse(failedAt) < Date.parse(state.failedAt)) return;
  const body = paragraphs(
    issue.body.replace(LAST_SEEN, ''),
    `<sub>Last seen on ${commitLink(github.links, commit)}.</sub>`,
  );
  await reviseIssue(github, issue.number, { key: issue.marker.key, data: { ...state, failedAt }, body }, 'open');
}

/** Closes the issues about what has now passed, and names them. A slow run of an older commit closes nothing. */
export async function closeRecovered(
  github: GitHub,
  green: Pick<IssueState, 'source' | 'branch'> & { commit: string; startedAt: string },
) {
  const closed: number[] = [];
  for (const issue of await listOwnIssues(github)) {
    const state = issueStateOf(issue);
    if (!issue.marker || state?.source !== green.source || state.branch !== green.branch) continue;
    if (Date.parse(green.startedAt) < Date.parse(state.failedAt)) continue;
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
  return closeRecovered(github, {
    source,
    branch: branchOf(run).stored,
    commit: green.headSha,
    startedAt: green.createdAt,
  });
}
