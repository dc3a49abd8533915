import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { IssueSubject, Subject } from '../../contract/request.ts';
import { findPull } from '../../github/pulls.ts';
import { identityOn, isOurMessage } from '../delivery/commit.ts';
import { hostedOf, type Run } from '../run.ts';
import { issueBranch, usableBranch } from '../thread/names.ts';

const MAX_OWN_COMMITS = 50;

export const startingPointSchema = z.object({
  branch: z.string(),
  baseBranch: z.string(),
  commit: z.string(),
  /** What the pull request's receipt compares with. */
  mergeBase: z.string(),
  /** The tip of a left-over branch that holds nothing but our own commits. */
  replaces: z.string().optional(),
});

export type StartingPoint = z.infer<typeof startingPointSchema>;
export type FixSubject = IssueSubject | Extract<Subject, { kind: 'repository' }>;

/** A chore that recurs keeps its branch, and so its one pull request. */
function branchFor({ request, hosted }: Run, subject: FixSubject): string {
  if (subject.kind === 'issue') return issueBranch(subject.number);
  // Naming the default branch says where to start: a change reaches it only through a pull request.
  if (subject.branch && subject.branch !== hosted?.defaultBranch) return subject.branch;
  return `agent/task-${createHash('sha256').update(request.text).digest('hex').slice(0, 8)}`;
}

/** Continues on a branch that is under review or holds a person's work; otherwise starts from the default branch. */
export async function findStartingPoint(run: Run, subject: FixSubject): Promise<StartingPoint> {
  const { github, mirror, defaultBranch, defaultHead } = hostedOf(run);
  const { signal } = run;
  const branches = await mirror.branches(signal);
  const branch = usableBranch(branchFor(run, subject), branches);
  const fresh = { branch, baseBranch: defaultBranch, commit: defaultHead, mergeBase: defaultHead };
  const tip = branches.get(branch);
  if (!tip) return fresh;

  await mirror.fetch(tip, { signal });
  const pull = await findPull(github, { branch });
  const named = subject.kind === 'repository' && subject.branch === branchFor(run, subject);
  if (!pull && !named) {
    const { name, email } = await identityOn(github);
    const commits = await mirror.commits({ head: tip, since: defaultHead, limit: MAX_OWN_COMMITS, signal });
    // The account may be a person's own, so the name alone says too little.
    // GitHub is the committer of what it signs; anyone who amends or rebases becomes the committer.
    const allOurs = commits.every(
      ({ message, author, committer }) =>
        isOurMessage(message) && author.name === name && (committer.email === email || committer.name === 'GitHub'),
    );
    if (allOurs && commits.length < MAX_OWN_COMMITS) return { ...fresh, replaces: tip };
  }
  const baseBranch = pull?.baseRef ?? defaultBranch;
  const baseHead = await mirror.fetch(`refs/heads/${baseBranch}`, { signal });
  return { branch, baseBranch, commit: tip, mergeBase: (await mirror.mergeBase(tip, baseHead, signal)) ?? tip };
}
