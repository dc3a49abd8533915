import { type Hunk, type HunkLine, type Operation, PatchError } from './types.ts';

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const FILE_HEADER = /^\*\*\* (Add|Delete|Update) File:(.*)$/s;
const MOVE = '*** Move to:';
const END_OF_FILE = '*** End of File';
/** A unified diff's ranges, which this format does without. */
const RANGES = /^-\d+(,\d+)? \+\d+(,\d+)? @@/;
/** A code fence, or the two ends of a here-document. */
const WRAPPER = /^(```\w*|(apply_patch )?<<-? ?['"]?\w+['"]?|[A-Z_]+)?$/;
const LINE_KINDS: Readonly<Record<string, HunkLine['kind']>> = { ' ': 'keep', '': 'keep', '-': 'remove', '+': 'add' };

interface SourceLine {
  text: string;
  number: number;
}

interface Section {
  verb: string;
  path: string;
  header: SourceLine;
  body: SourceLine[];
}

const problemAt = ({ number, text }: SourceLine, remedy: string) =>
  new PatchError(`Line ${number} of the patch, ${JSON.stringify(text.slice(0, 120))}: ${remedy}`);

/** Reads the `*** Begin Patch` format. It looks at no file. */
export function parsePatch(patch: string): Operation[] {
  const sections = splitSections(insideEnvelope(patch));
  if (sections.length === 0) throw new PatchError('The patch names no file.');
  return sections.map(toOperation);
}

function insideEnvelope(patch: string): SourceLine[] {
  const lines = patch.split(/\r?\n/).map((text, index) => ({ text, number: index + 1 }));
  const isContent = ({ text }: SourceLine) => !WRAPPER.test(text.trim());
  const first = lines.findIndex(isContent);
  const last = lines.findLastIndex(isContent);
  if (lines[first]?.text.trim() !== BEGIN) {
    throw new PatchError(`A patch starts with "${BEGIN}", then "*** Update File: PATH". A unified diff will not do.`);
  }
  if (lines[last]?.text.trim() !== END) throw new PatchError(`The last line of a patch must be "${END}".`);
  // Several patches in a row are one patch.
  return lines.slice(first + 1, last).filter(({ text }) => text !== BEGIN && text !== END);
}

function splitSections(lines: readonly SourceLine[]): Section[] {
  const sections: Section[] = [];
  for (const line of lines) {
    const current = sections.at(-1);
    // Among hunks, a leading space marks context, even when the rest looks like a header.
    const [, verb, path] = FILE_HEADER.exec(current?.verb === 'Update' ? line.text : line.text.trimStart()) ?? [];
    if (verb) {
      if (!path?.trim()) throw problemAt(line, 'put the path after the colon.');
      sections.push({ verb, path: path.trim(), header: line, body: [] });
    } else if (current) {
      current.body.push(line);
    } else if (line.text.trim()) {
      throw problemAt(line, 'expected "*** Add File: PATH", "*** Update File: PATH" or "*** Delete File: PATH".');
    }
  }
  return sections;
}

function toOperation({ verb, path, header, body: wholeBody }: Section): Operation {
  const body = withoutSpacing(wholeBody).filter(({ text }) => !text.startsWith('\\ No newline'));
  if (verb === 'Add') {
    const stray = body.find(({ text }) => text !== '' && !text.startsWith('+'));
    if (stray) throw problemAt(stray, 'every line of a new file starts with "+".');
    return { kind: 'add', path, lines: body.map(({ text }) => text.slice(1)) };
  }
  if (verb === 'Delete') {
    const stray = body.find(({ text }) => !text.startsWith('-'));
    if (stray) throw problemAt(stray, 'nothing follows "*** Delete File".');
    return { kind: 'delete', path };
  }
  const move = body[0]?.text.startsWith(MOVE) ? body.shift() : undefined;
  const moveTo = move?.text.slice(MOVE.length).trim();
  if (move && !moveTo) throw problemAt(move, 'put the path after the colon.');
  const hunks = parseHunks(body);
  if (hunks.length === 0 && !moveTo) throw problemAt(header, 'no hunk follows it.');
  return { kind: 'update', path, moveTo, hunks };
}

/** Empty lines around a block are spacing. Inside it, they are blank lines whose prefix was left off. */
function withoutSpacing(lines: readonly SourceLine[]): SourceLine[] {
  const hasText = ({ text }: SourceLine) => text !== '';
  return lines.slice(Math.max(lines.findIndex(hasText), 0), lines.findLastIndex(hasText) + 1);
}

function parseHunks(body: readonly SourceLine[]): Hunk[] {
  const blocks: { anchors: string[]; lines: SourceLine[] }[] = [];
  for (const line of body) {
    const isAnchor = line.text.startsWith('@@');
    let block = blocks.at(-1);
    if (!block || (isAnchor && block.lines.length > 0)) {
      block = { anchors: [], lines: [] };
      blocks.push(block);
    }
    if (isAnchor) block.anchors.push(line.text.slice(2).trim().replace(RANGES, '').replace(/@@$/, '').trim());
    else block.lines.push(line);
  }
  return blocks
    .map(({ anchors, lines: source }) => {
      const lines = withoutSpacing(source);
      const atEndOfFile = lines.at(-1)?.text.trimEnd() === END_OF_FILE;
      if (atEndOfFile) lines.pop();
      return { anchors: anchors.filter(Boolean), lines: lines.map(toHunkLine), atEndOfFile };
    })
    .filter(({ lines }) => lines.length > 0);
}

function toHunkLine(line: SourceLine): HunkLine {
  const kind = LINE_KINDS[line.text.charAt(0)];
  if (!kind) throw problemAt(line, 'each line of a hunk starts with " " (context), "-" or "+".');
  return { kind, text: line.text.slice(1) };
}
