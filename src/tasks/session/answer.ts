import { z } from 'zod';
import type { TurnEnd } from '../../agent/conversation.ts';
import { messageOf, UserError } from '../../contract/errors.ts';
import { endStatusSchema, outcomeSchema } from '../../contract/result.ts';
import type { Block } from '../../tools/approvals.ts';
import type { Submission } from '../../tools/context.ts';

/** How a turn of the model ended, and what it said. */
export const answerSchema = z.object({
  status: endStatusSchema,
  error: z.string().optional(),
  /** Absent when the model never said. */
  outcome: outcomeSchema.optional(),
  title: z.string(),
  /** For a later commit, where `title` is that of the whole pull request. */
  commitTitle: z.string().optional(),
  summary: z.string(),
  nextActions: z.array(z.string()),
  notes: z.string().optional(),
});

export type Answer = z.infer<typeof answerSchema>;

export function whyCancelled(signal: AbortSignal): string {
  return signal.reason instanceof UserError
    ? messageOf(signal.reason)
    : 'The run was interrupted before it could finish.';
}

export function answerOf(turn: {
  end: TurnEnd;
  submission: Submission | undefined;
  /** The model's last message, if it came after its last submission. */
  lastWords: string;
  blockedBy: Block | undefined;
  signal: AbortSignal;
}): Answer {
  const { end, submission, lastWords, blockedBy, signal } = turn;
  const said = {
    outcome: submission?.outcome,
    title: submission?.title ?? '',
    commitTitle: submission?.commit_title,
    summary: [submission?.summary, lastWords].filter(Boolean).join('\n\n'),
    nextActions: submission?.next_actions ?? [],
    notes: submission?.notes,
  };
  if (end.kind === 'cancelled') return { ...said, status: 'cancelled', error: whyCancelled(signal) };
  if (end.kind !== 'finished') return { ...said, status: 'failed', error: end.message };
  if (!blockedBy) return { ...said, status: 'succeeded' };
  const why = blockedBy.cause === 'expired' ? 'nobody answered in time' : 'there was nobody to ask';
  const { tool, reason } = blockedBy.request;
  const error = `A call to ${tool} needed approval, and ${why}.${reason ? ` Its reason: ${reason}` : ''}`;
  return { ...said, status: 'succeeded', outcome: 'blocked', error };
}
