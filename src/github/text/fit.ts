import type { Nodes } from 'mdast';
import { codeBlock } from './format.ts';
import { parseBlocks } from './parse.ts';

export const BODY_LIMIT = 65_536;

const NOTICE = '\n\n*The rest was cut to fit the size limit.*';
const CLOSE_DETAILS = '\n\n</details>';

/** Cuts Markdown to a length and says so, leaving no fence or folded section open and no code turned into prose. */
export function fitBody(body: string, limit = BODY_LIMIT): string {
  if (body.length <= limit) return body;
  let room = limit - NOTICE.length;
  while (room > 0) {
    const fitted = cut(body, room) + NOTICE;
    if (fitted.length <= limit) return fitted;
    room -= Math.max(fitted.length - limit, Math.ceil(limit / 10));
  }
  return NOTICE.trimStart().slice(0, limit);
}

function cut(body: string, room: number): string {
  const head = body.slice(0, room).toWellFormed();
  const blocks = parseBlocks(head)?.children;
  const last = blocks?.pop();
  if (!blocks || !last) return codeBlock(head.slice(0, room * 0.98).toWellFormed());
  // The cut may have opened a code span in the last block, whose content would then be live. So it is shown as code.
  const start = blocks.at(-1)?.position?.end.offset ?? 0;
  const rest = last.type === 'code' ? last.value : head.slice(start).trim();
  const tail = last.type === 'html' ? '' : codeBlock(rest, last.type === 'code' ? shownLanguage(last.lang) : '');
  const open = blocks.reduce((depth, block) => Math.max(0, depth + foldsOpenedBy(block)), 0);
  return [head.slice(0, start), tail].filter(Boolean).join('\n\n') + CLOSE_DETAILS.repeat(open);
}

/** Half a suggestion must not be offered for applying. */
const shownLanguage = (lang: string | null | undefined): string => (lang === 'suggestion' ? '' : (lang ?? ''));

const foldsOpenedBy = (node: Nodes): number =>
  node.type === 'html' ? node.value.split('<details').length - node.value.split('</details>').length : 0;
