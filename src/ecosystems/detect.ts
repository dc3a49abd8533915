import { UserError } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import { calledScripts, programsIn } from './called-scripts.ts';
import { withFiles } from './commands.ts';
import type { Ecosystem, Script } from './ecosystem.ts';
import { contains, joinPath, nearest, relativeTo } from './folders.ts';
import { ECOSYSTEMS } from './list.ts';
import { make } from './make/index.ts';
import { makefileDefinitions } from './make/makefile.ts';
import { wholeFile } from './manifests.ts';
import { isTestData, roleMatcher } from './roles.ts';
import { affectedCommands, affectedRoots, type FoundRoot, fromTop, installCommand, testCommands } from './roots.ts';
import { plainText, withPlainText } from './text.ts';
import type { Project, RepoFiles } from './types.ts';

type CommandSettings = Pick<Settings, 'setup' | 'test' | 'checks' | 'env'>;

/** Works out how to build and test a tree. It only reads: nothing from the repository runs. */
export async function detectProject(tree: RepoFiles, settings: CommandSettings): Promise<Project> {
  const files = withPlainText(tree);
  const roots = await findRoots(files);
  const present = ECOSYSTEMS.filter((ecosystem) => roots.some((root) => root.ecosystem === ecosystem));
  const roleOf = roleMatcher(ECOSYSTEMS, files.paths);
  const languageOf = (path: string) => ECOSYSTEMS.find(({ sourceFiles }) => sourceFiles.test(path));
  const withoutDocs = (paths: readonly string[]) => {
    const code = paths.filter((path) => roleOf(path) !== 'docs');
    return code.length > 0 ? code : paths;
  };
  const written = new Set(files.paths.map(languageOf));
  const called = await calledScripts(files, checkScripts(roots, settings));

  return {
    paths: files.paths,
    ecosystems: [...new Set(roots.map(({ tool }) => tool))],
    setup: settings.setup ?? roots.flatMap((root) => fromTop(root, root.setup)),
    env: Object.assign({}, ...present.map(({ env }) => env), settings.env),
    offlineEnv: Object.assign({}, ...present.map(({ offlineEnv }) => offlineEnv)),
    build(changedPaths) {
      if (settings.test && settings.checks) return [];
      return affectedCommands(roots, withoutDocs(changedPaths), (root, paths) => root.build?.(paths) ?? []);
    },
    checks(changedPaths) {
      if (settings.checks) return [...settings.checks];
      return affectedCommands(roots, withoutDocs(changedPaths), (root, paths) => root.checks(paths));
    },
    testCommands(targets) {
      if (targets.length === 0) return [];
      if (settings.test)
        return [
          withFiles(
            settings.test,
            targets.map(({ path }) => path),
          ),
        ];
      const plainTargets = targets.map((target) => ({ ...target, text: plainText(target.text) }));
      return testCommands(ECOSYSTEMS, roots, plainTargets);
    },
    installCommand(packages, folder, dev) {
      const option = packages.find((name) => name.startsWith('-'));
      if (option) throw new UserError(`"${option}" is an option, not a package. Give only the packages' names.`);
      return installCommand(roots, packages, folder, dev);
    },
    isManifest: (path) => ECOSYSTEMS.some(({ manifests }) => manifests.test(path)),
    roleOf,
    testSyntax: (path) => languageOf(path)?.syntax,
    checkDefinitions(path, savedText) {
      const text = plainText(savedText);
      if (called.makeTargets.has(path)) return makefileDefinitions(text, called.makeTargets.get(path));
      if (called.files.has(path) && roleOf(path) !== 'test') return wholeFile(text);
      if (isTestData(path)) return {};
      return Object.assign({}, ...ECOSYSTEMS.map((ecosystem) => ecosystem.checkDefinitions(path, text)));
    },
    reportingFor(command) {
      const programs = programsIn(command);
      const runs = ({ reporting }: Ecosystem) => programs.some((program) => reporting?.runs.test(program));
      const languages = ECOSYSTEMS.filter((ecosystem) => written.has(ecosystem) || runs(ecosystem));
      return { hooks: languages.flatMap(({ reporting }) => reporting ?? []), expected: languages.some(runs) };
    },
    affectedBy(changedPaths) {
      const affected = affectedRoots(roots, withoutDocs(changedPaths));
      return (path) => {
        const owners = nearest(roots, path);
        if (settings.checks || owners.length === 0) return true;
        return affected.some(
          ({ root, paths }) => owners.includes(root) && root.reaches?.(paths, relativeTo(root.folder, path)) !== false,
        );
      };
    },
  };
}

async function findRoots(files: RepoFiles): Promise<FoundRoot[]> {
  const found = await Promise.all(
    ECOSYSTEMS.map(async (ecosystem) => (await ecosystem.findRoots(files)).map((root) => ({ ...root, ecosystem }))),
  );
  const roots = found.flat();
  const checked = roots.filter((root) => root.ecosystem !== make && root.checks([]).length > 0);
  return roots.filter(
    (root) => root.ecosystem !== make || !checked.some(({ folder }) => contains(folder, root.folder)),
  );
}

function checkScripts(roots: readonly FoundRoot[], { test, checks }: CommandSettings): Script[] {
  const lines = [test ?? [], checks ?? roots.flatMap((root) => fromTop(root, root.checks([])))].flat();
  const behind = roots.flatMap((root) =>
    (root.scripts ?? []).map(({ folder, line }) => ({ folder: joinPath(root.folder, folder), line })),
  );
  return [...lines.map((line) => ({ folder: '', line })), ...behind];
}
