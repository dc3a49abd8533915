import picomatch from 'picomatch';
import { UserError } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import { calledScripts, identityOf, programsIn } from './called-scripts.ts';
import { withFiles } from './commands.ts';
import type { Ecosystem, Root, Script } from './ecosystem.ts';
import { contains, joinPath, nearest, relativeTo } from './folders.ts';
import { ECOSYSTEMS } from './list.ts';
import { make } from './make/index.ts';
import { makefileDefinitions } from './make/makefile.ts';
import { wholeFile } from './manifests.ts';
import { emptyRecipe, MANIFESTS_SOURCE, MODEL_SOURCE, type Recipe, rootKey, SETTINGS_SOURCE } from './recipe.ts';
import { isTestData, roleMatcher } from './roles.ts';
import {
  affectedCommands,
  affectedRoots,
  cleanUp,
  type FoundRoot,
  fromTop,
  installCommand,
  testCommands,
} from './roots.ts';
import { plainText, withPlainText } from './text.ts';
import type { Project, RepoFiles } from './types.ts';

type CommandSettings = Pick<Settings, 'setup' | 'test' | 'checks' | 'env' | 'services'>;

/** Works out how to build and test a tree. It only reads: nothing from the repository runs. */
export async function detectProject(
  tree: RepoFiles,
  settings: CommandSettings,
  recipe = emptyRecipe(),
): Promise<Project> {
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
  const checksFor = (paths: readonly string[]) => settings.checks ?? checksOf(roots, recipe, withoutDocs(paths));
  const allChecks = [settings.test ?? [], checksFor([])].flat();
  const called = await calledScripts(files, checkScripts(roots, allChecks));
  const suite = recipe.checks.filter(({ runsTests }) => runsTests).map(({ command }) => command);
  const recipeEnv = Object.entries(recipe.env).map(([name, { value }]) => ({ [name]: value }));
  const asRun = (command: string) => recipe.lenient[command] ?? command;
  const fromSettings = [settings.setup ?? [], settings.checks ?? [], settings.test ?? []].flat();

  return {
    paths: files.paths,
    ecosystems: [...new Set(roots.map(({ tool }) => tool))],
    recipe,
    services: { ...recipe.services, ...settings.services },
    sourceOf: (command) =>
      [...recipe.setup, ...recipe.build, ...recipe.checks].find((line) => asRun(line.command) === command)?.source ??
      (fromSettings.includes(command) ? SETTINGS_SOURCE : MANIFESTS_SOURCE),
    setup: setupOf(roots, recipe, settings).map(asRun),
    env: Object.assign({}, ...present.map(({ env }) => env), ...recipeEnv, settings.env),
    offlineEnv: Object.assign({}, ...present.map(({ offlineEnv }) => offlineEnv)),
    build(changedPaths) {
      if (settings.test && settings.checks) return [];
      const own = recipe.build.map(({ command }) => command);
      if (own.some((command) => /\bbuild\b/.test(command))) return own;
      return [
        ...own,
        ...affectedCommands(roots, withoutDocs(changedPaths), (root, paths) => root.build?.(paths) ?? []),
      ];
    },
    checks: (changedPaths) => [...checksFor(changedPaths)],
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
      const own = testCommands(ECOSYSTEMS, roots, plainTargets);
      if (suite.length > 0 && (recipe.wholeSuite || own.length === 0)) return suite;
      return own.map((command) => present.reduce((line, { ci }) => ci?.withOptionsOf?.(line, suite) ?? line, command));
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
      return Object.assign({}, ...ECOSYSTEMS.map((ecosystem) => ecosystem.checkDefinitions(path, text, allChecks)));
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
        if (settings.checks || owners.length === 0 || owners.some((root) => recipe.tested.includes(rootKey(root))))
          return true;
        return affected.some(
          ({ root, paths }) => owners.includes(root) && root.reaches?.(paths, relativeTo(root.folder, path)) !== false,
        );
      };
    },
  };
}

function setupOf(roots: readonly FoundRoot[], recipe: Recipe, settings: CommandSettings): readonly string[] {
  const own = recipe.setup.map(({ command }) => command);
  if (recipe.setup.some(({ source }) => source === MODEL_SOURCE)) return [...own, ...cleanUp(roots)];
  if (settings.setup) return [...settings.setup, ...own];
  const failed = new Set(recipe.leftOut.filter(({ source }) => source === MANIFESTS_SOURCE).map(({ what }) => what));
  const detected = roots.flatMap((root) => {
    if (recipe.installed.includes(rootKey(root))) return fromTop(root, root.provide ?? []);
    const less = recipe.onlyForTests.includes(rootKey(root)) && root.onlyForTests;
    return fromTop(root, less ? root.setup.with(-1, less) : root.setup);
  });
  return [...detected.filter((command) => !failed.has(command)), ...own, ...(own.length > 0 ? cleanUp(roots) : [])];
}

/** As GitHub reads a `paths` filter: the last pattern that matches decides. */
const passesFilter = (path: string, patterns: readonly string[]) =>
  patterns
    .findLast((pattern) =>
      picomatch.isMatch(path, pattern.replace(/^!/, '').replace(/(^|\/)\*\*(?=[^/])/, '$1**/*'), { dot: true }),
    )
    ?.startsWith('!') === false;

/** The workflows' checks, and the manifests' for each root whose tests those do not run. */
function checksOf(roots: readonly FoundRoot[], recipe: Recipe, changed: readonly string[]): string[] {
  const own = recipe.checks.filter(
    ({ paths }) => !paths || changed.length === 0 || changed.some((path) => passesFilter(path, paths)),
  );
  const linted = new Set(own.filter(({ runsTests }) => !runsTests).map(({ command }) => identityOf(command)));
  const isTested = (root: Root) => recipe.tested.includes(rootKey(root)) && own.some(({ runsTests }) => runsTests);
  const detected = affectedCommands(roots, changed, (root, paths) => (isTested(root) ? [] : root.checks(paths)));
  return [
    ...new Set([
      ...detected.filter((command) => !linted.has(identityOf(command))),
      ...own.map(({ command }) => command),
    ]),
  ];
}

export async function findRoots(tree: RepoFiles): Promise<FoundRoot[]> {
  const files = withPlainText(tree);
  const found = await Promise.all(
    ECOSYSTEMS.map(async (ecosystem) => (await ecosystem.findRoots(files)).map((root) => ({ ...root, ecosystem }))),
  );
  const roots = found.flat();
  const checked = roots.filter((root) => root.ecosystem !== make && root.checks([]).length > 0);
  return roots.filter(
    (root) => root.ecosystem !== make || !checked.some(({ folder }) => contains(folder, root.folder)),
  );
}

function checkScripts(roots: readonly FoundRoot[], lines: readonly string[]): Script[] {
  const behind = roots.flatMap((root) =>
    (root.scripts ?? []).map(({ folder, line }) => ({ folder: joinPath(root.folder, folder), line })),
  );
  return [...lines.map((line) => ({ folder: '', line })), ...behind];
}
