import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';
import type { CommitInfo } from '../../git/history.ts';
import { findPull, type Pull } from '../../github/pulls.ts';
import { inlineCode } from '../../github/text/format.ts';
import { identityOn, isOurMessage, REPRODUCED, verdictIn } from '../delivery/commit.ts';
import { hostedOf, type Run } from '../run.ts';
import { usableBranch } from '../thread/names.ts';

const MAX_OWN_COMMITS = 50;

/** Phones turn two hyphens into a dash. */
const BASE_OPTION = String.raw`(?:--|[–—])base(?:=|[^\S\n]+|$)(\S*)`;
/** Straight after the command, whose text begins a paragraph. */
const LEADING_OPTION = new RegExp(String.raw`(?<=(?<![\s\S])|\n\n)${BASE_OPTION}`, 'im');
const LATER_OPTION = new RegExp(String.raw`(?<=^[^\n\x60]{0,1000}[ \t])${BASE_OPTION}`, 'i');

type Branches = ReadonlyMap<string, string>;

/** Takes `--base BRANCH` out of a request. Later in the first line it may be prose, and counts only if it names a branch. */
export function askedBase(text: string, branches: Branches): { base?: string; text: string } {
  const leading = LEADING_OPTION.exec(text);
  const match = leading ?? LATER_OPTION.exec(text);
  if (!match) return { text };
  const typed = (match[1] ?? '').replace(/^["'`“‘]|["'`”’]?[.,:;]?$/g, '');
  const base = [typed, typed.replace(/^(?:origin|refs\/heads)\//, '')].find((name) => branches.has(name));
  if (base) return { base, text: (text.slice(0, match.index) + text.slice(match.index + match[0].length)).trim() };
  if (!leading) return { text };
  throw typed ? noSuchBranch('`--base`', typed, branches) : new UserError('Name a branch after `--base`.');
}

function noSuchBranch(source: string, name: string, branches: Branches): UserError {
  const nearest = inlineCode(closest(name.slice(0, 250), [...branches.keys()]));
  return new UserError(`${source} names ${inlineCode(name)}, and there is no such branch. The nearest is ${nearest}.`);
}

export const usualBase = (run: Run): string => run.settings.pullRequests.base ?? hostedOf(run).defaultBranch;

/** Work for another base than the usual one has a branch, and so a pull request, of its own. */
export function ownBranch({ settings }: Run, name: string, otherBase?: string): string {
  const { branchPrefix } = settings.pullRequests;
  if (/\.\.|\/[/.]|\.lock\//.test(branchPrefix)) {
    throw new UserError(
      `Git allows no branch that starts with ${inlineCode(branchPrefix)}. Change \`pullRequests.branchPrefix\`.`,
    );
  }
  return `${branchPrefix}${name}${otherBase ? `-to-${otherBase.replaceAll('/', '-')}` : ''}`;
}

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

/**
 * Continues on a branch that is under review, holds a person's work or `isNamed` by the caller. Otherwise it starts
 * from the test that `/agent reproduce` left there, or else from the base.
 */
export async function findStartingPoint(
  run: Run,
  wanted: { branch: string; isNamed?: boolean; base: string | undefined },
  branches: Branches,
): Promise<StartingPoint & { pull?: Pull }> {
  const { github, mirror, defaultBranch, defaultHead } = hostedOf(run);
  const { signal } = run;
  const branch = usableBranch(wanted.branch, branches);
  const tip = branches.get(branch);
  const pull = tip ? await findPull(github, { branch }) : undefined;
  if (pull && wanted.base && pull.baseRef !== wanted.base) {
    throw new UserError(
      `Pull request #${pull.number} holds this work, and targets ${inlineCode(pull.baseRef)}. Change its base or close it, then ask again.`,
    );
  }
  const baseBranch = pull?.baseRef ?? wanted.base ?? usualBase(run);
  const baseTip = baseBranch === defaultBranch && !tip ? defaultHead : branches.get(baseBranch);
  if (!baseTip) throw noSuchBranch('`pullRequests.base`', baseBranch, branches);
  const baseHead = await mirror.fetch(baseTip, { signal });
  const fresh = { branch, baseBranch, commit: baseHead, mergeBase: baseHead };
  if (!tip) return fresh;

  await mirror.fetch(tip, { signal });
  const own = pull || wanted.isNamed ? undefined : await commitsIfAllOurs(run, tip, baseHead);
  const commit = own ? await lastReproduction(run, own, baseHead) : tip;
  const replaces = commit === tip ? undefined : tip;
  if (!commit) return { ...fresh, replaces };
  const mergeBase = (await mirror.mergeBase(commit, baseHead, signal)) ?? commit;
  return { branch, baseBranch, commit, mergeBase, replaces, pull };
}

/** Of the tests that a left-over branch begins with, unless the base has them by now or conflicts with them. */
async function lastReproduction(run: Run, newestFirst: readonly CommitInfo[], base: string) {
  const { mirror } = hostedOf(run);
  const firstOther = newestFirst.findLastIndex(({ message }) => verdictIn(message) !== REPRODUCED);
  const commit = newestFirst[firstOther + 1]?.id;
  const merge = commit && (await mirror.mergeCommits(base, commit));
  if (merge && merge.conflicts.length > 0) {
    const text = `The test from \`/agent reproduce\` (${commit.slice(0, 7)}) now conflicts with the base in ${inlineCode(merge.conflicts[0] ?? '')}, so this run starts without it.`;
    run.emit('run.notice', { text });
  }
  return merge && merge.conflicts.length === 0 && merge.tree !== (await mirror.treeOf(base)) ? commit : undefined;
}

async function commitsIfAllOurs(run: Run, head: string, since: string): Promise<CommitInfo[] | undefined> {
  const { github, mirror } = hostedOf(run);
  const { name, email } = await identityOn(github);
  const commits = await mirror.commits({ head, since, limit: MAX_OWN_COMMITS, signal: run.signal });
  // The account may be a person's own, so the name alone says too little.
  // GitHub is the committer of what it signs; anyone who amends or rebases becomes the committer.
  const allOurs = commits.every(
    ({ message, author, committer }) =>
      isOurMessage(message) && author.name === name && (committer.email === email || committer.name === 'GitHub'),
  );
  return allOurs && commits.length < MAX_OWN_COMMITS ? commits : undefined;
}
