import { asData } from '../../agent/untrusted.ts';
import type { IssueSubject, PullSubject, Subject } from '../../contract/request.ts';
import { fetchImages } from '../../github/attachments.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { getIssue } from '../../github/issues.ts';
import { dropInvisible } from '../../github/text/invisible.ts';
import { visibleText } from '../../github/text/visible.ts';
import { capTokens } from '../../model/tokens.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Background } from '../session/session.ts';
import { threadNumber } from './names.ts';
import { recordOf } from './record.ts';
import type { ThreadComment } from './thread.ts';
import { readUploads } from './uploads.ts';

const SUBJECT_TOKENS = 12_000;
const COMMENT_TOKENS = 3000;
const DISCUSSION_CHARACTERS = 80_000;
/** Of Markdown as it was typed. Parsing is what takes time, and a comment may be far longer than what is kept of it. */
const PARSED_CHARACTERS = 200_000;

/** `lead` is plain text, such as a title. Read as Markdown, it could hide the post or bring what that hides to light. */
export async function postAsData(
  source: string,
  markdown: string,
  lead = '',
  tokens = COMMENT_TOKENS,
): Promise<string> {
  return asData(source, (await capTokens(`${dropInvisible(lead)}\n\n${visibleText(markdown)}`.trim(), tokens)).text);
}

export function subjectAsData({ kind, number, author, title, body }: IssueSubject | PullSubject): Promise<string> {
  const name = kind === 'issue' ? 'issue' : 'pull request';
  return postAsData(`${name} #${number} by ${author}`, body, title, SUBJECT_TOKENS);
}

/** Whether the person who asked could have read the post as it stands. */
export const wasSeen = (run: Run, { updatedAt }: { updatedAt: string }): boolean =>
  Date.parse(updatedAt) <= Date.parse(run.request.requestedAt);

/** The subject and its thread's comments as they stood when the person asked, with what earlier runs found. */
export async function readBackground(run: Run, subject: Subject, { earlierRuns = true } = {}): Promise<Background> {
  if (subject.kind === 'repository') return { blocks: [], attachments: run.request.attachments };
  const { github, thread } = hostedOf(run);
  const { origin, id } = run.request;
  const asking = origin.kind === 'github' && origin.comment?.kind === 'issue' ? origin.comment.id : undefined;
  const comments = (await thread.comments()).filter((comment) => {
    const record = recordOf(comment);
    return record
      ? earlierRuns && record.state === 'done' && record.runId !== id
      : !comment.marker && wasSeen(run, comment);
  });

  const others = comments.filter((comment) => comment.id !== asking);
  const blocks = await latestAsData(others);
  const leftOut = others.slice(0, others.length - blocks.length);
  if (leftOut.length > 0) blocks.unshift(`[${leftOut.length} earlier comments are left out; github_read has them.]`);
  const kept = comments.filter((comment) => !comment.marker && !leftOut.includes(comment));

  const { attachments, skipped } = await fetchImages(github, [
    { kind: 'subject', id: subject.number, body: subject.body },
    ...kept.map(({ id, body }) => ({ kind: 'issue' as const, id, body })),
  ]);
  if (skipped.length > 0) {
    const reasons = new Set(skipped.map(({ reason }) => reason));
    run.emit('run.notice', { text: `Images not shown to the model: ${skipped.length} (${[...reasons].join('; ')}).` });
  }
  const subjects = [...(await issueBehind(run, subject)), subject];
  const posts = [...subjects, ...kept.toReversed()].map(({ body }) => body);
  const uploads = await readUploads(run, [run.request.text, ...posts]);
  const described = await Promise.all(subjects.map(subjectAsData));
  return { blocks: [...described, ...blocks, ...uploads.blocks], attachments, logs: uploads.logs };
}

/** As many of the latest comments as there is room for. The rest are never parsed. */
async function latestAsData(comments: readonly ThreadComment[]): Promise<string[]> {
  const blocks: string[] = [];
  let [parsed, shown] = [0, 0];
  for (const comment of comments.toReversed()) {
    parsed += comment.body.length;
    if (parsed > PARSED_CHARACTERS) break;
    const block = await commentAsData(comment);
    shown += block.length;
    if (shown > DISCUSSION_CHARACTERS) break;
    blocks.unshift(block);
  }
  return blocks;
}

/** The issue that a pull request of its thread answers. */
async function issueBehind(run: Run, subject: IssueSubject | PullSubject): Promise<IssueSubject[]> {
  const number = threadNumber(subject);
  if (number === subject.number) return [];
  const issue = await getIssue(hostedOf(run).github, number).catch((error) => {
    if (error instanceof GitHubRefusal) return undefined;
    throw error;
  });
  return issue && wasSeen(run, issue) ? [{ ...issue, kind: 'issue' }] : [];
}

function commentAsData(comment: ThreadComment): Promise<string> {
  const record = recordOf(comment);
  if (!record) return postAsData(`comment by ${comment.author}`, comment.body);
  return postAsData(
    `result of your earlier ${record.task} run`,
    comment.body,
    record.notes && `Notes: ${record.notes}`,
  );
}

/** The person's own words, which carry authority, less what a reader of their comment could not see. */
export function askedBy({ request }: Run, text = request.text): string {
  const words = visibleText(text).trim();
  return words && `${request.actor} asks:\n${words}`;
}
