import { type Evidence, type Failure, gatherEvidence } from '../../ci/evidence.ts';
import { Reproducer } from '../../ci/reproduce.ts';
import { resultKey, startOf, statusOf, whyCiHasNotRun } from '../../ci/results.ts';
import type { GitHubOrigin, PullSubject } from '../../contract/request.ts';
import { isFailure } from '../../github/actions.ts';
import { listOwnIssues } from '../../github/issues.ts';
import { details } from '../../github/text/format.ts';
import { paragraphs } from '../report/parts.ts';
import { ciContextOf, hostedOf, newFolder, type Run } from '../run.ts';
import { withCheckout } from '../session/checkout.ts';
import type { WorkingCopy } from '../session/session.ts';
import type { Task } from '../task.ts';
import { readBackground } from '../thread/discussion.ts';
import { awaitAllowance } from './allowance.ts';
import { type Conclusion, conclusionSchema } from './conclusion.ts';
import { type Diagnosis, type DiagnosisContext, diagnose } from './diagnosis.ts';
import { findIssue } from './issues.ts';
import { publishOnBranch, publishOnPull, remarkReport } from './publish.ts';
import { renderResolved } from './render.ts';
import { mayRepair, repair } from './repair.ts';
import { compareWith, findScope, type Scope } from './scope.ts';
import { pullStateOf, shownFailure } from './state.ts';
import { type Triaged, triage } from './triage.ts';

interface Investigation {
  origin: GitHubOrigin;
  scope: Scope;
  evidence: Evidence;
}

/** Finds out why CI failed and whose fault it is, says so, and repairs what it may. */
export const investigate = (origin: GitHubOrigin): Task<Conclusion> => ({
  conclusion: conclusionSchema,

  async work(run) {
    const scope = await findScope(run, origin);
    if (typeof scope === 'string') return { kind: 'remark', text: scope };
    const over = run.request.automatic && (await awaitAllowance(run, scope));
    if (over) return { kind: 'remark', text: over };
    const evidence = await gatherEvidence(ciContextOf(run), scope.code.commit, scope.results);
    const investigation = { origin, scope, evidence };
    if (evidence.failures.length === 0) return nothingFails(run, investigation);
    return origin.subject.kind === 'pull' ? onPull(run, origin.subject, investigation) : onBranch(run, investigation);
  },

  async publish(run, conclusion) {
    if ('text' in conclusion)
      return { ...remarkReport(conclusion.text), taskState: conclusion.taskState, silent: !conclusion.taskState };
    if ('diagnoses' in conclusion) return publishOnBranch(run, origin, conclusion);
    if (origin.subject.kind !== 'pull') throw new Error('A diagnosis for a pull request has none.');
    return publishOnPull(run, origin.subject, conclusion);
  },
});

async function nothingFails(run: Run, { scope, evidence }: Investigation): Promise<Conclusion> {
  const { github, previous } = hostedOf(run);
  const { commit } = scope.code;
  const nothing = `No CI check is failing on ${commit.slice(0, 7)}.`;
  if (run.request.automatic || scope.kind !== 'pull') return { kind: 'remark', text: nothing };
  const taskState = pullStateOf(previous);
  if (evidence.state === 'passing') {
    const shown = shownFailure(previous);
    if (previous && shown?.queuedHead === commit) {
      const text = paragraphs(`${nothing} It did fail in the merge queue.`, details('That diagnosis', previous.body));
      return { kind: 'remark', text, taskState };
    }
    const text = shown?.verdict ? renderResolved({ links: github.links, commit }, previous?.body) : `✅ ${nothing}`;
    return { kind: 'remark', text, taskState: { ...taskState, open: undefined } };
  }
  const { state } = evidence;
  const text =
    state === 'none' || state === 'awaiting-approval'
      ? whyCiHasNotRun(state, commit)
      : `${nothing} Some are still running.`;
  const open = { runId: run.request.id, commit, fingerprints: [], sources: [], seen: [] };
  return { kind: 'remark', text, taskState: { ...taskState, open } };
}

/** The experiments and the diagnosis share one read-only checkout. */
async function examine<Result>(
  run: Run,
  { origin, scope, evidence }: Investigation,
  failures: readonly Failure[],
  use: (workingCopy: WorkingCopy, triaged: Triaged[], context: DiagnosisContext) => Promise<Result>,
): Promise<Result> {
  const [comparison, background] = await Promise.all([
    compareWith(run, origin, scope),
    readBackground(run, origin.subject),
  ]);
  return withCheckout(run, { ...scope.code, readOnly: true }, async (workingCopy) => {
    const testbed = await workingCopy.workspace.testbed();
    if (!testbed) throw new Error('A checkout has no testbed.');
    const context = { scope, comparison, evidence, background, reproducer: new Reproducer(ciContextOf(run), testbed) };
    return use(workingCopy, await triage(run, failures, context), context);
  });
}

/** A repair's checkout can then start from the setup that the diagnosis ran. */
async function keepingSetups(run: Run): Promise<Run> {
  const setupsFolder = run.workspaceHost.setupsFolder ?? (await newFolder(run, 'setups'));
  return { ...run, workspaceHost: { ...run.workspaceHost, setupsFolder } };
}

async function onPull(given: Run, subject: PullSubject, investigation: Investigation): Promise<Conclusion> {
  const { scope, evidence } = investigation;
  const { request, settings } = given;
  const { previous } = hostedOf(given);
  const { commit } = scope.code;
  const kind = scope.kind === 'queue' ? 'queue' : 'pull';
  const red = scope.results.filter((result) => isFailure(statusOf(result).conclusion));
  const fingerprints = evidence.failures.map(({ fingerprint }) => fingerprint);

  const shown = shownFailure(previous);
  if (
    request.automatic &&
    shown?.commit === commit &&
    fingerprints.every((each) => shown.fingerprints.includes(each))
  ) {
    // One more failure of the same kind can still settle an open question.
    const isNews = shown.verdict === 'unknown' && red.some((result) => !shown.seen.includes(resultKey(result)));
    if (!isNews) return { kind: 'remark', text: `The failure on ${commit.slice(0, 7)} has its diagnosis already.` };
  }

  const repairs = kind === 'pull' && (await mayRepair(given, subject));
  const run = repairs ? await keepingSetups(given) : given;
  const { triaged, diagnosis, context } = await examine(
    run,
    investigation,
    evidence.failures,
    async (workingCopy, triaged, context) => {
      const [first, ...others] = triaged;
      if (!first) throw new Error('Triage dropped every failure.');
      return { triaged, context, diagnosis: await diagnose(run, workingCopy, [first, ...others], context) };
    },
  );

  const { verdict } = diagnosis.failures[0];
  const reruns = triaged.flatMap(({ rerun }) => (rerun ? [{ kind: 'workflow_run' as const, run: rerun }] : []));
  const seen = [...new Set([...red, ...reruns].map(resultKey))];
  const sources = [...new Set(diagnosis.failures.map(({ source }) => source))];
  const queuedHead = kind === 'queue' ? subject.headSha : undefined;
  const open = { runId: request.id, commit, queuedHead, verdict, fingerprints, sources, seen };
  const taskState = { ...pullStateOf(previous), actor: request.actor, open };
  const concluded = { kind, commit, diagnosis, taskState } as const;
  if (!repairs || verdict !== 'caused_by_change' || diagnosis.answer.status !== 'succeeded') return concluded;
  if (taskState.attemptCount >= settings.ci.maxAttempts) return { ...concluded, repair: 'capped' };
  return {
    ...concluded,
    repair: await repair(run, { subject, triaged, diagnosis, earlier: taskState.attempts }, context),
  };
}

async function onBranch(run: Run, investigation: Investigation): Promise<Conclusion> {
  const { scope, evidence } = investigation;
  const kind = scope.kind === 'branch' ? scope.kind : 'other';
  const issues = kind === 'branch' && run.request.automatic ? await listOwnIssues(hostedOf(run).github) : [];
  const known = evidence.failures.map(({ fingerprint }) => fingerprint).filter((each) => findIssue(run, issues, each));
  const fresh = evidence.failures.filter(({ fingerprint }) => !known.includes(fingerprint));
  const diagnoses: Diagnosis[] = [];
  if (fresh.length > 0) {
    await examine(run, investigation, fresh, async (workingCopy, triaged, context) => {
      for (const each of triaged) diagnoses.push(await diagnose(run, workingCopy, [each], context));
    });
  }
  const failedAt = scope.results.map(startOf)[0] ?? run.request.requestedAt;
  return { kind, commit: scope.code.commit, failedAt, diagnoses, known };
}
