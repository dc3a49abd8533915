import type { Repository, Subject } from '../../contract/request.ts';

const ISSUE_BRANCH = /^agent\/issue-(\d+)(?:-\w+)?$/;

export const issueBranch = (number: number): string => `agent/issue-${number}`;

/** The issue or pull request that names the thread: for a pull request that answers an issue, that issue. */
export function threadNumber(subject: Exclude<Subject, { kind: 'repository' }>): number {
  const issue = subject.kind === 'pull' && !subject.fork ? ISSUE_BRANCH.exec(subject.headRef)?.[1] : undefined;
  return issue ? Number(issue) : subject.number;
}

export function threadIdOf({ owner, name }: Repository, subject: Subject): string {
  const place = subject.kind === 'repository' ? `@${subject.branch ?? ''}` : `#${threadNumber(subject)}`;
  return `${owner}/${name}`.toLowerCase() + place;
}
