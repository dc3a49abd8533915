import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { z } from 'zod';
import type { ToolResult } from '../../agent/toolbox.ts';
import type { Mirror } from '../../git/mirror.ts';
import type { PathChange } from '../../git/read.ts';
import { splitLines } from '../../proof/hunks.ts';
import { placeOf } from '../../proof/wording.ts';
import { type Finding as Claim, findingSchema as claimSchema } from '../../tools/context.ts';
import { type Anchor, anchorableLines, isAnchored, readPullDiff } from './pull-diff.ts';
import { asWholeLines, canSuggest } from './suggestions.ts';

/** All of them must fit in a review's marker. */
const MAX_CLAIMS = 30;
const MAX_TITLE_LENGTH = 150;
const MAX_BODY_LENGTH = 3000;
const MAX_MARKS = 10;
const MAX_ECHOED = 600;
const MAX_FILE_BYTES = 16 * 2 ** 20;

/** What is kept of a finding, to know it again. It is stored data: add only optional fields. */
export const traceSchema = z.object({
  path: z.string(),
  title: z.string(),
  /** Digests of those of its lines that occur only once in the file. They follow the code when it moves. */
  marks: z.array(z.string()),
});

export const findingSchema = traceSchema.extend({
  startLine: z.int(),
  line: z.int(),
  severity: claimSchema.shape.severity,
  body: z.string(),
  /** Whole lines, in place of those from `startLine` to `line`. */
  suggestion: z.string().optional(),
  /** `body` is for lines outside the hunks. `base` is for a deleted file, whose lines are those of the merge base. */
  place: z.enum(['inline', 'body', 'base']),
});

export type Trace = z.infer<typeof traceSchema>;
export type Finding = z.infer<typeof findingSchema>;

export const linesOf = ({ path, startLine, line }: Anchor): string => placeOf({ path, line: startLine, endLine: line });

const wordsOf = (title: string) => (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [title]).join(' ');
const hasSameName = (one: Trace, other: Trace) =>
  one.path === other.path && wordsOf(one.title) === wordsOf(other.title);

/** The same title, or mostly the same lines. A repeat that is both reworded and moved is left to the second pass. */
export function repeats(one: Trace, other: Trace): boolean {
  const shared = one.path === other.path ? one.marks.filter((mark) => other.marks.includes(mark)).length : 0;
  return hasSameName(one, other) || (shared > 0 && 3 * shared >= Math.max(one.marks.length, other.marks.length));
}

export const markOf = (line: string): string =>
  createHash('sha256').update(line.replace(/\s+/g, '')).digest('base64url').slice(0, 8);

export function marksOf(lines: readonly string[], { startLine, line }: Omit<Anchor, 'path'>): string[] {
  const bare = lines.map((text) => text.replace(/\s+/g, ''));
  return bare
    .slice(Math.max(startLine - 1, line - MAX_MARKS), line)
    .filter((text) => /\w/.test(text) && bare.indexOf(text) === bare.lastIndexOf(text))
    .map(markOf);
}

/** The usual ways in which a model's replacement would not apply as it means. */
function faultIn(text: string, lines: readonly string[], { startLine, line }: Omit<Anchor, 'path'>) {
  const bare = (some: readonly string[]) => some.map((each) => each.trimEnd());
  const [old, fresh] = [bare(lines.slice(startLine - 1, line)), bare(splitLines(text))];
  const [above, below] = bare([lines[startLine - 2] ?? '', lines[line] ?? '']);
  if (old.join('\n') === fresh.join('\n')) return 'it is the same as the lines that it replaces';
  if (fresh[0]?.startsWith('```') && !old[0]?.startsWith('```')) return 'it is wrapped in a code fence';
  if (above && fresh[0] === above && old[0] !== above) return `it would double line ${startLine - 1}`;
  if (below && fresh.at(-1) === below && old.at(-1) !== below) return `it would double line ${line + 1}`;
  return undefined;
}

export interface Reviewed {
  mirror: Mirror;
  base: string;
  head: string;
  changes: readonly PathChange[];
  /** The sandbox's path of the checkout. */
  root: string;
  earlier: readonly Trace[];
  isIgnored?(path: string): boolean;
}

const refusal = (why: string): ToolResult => ({ ok: false, text: `Not recorded: ${why}` });

/** Takes the model's findings, and checks each against the code and the diff while the model can still mend it. */
export class Findings {
  all: Finding[] = [];
  readonly #reviewed: Reviewed;

  constructor(reviewed: Reviewed) {
    this.#reviewed = reviewed;
  }

  async add(claim: Claim): Promise<ToolResult> {
    const { mirror, base, head, changes, root, earlier, isIgnored } = this.#reviewed;
    const { line, start_line: startLine = line, severity, title, body } = claim;
    const path = posix.relative(root, posix.resolve(root, claim.path));
    const anchor = { path, startLine, line };
    if (title.length > MAX_TITLE_LENGTH || body.length > MAX_BODY_LENGTH) {
      return refusal(`keep the title within ${MAX_TITLE_LENGTH} characters, and the body within ${MAX_BODY_LENGTH}.`);
    }
    if (isIgnored?.(path)) return refusal(`the repository's settings leave ${path} out of reviews.`);
    if (startLine > line) return refusal('start_line is the first line of the range, and line is the last.');

    const change = changes.find((each) => each.path === path);
    const deleted = change?.status === 'deleted';
    const blob = await mirror.readBlob(`${deleted ? base : head}:${path}`, MAX_FILE_BYTES);
    if (!blob)
      return refusal(`${claim.path} is not a file that can be read at this commit. Give its path from the root.`);
    const lines = splitLines(blob.toString());
    if (line > Math.max(lines.length, 1)) return refusal(`${path} ends at line ${lines.length}.`);

    const trace = { path, title, marks: marksOf(lines, anchor) };
    const repeated = earlier.find((other) => repeats(trace, other));
    if (repeated) return refusal('an earlier review raised this, and it is never raised twice. Leave it out.');
    const others = this.all.filter((other) => !hasSameName(trace, other));
    if (others.length >= MAX_CLAIMS) return refusal('there are more findings than a review can hold. Submit now.');

    const diff = await readPullDiff(mirror, base, head, [change?.oldPath ?? path, path]);
    const place = deleted ? 'base' : isAnchored(diff, anchor) ? 'inline' : 'body';
    const original = lines.slice(startLine - 1, line).join('');
    const said = [`Recorded at ${linesOf(anchor)}, which reads:\n${original.slice(0, MAX_ECHOED).trimEnd()}`];
    if (place !== 'inline') {
      const hunks = anchorableLines(diff, path).map(({ start, end }) => `${start}-${end}`);
      const listed = hunks.slice(0, 20).join(', ') || 'none in this file';
      said.push(`That is not within one hunk (${listed}), so it goes in the review's body and not beside the code.`);
    }

    let suggestion = claim.suggestion === undefined || deleted ? undefined : asWholeLines(claim.suggestion);
    const fault = suggestion === undefined ? undefined : faultOf(suggestion, lines, anchor, others);
    if (fault) {
      said.push(`The suggestion was dropped: ${fault}.`);
      suggestion = undefined;
    }
    this.all = [...others, { ...trace, ...anchor, severity, body, suggestion, place }];
    return { ok: true, text: [...said, 'To correct it, add it again with the same path and title.'].join('\n') };
  }
}

function faultOf(text: string, lines: readonly string[], anchor: Anchor, others: readonly Finding[]) {
  const { path, startLine, line } = anchor;
  const rival = others.find(
    (other) =>
      other.suggestion !== undefined && other.path === path && other.startLine <= line && startLine <= other.line,
  );
  if (rival) return `it overlaps the one at ${linesOf(rival)}, and both could not be applied`;
  if (!canSuggest(lines.slice(startLine - 1, line).join(''), text)) {
    return 'it is blank or too long, or it or these lines hold carriage returns or invisible characters';
  }
  return faultIn(text, lines, anchor);
}
