import type { GitHubOrigin, PullSubject } from '../../contract/request.ts';
import { isFailure } from '../../github/actions.ts';
import { listOwnIssues } from '../../github/issues.ts';
import { details } from '../../github/text/format.ts';
import { whyCiHasNotRun } from '../delivery/ci-start.ts';
import { paragraphs } from '../report/parts.ts';
import { hostedOf, newFolder, type Run } from '../run.ts';
import { withCheckout } from '../session/checkout.ts';
import type { Place } from '../session/session.ts';
import type { Task } from '../task.ts';
import { readBackground } from '../thread/discussion.ts';
import { awaitAllowance } from './allowance.ts';
import { resultKey, startOf, statusOf } from './checks.ts';
import { type Conclusion, conclusionSchema } from './conclusion.ts';
import { type Diagnosis, type Dossier, diagnose } from './diagnosis.ts';
import { type Evidence, type Failure, gatherEvidence } from './evidence.ts';
import { Laboratory } from './experiment.ts';
import { findIssue } from './issues.ts';
import { memoOf, shownFailure } from './memo.ts';
import { publishOnBranch, publishOnPull, remarkReport } from './publish.ts';
import { renderResolved } from './render.ts';
import { mayRepair, repair } from './repair.ts';
import { compareWith, findScene, type Scene } from './scene.ts';
import { type Triaged, triage } from './triage.ts';

interface Investigation {
  origin: GitHubOrigin;
  scene: Scene;
  evidence: Evidence;
}

/** Finds out why CI failed and whose fault it is, says so, and repairs what it may. */
export const investigate = (origin: GitHubOrigin): Task<Conclusion> => ({
  conclusion: conclusionSchema,

  async work(run) {
    const scene = await findScene(run, origin);
    if (typeof scene === 'string') return { kind: 'remark', text: scene };
    const over = run.request.automatic && (await awaitAllowance(run, scene));
    if (over) return { kind: 'remark', text: over };
    const evidence = await gatherEvidence(run, scene.code.commit, scene.results);
    const investigation = { origin, scene, evidence };
    if (evidence.failures.length === 0) return nothingFails(run, investigation);
    return origin.subject.kind === 'pull' ? onPull(run, origin.subject, investigation) : onBranch(run, investigation);
  },

  async publish(run, conclusion) {
    if ('text' in conclusion)
      return { ...remarkReport(conclusion.text), memo: conclusion.memo, silent: !conclusion.memo };
    if ('diagnoses' in conclusion) return publishOnBranch(run, origin, conclusion);
    if (origin.subject.kind !== 'pull') throw new Error('A diagnosis for a pull request has none.');
    return publishOnPull(run, origin.subject, conclusion);
  },
});

async function nothingFails(run: Run, { scene, evidence }: Investigation): Promise<Conclusion> {
  const { github, previous } = hostedOf(run);
  const { commit } = scene.code;
  const nothing = `No CI check is failing on ${commit.slice(0, 7)}.`;
  if (run.request.automatic || scene.kind !== 'pull') return { kind: 'remark', text: nothing };
  const memo = memoOf(previous);
  if (evidence.state === 'passing') {
    const shown = shownFailure(previous);
    if (previous && shown?.queuedHead === commit) {
      const text = paragraphs(`${nothing} It did fail in the merge queue.`, details('That diagnosis', previous.body));
      return { kind: 'remark', text, memo };
    }
    const text = shown?.verdict ? renderResolved({ links: github.links, commit }, previous?.body) : `✅ ${nothing}`;
    return { kind: 'remark', text, memo: { ...memo, open: undefined } };
  }
  const { state } = evidence;
  const text =
    state === 'none' || state === 'awaiting-approval'
      ? whyCiHasNotRun(state, commit)
      : `${nothing} Some are still running.`;
  const open = { runId: run.request.id, commit, fingerprints: [], sources: [], seen: [] };
  return { kind: 'remark', text, memo: { ...memo, open } };
}

/** The experiments and the diagnosis share one read-only checkout. */
async function examine<Result>(
  run: Run,
  { origin, scene, evidence }: Investigation,
  failures: readonly Failure[],
  use: (place: Place, triaged: Triaged[], dossier: Dossier) => Promise<Result>,
): Promise<Result> {
  const [comparison, background] = await Promise.all([
    compareWith(run, origin, scene),
    readBackground(run, origin.subject),
  ]);
  return withCheckout(run, { ...scene.code, readOnly: true }, async (place) => {
    const testbed = await place.workspace.testbed();
    if (!testbed) throw new Error('A checkout has no testbed.');
    const dossier = { scene, comparison, evidence, background, laboratory: new Laboratory(run, testbed) };
    return use(place, await triage(run, failures, dossier), dossier);
  });
}

/** A repair's checkout can then start from the setup that the diagnosis ran. */
async function keepingSetups(run: Run): Promise<Run> {
  const { folders } = run.host;
  const setups = folders?.setups ?? (await newFolder(run, 'setups'));
  return { ...run, host: { ...run.host, folders: { ...folders, setups } } };
}

async function onPull(given: Run, subject: PullSubject, investigation: Investigation): Promise<Conclusion> {
  const { scene, evidence } = investigation;
  const { request, settings } = given;
  const { previous } = hostedOf(given);
  const { commit } = scene.code;
  const kind = scene.kind === 'queue' ? 'queue' : 'pull';
  const red = scene.results.filter((result) => isFailure(statusOf(result).conclusion));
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
  const { triaged, diagnosis, dossier } = await examine(
    run,
    investigation,
    evidence.failures,
    async (place, triaged, dossier) => {
      const [first, ...others] = triaged;
      if (!first) throw new Error('Triage dropped every failure.');
      return { triaged, dossier, diagnosis: await diagnose(run, place, [first, ...others], dossier) };
    },
  );

  const { verdict } = diagnosis.failures[0];
  const reruns = triaged.flatMap(({ rerun }) => (rerun ? [{ kind: 'workflow_run' as const, run: rerun }] : []));
  const seen = [...new Set([...red, ...reruns].map(resultKey))];
  const sources = [...new Set(diagnosis.failures.map(({ source }) => source))];
  const queuedHead = kind === 'queue' ? subject.headSha : undefined;
  const open = { runId: request.id, commit, queuedHead, verdict, fingerprints, sources, seen };
  const memo = { ...memoOf(previous), actor: request.actor, open };
  const concluded = { kind, commit, diagnosis, memo } as const;
  if (!repairs || verdict !== 'caused_by_change' || diagnosis.answer.status !== 'succeeded') return concluded;
  if (memo.attemptCount >= settings.ci.maxAttempts) return { ...concluded, repair: 'capped' };
  return { ...concluded, repair: await repair(run, { subject, triaged, diagnosis, earlier: memo.attempts }, dossier) };
}

async function onBranch(run: Run, investigation: Investigation): Promise<Conclusion> {
  const { scene, evidence } = investigation;
  const kind = scene.kind === 'default-branch' ? scene.kind : 'other';
  const issues = kind === 'default-branch' && run.request.automatic ? await listOwnIssues(hostedOf(run).github) : [];
  const known = evidence.failures.map(({ fingerprint }) => fingerprint).filter((each) => findIssue(issues, each));
  const fresh = evidence.failures.filter(({ fingerprint }) => !known.includes(fingerprint));
  const diagnoses: Diagnosis[] = [];
  if (fresh.length > 0) {
    await examine(run, investigation, fresh, async (place, triaged, dossier) => {
      for (const each of triaged) diagnoses.push(await diagnose(run, place, [each], dossier));
    });
  }
  const failedAt = scene.results.map(startOf)[0] ?? run.request.requestedAt;
  return { kind, commit: scene.code.commit, failedAt, diagnoses, known };
}
