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
  if (!REMOVAL.test(text)) return [];
  const removals = findings.filter(({ rule }) => rule === 'deleted-test');
  const mentionsOf = (name: string) =>
    new RegExp(`(?<![\\w.-])${name.trim().split(/\s+/).map(RegExp.escape).join('\\s+')}(?![\\w-]|\\.\\w)`, 'gi');
  const isAsked = (name = '') => {
    if (name.trim() === '' || !mentionsOf(name).test(text)) return false;
    // One name may be a part of another, and a name's own words say nothing of what is wanted.
    const longer = removals.flatMap(({ test = '' }) => (test !== name && test.includes(name) ? test : []));
    const marked = longer
      .reduce((rest, other) => rest.replace(mentionsOf(other), ''), text)
      .replace(mentionsOf(name), '\0');
    const clauses = marked.split(/[.;!?,](?:\s|$)|\n| but | and /).filter((clause) => clause.includes('\0'));
    return clauses.length > 0 && REMOVAL.test(marked) && !clauses.some((clause) => KEEPING.test(clause));
  };
  const named = removals.filter(({ test }) => isAsked(test));
  // "Remove `adds` from sum.test.js" is about one test of that file.
  const wholeFiles = removals.filter(
    ({ path }) => !named.some((finding) => finding.path === path) && (isAsked(path) || isAsked(posix.basename(path))),
  );
  return [...named, ...wholeFiles];
}
