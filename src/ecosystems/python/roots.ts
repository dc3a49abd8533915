import { shellJoin } from '../../sandbox/shell.ts';
import { inFolder, pathWords } from '../commands.ts';
import type { Root } from '../ecosystem.ts';
import { contains, joinPath, memberFolders, nearest, openFolder, projectFolders, relativeTo } from '../folders.ts';
import { captures, valueAt } from '../manifests.ts';
import { affectedMembers, type Member, reachesMembers } from '../members.ts';
import type { RepoFiles, TestTarget } from '../types.ts';
import { detectEnvironment, isPackage, nameIn, readPyproject, workspaceGlobs } from './environments.ts';

export const TEST_FILE = /(^|\/)(tests?_[^/]*|[^/]*_test|tests?)\.py$/;
/** How many test files are read to learn a project's style. */
const STYLE_SAMPLE = 5;
/** Falls back on the caller's own Python in a folder that was not set up by us. */
const PYTHON = 'PATH="$PWD/.venv/bin:$PATH" python3';
/** A script may have run `pip install .`, which pip records with an empty `dir_info`. */
const MAKE_EDITABLE = `! grep -qs '"dir_info": *{}' .venv/lib/*/site-packages/*/direct_url.json || .venv/bin/pip install --quiet --no-deps --editable .`;

const IN_SITE_PACKAGES = /\{env_?site_?packages_?dir\}(?:\/|\{\/\})(\w+)/g;

/**
 * tox's commands may name a package's folder in site-packages, which an editable install does not make. Each file is
 * linked by itself, since a walk does not follow a link to a folder.
 */
function linksInTox(configuration: string, paths: readonly string[]): string[] {
  return [...new Set(captures(configuration, IN_SITE_PACKAGES))].flatMap((name) => {
    const source = [name, `src/${name}`].find((folder) => paths.includes(`${folder}/__init__.py`));
    const link = `rm -rf "$site/${name}" && cp -rs "$PWD/${source}" "$site"`;
    return source ? `for site in .tox/*/lib/*/site-packages; do [ ! -d "$site" ] || { ${link}; }; done` : [];
  });
}

const isUnittest = (text: string) => /\bTestCase\b/.test(text) && !/^(import pytest|from pytest|def test)/m.test(text);
const pathsOf = (targets: readonly TestTarget[]) => pathWords(targets.map(({ path }) => path));

export function commandByStyle(python: string, targets: readonly TestTarget[]): string {
  return `${python} -m ${targets.every(({ text }) => isUnittest(text)) ? 'unittest' : 'pytest'} ${pathsOf(targets)}`;
}

export async function findRoots(files: RepoFiles): Promise<Root[]> {
  const roots: Root[] = [];
  const taken = new Set<string>();
  for (const path of projectFolders(files, /^(pyproject\.toml|setup\.py|requirements\.txt|manage\.py)$/)) {
    if (taken.has(path) || !files.paths.some((file) => file.endsWith('.py') && contains(path, file))) continue;
    const folder = openFolder(files, path);
    const pyproject = readPyproject(await folder.read('pyproject.toml'));
    // A module of the project around it may happen to be called setup.py.
    const standsAlone = folder.has('pyproject.toml') ? isPackage(folder, pyproject) : folder.has('requirements.txt');
    if (!standsAlone && nearest(roots, path).length > 0) continue;
    const listed = memberFolders(files, path, /^pyproject\.toml$/, workspaceGlobs(pyproject));
    for (const member of listed) taken.add(joinPath(path, member));
    const members = await Promise.all(listed.map((member) => readMember(files, path, member)));
    roots.push(await pythonRoot(files, path, members));
  }
  return roots;
}

async function readMember(files: RepoFiles, root: string, folder: string): Promise<Member> {
  const pyproject = readPyproject(await openFolder(files, joinPath(root, folder)).read('pyproject.toml'));
  const lists = ['project.dependencies', 'project.optional-dependencies', 'dependency-groups'];
  const requirements = JSON.stringify(lists.map((key) => valueAt(pyproject, key)));
  const needs = captures(requirements, /[[,]"([\w.-]+)/g).map(nameIn);
  return { folder, name: nameIn(valueAt(pyproject, 'project.name')), needs };
}

async function pythonRoot(files: RepoFiles, path: string, members: readonly Member[]): Promise<Root> {
  const folder = openFolder(files, path);
  const pyproject = await folder.read('pyproject.toml');
  const { tool, setup, onlyForTests, add, devOptions = [], declares } = await detectEnvironment(folder);
  const own = files.paths.filter((file) => contains(path, file)).map((file) => relativeTo(path, file));
  const tests = own.filter((file) => TEST_FILE.test(file));
  const sample = await Promise.all(tests.slice(0, STYLE_SAMPLE).map(folder.read));
  const usesPytest =
    declares('pytest') ||
    /^\[tool\.pytest/m.test(pyproject) ||
    own.some((file) => /(^|\/)(conftest\.py|pytest\.ini)$/.test(file)) ||
    !sample.every(isUnittest);
  const django = folder.has('manage.py') && !declares('pytest-django') ? `${PYTHON} manage.py test` : undefined;
  const usesRuff = declares('ruff') && (/^\[tool\.ruff/m.test(pyproject) || folder.has('ruff.toml'));
  const links = linksInTox(`${await folder.read('tox.ini')}${pyproject}`, own);

  function suites(changedPaths: readonly string[]): string[] {
    if (tests.length === 0) return [];
    if (django) return [django];
    if (!usesPytest && members.length === 0) {
      const start = ['tests', 'test'].find((name) => tests.every((file) => contains(name, file)));
      const bare = start && !folder.has(`${start}/__init__.py`);
      return [`${PYTHON} -m unittest discover${bare ? ` --start-directory ${start}` : ''}`];
    }
    // One run for each member, since their test modules often share names.
    const tested = affectedMembers(members, changedPaths).filter((member) =>
      tests.some((file) => contains(member.folder, file)),
    );
    const commands = tested.map((member) => `${PYTHON} -m pytest ${pathWords([member.folder])}`);
    if (tests.every((file) => nearest(members, file).length > 0)) return commands;
    return [
      ...commands,
      `${PYTHON} -m pytest${members.map((member) => ` ${shellJoin([`--ignore=${member.folder}`])}`).join('')}`,
    ];
  }

  return {
    folder: path,
    tool,
    dependsOn: captures(pyproject, /\bpath *= *"([^"]+)"/g).map((target) => joinPath(path, target)),
    setup,
    onlyForTests,
    clean: [MAKE_EDITABLE],
    build: () => links,
    checks: (changedPaths) => [...suites(changedPaths), ...(usesRuff ? [`${PYTHON} -m ruff check`] : [])],
    reaches: reachesMembers(members),
    testCommands(targets) {
      if (django)
        return [`${django} ${pathWords(targets.map((target) => target.path.slice(0, -3).replaceAll('/', '.')))}`];
      const groups = [...Map.groupBy(targets, (target) => nearest(members, target.path)[0]).values()];
      return groups.map((group) =>
        usesPytest ? `${PYTHON} -m pytest ${pathsOf(group)}` : commandByStyle(PYTHON, group),
      );
    },
    installCommand: (packages, target, dev) =>
      inFolder(
        nearest(members, target)[0]?.folder ?? '',
        `${add} ${shellJoin(dev ? [...devOptions, ...packages] : packages)}`,
      ),
  };
}
