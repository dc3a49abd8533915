import { posix } from 'node:path';
import type { Project } from '../ecosystems/types.ts';
import { nulSeparated } from '../git/run.ts';
import type { Testbed } from '../workspace/types.ts';
import type { Change, ChangedFile } from './change.ts';
import { readTestFile } from './guard/test-file.ts';
import { belongsToTests } from './test-part.ts';

type Role = ReturnType<Project['roleOf']>;

const MAX_SEARCHED = 20;
const IN_TEST_FOLDER = /(^|\/)_*(tests?|specs?|e2e)_*\//;

/**
 * The project, with the roles of the changed files put right. A name is only a guess: where a file's content
 * contradicts it, the runner decides, by the files that it loaded at either end.
 */
export async function withObservedRoles(
  testbed: Testbed,
  change: Change,
  loadedFiles: () => Promise<ReadonlySet<string>>,
): Promise<Project> {
  const { project } = testbed;
  const roles = new Map<string, Role>();
  const set = ({ oldPath, path }: ChangedFile, role: Role) => {
    for (const name of [oldPath, path]) if (project.roleOf(name) === project.roleOf(path)) roles.set(name, role);
  };
  for (const file of change.files) {
    const { path, oldPath } = file;
    const holdsTests = await declaresTests(project, file);
    if (holdsTests === undefined || holdsTests === (project.roleOf(path) === 'test')) continue;
    // Tests that stand in the source are told from it by their syntax.
    if (project.testSyntax(path)?.isTestOnly && !belongsToTests(project, path)) continue;
    // Such as a table of cases in `cases.spec.ts`, on which a runner would fail for finding no test.
    if (!holdsTests && (await isImportedByTests(testbed, change.tree, path))) {
      const loaded = await loadedFiles();
      if (loaded.size > 0 && !loaded.has(path) && !loaded.has(oldPath)) set(file, 'support');
      continue;
    }
    if (!holdsTests && (IN_TEST_FOLDER.test(path) || !/(^|\/)tests?[._]/.test(path))) continue;
    const loaded = await loadedFiles();
    if (holdsTests && (loaded.has(path) || loaded.has(oldPath))) set(file, 'test');
    // Such as a template engine's `tests.py`.
    else if (!holdsTests && loaded.size > 0 && !loaded.has(path) && file.status === 'modified') set(file, 'source');
  }
  const isData = ({ path }: ChangedFile) =>
    project.roleOf(path) === 'source' && !project.testSyntax(path) && !project.isManifest(path);
  for (const file of change.files.filter(isData).slice(0, MAX_SEARCHED)) {
    if (await isNamedOnlyByTests(testbed, change.tree, file.path)) set(file, 'support');
  }
  return roles.size === 0 ? project : { ...project, roleOf: (path) => roles.get(path) ?? project.roleOf(path) };
}

/** Undefined for a file that we cannot read. */
async function declaresTests(project: Project, { path, oldText, newText }: ChangedFile) {
  const text = newText ?? oldText;
  const file = text === undefined ? undefined : await readTestFile(project, path, text);
  return file && file.tests.length > 0;
}

async function filesNaming({ mirror, project }: Testbed, tree: string, path: string, names: readonly string[]) {
  const patterns = names.flatMap((name) => ['-e', name]);
  const search = ['grep', '--files-with-matches', '-z', '-I', '--fixed-strings', ...patterns, tree];
  return nulSeparated((await mirror.git.attempt(search)).stdout)
    .map((match) => match.slice(tree.length + 1))
    .filter((match) => match && match !== path && project.roleOf(match) !== 'docs');
}

/** Only for a name with two extensions, which no word in a text is mistaken for. */
async function isImportedByTests(testbed: Testbed, tree: string, path: string): Promise<boolean> {
  const { name, base } = posix.parse(path);
  const imports = [name, base, `${name}.js`].flatMap((each) => [`/${each}'`, `/${each}"`]);
  const naming = name.includes('.') ? await filesNaming(testbed, tree, path, imports) : [];
  return naming.some((match) => testbed.project.roleOf(match) === 'test');
}

/** A table of cases that is kept among the sources. Taken for source, a change to it alone would "fix" its test. */
async function isNamedOnlyByTests(testbed: Testbed, tree: string, path: string): Promise<boolean> {
  const { mirror, project } = testbed;
  if (!/\.(json[l5c]?|ya?ml|toml|[ct]sv|txt|xml|golden|out|expected)$/.test(path)) return false;
  const naming = await filesNaming(testbed, tree, path, [posix.basename(path)]);
  // What the source may find by its folder, such as a locale, has siblings of its kind.
  const { dir, ext } = posix.parse(path);
  const { paths } = await mirror.files(tree);
  const isOneOfMany =
    dir !== '' && paths.some((other) => other !== path && other.endsWith(ext) && posix.dirname(other) === dir);
  return naming.length > 0 && !isOneOfMany && naming.every((match) => belongsToTests(project, match));
}
