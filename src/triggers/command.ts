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
  const written = comment.replace(/^\uFEFF/, '');
  const parsed = written.search(MENTION) >= 0 ? parseMarkdown(written) : undefined;
  if (!parsed) return undefined;
  const { tree, source: body } = parsed;
  const prose = tree.children
    // A line of dashes below the command turns it into a heading.
    .flatMap((block) => (block.type === 'paragraph' || block.type === 'heading' ? block.children : []))
    .flatMap(({ type, position }) => (type === 'text' && position ? [position] : []));

  let next = 0;
  for (const mention of body.matchAll(MENTION)) {
    const slash = mention.index + mention[0].indexOf('/');
    while ((prose[next]?.end.offset ?? Number.POSITIVE_INFINITY) <= slash) next++;
    if ((prose[next]?.start.offset ?? Number.POSITIVE_INFINITY) > slash) continue;
    const { name, text } = parseCommandText(body.slice(mention.index + mention[0].length));
    return { name, text: `${body.slice(0, mention.index).trimEnd()}\n\n${text}`.trim() };
  }
  return undefined;
}
