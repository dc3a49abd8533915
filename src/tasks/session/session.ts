import { createHash } from 'node:crypto';
import { openConversation } from '../../agent/conversation.ts';
import type { ToolResult } from '../../agent/toolbox.ts';
import type { Transcript } from '../../agent/transcript.ts';
import { UserError } from '../../contract/errors.ts';
import type { Emit } from '../../contract/events.ts';
import { withApi } from '../../contract/model-access.ts';
import type { Attachment } from '../../contract/request.ts';
import type { PermissionMode } from '../../contract/settings.ts';
import { createModelClient } from '../../model/client.ts';
import { loadInstructions } from '../../settings/instructions.ts';
import type { CiLog, PinnedTopic, Submission, ToolContext } from '../../tools/context.ts';
import { createToolbox } from '../../tools/toolbox.ts';
import type { Workspace } from '../../workspace/types.ts';
import { requireModelKey } from '../host.ts';
import type { Run } from '../run.ts';
import { type Answer, answerOf } from './answer.ts';
import { describeEnvironment, describePermissions } from './context.ts';

/** The files that the model works on: a checkout of ours, or a caller's own folder. */
export interface WorkingCopy {
  workspace: Workspace;
  permissionMode: PermissionMode;
  /** Absent in a folder that has none. */
  commit?: string;
  /** A caller's own folder, which the host has not set up. */
  inPlace?: boolean;
}

/** What the model should know before it reads its task. */
export interface Background {
  /** One block a post, so that a stored thread can leave out those it has seen. */
  blocks: readonly string[];
  attachments: readonly Attachment[];
  /** Uploaded logs that the blocks hold only an excerpt of. */
  logs?: readonly CiLog[];
}

export interface SessionOptions {
  /** Neither continues the thread's transcript nor adds to it. */
  fresh?: boolean;
  /** Without a `submit`, any submission ends the turn. */
  tools?: Partial<Pick<ToolContext, 'submit' | 'ciLogs' | 'addFinding' | 'reply'>>;
}

/** Gives the model a task and waits for the end of its turn. Empty parts of the task are dropped. */
export type Say = (task: readonly string[], background?: Background) => Promise<Answer>;

export const ACCEPTED: ToolResult = Object.freeze({ ok: true, text: 'Received.', endsTurn: true });

export async function withSession<Result>(
  run: Run,
  workingCopy: WorkingCopy,
  options: SessionOptions,
  use: (say: Say) => Promise<Result>,
): Promise<Result> {
  const { agentHost: host, request, settings, signal } = run;
  const { workspace, permissionMode } = workingCopy;
  requireModelKey(host);
  const threads = options.fresh ? undefined : host.threads;
  let submission: Submission | undefined;
  let lastWords = '';

  const emit: Emit = (type, data) => {
    if (type === 'agent.message' && 'text' in data) lastWords = data.text;
    run.emit(type, data);
  };
  const reviewing = request.task === 'review';
  const instructions = await loadInstructions(run.layers, { subfolder: run.subfolder, reviewing });
  const servers =
    Object.keys(settings.mcp).length > 0
      ? await (await import('../../tools/mcp/servers.ts')).startMcpServers(settings.mcp, {
          sandbox: workspace.sandbox,
          emit,
          signal,
        })
      : undefined;
  const ciLogs = [...(options.tools?.ciLogs ?? [])];
  const toolContext: ToolContext = {
    ...options.tools,
    ciLogs,
    workspace,
    settings,
    permissionMode,
    emit,
    approver: host.approver,
    github: run.hosted?.github,
    pinned: pinnedTopicOf(run),
    instructions,
    async submit(submitted, callSignal) {
      submission = submitted;
      lastWords = '';
      return (await options.tools?.submit?.(submitted, callSignal)) ?? ACCEPTED;
    },
  };
  const toolbox = createToolbox(toolContext, servers?.tools);

  try {
    const conversation = openConversation({
      client: createModelClient({
        ...withApi(host.model, settings.modelApi),
        prices: settings.prices,
        env: host.env,
      }),
      model: settings.model,
      effort: settings.effort,
      cacheKey: cacheKeyOf(run),
      toolbox,
      emit,
      budget: run.budget,
      context: {
        instructions: settings.instructions,
        permissions: describePermissions(settings, permissionMode),
        agentsMd: instructions.standing,
        environment: await describeEnvironment(run, workingCopy),
      },
      transcript: await threads?.load(request.threadId),
      save: threads && ((transcript) => threads.save(request.threadId, transcript)),
    });

    return await use(async (task, background = { blocks: [], attachments: [] }) => {
      submission = undefined;
      lastWords = '';
      ciLogs.push(...(background.logs ?? []).filter((log) => !ciLogs.includes(log)));
      const { blocks, attachments } = unseen(background, conversation.transcript);
      const text = [...blocks, ...task].filter(Boolean).join('\n\n');
      const end = await conversation.say({ text, attachments }, signal);
      if (end.kind === 'failed' && !(end.cause instanceof UserError)) run.onBug(end.cause);
      return answerOf({ end, submission, lastWords, blockedBy: toolbox.blockedBy, signal });
    });
  } finally {
    await servers?.close();
    await toolbox.close();
  }
}

function pinnedTopicOf({ request: { origin, requestedAt } }: Run): PinnedTopic | undefined {
  if (origin.kind !== 'github' || origin.subject.kind === 'repository') return undefined;
  const { number, title, body } = origin.subject;
  return { number, title, body, at: requestedAt };
}

/** One key an owner: their runs share a cache, and nobody else can probe it. */
function cacheKeyOf({ request: { origin }, agentHost }: Run): string {
  const owner = origin.kind === 'github' ? origin.repository.owner.toLowerCase() : (agentHost.env.HOME ?? '');
  return `pullwright-${createHash('sha256').update(owner).digest('hex').slice(0, 16)}`;
}

function unseen({ blocks, attachments }: Background, transcript: Transcript): Background {
  const said = JSON.stringify(transcript);
  const isNew = (text: string) => !said.includes(JSON.stringify(text).slice(1, -1));
  return {
    blocks: blocks.filter(isNew),
    attachments: attachments.filter((attachment) => attachment.kind !== 'image' || isNew(attachment.dataUrl)),
  };
}
