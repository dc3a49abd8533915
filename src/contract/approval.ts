import { z } from 'zod';
import { oneAtATime } from './turns.ts';

export const approvalRequestSchema = z.object({
  id: z.string(),
  tool: z.string(),
  /** The command or patch, word for word. */
  action: z.string(),
  reason: z.string(),
  hosts: z.array(z.string()),
  write: z.boolean(),
});

export const approvalDecisionSchema = z.enum(['approved', 'denied', 'expired']);

export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;
export type ApprovalDecision = z.infer<typeof approvalDecisionSchema>;

/** Asks a person. Rejects when the signal aborts. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<ApprovalDecision>;

/** For people, whose answer does not say which question it is for. */
export function oneQuestionAtATime(approver: Approver): Approver {
  const inTurn = oneAtATime();
  return (request, signal) => inTurn(() => approver(request, signal));
}
