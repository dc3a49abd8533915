import { hasRecovered, resultsOf } from '../../ci/results.ts';
import { bumpsPackages } from '../../ci/watched.ts';
import type { GitHubOrigin, PullSubject } from '../../contract/request.ts';
import type { CiVerdict } from '../../contract/result.ts';
import { listOwnIssues } from '../../github/issues.ts';
import { getPull } from '../../github/pulls.ts';
import { details, inlineCode } from '../../github/text/format.ts';
import { safeLine } from '../../github/text/line.ts';
import { counted } from '../../proof/wording.ts';
import { deliverToPull, publisherOf } from '../delivery/publisher.ts';
import type { PullWork } from '../delivery/pull-work.ts';
import { paragraphs } from '../report/parts.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Report } from '../task.ts';
import type { OnBranch, OnPull } from './conclusion.ts';
import type { Diagnosis } from './diagnosis.ts';
import { closeIfMended, fileIssue, findIssue, issueText, noteRecurrence } from './issues.ts';
import { causeOf, commitLink, renderDiagnosis, renderResolved } from './render.ts';
import type { PullState } from './state.ts';

const KEPT_ATTEMPTS = 10;
const ATTEMPT_TITLE_LENGTH = 100;

const ACTIONS = {
  caused_by_change: 'Push a fix, or comment `/agent fix`.',
  already_failing: 'Nothing needs changing here. Mend the base branch, then update this one.',
  flaky: 'The same commit both fails and passes. Re-run the failed jobs, and make the test steady.',
  infrastructure: 'Nothing needs changing here. Re-run the failed jobs once the trouble has passed.',
  unknown: 'Read the evidence below. A re-run of the failed jobs would show whether the failure is steady.',
} satisfies Record<CiVerdict, string>;

const ON_BOTS_BRANCH =
  "The bot no longer updates a branch that holds someone else's commit. CI for this commit is not the bot's run, so it can have the repository's secrets: read what the bump brings in.";
const IN_QUEUE = 'It failed in the merge queue, where Pullwright pushes nothing.';
const UPDATE_BRANCH = 'Update the branch, mend the failure, and queue it again.';

/** The result's plain fields. */
function reportOf(diagnosis: Diagnosis, report: string): Report {
  const { answer, failures } = diagnosis;
  const [{ verdict, places }] = failures;
  const { status, error, nextActions, notes } = answer;
  const summary = paragraphs(causeOf(diagnosis), answer.summary) || verdict;
  const finding = { level: 'failure' as const, title: 'CI fails because of this', message: summary };
  const findings = verdict === 'caused_by_change' ? places.slice(0, 1).map((place) => ({ ...place, ...finding })) : [];
  const outcome = answer.outcome ?? (status === 'succeeded' ? 'answered' : undefined);
  return { status, error, outcome, nextActions, notes, summary, findings, ciVerdict: verdict, report };
}

function describeCap(run: Run, { attemptCount, attempts }: PullState): string {
  const { links } = hostedOf(run).github;
  const tried = attempts.map(
    ({ title, pushed }) =>
      `- ${inlineCode(title)}: ${pushed ? `pushed as ${commitLink(links, pushed)}` : 'not pushed'}`,
  );
  return paragraphs(
    `**Automatic repair has stopped after ${counted(attemptCount, 'attempt')}** (\`ci.maxAttempts\`). Push a fix, or comment \`/agent fix\` with a hint.`,
    tried.length > 0 && `What was tried:\n\n${tried.join('\n')}`,
  );
}

async function withRepair(
  run: Run,
  subject: PullSubject,
  { diagnosis, commit, taskState }: OnPull,
  work: PullWork,
): Promise<Report> {
  const { report, pushed } = await deliverToPull(run, subject, work);
  const [lead = '', ...rest] = report.report.split('\n\n');
  const action = work.change ? lead : `**No repair was made.** ${ACTIONS.caused_by_change}`;
  const text = paragraphs(
    renderDiagnosis(
      diagnosis,
      { links: hostedOf(run).github.links, commit },
      { action: pushed ? `${action} It is a repair, proven in the sandbox; CI has yet to confirm it.` : action },
    ),
    pushed && bumpsPackages(run.settings.ci, subject.author) && ON_BOTS_BRANCH,
    details('The repair', work.change ? rest.join('\n\n') : report.report),
  );
  const attempt = { title: safeLine(work.title || 'No change', ATTEMPT_TITLE_LENGTH), pushed };
  const attempts = [...taskState.attempts, attempt].slice(-KEPT_ATTEMPTS);
  const { ciVerdict, findings } = reportOf(diagnosis, text);
  const after = { ...taskState, attemptCount: taskState.attemptCount + 1, attempts };
  return { ...report, ciVerdict, findings: pushed ? [] : findings, report: text, taskState: after };
}

export async function publishOnPull(run: Run, subject: PullSubject, conclusion: OnPull): Promise<Report> {
  const { kind, commit, diagnosis, repair, taskState } = conclusion;
  if (typeof repair === 'object') return withRepair(run, subject, conclusion, repair);
  const { github } = hostedOf(run);
  const { links } = github;
  const { verdict } = diagnosis.failures[0];
  const render = (action: string) => renderDiagnosis(diagnosis, { links, commit }, { action });
  if (kind === 'queue') {
    const action = `${IN_QUEUE} ${verdict === 'caused_by_change' ? UPDATE_BRANCH : 'Queue it again once the cause has passed.'}`;
    return { ...reportOf(diagnosis, render(action)), findings: [], taskState };
  }

  const action = repair === 'capped' ? describeCap(run, taskState) : ACTIONS[verdict];
  // A success that arrived during this run found the comment in use, and left it alone.
  const { headSha } = await getPull(github, subject.number);
  if (!hasRecovered(await resultsOf(github, headSha), taskState.open?.sources ?? [])) {
    const moved = headSha !== commit && `The pull request has moved on to ${commitLink(links, headSha)} since.`;
    return { ...reportOf(diagnosis, render(paragraphs(action, moved))), taskState };
  }
  const text =
    headSha === commit
      ? render('✅ **Resolved:** it passed when it ran again, so nothing needs changing here.')
      : renderResolved({ links, commit: headSha }, render(action));
  return { ...reportOf(diagnosis, text), findings: [], taskState: { ...taskState, open: undefined } };
}

export async function publishOnBranch(run: Run, { ci }: GitHubOrigin, conclusion: OnBranch): Promise<Report> {
  const { kind, diagnoses, known, ...occurrence } = conclusion;
  const { github } = hostedOf(run);
  const { commit } = occurrence;
  const inIssues = <Result>(act: () => Promise<Result>) => (kind === 'other' ? undefined : publisherOf(run).write(act));
  const parts: string[] = [];
  for (const diagnosis of diagnoses) {
    const issue = await inIssues(() => fileIssue(run, diagnosis, occurrence));
    const action = ACTIONS[diagnosis.failures[0].verdict];
    parts.push(
      issue ? `**Reported in [issue #${issue.number}](${issue.url}).**` : '',
      kind === 'other'
        ? renderDiagnosis(diagnosis, { links: github.links, commit }, { action })
        : issueText(run, diagnosis, commit),
    );
  }
  const open = (known.length > 0 && (await inIssues(() => listOwnIssues(github)))) || [];
  for (const issue of known.flatMap((fingerprint) => findIssue(run, open, fingerprint) ?? [])) {
    await noteRecurrence(github, issue, occurrence);
    parts.push(`CI still fails as [issue #${issue.number}](${issue.url}) describes.`);
  }
  const closed = (await inIssues(() => closeIfMended(run, ci))) ?? [];
  const text = paragraphs(closed.length > 0 && `✅ **CI has passed since:** closed #${closed.join(', #')}.`, ...parts);
  const telling = diagnoses.find(({ answer }) => answer.status !== 'succeeded') ?? diagnoses[0];
  return telling ? reportOf(telling, text) : remarkReport(text);
}

export const remarkReport = (text: string): Report => ({
  status: 'succeeded',
  outcome: 'no_change_needed',
  summary: text,
  nextActions: [],
  report: text,
});
