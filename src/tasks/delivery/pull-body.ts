import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Links } from '../../github/links.ts';
import { type MarkedBody, markerData, type Post } from '../../github/markers.ts';
import { inlineCode } from '../../github/text/format.ts';
import { parseBlocks } from '../../github/text/parse.ts';
import { endingLine, modelText, nextSteps, paragraphs, receiptOf, verdictOf } from '../report/parts.ts';
import type { Work } from '../session/work.ts';
import { boxesIn, fillTemplate, isEarned, withTicks } from './template.ts';

const MAX_SUMMARY_LENGTH = 6000;
const MAX_LATER_COMMITS = 10;

/** What the marker of a pull request that we opened holds. It is stored data: add only optional fields. */
const ownPullSchema = z.object({
  /** Whose authority later automatic runs on it have. */
  requester: z.string(),
  issue: z.int().optional(),
  /** The description's text, in a marker from before `written`. */
  description: z.string(),
  /** Digests of what we last wrote, which tell a person's edits from it. */
  written: z
    .object({ title: z.string(), description: z.string(), lead: z.array(z.string()), ticks: z.array(z.string()) })
    .optional(),
  /** The commits that the description does not cover. */
  later: z.array(z.object({ commit: z.string(), title: z.string() })).optional(),
  /** The runs that opened it and that first made it ready. Only they add labels and ask for reviews. */
  openedBy: z.string().optional(),
  readyBy: z.string().optional(),
});

export type OwnPull = z.infer<typeof ownPullSchema>;

export const ownPullOf = (pull: Pick<Post, 'marker'> | undefined): OwnPull | undefined =>
  markerData(pull, ownPullSchema);

export const isReady = ({ status, outcome, proof }: Work): boolean =>
  status === 'succeeded' && outcome === 'changed' && proof !== undefined && proof.verdict !== 'unproven';

export const FINISH_THE_DRAFT = 'Finish it yourself, or comment `/agent fix` with a hint.';
export const READY_FOR_REVIEW = 'It is ready for review.';

function adviceOn(work: Work): string {
  if (!isReady(work)) return `Do not merge this as it is. ${FINISH_THE_DRAFT}`;
  const review = work.proof?.verdict === 'proven' ? 'Review it' : 'No test proves it, so review it closely';
  return `${review}, then merge, or ask for changes with \`/agent fix\`.`;
}

const [DESCRIPTION, RECEIPT, END] = ['description', 'receipt', 'end'].map((name) => `<!-- pullwright:${name} -->`);

/** The parts of a body that people and other bots may have edited. Without our dividers, all of it is theirs. */
function editableParts(text: string): { lead: string[]; description: string; footer: string } {
  const body = text.replaceAll('\r\n', '\n');
  // Only a block of its own counts: a summary or a test's output may quote a divider in code.
  const blocks = parseBlocks(body)?.children ?? [];
  const [description, receipt, end] = [DESCRIPTION, RECEIPT, END].map((divider = '') => {
    const start = blocks.find((block) => block.type === 'html' && block.value.startsWith(divider))?.position?.start
      .offset;
    return start === undefined ? undefined : { start, end: start + divider.length };
  });
  const ours = receipt && end ? receipt : undefined;
  return {
    lead: description ? paragraphsIn(body.slice(0, description.start)) : [],
    description: body.slice(description?.end, ours?.start).trim(),
    footer: ours ? body.slice(end?.end).trim() : '',
  };
}

export const descriptionOf = ({ body }: Post): string => editableParts(body).description;

const paragraphsIn = (text: string): string[] => text.trim().split('\n\n').filter(Boolean);
const digest = (text: string): string => createHash('sha256').update(text.trim()).digest('base64url').slice(0, 8);
/** Ticking a box is no edit to the text. */
const digestOfText = (description: string): string => digest(withTicks(description, () => false));

export interface PullUpdate {
  own: OwnPull;
  /** With the proof of the whole pull request. */
  work: Work;
  at: { links: Links; commit: string };
  /** The title of the commit `at`, where this run made it. */
  commitTitle?: string;
  /** Given where the work's summary is that of the whole pull request. */
  rewrite?: { title: string; template: string | undefined };
  /** As it stands on GitHub. Absent for a new one. */
  current?: { title: string; body: string };
}

/**
 * The verdict and what the reader must do come first; the description and the receipt follow. Verdict and receipt are
 * always renewed. The title and the description each follow a `rewrite`, until a person has edited them.
 */
export function pullContent(update: PullUpdate, redact: (text: string) => string): MarkedBody & { title: string } {
  const { own, work, at, commitTitle, rewrite, current } = update;
  const { written } = own;
  const kept = editableParts(current?.body ?? '');
  const closing = own.issue !== undefined && `Fixes #${own.issue}`;

  const ownsTitle = !current || digest(current.title) === written?.title;
  const title = (ownsTitle && rewrite?.title) || (current?.title ?? '');

  const lastDescription = written?.description ?? digestOfText(paragraphs(own.description, closing));
  const ownsDescription = !current || digestOfText(kept.description) === lastDescription;
  const rewritten =
    ownsDescription && rewrite && paragraphs(redact(fillTemplate(rewrite.template, summaryOf(work))), closing);
  const text = rewritten || kept.description;
  const { description, ticks } = ownsDescription
    ? tickEarned(text, work, { before: kept.description, ticks: written?.ticks ?? [] })
    : { description: text, ticks: written?.ticks ?? [] };

  const earlier = (own.later ?? []).filter(({ commit }) => commit !== at.commit);
  const latest = commitTitle ? [...earlier, { commit: at.commit, title: commitTitle }] : own.later;
  const later = rewritten ? undefined : latest?.slice(-MAX_LATER_COMMITS);
  const laterList = later?.map(({ commit, title }) => `- ${commit} ${inlineCode(title)}`).join('\n');

  const lead = redact(paragraphs(endingLine(work), verdictOf(work), adviceOn(work)));
  const body = paragraphs(
    lead,
    ...kept.lead.filter((paragraph) => written && !written.lead.includes(digest(paragraph))),
    DESCRIPTION,
    description,
    RECEIPT,
    laterList && `**Pushed since that was written**\n\n${laterList}`,
    redact(paragraphs(nextSteps(work.nextActions), receiptOf(work.proof, at))),
    `<sub>Requested by ${inlineCode(own.requester)}.${work.proof ? ` The receipt is for ${at.commit}.` : ''}</sub>`,
    END,
    kept.footer,
  );
  const data: OwnPull = {
    ...own,
    description: '',
    later,
    written: {
      title: ownsTitle ? digest(title) : (written?.title ?? ''),
      description: ownsDescription ? digestOfText(description) : lastDescription,
      lead: paragraphsIn(lead).map(digest),
      ticks,
    },
  };
  return { key: 'pull', data, title, body };
}

const summaryOf = ({ summary }: Work): string =>
  modelText(summary.length > MAX_SUMMARY_LENGTH ? `${summary.slice(0, MAX_SUMMARY_LENGTH)}…` : summary);

/** Ticks what the proof shows and nothing else, except that a box which a person has changed stays as they left it. */
function tickEarned(text: string, { proof }: Work, last: { before: string; ticks: readonly string[] }) {
  const theirs = new Map(
    boxesIn(last.before)
      .filter(({ label, ticked }) => ticked !== last.ticks.includes(digest(label)))
      .map(({ label, ticked }) => [label, ticked]),
  );
  const ours = boxesIn(text).filter((box) => (theirs.has(box.label) ? !theirs.get(box.label) : isEarned(box, proof)));
  return {
    description: withTicks(text, (box) => theirs.get(box.label) ?? isEarned(box, proof)),
    ticks: ours.map(({ label }) => digest(label)),
  };
}
