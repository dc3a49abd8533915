import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Machine } from '../contract/machine.ts';
import type { StoredChange } from '../contract/stored-change.ts';
import type { RepoFiles } from '../ecosystems/types.ts';
import { asLines, boundariesOf, deepen, type FetchOptions, fetchRevision, fetchTagObjects } from './fetch.ts';
import { type CommitInfo, type CommitRange, firstParentCommits, mergeBase } from './history.ts';
import { fetchLfsFiles, type LfsFiles, type LfsRequest, lfsPaths } from './lfs.ts';
import { type Delivery, type DeliveryResult, deliver, localObjectFormat } from './local.ts';
import { type Push, type PushResult, push } from './push.ts';
import {
  changesBetween,
  type DiffOptions,
  diffBetween,
  type Entry,
  entriesOf,
  filesOf,
  lineCounts,
  type PathChange,
  readBlob,
  treeOf,
} from './read.ts';
import { type Connection, listBranches, listTags, lookup, type Remote, type Tag } from './remote.ts';
import { Git } from './run.ts';
import { exportChange, restoreChange } from './transfer.ts';
import {
  buildTree,
  commitTree,
  EMPTY_TREES,
  type Merge,
  mergeCommits,
  mergeTrees,
  type NewCommit,
  type Replacement,
} from './write.ts';

const FIRST_DEEPENING = 64;
/** Enough for `git log` and `git blame` to be of use. */
const WANTED_COMMITS = 1000;
/** How far back a tag is looked for. */
const MAX_COMMITS = 20_000;
const MAX_TAGS = 1000;

/** The bare repository in which the host runs git. No sandbox sees it, and concurrent runs may share it. */
export interface Mirror {
  readonly git: Git;
  /** The remote's address, without a credential. */
  readonly url: string | undefined;
  /** The top of the caller's repository, where that is the remote. */
  readonly localRoot: string | undefined;
  /** Its id depends on the object format, which is the remote's. */
  readonly emptyTree: string;

  /** The commit that a full ref, a branch, a tag or `HEAD` names on the remote now. */
  lookup(ref: string, signal?: AbortSignal): Promise<string | undefined>;
  /** The commit of each branch that the remote has now. */
  branches(signal?: AbortSignal): Promise<Map<string, string>>;
  /** Fetches a ref or a commit, unless it is here, and names the commit. Rejects with `MissingRevision`. */
  fetch(revision: string, options?: FetchOptions): Promise<string>;
  /** Deepens a fetched commit's history to what a developer would use, and gives the tags in it. */
  fetchHistory(commit: string, signal: AbortSignal): Promise<Tag[]>;
  fetchLfsFiles(request: LfsRequest): Promise<LfsFiles>;
  push(push: Push): Promise<PushResult>;
  /** Fast-forwards a branch of a caller's local repository. */
  deliver(delivery: Delivery): Promise<DeliveryResult>;

  /** These three take fetched commits, and fetch as much of their history as the answer needs. */
  mergeBase(one: string, other: string, signal?: AbortSignal): Promise<string | undefined>;
  isAncestor(ancestor: string, descendant: string): Promise<boolean>;
  /** Along first parents, newest first. */
  commits(range: CommitRange): Promise<CommitInfo[]>;

  treeOf(treeish: string): Promise<string>;
  /** Follows links that stay inside the tree, and drops a byte order mark. */
  files(treeish: string): Promise<RepoFiles>;
  entries(treeish: string): Promise<Map<string, Entry>>;
  /** Exact bytes, by id or as `treeish:path`. Undefined when absent or over `maxBytes`. */
  readBlob(name: string, maxBytes?: number): Promise<Buffer | undefined>;
  changes(from: string, to: string, options?: { renames?: boolean }): Promise<PathChange[]>;
  lineCounts(from: string, to: string): Promise<{ path: string; added: number; deleted: number; binary: boolean }[]>;
  diff(from: string, to: string, options?: DiffOptions): Promise<{ text: string; truncated: boolean }>;
  /** Added or edited paths that belong in Git LFS. We upload no LFS objects, so such a change must not be pushed. */
  lfsPaths(from: string, to: string): Promise<string[]>;

  buildTree(base: string, replacements: readonly Replacement[]): Promise<string>;
  commit(commit: NewCommit): Promise<string>;
  mergeCommits(ours: string, theirs: string): Promise<Merge>;
  /** Applies the change from `base` to `theirs` to `ours`. */
  mergeTrees(trees: { base: string; ours: string; theirs: string }): Promise<Merge>;
  /** `base` is a commit that the remote has. */
  exportChange(base: string, tree: string): Promise<StoredChange>;
  /** Fetches the change's base, and names its tree. */
  restoreChange(change: StoredChange): Promise<string>;
}

export async function openMirror(options: { path: string; machine: Machine; remote?: Remote }): Promise<Mirror> {
  const git = new Git(resolve(options.path), options.machine);
  const connection = { git, remote: options.remote };
  await mkdir(git.path, { recursive: true, mode: 0o700 });
  const url = options.remote?.url;
  const localRoot = url?.startsWith('/') ? dirname(url) : undefined;
  const format = localRoot ? await localObjectFormat(localRoot, options.machine) : 'sha1';
  // `objects` is the last thing that `git init` makes.
  if (!existsSync(join(git.path, 'objects/info'))) {
    await git.exclusively(() => git.bytes(['init', '--bare', '--quiet', '--template=', `--object-format=${format}`]));
  }
  return {
    git,
    url,
    localRoot,
    emptyTree: EMPTY_TREES[format],
    branches: (signal) => listBranches(connection, signal),
    lookup: (...args) => lookup(connection, ...args),
    fetch: (...args) => fetchRevision(connection, ...args),
    fetchHistory: (...args) => fetchHistory(connection, ...args),
    fetchLfsFiles: (request) => fetchLfsFiles(connection, request),
    push: (request) => push(connection, request),
    deliver: (delivery) => deliver(git, delivery),
    mergeBase: (...args) => mergeBase(connection, ...args),
    isAncestor: async (ancestor, descendant) => (await mergeBase(connection, ancestor, descendant)) === ancestor,
    commits: (range) => firstParentCommits(connection, range),
    treeOf: (treeish) => treeOf(git, treeish),
    files: (treeish) => filesOf(git, treeish),
    entries: (treeish) => entriesOf(git, treeish),
    readBlob: (...args) => readBlob(git, ...args),
    changes: (...args) => changesBetween(git, ...args),
    lineCounts: (...args) => lineCounts(git, ...args),
    diff: (...args) => diffBetween(git, ...args),
    lfsPaths: (...args) => lfsPaths(git, ...args),
    buildTree: (...args) => buildTree(git, ...args),
    commit: (commit) => commitTree(git, commit),
    mergeCommits: (...args) => mergeCommits(connection, ...args),
    mergeTrees: (trees) => mergeTrees(git, trees),
    exportChange: (...args) => exportChange(git, ...args),
    restoreChange: (change) => restoreChange(connection, change),
  };
}

/**
 * Fetches a commit's history, at least as far as `git describe` needs, and gives the newest tags in it. A tag on a later
 * commit is left out, so a checkout shows nothing of what came after it.
 */
async function fetchHistory(connection: Connection, commit: string, signal: AbortSignal): Promise<Tag[]> {
  const { git, remote } = connection;
  if (!remote) return [];
  const tagsAt = Map.groupBy(await listTags(connection, signal), (tag) => tag.commit);
  const annotatedAt = (id: string) => tagsAt.get(id)?.some((tag) => tag.id !== id);
  // Without `--tags`, `git describe` sees only annotated tags.
  const describes = [...tagsAt.keys()].some(annotatedAt) ? annotatedAt : (id: string) => tagsAt.has(id);

  for (let depth = FIRST_DEEPENING; ; depth *= 4) {
    const commits = await git.lines(['rev-list', commit, '--']);
    const nearest = commits.find(describes);
    // A cut above the tag would make the count of commits since then too low.
    const onlyAboveTag = commits.length >= WANTED_COMMITS && nearest ? [`^${nearest}`] : [];
    const isEnough = commits.length >= (tagsAt.size > 0 ? MAX_COMMITS : WANTED_COMMITS);
    const cuts = isEnough ? [] : await boundariesOf(git, [commit, ...onlyAboveTag]);
    if (await deepen(connection, cuts, { depth, signal })) continue;

    const tags = commits.flatMap((id) => tagsAt.get(id) ?? []).slice(0, MAX_TAGS);
    await fetchTagObjects(connection, await absentAmong(connection, tags), signal);
    return tags;
  }
}

async function absentAmong({ git }: Connection, tags: readonly Tag[]): Promise<string[]> {
  const ids = tags.filter(({ id, commit }) => id !== commit).map(({ id }) => id);
  if (ids.length === 0) return [];
  const present = new Set(await git.lines(['cat-file', '--batch-check=%(objectname)'], { input: asLines(ids) }));
  return [...new Set(ids).difference(present)];
}
