import { z } from 'zod';
import type { IssueSubject, PullSubject } from '../contract/request.ts';
import type { Pull } from '../github/pulls.ts';

export const loginSchema = z.object({ login: z.string() }).transform(({ login }) => login);

export const textSchema = z
  .string()
  .nullish()
  .transform((text) => text ?? '');

/** GitHub writes times with a `Z` or an offset. */
export const timeSchema = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());

export const topicSchema = z.object({
  number: z.int(),
  title: z.string(),
  body: textSchema,
  user: loginSchema.nullable(),
  updated_at: timeSchema,
  state: z.string().optional(),
  labels: z.array(z.object({ name: z.string() })).default([]),
  /** Marks an issue that is a pull request. */
  pull_request: z.unknown().optional(),
});

export const commentSchema = z.object({ id: z.int(), body: textSchema, user: loginSchema, created_at: timeSchema });

export type TopicPayload = z.infer<typeof topicSchema>;

export const issueSubjectOf = ({ number, title, body, user }: TopicPayload): IssueSubject => ({
  kind: 'issue',
  number,
  title,
  body,
  author: user ?? 'ghost',
});

export function pullSubjectOf({ number, title, body, author, headSha, headRef, baseRef, fork }: Pull): PullSubject {
  return { kind: 'pull', number, title, body, author, headSha, headRef, baseRef, fork };
}
