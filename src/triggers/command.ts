import { parseMarkdown } from '../github/text/parse.ts';

export const COMMAND_NAMES = [
  'fix',
  'ask',
  'plan',
  'review',
  'verify',
  'investigate',
  'reproduce',
  'setup',
  'accept',
  'approve',
  'deny',
  'stop',
  'help',
] as const;

/** With more words on their line these have always asked for a fix, and still do. */
export const ONLY_ALONE: readonly Command['name'][] = ['reproduce', 'setup'];

/** Putting this label on asks for a fix. */
export const LABEL = 'agent';

export interface Command {
  name: (typeof COMMAND_NAMES)[number];
  /** The rest of the comment, above the command and after it. */
  text: string;
  /** Of free text: its first word, which may be a team's command or a misspelt one. */
  firstWord?: { word: string; isAlone: boolean; rest: string };
}

export const isOurCommand = (word: string): word is Command['name'] => COMMAND_NAMES.some((name) => name === word);

const MENTION = /^[^\S\r\n]*\/agent[:,]?(?=\s|$)/gim;
const FIRST_WORD = /^\s*([\p{L}\p{N}][\p{L}\p{N}_-]*)[.:,!?]*(?=\s|$)/u;
const END_OF_LINE = /^[^\S\r\n]*(?:[\r\n]|$)/;

/** Reads what follows `/agent`. Words that name no command ask for a fix. */
export function parseCommandText(words: string): Command {
  const [matched = '', typed = ''] = FIRST_WORD.exec(words) ?? [];
  const word = typed.toLowerCase();
  const after = words.slice(matched.length);
  const rest = after.trim();
  const isAlone = END_OF_LINE.test(after);
  if (isOurCommand(word) && (isAlone || !ONLY_ALONE.includes(word))) return { name: word, text: rest };
  const firstWord = word ? { word, isAlone, rest } : undefined;
  return { name: words.trim() ? 'fix' : 'help', text: words.trim(), firstWord };
}

/** Finds the first line that starts with `/agent`, outside quotes, lists, code and HTML. */
export function parseCommand(comment: string): Command | undefined {
  const body = comment.replace(/^\uFEFF/, '');
  const mentions = [...body.matchAll(MENTION)];
  // The first is nearly always the one, and then nothing below it is parsed.
  const mention =
    firstInProse(body, mentions.slice(0, 1)) ?? (mentions.length > 1 ? firstInProse(body, mentions) : undefined);
  if (!mention) return undefined;
  const above = body.slice(0, mention.index).trimEnd();
  const command = parseCommandText(body.slice(mention.index + mention[0].length));
  return withText(command, (text) => `${above}\n\n${text}`.trim());
}

/** Rewrites a command's text, whichever command it turns out to be. */
export const withText = ({ name, text, firstWord }: Command, rewrite: (text: string) => string): Command => ({
  name,
  text: rewrite(text),
  firstWord: firstWord && { ...firstWord, rest: rewrite(firstWord.rest) },
});

/** The commands of one review as one. A fix answers every thread as well, so it stands for the questions beside it. */
export function combined(first: Command, others: readonly Command[] = []): Command {
  const commands = [first, ...others];
  const name = commands.some((command) => command.name === 'fix') ? 'fix' : first.name;
  const covered = name === 'fix' ? ['fix', 'ask', 'plan'] : [name];
  const texts = commands.filter((command) => covered.includes(command.name)).map(({ text }) => text);
  return { name, text: texts.filter(Boolean).join('\n\n') };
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
