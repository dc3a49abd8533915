import type { SyntaxNode } from '../ecosystems/syntax.ts';
import type { Project, TestTarget } from '../ecosystems/types.ts';
import type { Replacement } from '../git/write.ts';
import type { Testbed } from '../workspace/types.ts';
import type { Change, ChangedFile } from './change.ts';
import { readTestFile } from './guard/test-file.ts';
import { isLockfile, onlyEquipTests } from './manifests.ts';
import { splice } from './splice.ts';

export interface TestPart {
  /** The tests that the change adds or edits. */
  targets: TestTarget[];
  /** The base with only the test part of the change. */
  tree: string;
  /** It holds a source file that we put together, with one version's code and the other's tests. */
  isSpliced: boolean;
  /** The same with the change's manifests too, where it edits some that the test part leaves out. */
  withManifests: string | undefined;
}

export const belongsToTests = (project: Project, path: string): boolean =>
  ['test', 'support'].includes(project.roleOf(path));

export async function findTestPart(
  { mirror, project }: Pick<Testbed, 'mirror' | 'project'>,
  change: Change,
): Promise<TestPart> {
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
    } else {
      const content = await withInlineTestsOf(project, path, { source: file.oldText, tests: file.newText });
      if (content === undefined || !after) continue;
      targets.push({ path, text: newText });
      writes.push({ path: oldPath, content });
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
    isSpliced: writes.some((write) => 'content' in write),
    withManifests: leftOut ? await treeWith(manifests) : undefined,
  };
}

/**
 * One version of a source file with the other's inline tests. Undefined where they have the same ones. Whole items are
 * swapped, since one hunk often holds both a fix and its test.
 */
export async function withInlineTestsOf(
  project: Project,
  path: string,
  { source = '', tests = '' }: { source?: string | undefined; tests?: string | undefined },
): Promise<string | undefined> {
  if (!project.testSyntax(path)?.isTestOnly) return undefined;
  const own = await readTestFile(project, path, source, { inline: true });
  const other = await readTestFile(project, path, tests, { inline: true });
  if (!own || !other) return undefined;
  if (other.testCode.includes(other.root)) return tests === source ? undefined : tests;
  const isModule = (node: SyntaxNode) => own.syntax.declaration(node)?.isSuite === true;
  const moduleOf = (node: SyntaxNode) =>
    [node, ...node.ancestors()]
      .filter(isModule)
      .map((module) => module.child('name')?.text)
      .join();
  // A field or a statement that exists only for tests stays with the code around it.
  const itemsOf = ({ testCode }: typeof own) =>
    new Map(
      testCode.flatMap((node) => {
        const { parent } = node;
        const isItem = parent && (!parent.parent || isModule(parent.parent));
        return isItem ? [[`${moduleOf(parent)}\0${node.text}`, node] as const] : [];
      }),
    );
  const [present, wanted] = [itemsOf(own), itemsOf(other)];
  const ends = new Map(
    own.root
      .nodes()
      .filter(isModule)
      .map((module) => [moduleOf(module), module.end - 1]),
  );
  ends.set('', source.length);
  const moduleIn = (key: string) => key.slice(0, key.indexOf('\0'));
  const placeOf = ([key, node]: [string, SyntaxNode]) => `${moduleIn(key)} ${node.type} ${node.child('name')?.text}`;
  const added = Map.groupBy(
    [...wanted].filter(([key]) => !present.has(key)),
    placeOf,
  );
  // An edited item stays in its place, which keeps the file as a formatter left it.
  const swaps = [...present]
    .filter(([key]) => !wanted.has(key))
    .map(([key, node]) => ({
      start: node.start,
      end: node.end,
      text: added.get(placeOf([key, node]))?.shift()?.[1].text ?? '',
    }));
  const additions = [...added.values()]
    .flat()
    .toSorted(([, one], [, other]) => one.start - other.start)
    .flatMap(([key, { text }]) => {
      const end = ends.get(moduleIn(key));
      return end === undefined ? [] : { start: end, end, text: `\n${text}\n` };
    });
  return swaps.length + additions.length > 0 ? splice(source, [...swaps, ...additions]) : undefined;
}
