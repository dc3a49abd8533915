import { posix } from 'node:path';
import type { GuardFinding } from '../../contract/proof.ts';

/** A writer's own words, and never those of an issue, a log or the model. */
export interface WritersCommand {
  actor: string;
  text: string;
}

const REMOVAL =
  /\b(remov|delet|drop|obsolete|retir|outdated|stale|redundant|unneeded|prun|purg|scrap|ditch|eras|discard|eliminat|kill|(get|getting) rid|(take|cut|rip|throw)\b.*\b(out|away)\b|no longer|(can|should|must) go\b)/i;
const KEEPING = /\b((not|never|without|\w+n['’]?t)( \w+){0,2} (remov|delet|drop)|keep|leave|preserve|pass\b)/i;

/** The findings about removed tests that the command names, in a request to remove them. */
export function askedRemovals(findings: readonly GuardFinding[], command: WritersCommand | undefined): GuardFinding[] {
  const text = command?.text ?? '';
  const removals = findings.filter(({ rule }) => rule === 'deleted-test');
  const isAsked = (name: string | undefined) => {
    if (!name) return false;
    const words = name.trim().split(/\s+/).map(RegExp.escape).join('\\s+');
    // The name's own words say nothing of what is wanted.
    const marked = text.replace(new RegExp(`(?<![\\w.-])${words}(?![\\w-]|\\.\\w)`, 'gi'), '\0');
    const clauses = marked.split(/[.;!?,](?:\s|$)|\n| but | and /).filter((clause) => clause.includes('\0'));
    return clauses.length > 0 && REMOVAL.test(marked) && !clauses.some((clause) => KEEPING.test(clause));
  };
  const named = removals.filter(({ test }) => isAsked(test) || isAsked(test?.split(/ > |::/).at(-1)));
  // "Remove `adds` from sum.test.js" is about one test of that file.
  const wholeFiles = removals.filter(
    ({ path }) => !named.some((finding) => finding.path === path) && (isAsked(path) || isAsked(posix.basename(path))),
  );
  return [...named, ...wholeFiles];
}
