import { defuseClosing, defuseRunnerCommands } from './defuse.ts';
import { dropInvisible } from './invisible.ts';

const TITLE_LIMIT = 256;
const SKIP_CI = /\[(skip ci|ci skip|no ci|skip actions|actions skip)\]/gi;

/** Plain text for a title or a commit message: one line that pings nobody, closes nothing and does not switch CI off. */
export function safeLine(text: string, limit = TITLE_LIMIT): string {
  const plain = dropInvisible(text).replace(/\s+/g, ' ').trim();
  const line = defuseRunnerCommands(defuseClosing(plain))
    .replace(/(?<![a-z\d])@(?=[a-z\d])/gi, '@\u200b')
    .replace(SKIP_CI, '($1)')
    .replace(/^\/agent/i, '`$&`');
  return line.length <= limit ? line : `${line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
