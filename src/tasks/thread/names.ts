import type { Repository, Subject } from '../../contract/request.ts';

const ISSUE_BRANCH = /^(?!.*backport-\d+-to-)(.*?)issue-(\d+)(?:-to-.+|-\w+)?$/;
const OWN_BRANCH = /(?:issue|task|backport)-\w+(?:-to-[^/]+)?$/;
/** In the description of every pull request that we open. */
const OWN_DIVIDER = '<!-- pullwright:receipt -->';

/** Stands in for a name that git cannot create. */
export const flatBranch = (branch: string): string => branch.replaceAll('/', '-');

/** Git keeps a branch like a file, so `agent/issue-1` can exist beside neither `agent` nor `agent/issue-1/old`. */
export function usableBranch(wanted: string, existing: ReadonlyMap<string, unknown>): string {
  if (existing.has(wanted)) return wanted;
  const isBlocked = existing.keys().some((name) => wanted.startsWith(`${name}/`) || name.startsWith(`${wanted}/`));
  // Our earlier work may be on the stand-in, though whatever was in the way has gone since.
  const hasStandIn = OWN_BRANCH.test(wanted) && existing.has(flatBranch(wanted));
  return isBlocked || hasStandIn ? flatBranch(wanted) : wanted;
}

/** The issue or pull request that names the thread: for a pull request that answers an issue, that issue. */
export function threadNumber(subject: Exclude<Subject, { kind: 'repository' }>): number {
  if (subject.kind !== 'pull' || subject.fork) return subject.number;
  const [, prefix = '', issue] = ISSUE_BRANCH.exec(subject.headRef) ?? [];
  // The settings have not been read yet, so under another prefix the description has to say that it is ours.
  const isOurs = issue && (/^agent[/-]$/.test(prefix) || subject.body.includes(OWN_DIVIDER));
  return isOurs ? Number(issue) : subject.number;
}

export function threadIdOf({ owner, name }: Repository, subject: Subject): string {
  const suffix = subject.kind === 'repository' ? `@${subject.branch ?? ''}` : `#${threadNumber(subject)}`;
  return `${owner}/${name}`.toLowerCase() + suffix;
}
