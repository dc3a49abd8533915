/** Six steps halve 64 commits to one; the rest make up for commits that cannot be tested. */
const MAX_STEPS = 9;

/**
 * Narrows `commits`, oldest first, to those that can have brought the failure: one, unless the steps ran out. The last
 * is known to be bad, and the first one's parent to be good.
 */
export async function bisect<Commit>(
  commits: readonly Commit[],
  test: (commit: Commit) => Promise<'good' | 'bad' | 'skip'>,
): Promise<Commit[]> {
  let suspects = [...commits];
  const skipped = new Set<Commit>();
  for (let step = 0; step < MAX_STEPS; step++) {
    const untested = suspects.slice(0, -1).filter((commit) => !skipped.has(commit));
    const middle = untested[Math.floor((untested.length - 1) / 2)];
    if (middle === undefined) break;
    const result = await test(middle);
    const after = suspects.indexOf(middle) + 1;
    if (result === 'skip') skipped.add(middle);
    else suspects = result === 'bad' ? suspects.slice(0, after) : suspects.slice(after);
  }
  return suspects;
}
