import { parseMarkdown } from '../github/text/parse.ts';

export const COMMAND_NAMES = [
  'fix',
  'ask',
  'plan',
  'review',
  'verify',
  'investigate',
  'accept',
  'approve',
  'deny',
  'stop',
  'help',
] as const;

/** Putting this label on asks for a fix. */
export const LABEL = 'agent';

export interface Command {
  name: (typeof COMMAND_NAMES)[number];
  /** The rest of the comment, above the command and after it. */
  text: string;
}

const MENTION = /^[^\S\r\n]*\/agent[:,]?(?=\s|$)/gim;
const FIRST_WORD = /^\s*([a-z]+)(?:[.:,!?]+(?=\s|$)|(?=\s|$))/i;

/** Reads what follows `/agent`. Words that name no command ask for a fix. */
export function parseCommandText(words: string): Command {
  const [matched = '', word = ''] = FIRST_WORD.exec(words) ?? [];
  const name = COMMAND_NAMES.find((candidate) => candidate === word.toLowerCase());
  if (name) return { name, text: words.slice(matched.length).trim() };
  return { name: words.trim() ? 'fix' : 'help', text: words.trim() };
}

/** Finds the first line that starts with `/agent`, outside quotes, lists, code and HTML. */
export function parseCommand(comment: string): Command | undefined {
  const body = comment.replace(/^\uFEFF/, '');
  const mentions = [...body.matchAll(MENTION)];
  // The first is nearly always the one, and then nothing below it is parsed.
  const mention =
    firstInProse(body, mentions.slice(0, 1)) ?? (mentions.length > 1 ? firstInProse(body, mentions) : undefined);
  if (!mention) return undefined;
  const { name, text } = parseCommandText(body.slice(mention.index + mention[0].length));
  return { name, text: `${body.slice(0, mention.index).trimEnd()}\n\n${text}`.trim() };
}

function firstInProse(body: string, mentions: readonly RegExpExecArray[]): RegExpExecArray | undefined {
  const last = mentions.at(-1);
  if (!last) return undefined;
  const end = last.index + last[0].length;
  // Of what follows, only the end of a code span or an HTML comment that began above can matter.
  const [restOfParagraph = ''] = body.slice(end).split(/\n\s*?(?:\n|```|~~~)/, 1);
  const closers = [...new Set(restOfParagraph.match(/`+|-->/g))].join(' ');
  // Numbered, since the parser may leave a passage out, and so move the rest.
  let number = 0;
  const numbered = body
    .slice(0, end)
    .replaceAll('\ufdef', '')
    .replace(MENTION, (mention) => `${mention}\ufdef${number++}\ufdef`);
  const prose = parseMarkdown(`${numbered} ${closers}`)
    // A line of dashes below the command turns it into a heading.
    ?.tree.children.flatMap((block) => (block.type === 'paragraph' || block.type === 'heading' ? block.children : []))
    .flatMap((node) => (node.type === 'text' ? node.value : []));
  const found = /\ufdef(\d+)\ufdef/.exec(prose?.join('') ?? '');
  return found ? mentions[Number(found[1])] : undefined;
}
