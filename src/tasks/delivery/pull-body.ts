import { z } from 'zod';
import type { Links } from '../../github/links.ts';
import { type MarkedBody, markerData, type Post } from '../../github/markers.ts';
import { inlineCode } from '../../github/text/format.ts';
import { parseBlocks } from '../../github/text/parse.ts';
import { endingLine, modelText, nextSteps, paragraphs, receiptOf, verdictOf } from '../report/parts.ts';
import type { Run } from '../run.ts';
import type { Work } from '../session/work.ts';

/** What the marker of a pull request that we opened holds. It is stored data: add only optional fields. */
const ownPullSchema = z.object({
  /** Whose authority later automatic runs on it have. */
  requester: z.string(),
  issue: z.int().optional(),
  /** The description, as safe Markdown, so that a later run can renew the receipt around it. */
  description: z.string(),
});

export type OwnPull = z.infer<typeof ownPullSchema>;

const MAX_KEPT_DESCRIPTION = 6000;

export const ownPullOf = (pull: Pick<Post, 'marker'> | undefined): OwnPull | undefined =>
  markerData(pull, ownPullSchema);

export const describeWork = ({ summary }: Work): string =>
  modelText(summary.length > MAX_KEPT_DESCRIPTION ? `${summary.slice(0, MAX_KEPT_DESCRIPTION)}…` : summary);

export const isReady = ({ status, outcome, proof }: Work): boolean =>
  status === 'succeeded' && outcome === 'changed' && proof !== undefined && proof.verdict !== 'unproven';

export const FINISH_THE_DRAFT = 'Finish it yourself, or comment `/agent fix` with a hint.';

function adviceOn(work: Work): string {
  if (!isReady(work)) return `Do not merge this as it is. ${FINISH_THE_DRAFT}`;
  const review = work.proof?.verdict === 'proven' ? 'Review it' : 'No test proves it, so review it closely';
  return `${review}, then merge, or ask for changes with \`/agent fix\`.`;
}

const [DESCRIPTION, RECEIPT, END] = ['description', 'receipt', 'end'].map((name) => `<!-- pullwright:${name} -->`);

/** The parts of a body that people and other bots may have edited. Undefined once our dividers are gone. */
function editableParts(body: string): { description: string; footer: string } | undefined {
  // Only a block of its own counts: a summary or a test's output may quote a divider in code.
  const blocks = parseBlocks(body)?.children ?? [];
  const [description, receipt, end] = [DESCRIPTION, RECEIPT, END].map((divider = '') => {
    const start = blocks.find((block) => block.type === 'html' && block.value.startsWith(divider))?.position?.start
      .offset;
    return start === undefined ? undefined : { start, end: start + divider.length };
  });
  if (!description || !receipt || !end) return undefined;
  return { description: body.slice(description.end, receipt.start).trim(), footer: body.slice(end.end).trim() };
}

/**
 * The verdict and what the reader must do come first; the description and the receipt follow. Given the `current`
 * body, it renews only the verdict and the receipt.
 */
export function pullBody(
  { redact }: Pick<Run, 'redact'>,
  own: OwnPull,
  work: Work,
  at: { links: Links; commit: string },
  current = '',
): MarkedBody {
  const kept = editableParts(current);
  const body = paragraphs(
    redact(paragraphs(endingLine(work), verdictOf(work), adviceOn(work))),
    DESCRIPTION,
    kept?.description ?? paragraphs(redact(own.description), own.issue !== undefined && `Fixes #${own.issue}`),
    RECEIPT,
    redact(paragraphs(nextSteps(work.nextActions), receiptOf(work.proof, at))),
    `<sub>Requested by ${inlineCode(own.requester)}.${work.proof ? ` The receipt is for ${at.commit}.` : ''}</sub>`,
    END,
    kept?.footer,
  );
  const description = own.description.length > 2 * MAX_KEPT_DESCRIPTION ? '' : redact(own.description);
  return { key: 'pull', data: { ...own, description }, body };
}
