import { z } from 'zod';
import { type Pull, toPull } from '../github/pulls.ts';
import { settingsOnGitHub } from '../settings/on-github.ts';
import { ownPullOf } from '../tasks/delivery/pull-body.ts';
import { mayCommand } from './authority.ts';
import { type Command, LABEL, parseCommandText } from './command.ts';
import { type Decision, done, type GitHubEvent, type Invocation, runOf, type TriggerContext } from './decision.ts';
import { carryOut, handleCommand } from './handle.ts';
import { loginSchema, pullSubjectOf } from './payloads.ts';
import { commandInReview } from './pull-reviews.ts';

const NEW_CODE = ['opened', 'reopened', 'ready_for_review', 'synchronize'];

const FORK_HAS_NO_SECRETS =
  "GitHub gives a fork's review and pull request events no secrets and no write access. Give the command in a plain comment on the pull request.";

const pullEventSchema = z.object({
  action: z.string(),
  pull_request: z.unknown(),
  sender: loginSchema,
  label: z.object({ name: z.string() }).optional(),
});

const mergeGroupSchema = z.object({
  merge_group: z.object({ head_sha: z.string(), head_ref: z.string(), base_sha: z.string() }),
  sender: loginSchema,
});

/** Every event of a pull request, its reviews and its merge queue, but for plain comments. */
export async function onPullEvent(event: GitHubEvent, context: TriggerContext): Promise<Decision> {
  const given = context.command ? parseCommandText(context.command) : undefined;
  if (event.name === 'merge_group') return onMergeGroup(mergeGroupSchema.parse(event.payload), given, context);

  const { action, sender, label, pull_request } = pullEventSchema.parse(event.payload);
  const pull = toPull(pull_request, await context.github.login());
  const asked = { actor: sender, subject: pullSubjectOf(pull), requestedAt: new Date(pull.updatedAt).toISOString() };
  // It calls no model and writes nothing, so it needs nobody's authority.
  if (given?.name === 'verify') return runOf(context, { ...asked, task: 'verify', automatic: true });

  // Not even a refusal could be posted from such a run.
  const cannotPost = pull.fork && !context.hasModelKey && context.workflowRunId !== undefined;
  const follow = (invocation: Invocation) =>
    cannotPost ? done(FORK_HAS_NO_SECRETS) : handleCommand(context, invocation);
  if (given) {
    if (cannotPost) return done(FORK_HAS_NO_SECRETS);
    // The workflow asked, not the sender, who is owed no refusal.
    if (!(await mayCommand(context, sender)))
      return done(`${sender} may not give commands. A writer can, in a comment.`);
    return carryOut(context, { ...asked, command: given });
  }
  if (event.name.startsWith('pull_request_review')) {
    const found = await commandInReview(event, pull, context);
    return 'command' in found ? follow(found) : found;
  }
  if (action === 'labeled' && label?.name.toLowerCase() === LABEL) {
    return follow({ ...asked, command: { name: 'fix', text: '' } });
  }
  return NEW_CODE.includes(action) ? reviewUnasked(pull, context) : done(`There is nothing to do on "${action}".`);
}

function onMergeGroup(event: z.infer<typeof mergeGroupSchema>, given: Command | undefined, context: TriggerContext) {
  if (given?.name !== 'verify') return done('Only the command "verify" runs in a merge queue.');
  const { head_sha: head, head_ref: ref, base_sha: base } = event.merge_group;
  return runOf(context, {
    task: 'verify',
    actor: event.sender,
    automatic: true,
    subject: { kind: 'repository', branch: ref.replace(/^refs\/heads\//, '') },
    range: { base, head },
  });
}

const AGENT_ACCOUNT =
  /^(copilot|openhands-agent|(copilot-swe-agent|claude|chatgpt-codex-connector|cursor|devin-ai-integration|google-labs-jules|amazon-q-developer|openhands-ai)\[bot\])$/i;
const AGENT_BRANCH = /^(agent|claude|codex|copilot|cursor|devin|jules|openhands)\//i;
const AGENT_FOOTER =
  /Generated with \[?Claude Code|chatgpt\.com\/codex\/tasks\/|app\.devin\.ai\/sessions\/|jules\.google\.com\/task\/|cursor\.com\/background-agent\?/i;

/** Whether a coding agent seems to have opened it. Anyone can copy a branch name or a footer, so this grants nothing. */
export const isAgentPull = ({ marker, author, headRef, body }: Pull): boolean =>
  marker !== undefined || AGENT_ACCOUNT.test(author) || AGENT_BRANCH.test(headRef) || AGENT_FOOTER.test(body);

/** A reader can open a pull request from any branch that exists. A bot can only if the owner has installed it. */
async function reviewUnasked(pull: Pull, context: TriggerContext): Promise<Decision> {
  if (pull.fork) return done('A fork gets the model only when a writer asks, with "/agent review".');
  if (pull.draft || pull.state === 'closed')
    return done('Only an open pull request that is ready is reviewed unasked.');
  const { auto } = (await settingsOnGitHub(context.github)).review;
  if (auto === 'never' || (auto === 'agents' && !isAgentPull(pull))) return done(`"review.auto" is "${auto}".`);
  if (!context.hasModelKey && pull.author === 'dependabot[bot]') {
    return done('GitHub keeps secrets from the runs that Dependabot starts. Comment "/agent review".');
  }
  const actor = ownPullOf(pull)?.requester ?? pull.author;
  if (!pull.authorIsBot && !(await mayCommand(context, actor))) {
    return done(`${actor} has no write access. Someone who has can comment "/agent review".`);
  }
  return runOf(context, { task: 'review', actor, automatic: true, subject: pullSubjectOf(pull) });
}
