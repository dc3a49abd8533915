import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import { findRun, getRun, isFailure, type WorkflowRun } from '../github/actions.ts';
import type { GitHub } from '../github/client.ts';
import { findComment } from '../github/comments.ts';
import { findPull, getPull, type Pull } from '../github/pulls.ts';
import { branchHead, getRepository } from '../github/repository.ts';
import { settingsOnGitHub } from '../settings/on-github.ts';
import { ownPullOf } from '../tasks/delivery/pull-body.ts';
import { whyOverAllowance } from '../tasks/investigate/allowance.ts';
import {
  type CiResult,
  isCiRun,
  isFromFork,
  isOnBranch,
  isOtherSystem,
  queueEntryOf,
  readResult,
  resultKey,
  statusOf,
} from '../tasks/investigate/checks.ts';
import { memoOf, shownFailure } from '../tasks/investigate/memo.ts';
import { standingKey } from '../tasks/thread/record.ts';
import { mayCommand } from './authority.ts';
import { noteAwaitingApproval, noteSuccess } from './ci-notes.ts';
import { parseCommandText } from './command.ts';
import { type Decision, done, type GitHubEvent, type Order, runOf, type TriggerContext } from './decision.ts';
import { carryOut } from './handle.ts';
import { loginSchema, pullSubjectOf } from './payloads.ts';

/** It acts only on what a writer has queued. */
const MERGE_QUEUE_BOT = 'github-merge-queue[bot]';

const mentionSchema = z.object({ id: z.int(), conclusion: z.string().nullish() });
const eventSchema = z.object({
  action: z.string(),
  sender: loginSchema.optional(),
  workflow_run: mentionSchema.optional(),
  check_run: mentionSchema
    .extend({
      name: z.string(),
      app: z.object({ slug: z.string().optional() }).nullish(),
      check_suite: z.object({ head_branch: z.string().nullish() }).nullish(),
    })
    .optional(),
});

/** What a result is about: the head of a pull request, its place in the merge queue, or the default branch. */
type Target = { pull: Pull; range?: Order['range'] } | { branch: string };

/** The event's own list of pull requests is empty for forks, and can name others than the one that was tested. */
async function targetOf(github: GitHub, result: CiResult, checkBranch?: string): Promise<Target | undefined> {
  const sha = statusOf(result).headSha;
  const run = result.kind === 'workflow_run' ? result.run : undefined;
  // A check suite names only a branch of this repository.
  const queued = run ? !isFromFork(github, run) && queueEntryOf(run.headBranch) : queueEntryOf(checkBranch);
  if (queued) return { pull: await getPull(github, queued.number), range: { base: queued.base, head: sha } };
  const { defaultBranch: branch } = await getRepository(github);
  if (run ? isOnBranch(github, run, branch) : (await branchHead(github, branch)) === sha) return { branch };
  const head = run?.headBranch ? { branch: run.headBranch, repository: run.headRepository, sha } : { sha };
  const pull = await findPull(github, head);
  return pull && { pull };
}

const placeOf = (target: Target): Pick<Order, 'subject' | 'range'> =>
  'pull' in target
    ? { subject: pullSubjectOf(target.pull), range: target.range }
    : { subject: { kind: 'repository', branch: target.branch } };

const isOwnWorkflow = async ({ github, workflowRunId }: TriggerContext, run: WorkflowRun) =>
  (await findRun(github, workflowRunId))?.workflowId === run.workflowId;

export async function onCiEvent({ name, payload }: GitHubEvent, context: TriggerContext): Promise<Decision> {
  const { github } = context;
  const event = eventSchema.parse(payload);
  const kind = name === 'workflow_run' ? name : 'check_run';
  const mention = event[kind];
  if (!mention || event.action !== 'completed') return done('Only a finished run or check is looked at.');
  const { conclusion } = mention;
  if (!isFailure(conclusion) && conclusion !== 'success' && conclusion !== 'action_required') {
    return done('CI neither failed nor passed.');
  }
  if (event.check_run && !(await isOtherSystem(github, { ...event.check_run, app: event.check_run.app?.slug }))) {
    return done("The check is Pullwright's own, or a job whose workflow reports for it.");
  }

  // Read afresh: it may have been re-run since.
  const ci = { kind, id: mention.id } as const;
  const result = await readResult(github, ci);
  if (result.kind === 'workflow_run' && (!isCiRun(result.run) || (await isOwnWorkflow(context, result.run)))) {
    return done("The workflow is Pullwright's own, or tests no commit.");
  }
  if (statusOf(result).conclusion !== conclusion) return done('CI has run again since.');
  const target = await targetOf(github, result, event.check_run?.check_suite?.head_branch ?? undefined);
  if (!target) return done('The commit is neither on the default branch nor the head of an open pull request.');
  if (conclusion === 'success') return noteSuccess(github, result, target);
  if (isFailure(conclusion)) return onFailure(context, { result, target, ci, sender: event.sender ?? 'ghost' });
  return 'pull' in target ? noteAwaitingApproval(context, target.pull) : done('CI awaits approval.');
}

interface Failed {
  result: CiResult;
  target: Target;
  ci: Order['ci'];
  sender: string;
}

const waitForWriter = (login: string) =>
  done(`${login} has no write access. Someone who has can comment \`/agent investigate\`.`);

async function onFailure(context: TriggerContext, { result, target, ci, sender }: Failed): Promise<Decision> {
  const { github } = context;
  const { subject, range } = placeOf(target);
  const pull = 'pull' in target ? target.pull : undefined;
  const run = result.kind === 'workflow_run' ? result.run : undefined;
  // Whoever re-runs a job has not asked for the model, and another system's check does not say who pushed.
  const person = run?.actor ?? pull?.author ?? sender;
  // A writer starts a fork's CI by labelling or reopening its pull request, and has not vouched for its code by that.
  const forkOwner = pull?.fork && !range ? (pull.headRepository?.split('/')[0] ?? 'ghost') : undefined;
  if (forkOwner && !(await mayCommand(context, forkOwner))) return waitForWriter(forkOwner);
  const command = context.command ? parseCommandText(context.command) : undefined;
  if (command && command.name !== 'investigate') {
    if (range) return done('A failure in the merge queue is only ever diagnosed.');
    if (!(await mayCommand(context, person))) return done(`${person} has no write access.`);
    return carryOut(context, { command, actor: person, requestedAt: new Date().toISOString(), subject });
  }

  const settings = await settingsOnGitHub(github);
  if (!settings.ci.investigate) return done('`ci.investigate` is off.');
  const comment = pull && (await findComment(github, pull.number, standingKey('investigate')));
  if (shownFailure(comment)?.seen.includes(resultKey(result))) return done('This failure has its diagnosis already.');

  const isOurPush = person === (await github.login());
  const actor =
    ownPullOf(pull)?.requester ?? (isOurPush ? (memoOf(comment).actor ?? pull?.author) : undefined) ?? person;
  // Only a writer can queue a pull request, or move the default branch.
  const isVouchedFor = actor === MERGE_QUEUE_BOT || (!run && (!pull || range));
  if (!isVouchedFor && !(await mayCommand(context, actor))) return waitForWriter(actor);
  const over = await whyOverAllowance(github, settings.ci.maxPerDay, context.runId);
  if (over) return done(over);
  return runOf(context, { task: 'investigate', automatic: true, text: command?.text, actor, subject, range, ci });
}

/** What a workflow run that a person names is about. One that is no longer current is diagnosed, and posted nowhere. */
export async function locateRun(github: GitHub, id: number): Promise<Pick<Order, 'subject' | 'range' | 'ci'>> {
  const run = await getRun(github, id);
  if (run.status !== 'completed') throw new UserError(`The run ${id} has not finished. Ask again when it has.`);
  if (!isFailure(run.conclusion)) {
    throw new UserError(`The run ${id} did not fail: it ended as "${run.conclusion}". Name a run that did.`);
  }
  const target = isCiRun(run) ? await targetOf(github, { kind: 'workflow_run', run }) : undefined;
  return { ...(target ? placeOf(target) : { subject: { kind: 'repository' } }), ci: { kind: 'workflow_run', id } };
}
