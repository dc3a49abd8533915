import { z } from 'zod';
import type { RunRequest, Subject, TaskName } from '../../contract/request.ts';
import type { RunResult } from '../../contract/result.ts';
import type { CheckReport } from '../../github/checks.ts';
import type { GitHub } from '../../github/client.ts';
import { branchHead } from '../../github/repository.ts';
import { counted } from '../../proof/wording.ts';
import { annotationsOf, FIX_BUTTON } from '../../tasks/verify/check.ts';

/** GitHub takes them fifty to a request, and nobody reads more. */
const MAX_ANNOTATIONS = 50;
const WORKING = { title: 'Working', summary: 'Comment `/agent stop` to end the run.' };

const commitSchema = z.object({ tree: z.object({ sha: z.string() }) });

type WriteCheckRun = (report: CheckReport) => Promise<unknown>;

/** Shows one run as a check run: on the pull request's head while it works, and on the commit that it pushes. */
export class RunCheck {
  readonly #github: GitHub;
  readonly #request: RunRequest;
  readonly #subject: Subject;
  readonly #write: WriteCheckRun;
  /** The head when the run began, which has moved on from the pinned one if the run had to wait. */
  #read: string | undefined;

  constructor(github: GitHub, request: RunRequest, subject: Subject, write: WriteCheckRun) {
    this.#github = github;
    this.#request = request;
    this.#subject = subject;
    this.#write = write;
  }

  /** Each failing job starts an investigation, and a check run with nothing to say would hide the diagnosis. */
  get #showsOnlyResults(): boolean {
    return this.#request.automatic && this.#request.task === 'investigate';
  }

  async start(): Promise<void> {
    const subject = this.#subject;
    if (subject.kind !== 'pull') return;
    // Always on the pinned commit, where a restarted run is sure to find it again.
    if (!this.#showsOnlyResults) await this.#show(subject.headSha, WORKING);
    if (!subject.fork) this.#read = await branchHead(this.#github, subject.headRef);
  }

  async finish(result: RunResult): Promise<void> {
    if (this.#showsOnlyResults && hadNothingToDo(result)) return;
    const subject = this.#subject;
    const show = (commit: string, role: CommitRole) => this.#show(commit, describeCheck(this.#request, result, role));
    const pushed = await this.#commitWithChange(result);
    if (subject.kind === 'pull') {
      const read = this.#read ?? subject.headSha;
      if (subject.headSha !== (pushed ?? read) && !this.#showsOnlyResults) await show(subject.headSha, 'superseded');
      if (!pushed) await show(read, 'read');
    }
    if (pushed) await show(pushed, 'holds');
  }

  /** The branch's head, unless someone has pushed since: a verdict holds only for the tree that was proved. */
  async #commitWithChange({ branch, proof }: RunResult): Promise<string | undefined> {
    const { octokit, repo } = this.#github;
    const head = branch && (await branchHead(this.#github, branch));
    if (!head || !proof) return head;
    const { tree } = commitSchema.parse((await octokit.rest.git.getCommit({ ...repo, commit_sha: head })).data);
    return tree.sha === proof.tree ? head : undefined;
  }

  async #show(headSha: string, content: CheckContent): Promise<void> {
    const { id, task } = this.#request;
    await this.#write({ ...content, name: `Pullwright ${task}`, headSha, externalId: id });
  }
}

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
type CommitRole = 'read' | 'holds' | 'superseded';

type CheckContent = Pick<CheckReport, 'conclusion' | 'title' | 'summary' | 'annotations' | 'buttons'>;

/** Such as a look at a failure that has its diagnosis already. */
const hadNothingToDo = ({ status, usage, proof }: RunResult): boolean =>
  status === 'succeeded' && usage.turns === 0 && !proof;

function describeCheck({ task }: RunRequest, result: RunResult, role: CommitRole): CheckContent {
  // Its commit is meant to fail, and has no pull request for a button to work on.
  if (task === 'reproduce' && role === 'holds') {
    return { conclusion: 'neutral', title: 'Reproduced', summary: result.report, buttons: [] };
  }
  const conclusion = conclusionOf(task, result, role);
  const annotations = {
    read: result.findings ?? [],
    holds: result.proof ? annotationsOf(result.proof) : [],
    superseded: [],
  }[role];
  const leavesWork = role === 'holds' ? conclusion !== 'success' : annotations.length > 0;
  const lead = { read: result.patch ? 'As a patch: ' : '', holds: '', superseded: 'On a later commit: ' }[role];
  return {
    conclusion,
    title: `${lead}${titleOf(task, result)}`.split('\n')[0] ?? '',
    summary: result.report,
    annotations: annotations.slice(0, MAX_ANNOTATIONS),
    buttons: leavesWork ? [FIX_BUTTON] : [],
  };
}

function conclusionOf(task: TaskName, result: RunResult, role: CommitRole): CheckReport['conclusion'] {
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
