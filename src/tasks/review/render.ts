import type { Links } from '../../github/links.ts';
import { codeBlock, details, inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { counted } from '../../proof/wording.ts';
import { modelText, paragraphs } from '../report/parts.ts';
import type { Conclusion } from './conclusion.ts';
import { type Finding, linesOf } from './findings.ts';
import type { Skipped } from './selection.ts';
import { suggestionBlock } from './suggestions.ts';

const MAX_LISTED = 15;
const MAX_PATH_LENGTH = 200;

const SEVERITIES = { high: '🔴 **High:**', medium: '🟠 **Medium:**', low: '🟡 **Low:**' };
const SKIP_REASONS = {
  tooLarge: 'Past the size limit',
  generated: 'Generated',
  binary: 'Binary',
  ignored: 'Under `review.ignore`',
};

const short = (commit: string) => inlineCode(commit.slice(0, 7));

/** With its label in front, the title cannot start a block of its own. */
function heading({ severity, title }: Finding): string {
  return safeMarkdown(`${SEVERITIES[severity]} ${title.replace(/\s+/g, ' ')}`);
}

function replacement(suggestion: string | undefined): string {
  if (suggestion === undefined) return '';
  return suggestion === '' ? 'Suggested: delete those lines.' : `In place of those lines:\n\n${codeBlock(suggestion)}`;
}

/** With `applicable` false, a suggestion is shown and not offered. */
export function inlineFinding(finding: Finding, applicable: boolean): string {
  const { body, suggestion } = finding;
  const offer = applicable && suggestion !== undefined ? suggestionBlock(suggestion) : replacement(suggestion);
  return paragraphs(heading(finding), safeMarkdown(body), offer);
}

export function findingsInFull(findings: readonly Finding[], { checkpoint }: Conclusion, links: Links): string {
  const blocks = findings.map((finding) => {
    const { path, startLine, line, place, body, suggestion } = finding;
    const address = links.blob(place === 'base' ? checkpoint.base : checkpoint.head, path, startLine, line);
    const where = `[${inlineCode(linesOf(finding))}](${address})`;
    return paragraphs(heading(finding), where, safeMarkdown(body), replacement(suggestion));
  });
  return blocks.join('\n\n---\n\n');
}

function tally(findings: readonly Finding[]): string {
  const groups = [...Map.groupBy(findings, ({ severity }) => severity)];
  return groups.map(([severity, { length }]) => `${length} ${severity}`).join(', ');
}

const skippedCount = (skipped: Skipped) => Object.values(skipped).flat().length;

/** The result and what to do about it, on two lines. `findingsAt` is the review, where this stands outside it. */
export function leadOf(conclusion: Conclusion, findingsAt?: string): string {
  const { findings, since, stillOpen, mended, skipped, closed, filesRead } = conclusion;
  const count = counted(findings.length, 'finding');
  const scope = since ? ` in what is new since ${short(since)}` : '';
  const unread = skipped.tooLarge.length;
  const result =
    findings.length > 0
      ? `**${findingsAt ? `[${count}](${findingsAt})` : count}**${scope}: ${tally(findings)}.`
      : nothingFound(conclusion, scope);
  const advice = [
    closed && 'The pull request is closed, so no suggestion can be applied.',
    !closed && findings.length > 0 && 'Mend or resolve each one, or comment `/agent fix`.',
    mended.length > 0 && `Mended: ${counted(mended.length, 'earlier finding')}.`,
    stillOpen > 0 && `Still unanswered: ${counted(stillOpen, 'earlier finding')}.`,
    unread > 0 &&
      `**Only ${filesRead.toLocaleString('en-US')} of ${counted(filesRead + skippedCount(skipped), 'file')} fit in the review.** Name others with \`/agent review PATH\`.`,
  ];
  return paragraphs(result, advice.filter(Boolean).join(' '));
}

function nothingFound({ answer, since, skipped }: Conclusion, scope: string): string {
  if (answer) return `✅ **No defects found**${scope}. This is not an approval.`;
  if (skippedCount(skipped) > 0)
    return `**Nothing to review**${scope}: only binary, generated or ignored files change.`;
  return since
    ? `**Nothing is new** since the review of ${short(since)}. To have it read again, say what to look for: \`/agent review HINT\`.`
    : '**Nothing to review:** the pull request changes no file.';
}

function skippedList(skipped: Skipped): string {
  const groups = (['tooLarge', 'generated', 'binary', 'ignored'] as const).flatMap((reason) => {
    const paths = skipped[reason];
    const names = paths.slice(0, MAX_LISTED).map((path) => inlineCode(path.slice(0, MAX_PATH_LENGTH).toWellFormed()));
    const rest = paths.length > MAX_LISTED ? ` and ${(paths.length - MAX_LISTED).toLocaleString('en-US')} more` : '';
    return paths.length > 0 ? `- ${SKIP_REASONS[reason]}: ${names.join(', ')}${rest}` : [];
  });
  return groups.length > 0 ? details(`Skipped: ${counted(skippedCount(skipped), 'file')}`, groups.join('\n')) : '';
}

export function detailOf({ answer, checkpoint, filesRead, skipped, refuted, overCap }: Conclusion): string {
  const facts = [
    `Read the diff of ${counted(filesRead, 'file')} at ${short(checkpoint.head)}.`,
    refuted > 0 && `A second pass refuted ${counted(refuted, 'other finding')}.`,
    overCap > 0 && `\`review.maxFindings\` left out ${counted(overCap, 'lesser finding')}.`,
  ];
  return paragraphs(
    answer?.summary && details('What the reviewer checked', modelText(answer.summary)),
    skippedList(skipped),
    answer && `<sub>${facts.filter(Boolean).join(' ')}</sub>`,
  );
}
