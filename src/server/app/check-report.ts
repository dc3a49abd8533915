import type { RunRequest, TaskName } from '../../contract/request.ts';
import type { RunResult } from '../../contract/result.ts';
import type { CheckReport } from '../../github/checks.ts';
import { counted } from '../../proof/wording.ts';
import { annotationsOf, FIX_BUTTON } from '../../tasks/verify/check.ts';

/** GitHub takes them fifty to a request, and nobody reads more. */
const MAX_ANNOTATIONS = 50;

export const checkNameOf = (task: TaskName): string => `Pullwright ${task}`;

const OUTCOME_TITLES = {
  changed: 'Changed',
  answered: 'Answered',
  no_change_needed: 'No change is needed',
  cannot_reproduce: 'Could not reproduce the problem',
  needs_information: 'More information is needed',
  blocked: 'Blocked',
};

/**
 * What a commit is to a run: the one that it `read`, the one that `holds` its change, or one that it was asked on
 * and that has been `superseded`.
 */
export type Role = 'read' | 'holds' | 'superseded';

export type CheckContent = Pick<CheckReport, 'conclusion' | 'title' | 'summary' | 'annotations' | 'buttons'>;

/** Such as a look at a failure that has its diagnosis already. */
export const hadNothingToDo = ({ status, usage, proof }: RunResult): boolean =>
  status === 'succeeded' && usage.turns === 0 && !proof;

export function describeCheck({ task }: RunRequest, result: RunResult, role: Role): CheckContent {
  const conclusion = conclusionOf(task, result, role);
  const places = {
    read: result.findings ?? [],
    holds: result.proof ? annotationsOf(result.proof) : [],
    superseded: [],
  }[role];
  const leavesWork = role === 'holds' ? conclusion !== 'success' : places.length > 0;
  const lead = { read: result.patch ? 'As a patch: ' : '', holds: '', superseded: 'On a later commit: ' }[role];
  return {
    conclusion,
    title: `${lead}${titleOf(task, result)}`.split('\n')[0] ?? '',
    summary: result.report,
    annotations: places.slice(0, MAX_ANNOTATIONS),
    buttons: leavesWork ? [FIX_BUTTON] : [],
  };
}

function conclusionOf(task: TaskName, result: RunResult, role: Role): CheckReport['conclusion'] {
  const { status, outcome = 'answered', proof, patch, findings = [] } = result;
  if (status === 'cancelled') return 'cancelled';
  if (status === 'failed') return 'failure';
  if (role === 'holds') return proof && proof.verdict !== 'unproven' ? 'success' : 'failure';
  // A verdict on a change says nothing of the commit that it started from, and findings are advice.
  if (role === 'superseded' || patch || findings.length > 0 || task === 'investigate') return 'neutral';
  return (outcome === 'answered' || outcome === 'no_change_needed') && !hadNothingToDo(result) ? 'success' : 'neutral';
}

function titleOf(task: TaskName, result: RunResult): string {
  const { status, error = '', outcome = 'answered', summary, proof, findings = [] } = result;
  if (status !== 'succeeded') return `${status === 'failed' ? 'Failed' : 'Cancelled'}. ${error}`;
  if (proof) return `${proof.verdict.charAt(0).toUpperCase()}${proof.verdict.slice(1)}. ${proof.reason}`;
  if ((task === 'investigate' || hadNothingToDo(result)) && summary.trim()) return summary.trim();
  if (findings.length > 0) return counted(findings.length, 'finding');
  return task === 'review' && outcome === 'answered' ? 'No new findings' : OUTCOME_TITLES[outcome];
}
