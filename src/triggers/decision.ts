import type { GitHubOrigin, Overrides, RunRequest, Subject, TaskName } from '../contract/request.ts';
import type { GitHub } from '../github/client.ts';
import { ensureComment } from '../github/comments.ts';
import { threadIdOf } from '../tasks/thread/names.ts';
import type { Command } from './command.ts';

export interface GitHubEvent {
  /** As in `X-GitHub-Event`. */
  name: string;
  payload: unknown;
}

export interface TriggerContext {
  github: GitHub;
  /** The same for a repeated delivery of one event. */
  runId: string;
  /** What to do whatever the event says, as it would follow `/agent`. */
  command?: string;
  /** Who stands behind an event that names no sender, such as a schedule. */
  actor?: string;
  /** People without write access, and bots, that may give commands all the same. */
  allowUsers?: readonly string[];
  allowBots?: readonly string[];
  overrides?: Overrides;
  /** The workflow run that is handling the event, when the Action is. */
  workflowRunId?: number;
  /** False where the entry point has no key for the model, as in a fork's workflow run. */
  hasModelKey: boolean;
}

export type Decision =
  | { kind: 'run'; request: RunRequest }
  /** For whichever runs are live on the thread. */
  | { kind: 'control'; action: 'approve' | 'deny' | 'stop'; threadId: string; actor: string }
  /** Nothing more to do: the event was not for us, was refused, or has been answered. */
  | { kind: 'done'; reason: string };

export const done = (reason: string): Decision => ({ kind: 'done', reason });

/** A command, with who gave it, where and when. */
export interface Invocation {
  command: Command;
  /** The other commands of the same review. */
  alongside?: readonly Command[];
  actor: string;
  requestedAt: string;
  subject: Subject;
  comment?: GitHubOrigin['comment'];
}

/** Replies where the command was given. One reply a key, however often it is provoked. */
export async function reply(
  { github }: TriggerContext,
  subject: Subject,
  key: string,
  body: string,
): Promise<Decision> {
  if (subject.kind !== 'repository') await ensureComment(github, subject.number, { key, body });
  return done(body);
}

export interface RunParams extends Omit<GitHubOrigin, 'kind' | 'repository'> {
  task: TaskName;
  actor: string;
  text?: string;
  automatic?: boolean;
  requestedAt?: string;
}

export function runOf(
  { github, runId, overrides = {} }: TriggerContext,
  params: RunParams,
): Extract<Decision, { kind: 'run' }> {
  const { task, actor, text = '', automatic = false, requestedAt = new Date().toISOString(), ...where } = params;
  const { repository } = github;
  const origin = { kind: 'github' as const, repository, ...where };
  const threadId = threadIdOf(repository, params.subject);
  return {
    kind: 'run',
    request: {
      id: runId,
      threadId,
      task,
      text,
      actor,
      automatic,
      requestedAt,
      origin,
      overrides,
      attachments: [],
      dryRun: false,
    },
  };
}
