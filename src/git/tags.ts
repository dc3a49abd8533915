import { asLines, boundariesOf, deepen, fetchTagObjects } from './fetch.ts';
import { type Connection, listTags, type Tag } from './remote.ts';

const FIRST_DEEPENING = 64;
/** Enough for `git log` and `git blame` to be of use. */
const WANTED_COMMITS = 1000;
/** How far back a tag is looked for. */
const MAX_COMMITS = 20_000;
const MAX_TAGS = 1000;

/**
 * Fetches a commit's history, at least as far as `git describe` needs, and gives the newest tags in it. A tag on a later
 * commit is left out, so a checkout shows nothing of what came after it.
 */
export async function fetchHistory(connection: Connection, commit: string, signal: AbortSignal): Promise<Tag[]> {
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
