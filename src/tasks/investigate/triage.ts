import { bisect } from '../../ci/bisect.ts';
import type { Failure } from '../../ci/evidence.ts';
import { earlierAttempt, inRun, onBase } from '../../ci/history.ts';
import { clueIn } from '../../ci/reading.ts';
import type { Reproducer } from '../../ci/reproduce.ts';
import { isFromFork } from '../../ci/results.ts';
import { BY_URGENCY, judge, type Observations } from '../../ci/verdict.ts';
import { DEPENDABOT } from '../../ci/watched.ts';
import type { CiVerdict } from '../../contract/result.ts';
import type { CommitInfo } from '../../git/history.ts';
import type { WorkflowRun } from '../../github/actions.ts';
import { ciContextOf, hostedOf, type Run } from '../run.ts';
import { rerunOnce } from './rerun.ts';
import type { Comparison, Scope } from './scope.ts';

export interface Triaged {
  failure: Failure;
  observations: Observations;
  verdict: CiVerdict;
  /** The re-run that was waited for. */
  rerun?: WorkflowRun;
  /** What bisecting left, oldest first. */
  culprits: CommitInfo[];
}

export interface TriageContext {
  scope: Scope;
  comparison: Comparison;
  reproducer: Reproducer;
}

type Case = Pick<Triaged, 'failure' | 'observations' | 'rerun'>;

async function observe(run: Run, failure: Failure, { comparison, reproducer }: TriageContext): Promise<Case> {
  const [base, repeat] = await Promise.all([
    comparison.base === undefined ? undefined : onBase(ciContextOf(run), failure, comparison.base),
    earlierAttempt(ciContextOf(run), failure),
  ]);
  const reproduction = await reproducer.reproduce(failure, comparison);
  const { check } = failure.lead;
  const wasRestricted =
    check.kind === 'workflow_run' &&
    ['pull_request', 'push'].includes(check.run.event) &&
    (check.run.actor === DEPENDABOT || isFromFork(hostedOf(run).github, check.run));
  return { failure, observations: { base, repeat, reproduction, wasRestricted, clue: clueIn(failure.lead) } };
}

const runOf = ({ failure: { lead } }: Case) =>
  lead.check.kind === 'workflow_run' && lead.check.job ? lead.check.run : undefined;

/** A run that the change breaks will be run again by the next push. */
async function rerunIfItMayPass(run: Run, cases: readonly Case[], { scope, comparison, reproducer }: TriageContext) {
  const failed = cases[0] && runOf(cases[0]);
  const verdicts = cases.map(({ observations }) => judge(observations));
  const mayPass = verdicts.includes('unknown') || verdicts.includes('infrastructure');
  if (!failed || !mayPass || verdicts.includes('caused_by_change')) return;
  const outcome = await rerunOnce(run, failed, { scope, comparison, deadline: reproducer.deadline });
  for (const each of cases) {
    if (typeof outcome === 'string') each.observations.whyNoRepeat = outcome;
    else {
      each.rerun = outcome;
      each.observations.repeat = await inRun(ciContextOf(run), each.failure, outcome);
    }
  }
}

async function findCulprits(run: Run, { reproduction }: Observations, { comparison, reproducer }: TriageContext) {
  if (reproduction.kind !== 'reproduced' || reproduction.atBase === 'unknown') return [];
  return bisect(comparison.suspects, async ({ id }) => {
    run.emit('run.progress', { text: `Bisecting at ${id.slice(0, 7)}` });
    const presence = await reproducer.presenceOn(id, reproduction);
    // Without test results another failure may hide this one, unless the base had one all along.
    const isAbsent = reproduction.overlap.tests.length > 0 || reproduction.atBase === 'other';
    return ({ passes: 'good', same: 'bad', unknown: 'skip', other: isAbsent ? 'good' : 'skip' } as const)[presence];
  });
}

/** Runs the experiments, and gives each failure its verdict. The most urgent comes first. */
export async function triage(run: Run, failures: readonly Failure[], context: TriageContext): Promise<Triaged[]> {
  const cases: Case[] = [];
  for (const failure of failures) cases.push(await observe(run, failure, context));
  const byRun = Map.groupBy(cases, (each) => runOf(each)?.id);
  await Promise.all([...byRun.values()].map((ofRun) => rerunIfItMayPass(run, ofRun, context)));

  const triaged: Triaged[] = [];
  for (const each of cases) {
    const verdict = judge(each.observations);
    const culprits = verdict === 'caused_by_change' ? await findCulprits(run, each.observations, context) : [];
    triaged.push({ ...each, verdict, culprits });
  }
  return triaged.sort((a, b) => BY_URGENCY.indexOf(a.verdict) - BY_URGENCY.indexOf(b.verdict));
}
