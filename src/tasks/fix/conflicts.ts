import { asData } from '../../agent/untrusted.ts';
import type { Mirror } from '../../git/mirror.ts';
import { quotedList } from '../../proof/wording.ts';
import type { PullWork } from '../delivery/pull-work.ts';
import { hostedOf, type Run } from '../run.ts';
import instructions from './conflicts.md';

const MAX_LISTED = 200;
const MARKER = /^(?:[<>|]{7,}(?: .*)?|={7})\r?$/gm;

/** A merge of the base into the head that git could not finish. */
export interface Conflict {
  ours: string;
  theirs: string;
  /** As git left it, markers and all. */
  tree: string;
  paths: string[];
}

export async function findConflict(mirror: Mirror, ours: string, theirs: string): Promise<Conflict | undefined> {
  const { tree, conflicts: paths } = await mirror.mergeCommits(ours, theirs);
  return paths.length > 0 ? { ours, theirs, tree, paths } : undefined;
}

export function listConflicts({ paths }: Conflict): string {
  const rest = paths.length > MAX_LISTED ? '\n`git status` lists the rest.' : '';
  return asData('paths in conflict', paths.slice(0, MAX_LISTED).join('\n')) + rest;
}

export const describeConflict = (conflict: Conflict): string => `${instructions.trim()}\n${listConflicts(conflict)}`;

/** Names the files that still hold markers. Lines that a parent has too, as in a guide to merging, do not count. */
export async function markersLeft(mirror: Mirror, conflict: Conflict, tree: string): Promise<string | undefined> {
  const markersIn = async (treeish: string, path: string) =>
    (await mirror.readBlob(`${treeish}:${path}`))?.toString('latin1').match(MARKER) ?? [];
  const edited = await mirror.changes(conflict.tree, tree, { renames: false });
  const marked: string[] = [];
  for (const path of new Set([...conflict.paths, ...edited.map(({ path }) => path)])) {
    const markers = await markersIn(tree, path);
    if (markers.length === 0) continue;
    const known = new Set([...(await markersIn(conflict.ours, path)), ...(await markersIn(conflict.theirs, path))]);
    if (markers.some((marker) => !known.has(marker))) marked.push(path);
  }
  return marked.length > 0 ? `Conflict markers are left in ${quotedList(marked, 10)}.` : undefined;
}

/** After `git merge --abort`, the commit would claim to hold the base's work while undoing it. */
async function workUndone(mirror: Mirror, conflict: Conflict, tree: string): Promise<string | undefined> {
  const changedIn = async (treeish: string) =>
    new Set((await mirror.changes(conflict.ours, treeish, { renames: false })).map(({ path }) => path));
  const broughtIn = (await changedIn(conflict.tree)).difference(new Set(conflict.paths));
  const undone = [...broughtIn.difference(await changedIn(tree))];
  return undone.length > 0 ? `The merge drops what the base did to ${quotedList(undone, 10)}.` : undefined;
}

/** Says why a tree is no finished merge. */
export const flawInMerge = async (mirror: Mirror, conflict: Conflict, tree: string): Promise<string | undefined> =>
  (await markersLeft(mirror, conflict, tree)) ?? workUndone(mirror, conflict, tree);

/** The model may stop without submitting, and no check notices markers in a file that it does not read. */
export async function judgeMerge(run: Run, conflict: Conflict, work: PullWork): Promise<PullWork> {
  const { mirror } = hostedOf(run);
  const { change, proof } = work;
  // Without a change, the patch would be nothing but the unfinished merge.
  if (!change) return { ...work, patch: undefined };
  const reason = await flawInMerge(mirror, conflict, change.tree);
  if (reason) return { ...work, proof: proof && { ...proof, verdict: 'unproven', reason } };

  const edited = new Set(
    (await mirror.changes(conflict.tree, change.tree, { renames: false })).map(({ path }) => path),
  );
  const untouched = conflict.paths.filter((path) => !edited.has(path));
  if (untouched.length > 0) {
    const text = `Check ${quotedList(untouched, 10)}: a conflict there could not be merged by lines, and one side's version was kept.`;
    run.emit('run.notice', { text });
  }
  return work;
}
