import type { LineRange, Project, TestTarget } from '../ecosystems/types.ts';
import type { Replacement } from '../git/write.ts';
import type { Testbed } from '../workspace/types.ts';
import type { Change, ChangedFile } from './change.ts';
import { type Hunk, parseDiff, splitLines } from './hunks.ts';
import { isLockfile, onlyEquipTests } from './manifests.ts';

export interface TestPart {
  /** The tests that the change adds or edits. */
  targets: TestTarget[];
  /** The base with only the test part of the change. */
  tree: string;
  /** The same with the change's manifests too, where it edits some that the test part leaves out. */
  withManifests: string | undefined;
}

const belongsToTests = (project: Project, path: string): boolean => ['test', 'support'].includes(project.roleOf(path));

export async function findTestPart(testbed: Testbed, change: Change): Promise<TestPart> {
  const { mirror, project } = testbed;
  const targets: TestTarget[] = [];
  const deletions: Replacement[] = [];
  const writes: Replacement[] = [];
  const manifests: ChangedFile[] = [];
  for (const file of change.files) {
    const { path, oldPath, after, newText = '' } = file;
    if (belongsToTests(project, oldPath) && (!after || oldPath !== path)) {
      deletions.push({ path: oldPath, content: null });
    }
    if (belongsToTests(project, path)) {
      if (after) writes.push({ path, entry: after });
      if (after && project.roleOf(path) === 'test') targets.push({ path, text: newText });
    } else if (project.isManifest(path)) {
      manifests.push(file);
    } else if (editsInlineTests(project, file)) {
      targets.push({ path, text: newText });
      writes.push({ path: oldPath, content: await withNewInlineTests(testbed, change, file) });
    }
  }
  const treeWith = (files: readonly ChangedFile[]) =>
    mirror.buildTree(change.baseTree, [
      ...deletions,
      ...writes,
      ...files.map(({ path, after }) => ({ path, entry: after })),
    ]);
  const equips = writes.length > 0 && onlyEquipTests(manifests);
  // A new package's manifest cannot be set up without its source.
  const separable = manifests.every(({ status, path }) => status === 'modified' || isLockfile(path));
  const leftOut = !equips && manifests.length > 0 && separable;
  return {
    targets,
    tree: await treeWith(equips ? manifests : []),
    withManifests: leftOut ? await treeWith(manifests) : undefined,
  };
}

const textIn = (lines: readonly string[], { start, end }: LineRange) => lines.slice(start - 1, end).join('');

function editsInlineTests(project: Project, { oldPath, path, oldText = '', newText = '' }: ChangedFile): boolean {
  const testsIn = (name: string, text: string) => {
    const ranges = project.inlineTests(name, text);
    const lines = ranges.length > 0 ? splitLines(text) : [];
    return ranges.map((range) => textIn(lines, range)).join('');
  };
  const tests = testsIn(path, newText);
  return tests !== '' && tests !== testsIn(oldPath, oldText);
}

/** Swaps whole blocks of tests rather than applying hunks, since one hunk often holds both a fix and its test. */
async function withNewInlineTests({ mirror, project }: Testbed, change: Change, file: ChangedFile): Promise<string> {
  const { oldPath, path, oldText = '', newText = '' } = file;
  const [oldLines, newLines] = [splitLines(oldText), splitLines(newText)];
  const [oldBlocks, newBlocks] = [project.inlineTests(oldPath, oldText), project.inlineTests(path, newText)];
  const result = [...oldLines];
  for (const { start, end } of oldBlocks) result.fill('', start - 1, end);
  const lastWritten = newLines.findLastIndex((line) => line.trim() !== '') + 1;
  let hunks: Hunk[] | undefined;
  for (const [index, block] of newBlocks.entries()) {
    let position = oldLines.length;
    const counterpart = oldBlocks.length === newBlocks.length && oldBlocks[index];
    if (counterpart) {
      position = counterpart.start - 1;
    } else if (block.end < lastWritten) {
      const options = { paths: [oldPath, path], context: 0 };
      hunks ??= parseDiff((await mirror.diff(change.baseTree, change.tree, options)).text)[0]?.hunks ?? [];
      position = oldLinesBefore(block.start, hunks);
    }
    const upToHere = result[position - 1] ?? '';
    const tests = `${upToHere === '' || upToHere.endsWith('\n') ? '' : '\n'}${textIn(newLines, block)}`;
    if (position === 0) result[0] = tests + (result[0] ?? '');
    else result[position - 1] = upToHere + tests;
  }
  return result.join('');
}

/** How many lines of the old text come before this line of the new one. */
function oldLinesBefore(line: number, hunks: readonly Hunk[]): number {
  const hunk = hunks.findLast(({ newStart, newLines }) => (newLines === 0 ? newStart < line : newStart <= line));
  if (!hunk) return line - 1;
  const lastOf = (start: number, lines: number) => start + Math.max(lines, 1) - 1;
  return lastOf(hunk.oldStart, hunk.oldLines) + Math.max(0, line - 1 - lastOf(hunk.newStart, hunk.newLines));
}
