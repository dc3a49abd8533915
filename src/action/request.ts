import { resolve } from 'node:path';
import { context } from '@actions/github';
import { UserError } from '../contract/errors.ts';
import { hasModelKey } from '../contract/model-access.ts';
import type { Overrides, RunRequestInput } from '../contract/request.ts';
import { connect, type GitHub } from '../github/client.ts';
import { readNamedText, readOutputSchema } from '../settings/named-files.ts';
import { filesOnGitHub } from '../settings/on-github.ts';
import type { Host } from '../tasks/host.ts';
import { mayCommand, WRITERS_EVENTS } from '../triggers/authority.ts';
import { decide } from '../triggers/decide.ts';
import type { TriggerContext } from '../triggers/decision.ts';
import { log } from './host.ts';
import type { Inputs } from './inputs.ts';
import { modelOf } from './model.ts';

/** What to run and what more the host needs for it, or why there is no run. */
export type Plan = { request: RunRequestInput; host: Host } | { skipped: string };

export const inWorkspace = (path = '.'): string => resolve(process.env.GITHUB_WORKSPACE ?? '.', path);

/** Differs between the jobs and steps of one workflow run, and between its attempts. */
const runId = () => [context.runId, context.runAttempt, context.job, context.action].join('-');

const overridesOf = (inputs: Inputs): Overrides => ({
  model: inputs.model,
  effort: inputs.effort,
  permissionMode: inputs['permission-mode'],
});

function triggerContext(inputs: Inputs, github: GitHub): TriggerContext {
  return {
    github,
    runId: runId(),
    workflowRunId: context.runId,
    actor: context.actor,
    command: inputs.command,
    allowUsers: inputs['allow-users'],
    allowBots: inputs['allow-bots'],
    overrides: overridesOf(inputs),
    hasModelKey: hasModelKey(modelOf(inputs, process.env)),
  };
}

function requireGitHub({ github, signal }: Pick<Host, 'github' | 'signal'>): GitHub {
  if (!github) throw new UserError('The input "github-token" is empty. Leave it out to use the workflow\'s own token.');
  // GitHub sends an event once, so a command has to outlast a rate limit.
  return connect(github, { owner: context.repo.owner, name: context.repo.repo }, undefined, {
    stop: signal,
    onWait: log,
  });
}

export async function planForEvent(inputs: Inputs, host: Host): Promise<Plan> {
  const trigger = triggerContext(inputs, requireGitHub(host));
  const decision = await decide({ name: context.eventName, payload: context.payload }, trigger);
  if (decision.kind === 'done') return { skipped: decision.reason };
  if (decision.kind === 'control') return { skipped: `A run that is under way reads "${decision.action}" for itself.` };
  const commentControl = { mayControl: (author: string) => mayCommand(trigger, author) };
  return { request: decision.request, host: { ...host, commentControl, workflowRunId: context.runId } };
}

export async function planForPrompt(inputs: Inputs, host: Host): Promise<Plan> {
  const github = requireGitHub(host);
  if (
    !WRITERS_EVENTS.includes(context.eventName) &&
    !(await mayCommand(triggerContext(inputs, github), context.actor))
  ) {
    throw new UserError(
      `${context.actor} has no write access here. List them in "allow-users" or "allow-bots" to run this step for them.`,
    );
  }
  const file = inputs['prompt-file'];
  const text = file ? await readNamedText('"prompt-file"', inWorkspace(file)) : inputs.prompt;
  if (!text?.trim()) throw new UserError('The prompt is empty. Say what to do.');
  const schema = inputs['output-schema'];
  const { read, list } = filesOnGitHub(github);
  return {
    request: {
      id: runId(),
      threadId: runId(),
      task: 'prompt',
      text,
      actor: context.actor,
      requestedAt: new Date().toISOString(),
      origin: { kind: 'folder', workdir: inWorkspace(inputs['working-directory']) },
      overrides: overridesOf(inputs),
      outputSchema: schema ? await readOutputSchema(schema, inWorkspace()) : undefined,
    },
    // The folder may hold a pull request's code, which must not choose its own settings.
    host: { ...host, trustedFiles: read, listTrustedFiles: list, remoteOf: async () => github },
  };
}
