import type { CiVerdict } from '../../contract/result.ts';
import type { Links } from '../../github/links.ts';
import { codeBlock, details, inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { clip } from '../../logs/clean.ts';
import { counted, placeOf } from '../../proof/wording.ts';
import { endingLine, modelText, paragraphs } from '../report/parts.ts';
import type { Diagnosis, ReportedFailure } from './diagnosis.ts';

const MAX_NAMED_CHECKS = 4;
const MAX_NAME_LENGTH = 100;
const MAX_CAUSE_LENGTH = 400;
const MAX_ADVICE_LENGTH = 6000;
const MAX_COMMAND_LENGTH = 2000;

const HEADLINES = {
  caused_by_change: '❌ **This change breaks CI**',
  already_failing: '⚠️ **CI was failing before this change**',
  flaky: '⚠️ **CI is flaky**',
  infrastructure: '⚠️ **CI failed because of its infrastructure**',
  unknown: '❓ **CI failed, and the evidence does not say whose fault it is**',
} satisfies Record<CiVerdict, string>;

export interface LinkTarget {
  links: Links;
  commit: string;
}

const bullets = (items: readonly string[]) => items.map((item) => `- ${item}`).join('\n');

export const commitLink = (links: Links, commit: string): string =>
  `[${inlineCode(commit.slice(0, 7))}](${links.commit(commit)})`;

/** Untrusted text that can stand inside a line of Markdown. */
function sentenceOf(text: string): string {
  const line = clip(text.replace(/\s+/g, ' ').trim(), MAX_CAUSE_LENGTH);
  const safe = safeMarkdown(line).trim();
  return safe.includes('\n') ? inlineCode(line) : safe;
}

/** The model's sentence, or else the line that says most. */
export const causeOf = ({ answer, failures: [first] }: Diagnosis): string =>
  answer.title || (first.lines[0]?.text ?? '');

function describeChecks({ checks }: ReportedFailure): string {
  const named = checks
    .slice(0, MAX_NAMED_CHECKS)
    .map(({ name, url }) => `[${inlineCode(clip(name, MAX_NAME_LENGTH))}](${url})`);
  const more = checks.length > named.length ? ` and ${checks.length - named.length} more` : '';
  return `**${checks.length > 1 ? `${checks.length} jobs fail alike` : 'Failed'}:** ${named.join(', ')}${more}`;
}

function describeCulprits({ culprits }: ReportedFailure, { links }: LinkTarget): string | undefined {
  const [first, last] = [culprits[0], culprits.at(-1)];
  if (!first || !last) return undefined;
  if (first !== last) {
    return `**Culprit:** one of the ${counted(culprits.length, 'commit')} from ${commitLink(links, first.id)} to ${commitLink(links, last.id)}. Bisecting got no further.`;
  }
  return `**Culprit, by bisecting:** ${commitLink(links, first.id)} ${inlineCode(clip(first.subject, MAX_NAME_LENGTH))} by ${inlineCode(first.author)}`;
}

function describeFailure(failure: ReportedFailure, where: LinkTarget): string {
  const { lines, places, command, evidence, verdict } = failure;
  const linked = places.map(
    (place) => `[${inlineCode(placeOf(place))}](${where.links.blob(where.commit, place.path, place.line)})`,
  );
  const quoted = lines.map(({ number, text }) => (number === undefined ? text : `L${number}: ${text}`));
  return paragraphs(
    describeChecks(failure) + (linked.length > 0 ? `, at ${linked.join(', ')}` : ''),
    quoted.length > 0 && codeBlock(quoted.join('\n'), 'text'),
    `**How we know** (verdict: ${inlineCode(verdict)})\n\n${bullets(evidence)}`,
    command !== undefined && command.length <= MAX_COMMAND_LENGTH && details('Reproduce it', codeBlock(command, 'sh')),
  );
}

/** The verdict and the cause, then what to do, then the evidence. `action` and `headline` are Markdown. */
export function renderDiagnosis(
  diagnosis: Diagnosis,
  where: LinkTarget,
  wording: { action: string; headline?: string },
): string {
  const { answer, failures } = diagnosis;
  const [first, ...others] = failures;
  const cause = causeOf(diagnosis);
  const said = answer.title ? sentenceOf(cause) : cause && inlineCode(clip(cause, MAX_CAUSE_LENGTH));
  return paragraphs(
    `${wording.headline ?? HEADLINES[first.verdict]} (${commitLink(where.links, where.commit)}). ${said}`.trim(),
    describeCulprits(first, where),
    wording.action,
    answer.status !== 'succeeded' && `The model's explanation is missing. ${endingLine(answer)}`,
    describeFailure(first, where),
    answer.summary && details('Suggested change', modelText(clip(answer.summary, MAX_ADVICE_LENGTH))),
    ...others.map((other) =>
      details(`Another failure (${other.verdict.replaceAll('_', ' ')})`, describeFailure(other, where)),
    ),
  );
}

/** What a diagnosis becomes once CI is green again. */
export const renderResolved = (where: LinkTarget, earlier: string | undefined, remark = ''): string =>
  paragraphs(
    `✅ **Resolved.** CI is green on ${commitLink(where.links, where.commit)}. ${remark}`.trim(),
    earlier && details('The earlier diagnosis', earlier),
  );
