import { z } from 'zod';
import {
  type CiResult,
  isCiRun,
  isOnBranch,
  isOtherSystem,
  isOurName,
  queueEntryOf,
  readResult,
  resultKey,
  statusOf,
} from '../ci/results.ts';
import { bumpsPackages, DEPENDABOT, watchesBot, watchesBranch } from '../ci/watched.ts';
import { UserError } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import { findRun, getRun, isFailure, type WorkflowRun } from '../github/actions.ts';
import type { GitHub } from '../github/client.ts';
import { findComment } from '../github/comments.ts';
import { findPull, getPull, type Pull } from '../github/pulls.ts';
import { branchHead, getRepository } from '../github/repository.ts';
import { conclusionOfState } from '../github/statuses.ts';
import { settingsOnGitHub } from '../settings/on-github.ts';
import { ownPullOf } from '../tasks/delivery/pull-body.ts';
import { whyOverAllowance } from '../tasks/investigate/allowance.ts';
import { pullStateOf, shownFailure } from '../tasks/investigate/state.ts';
import { standingKey } from '../tasks/thread/record.ts';
import { mayCommand } from './authority.ts';
import { noteAwaitingApproval, noteSuccess } from './ci-notes.ts';
import { parseCommandText } from './command.ts';
import { type Decision, done, type GitHubEvent, type RunParams, runOf, type TriggerContext } from './decision.ts';
import { carryOut } from './handle.ts';
import { loginSchema, pullSubjectOf } from './payloads.ts';

/** It acts only on what a writer has queued. */
const MERGE_QUEUE_BOT = 'github-merge-queue[bot]';

const mentionSchema = z.object({ id: z.int(), conclusion: z.string().nullish() });
const eventSchema = z.object({
  action: z.string(),
  workflow_run: mentionSchema.optional(),
  check_run: mentionSchema
    .extend({
      name: z.string(),
      app: z.object({ slug: z.string().optional() }).nullish(),
      check_suite: z.object({ head_branch: z.string().nullish() }).nullish(),
    })
    .optional(),
});
const statusEventSchema = z.object({
  id: z.int(),
  sha: z.string(),
  context: z.string(),
  state: z.string(),
  /** Up to ten that hold the commit, anywhere in their history. */
  branches: z.array(z.object({ name: z.string(), commit: z.object({ sha: z.string() }) })).default([]),
});

/** A result as its event tells of it. */
interface Mention {
  ci: NonNullable<RunParams['ci']>;
  conclusion: string | null | undefined;
  /** The branches of this repository that another system's result may be about. */
  branches: string[];
}

async function mentionIn({ name, payload }: GitHubEvent, github: GitHub): Promise<Mention | string> {
  if (name === 'status') {
    const { id, sha, context, state, branches } = statusEventSchema.parse(payload);
    if (isOurName(context)) return "The status is Pullwright's own.";
    const heads = branches.filter(({ commit }) => commit.sha === sha).map((branch) => branch.name);
    return { ci: { kind: name, id, commit: sha }, conclusion: conclusionOfState(state), branches: heads };
  }
  const { action, workflow_run, check_run } = eventSchema.parse(payload);
  const kind = name === 'workflow_run' ? name : 'check_run';
  const result = name === 'workflow_run' ? workflow_run : check_run;
  if (!result || action !== 'completed') return 'Only a finished run or check is looked at.';
  if (check_run && !(await isOtherSystem(github, { ...check_run, app: check_run.app?.slug }))) {
    return "The check is Pullwright's own, or a job whose workflow reports for it.";
  }
  const branch = check_run?.check_suite?.head_branch;
  return { ci: { kind, id: result.id }, conclusion: result.conclusion, branches: branch ? [branch] : [] };
}

/** What a result is about: the head of a pull request, its place in the merge queue, or a watched branch. */
type Target = { pull: Pull; range?: RunParams['range'] } | { branch: string; isDefault: boolean };

/** Many results need no settings, so they are read on demand, once. */
function lazySettings(github: GitHub): () => Promise<Settings> {
  let settings: Promise<Settings> | undefined;
  return () => {
    settings ??= settingsOnGitHub(github);
    return settings;
  };
}

/** The event's own list of pull requests is empty for forks, and can name others than the one that was tested. */
async function targetOf(
  github: GitHub,
  result: CiResult,
  branches: readonly string[] = [],
  readSettings = lazySettings(github),
): Promise<Target | undefined> {
  const sha = statusOf(result).headSha;
  const run = result.kind === 'workflow_run' ? result.run : undefined;
  const { defaultBranch } = await getRepository(github);
  const ofRun = run?.headBranch && isOnBranch(github, run, run.headBranch) ? [run.headBranch] : [];
  const candidates = run ? ofRun : [...new Set([defaultBranch, ...branches])];
  const [queued] = candidates.flatMap((branch) => queueEntryOf(branch) ?? []);
  if (queued) return { pull: await getPull(github, queued.number), range: { base: queued.base, head: sha } };

  let watched: string | undefined;
  for (const branch of candidates) {
    // A run names a tag as it does a branch. Another system's result counts only on a branch's head.
    const head = await branchHead(github, branch);
    const isThere = run ? head !== undefined : head === sha;
    if (isThere && watchesBranch((await readSettings()).ci, defaultBranch, branch)) watched ??= branch;
  }
  if (watched === defaultBranch) return { branch: watched, isDefault: true };
  const head = run?.headBranch ? { branch: run.headBranch, repository: run.headRepository, sha } : { sha };
  const pull = await findPull(github, head);
  // A wide glob takes in the bots' branches, whose code must not be trusted as a watched branch's is.
  const isBump = watched && pull?.headRef === watched && bumpsPackages((await readSettings()).ci, pull.author);
  return watched && !isBump ? { branch: watched, isDefault: false } : pull && { pull };
}

const paramsFor = (target: Target): Pick<RunParams, 'subject' | 'range'> =>
  'pull' in target
    ? { subject: pullSubjectOf(target.pull), range: target.range }
    : { subject: { kind: 'repository', branch: target.branch } };

const isOwnWorkflow = async ({ github, workflowRunId }: TriggerContext, run: WorkflowRun) =>
  (await findRun(github, workflowRunId))?.workflowId === run.workflowId;

export async function onCiEvent(event: GitHubEvent, context: TriggerContext): Promise<Decision> {
  const { github } = context;
  const mention = await mentionIn(event, github);
  if (typeof mention === 'string') return done(mention);
  const { ci, conclusion, branches } = mention;
  if (!isFailure(conclusion) && conclusion !== 'success' && conclusion !== 'action_required') {
    return done('CI neither failed nor passed.');
  }

  // Read afresh: it may have been re-run since.
  const result = await readResult(github, ci);
  if (result.kind === 'workflow_run' && (!isCiRun(result.run) || (await isOwnWorkflow(context, result.run)))) {
    return done("The workflow is Pullwright's own, or tests no commit.");
  }
  if (statusOf(result).conclusion !== conclusion) return done('CI has run again since.');
  const readSettings = lazySettings(github);
  const target = await targetOf(github, result, branches, readSettings);
  if (!target) return done('The commit is neither on a watched branch nor the head of an open pull request.');
  if (conclusion === 'success') return noteSuccess(github, result, target);
  const { sender = 'ghost' } = z.object({ sender: loginSchema.optional() }).parse(event.payload);
  if (isFailure(conclusion)) return onFailure(context, { result, target, ci, sender, readSettings });
  return 'pull' in target ? noteAwaitingApproval(context, target.pull) : done('CI awaits approval.');
}

interface Failed {
  result: CiResult;
  target: Target;
  ci: RunParams['ci'];
  sender: string;
  readSettings(): Promise<Settings>;
}

const DEPENDABOT_HAS_NO_KEY =
  "This run has no key for the model. A run that Dependabot starts may see only Dependabot's secrets: add the key there, or comment `/agent investigate`.";

const waitForWriter = (login: string) =>
  done(`${login} has no write access. Someone who has can comment \`/agent investigate\`.`);

async function onFailure(context: TriggerContext, failed: Failed): Promise<Decision> {
  const { result, target, ci, sender, readSettings } = failed;
  const { github } = context;
  const { subject, range } = paramsFor(target);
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

  const settings = await readSettings();
  if (!settings.ci.investigate) return done('`ci.investigate` is off.');
  const comment = pull && (await findComment(github, pull.number, standingKey('investigate')));
  if (shownFailure(comment)?.seen.includes(resultKey(result))) return done('This failure has its diagnosis already.');

  const isOurPush = person === (await github.login());
  const actor =
    ownPullOf(pull)?.requester ?? (isOurPush ? (pullStateOf(comment).actor ?? pull?.author) : undefined) ?? person;
  const isWatchedBump = pull && !pull.fork && watchesBot(settings.ci, pull.author);
  // Only a writer can queue a pull request, or move a branch.
  const isVouchedFor = isWatchedBump || actor === MERGE_QUEUE_BOT || (!run && (!pull || range));
  if (!isVouchedFor && !(await mayCommand(context, actor))) {
    return bumpsPackages(settings.ci, actor) && pull
      ? done(`${actor} is not listed in \`ci.bots\`.`)
      : waitForWriter(actor);
  }
  if (actor === DEPENDABOT && !context.hasModelKey) return done(DEPENDABOT_HAS_NO_KEY);
  const over = await whyOverAllowance(github, settings.ci.maxPerDay, context.runId);
  if (over) return done(over);
  return runOf(context, { task: 'investigate', automatic: true, text: command?.text, actor, subject, range, ci });
}

/** What a workflow run that a person names is about. One that is no longer current is diagnosed, and posted nowhere. */
export async function locateRun(github: GitHub, id: number): Promise<Pick<RunParams, 'subject' | 'range' | 'ci'>> {
  const run = await getRun(github, id);
  if (run.status !== 'completed') throw new UserError(`The run ${id} has not finished. Ask again when it has.`);
  if (!isFailure(run.conclusion)) {
    throw new UserError(`The run ${id} did not fail: it ended as "${run.conclusion}". Name a run that did.`);
  }
  const target = isCiRun(run) ? await targetOf(github, { kind: 'workflow_run', run }) : undefined;
  return { ...(target ? paramsFor(target) : { subject: { kind: 'repository' } }), ci: { kind: 'workflow_run', id } };
}
