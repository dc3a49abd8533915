import { z } from 'zod';
import { approvalDecisionSchema, approvalRequestSchema } from './approval.ts';
import { proofStepSchema, verdictSchema } from './proof.ts';
import { taskNameSchema } from './request.ts';
import { endStatusSchema, outcomeSchema } from './result.ts';
import { permissionModeSchema } from './settings.ts';
import { usageSchema } from './usage.ts';

const event = <const Type extends string, Data extends z.ZodRawShape>(type: Type, data: Data) =>
  z.object({ id: z.int(), type: z.literal(type), runId: z.string(), at: z.iso.datetime(), data: z.object(data) });

export const runEventSchema = z.discriminatedUnion('type', [
  event('agent.started', { task: taskNameSchema, model: z.string(), permissionMode: permissionModeSchema }),
  /** The host moved on, as in "Installing dependencies". */
  event('run.progress', { text: z.string() }),
  /** Something that belongs in the final report, such as a blocked host. */
  event('run.notice', { text: z.string() }),
  event('model.responded', { usage: usageSchema, total: usageSchema }),
  event('model.retrying', { attempt: z.int(), delayMs: z.number(), reason: z.string() }),
  event('context.compacted', { tokensBefore: z.int(), tokensAfter: z.int() }),
  event('agent.message', { text: z.string(), phase: z.enum(['commentary', 'final_answer']).optional() }),
  event('tool.requested', { callId: z.string(), name: z.string(), arguments: z.string() }),
  event('tool.completed', {
    callId: z.string(),
    name: z.string(),
    ok: z.boolean(),
    output: z.string(),
    durationMs: z.number(),
  }),
  event('approval.requested', approvalRequestSchema.shape),
  event('approval.answered', { id: z.string(), decision: approvalDecisionSchema }),
  event('file.changed', { path: z.string(), change: z.enum(['added', 'modified', 'deleted']) }),
  /** Stage `model` is a run that the model asked for; the others belong to the proof. */
  event('test.completed', {
    ...proofStepSchema.shape,
    stage: z.enum([...proofStepSchema.shape.stage.options, 'model']),
  }),
  event('proof.completed', { verdict: verdictSchema, reason: z.string() }),
  event('agent.finished', {
    status: endStatusSchema,
    outcome: outcomeSchema.optional(),
    verdict: verdictSchema.optional(),
    summary: z.string(),
    error: z.string().optional(),
    usage: usageSchema,
  }),
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type EventData<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>['data'];

/** What the parts of a run call. The run numbers and dates each event, and hands it to its sink. */
export type Emit = <Type extends RunEvent['type']>(type: Type, data: EventData<Type>) => void;
export type EventSink = (event: RunEvent) => void;
