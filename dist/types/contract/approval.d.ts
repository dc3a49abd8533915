import { z } from './../zod/index.cjs';
export declare const approvalRequestSchema: z.ZodObject<{
    id: z.ZodString;
    tool: z.ZodString;
    action: z.ZodString;
    reason: z.ZodString;
    hosts: z.ZodArray<z.ZodString>;
    write: z.ZodBoolean;
}, z.core.$strip>;
export declare const approvalDecisionSchema: z.ZodEnum<{
    approved: "approved";
    denied: "denied";
    expired: "expired";
}>;
export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;
export type ApprovalDecision = z.infer<typeof approvalDecisionSchema>;
/** Asks a person. Rejects when the signal aborts. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<ApprovalDecision>;
/** For people, whose answer does not say which question it is for. */
export declare function oneQuestionAtATime(approver: Approver): Approver;
