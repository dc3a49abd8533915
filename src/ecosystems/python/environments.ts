import { z } from 'zod';
import { shellJoin } from '../../sandbox/shell.ts';
import { pathWords } from '../commands.ts';
import type { Folder } from '../folders.ts';
import { captures, listField, readToml, tableField, valueAt } from '../manifests.ts';

/** The virtual environment in `.venv`, and the tool that fills it. */
export interface Environment {
  tool: 'uv' | 'poetry' | 'pip';
  setup: string[];
  onlyForTests?: string | undefined;
  add: string;
  /** What makes `add` write a development dependency. pip edits no manifest. */
  devOptions?: string[];
  /** Whether the project names this package among what setup installs. */
  declares(name: string): boolean;
}

const FOR_TESTS = /^(tests?|testing|dev|develop|development|lint)$/;
const REQUIREMENTS = ['requirements.txt', 'requirements/base.txt'].concat(
  ['dev', 'test', 'tests', 'testing'].flatMap((use) => [
    `requirements-${use}.txt`,
    `requirements_${use}.txt`,
    `${use}-requirements.txt`,
    `requirements/${use}.txt`,
    `${use}/requirements.txt`,
  ]),
);
const PYTEST_CONFIGURATION = /^\[(?:tool[.:])?pytest\b.*\n((?:(?!\[).*\n?)*)/gm;
/** pytest refuses to start without the plugin behind an option, and often only tox's environments get it. */
const PYTEST_PLUGINS = {
  'pytest-cov': /--cov\b/,
  'pytest-asyncio': /\basyncio[-_]mode\b/,
  'pytest-xdist': /--(numprocesses|dist)\b|[\s"']-n[ =]?(auto|\d)/,
  'pytest-timeout': /--timeout\b|^timeout *=/m,
  'pytest-benchmark': /--benchmark-/,
};
const PIP_INSTALL = '.venv/bin/python -m pip install --quiet';

/** A uv command up to its choice of a Python, and that version. */
export const UV_PYTHON =
  /\b(uv (?:run|sync|venv)(?: -\S+(?: [^\s-]\S*)?)*?) (?:--python[ =]|-p )["']?(\d+\.\d+[\d.]*)["']?(?=\s|$)/;
const UV_VENV = '"$HOME/.local/share/uv-venv"';
const FETCH_UV = `python3 -m venv ${UV_VENV} && ${UV_VENV}/bin/pip install --quiet uv && mkdir -p "$HOME/.local/bin" && ln -sf ${UV_VENV}/bin/uv ${UV_VENV}/bin/uvx "$HOME/.local/bin/"`;
export const PROVIDE_UV = `{ uv --version 2>/dev/null || { ${FETCH_UV}; }; }`;
export const PIP_INDEX_FOR_UV = 'UV_DEFAULT_INDEX="$(printenv UV_DEFAULT_INDEX || printenv PIP_INDEX_URL)"';
/** Fetching uv for the job is quicker than letting pip install a tool's forty packages. */
export const provideTool = (tool: string): string =>
  `{ ${tool} --version 2>/dev/null || { ${PROVIDE_UV} && ${PIP_INDEX_FOR_UV} uv tool install --quiet --python python3 ${tool}; }; }`;
export const PROVIDE_POETRY = provideTool('poetry');

export const readPyproject = (text: string) => readToml(tableField, text);

/** The package that a requirement starts with, spelt as installers compare names. */
export const nameIn = (requirement: unknown): string =>
  String(requirement)
    .toLowerCase()
    .replace(/[^\w.-].*/s, '')
    .replace(/[_.]/g, '-');

export const isPackage = (folder: Folder, pyproject: unknown): boolean =>
  folder.has('setup.py') || ['project', 'build-system', 'tool.poetry'].some((key) => valueAt(pyproject, key));

const testKeysAt = (pyproject: unknown, path: string) =>
  Object.keys(tableField.parse(valueAt(pyproject, path))).filter((key) => FOR_TESTS.test(key));

// Each environment gets pytest, which runs the tests of either style that a change may add.
export async function detectEnvironment(folder: Folder): Promise<Environment> {
  const pyproject = readPyproject(await folder.read('pyproject.toml'));
  const extras = testKeysAt(pyproject, 'project.optional-dependencies');
  const groups = testKeysAt(pyproject, 'dependency-groups');
  const requirements = REQUIREMENTS.filter(folder.has);
  const lists = await Promise.all(['pyproject.toml', 'setup.py', 'setup.cfg', ...requirements].map(folder.read));
  const declares = (name: string) => lists.some((text) => new RegExp(`(^[ \\t]*|["'])${name}\\b`, 'm').test(text));
  const pytest = ['pytest', ...(await configuredPlugins(folder))];
  const options = (option: string, values: string[]) => values.map((value) => ` ${option} ${value}`).join('');

  const isPoetry = folder.has('poetry.lock') || (valueAt(pyproject, 'tool.poetry') && !folder.has('uv.lock'));
  if (isPoetry) {
    const install = `poetry install --no-interaction${options('--extras', extras)}`;
    const withGroups = options('--with', testKeysAt(pyproject, 'tool.poetry.group'));
    // Poetry refuses a changed manifest beside the lockfile that an earlier setup made.
    const unlock = folder.has('poetry.lock') ? '' : 'rm -f poetry.lock && ';
    return {
      tool: 'poetry',
      setup: [
        PROVIDE_POETRY,
        `${unlock}POETRY_VIRTUALENVS_IN_PROJECT=true ${install}${withGroups}`,
        `${PIP_INSTALL} ${pytest.join(' ')}`,
      ],
      add: 'poetry add --no-interaction',
      devOptions: ['--group', 'dev'],
      declares,
    };
  }
  if (folder.has('uv.lock') || valueAt(pyproject, 'tool.uv')) {
    const sync = `uv sync --all-packages --compile-bytecode${folder.has('uv.lock') ? ' --frozen' : ''}`;
    return {
      tool: 'uv',
      setup: [
        PROVIDE_UV,
        sync + options('--extra', extras) + options('--group', groups),
        `uv pip install ${pytest.join(' ')}`,
      ],
      add: 'uv add',
      devOptions: ['--dev'],
      declares,
    };
  }
  const legacy = (await folder.read('setup.py')) + (await folder.read('setup.cfg'));
  const legacyExtras = ['test', 'tests', 'testing', 'dev'].filter((name) =>
    new RegExp(`["']${name}["']\\s*:|^${name} *=`, 'm').test(legacy),
  );
  const install = (isWanted: (name: string) => boolean) => {
    const listed = groupRequirements(pyproject, groups.filter(isWanted));
    // Before 23.3, pip takes the project's own name for a second package that conflicts with the folder.
    const isOwn = (requirement: string) => nameIn(requirement) === nameIn(valueAt(pyproject, 'project.name'));
    const ownExtras = listed.filter(isOwn).flatMap((requirement) => /\[(.+?)\]/.exec(requirement)?.[1] ?? []);
    const wanted = [...[...extras, ...legacyExtras].filter(isWanted), ...ownExtras].join(',');
    // Editable, so that tests import the tree under test and not a copy made at setup.
    const own = isPackage(folder, pyproject) ? ['--editable', wanted ? `.[${wanted}]` : '.'] : [];
    return `${PIP_INSTALL} ${shellJoin([...own, ...listed.filter((each) => !isOwn(each)), ...pytest])}`;
  };
  // A `dev` group often holds the documentation's tools too, which may need a newer Python than the tests do.
  const isForTests = (name: string) => name.startsWith('test');
  const hasOwnList = [...extras, ...groups].some(isForTests);
  const [whole, forTests] = [install(() => true), install(isForTests)];
  return {
    tool: 'pip',
    setup: [
      '[ -d .venv ] || python3 -m venv .venv',
      // One file at a time: a file with hashes would demand them of everything else.
      ...requirements.map((file) => `${PIP_INSTALL} --requirement ${pathWords([file])}`),
      whole,
    ],
    onlyForTests: hasOwnList && forTests !== whole ? forTests : undefined,
    add: PIP_INSTALL,
    declares,
  };
}

async function configuredPlugins({ read }: Folder): Promise<string[]> {
  const texts = await Promise.all(['pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'].map(read));
  const sections = texts.flatMap((text) => captures(text, PYTEST_CONFIGURATION)).join('\n');
  return Object.entries(PYTEST_PLUGINS).flatMap(([name, option]) => (option.test(sections) ? name : []));
}

/** Spelt out, because the pip that comes with most Pythons has no `--group`. */
function groupRequirements(pyproject: unknown, groups: readonly string[]): string[] {
  const table = tableField.parse(valueAt(pyproject, 'dependency-groups'));
  const pending = new Set(groups);
  const requirements: string[] = [];
  for (const group of pending) {
    for (const entry of z.array(z.unknown()).catch([]).parse(table[group])) {
      if (typeof entry === 'string') requirements.push(entry);
      else pending.add(String(valueAt(entry, 'include-group')));
    }
  }
  return requirements;
}

export const workspaceGlobs = (pyproject: unknown): string[] => [
  ...listField.parse(valueAt(pyproject, 'tool.uv.workspace.members')),
  ...listField.parse(valueAt(pyproject, 'tool.uv.workspace.exclude')).map((glob) => `!${glob}`),
];
