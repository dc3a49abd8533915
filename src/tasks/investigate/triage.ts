import type { CiVerdict } from '../../contract/result.ts';
import type { CommitInfo } from '../../git/history.ts';
import type { WorkflowRun } from '../../github/actions.ts';
import type { Run } from '../run.ts';
import { bisect } from './bisect.ts';
import type { Failure } from './evidence.ts';
import type { Laboratory } from './experiment.ts';
import { earlierAttempt, inRun, onBase } from './history.ts';
import { covers } from './likeness.ts';
import { clueIn } from './reading.ts';
import { rerunOnce } from './rerun.ts';
import type { Comparison, Scene } from './scene.ts';
import { BY_URGENCY, judge, type Observations } from './verdict.ts';

export interface Triaged {
  failure: Failure;
  observations: Observations;
  verdict: CiVerdict;
  /** The re-run that was waited for. */
  rerun?: WorkflowRun;
  /** What bisecting left, oldest first. */
  culprits: CommitInfo[];
}

export interface Inquiry {
  scene: Scene;
  comparison: Comparison;
  laboratory: Laboratory;
}

type Case = Pick<Triaged, 'failure' | 'observations' | 'rerun'>;

async function observe(run: Run, failure: Failure, { comparison, laboratory }: Inquiry): Promise<Case> {
  const [base, repeat] = await Promise.all([
    comparison.base === undefined ? undefined : onBase(run, failure, comparison.base),
    earlierAttempt(run, failure),
  ]);
  const reproduction = await laboratory.reproduce(failure, comparison);
  return { failure, observations: { base, repeat, reproduction, clue: clueIn(failure.lead) } };
}

const runOf = ({ failure: { lead } }: Case) =>
  lead.check.kind === 'workflow_run' && lead.check.job ? lead.check.run : undefined;

/** A run that the change breaks will be run again by the next push. */
async function rerunIfItMayPass(run: Run, cases: readonly Case[], { scene, comparison, laboratory }: Inquiry) {
  const failed = cases[0] && runOf(cases[0]);
  const verdicts = cases.map(({ observations }) => judge(observations));
  const mayPass = verdicts.includes('unknown') || verdicts.includes('infrastructure');
  if (!failed || !mayPass || verdicts.includes('caused_by_change')) return;
  const outcome = await rerunOnce(run, failed, { scene, comparison, deadline: laboratory.deadline });
  for (const each of cases) {
    if (typeof outcome === 'string') each.observations.whyNoRepeat = outcome;
    else {
      each.rerun = outcome;
      each.observations.repeat = await inRun(run, each.failure, outcome);
    }
  }
}

async function findCulprits(run: Run, { reproduction }: Observations, { comparison, laboratory }: Inquiry) {
  if (reproduction.kind !== 'reproduced' || reproduction.atBase === 'unknown') return [];
  return bisect(comparison.suspects, async ({ id }) => {
    run.emit('run.progress', { text: `Bisecting at ${id.slice(0, 7)}` });
    const attempt = await laboratory.attempt(id, reproduction.command);
    if (attempt.result === 'passed') return 'good';
    if (attempt.result === 'not-run') return 'skip';
    if (covers(attempt.symptoms, reproduction.symptoms)) return 'bad';
    // Another failure may hide this one, unless the base had one all along.
    return reproduction.atBase === 'other' ? 'good' : 'skip';
  });
}

/** Runs the experiments, and gives each failure its verdict. The most urgent comes first. */
export async function triage(run: Run, failures: readonly Failure[], inquiry: Inquiry): Promise<Triaged[]> {
  const cases: Case[] = [];
  for (const failure of failures) cases.push(await observe(run, failure, inquiry));
  const byRun = Map.groupBy(cases, (each) => runOf(each)?.id);
  await Promise.all([...byRun.values()].map((ofRun) => rerunIfItMayPass(run, ofRun, inquiry)));

  const triaged: Triaged[] = [];
  for (const each of cases) {
    const verdict = judge(each.observations);
    const culprits = verdict === 'caused_by_change' ? await findCulprits(run, each.observations, inquiry) : [];
    triaged.push({ ...each, verdict, culprits });
  }
  return triaged.sort((a, b) => BY_URGENCY.indexOf(a.verdict) - BY_URGENCY.indexOf(b.verdict));
}
