import { pathWords } from '../commands.ts';
import type { AdaptedCommand, CiCommands } from '../ecosystem.ts';
import { joinPath } from '../folders.ts';
import { LINTERS } from './backdate.ts';
import { PROVIDE_POETRY, PROVIDE_UV, provideTool, UV_PYTHON } from './environments.ts';

const MODULE = String.raw`^(python[\d.]* (-\w )*-\w*m ?)?`;
const startsWith = (programs: string) => new RegExp(`${MODULE}(${programs})( |$)`);

/** The last mention, since `uvx --with tox tox` has two. */
const TOX = /^(.*(?:^|\s)tox(?: (?:run-parallel|run|r|p))?)(?=\s|$)/;
const NOX = /^(.*(?:^|\s)nox)(?=\s|$)/;
const TOX_ENVIRONMENTS = / (?:-e ?|--env[ =])["']?([\w.,-]+)["']?/;
const INSTALLED_PACKAGE = / --installpkg[ =]("[^"]*"|`[^`]*`|\$\([^)]*\)|\S+)/;
/** Options that choose environments or another configuration. */
const TOX_FILTERS = / (-[cefm]|--(conf|env|factor|labels|root))/;
const OWN_PACKAGE = /(?<!-e|--editable) (["']?\.\/?(?:\[[^\]]*\])?["']?|\S*dist\/\S+)(?=\s|$)/;
const PYTHON_OF_TOOL =
  /(?<=\b(?:uv tool install|uvx) .*)(?:--python-preference[ =]\S+|--managed-python|--python[ =][\d.]+) /g;
const EDITABLE_IN_NOX =
  'for python in .nox/*/bin/python; do python -m pip --python "$python" install --quiet --no-deps --editable . || true; done';
const PRE_COMMIT = ({ extra_args = '--all-files' }) => `pip install pre-commit\npre-commit run ${extra_args}`;

const toxLines = (command: string): AdaptedCommand => ({
  setup: command.replace(TOX, '$1 --develop --notest'),
  command: command.replace(TOX, '$1 --develop --skip-pkg-install'),
});

/** One check an environment, so that one which cannot run here costs no other. */
function adaptTox(text: string): AdaptedCommand[] {
  const plain = text.replace(INSTALLED_PACKAGE, '');
  const names = TOX_ENVIRONMENTS.exec(plain)?.[1]?.split(',');
  // The plugins that choose environments for the Python at hand act only on GitHub.
  const asOnGitHub = `GITHUB_ACTIONS=true ${plain.replace(TOX, '$1 --skip-missing-interpreters true')}`;
  if (/ --notest\b/.test(plain)) return [{ command: (names ? plain : asOnGitHub).replace(TOX, '$1 --develop') }];
  if (names) return names.map((name) => toxLines(plain.replace(TOX_ENVIRONMENTS, ` -e ${name}`)));
  const whole = toxLines(asOnGitHub);
  if (TOX_FILTERS.test(plain.replace(TOX, ''))) return [whole];
  const list = `[ -z "$TOXENV$TOX_ENV" ] && GITHUB_ACTIONS=true ${TOX.exec(plain)?.[1]?.replace(/tox \S+$/, 'tox')} -l`;
  return [{ ...whole, parts: { list, named: (name) => toxLines(plain.replace(TOX, `$1 -e ${name}`)) } }];
}

function withToxEnvironment(text: string, { TOXENV = '' }): string {
  const runsTox = /^(python[\d.]* -m |(uvx|uv run|uv tool run) (.* )?)?tox( |$)(?!--version)/.test(text);
  const isChosenByIt = runsTox && /^[\w.-]+$/.test(TOXENV) && !TOX_FILTERS.test(text.replace(TOX, ''));
  return isChosenByIt ? text.replace(TOX, `$1 -e ${TOXENV}`) : text;
}

/** All jobs share one environment here, so none may remove what another installed. */
const keepingPackages = (text: string) =>
  text
    .replace(/\buv sync\b(?!.* --(in)?exact\b)/, 'uv sync --inexact')
    .replace(/\buv venv\b(?!.* --(clear|allow-existing)\b)/, 'uv venv --allow-existing')
    .replace(/\bpoetry (?:sync\b|install(.*) --sync\b)/, 'poetry install$1');

/** Every install of the project itself becomes editable, or each tree's tests would import the base's copy. */
function adapt(text: string): AdaptedCommand[] {
  const [, tool] = /^pipx run (\w[\w-]*)(?= |$)/.exec(text) ?? [];
  if (tool) {
    return adapt(text.replace('pipx run ', '')).map((each) => ({
      ...each,
      setup: [`pip install ${tool}`, each.setup ?? []].flat().join(' && '),
    }));
  }
  if (/\b(m?pip[3x]?|tool) install\b/.test(text)) {
    const command = text
      .replace(/^pipx install/, 'pip install')
      .replace(/ --(system|user|no-index|break-system-packages)(?=\s|$)/g, '')
      .replace(OWN_PACKAGE, (_, target: string) => ` --editable ${target.includes('dist/') ? '.' : target}`);
    // A runner's pip is recent, and the one that comes with most Pythons has no `--group`.
    return [{ command, ...(/(?<!uv )pip3? install.* --group\b/.test(text) && { setup: "pip install 'pip>=25.1'" }) }];
  }
  if (TOX.test(text)) return adaptTox(text);
  if (NOX.test(text)) {
    const setup = `${text.replace(NOX, '$1 --install-only')} && ${EDITABLE_IN_NOX}`;
    return [{ setup, command: text.replace(NOX, '$1 -R') }];
  }
  if (/\bpre-commit run\b/.test(text))
    return [{ setup: text.replace(/\bpre-commit run\b.*/, 'pre-commit install-hooks'), command: text }];
  return [{ command: text.replace(' --no-editable', '').replace(/\bsetup\.py install\b/, 'setup.py develop') }];
}

/**
 * A runner keeps its packages outside the repository, so a linter there need not exclude them, and none follows a link.
 * A repository that uses uv or names `.venv` expects a real folder.
 */
const moveOut = (venv: string) =>
  [
    `[ -L ${venv} ]`,
    `grep -q '^uv ' ${venv}/pyvenv.cfg`,
    `git grep -qwF .venv -- ':!*ignore' ':!*.md' ':!*.rst'`,
    `{ away=$(mktemp -d "$HOME/venv.XXXXXX") && mv -T ${venv} "$away" && ln -s "$away" ${venv}; }`,
  ].join(' || ');

export const ci: CiCommands = {
  programs:
    /^(python[\d.]* -\w*m\w*|pip[3x]?|uvx?|poetry|pdm|hatch|pipenv|tox|nox|pytest|pre-commit|mypy|ruff|flake8)( |$)/,
  installs: startsWith(
    String.raw`(uv )?pip[3x]? (-\S+ )*(install|uninstall)|venv|virtualenv|uv (sync|venv|tool install)|(poetry|pdm|pipenv) (install|sync|config)|python[\d.]* setup\.py (install|develop)|pre-commit install\S*|.*\btox .*--notest`,
  ),
  needless: startsWith('(uv )?pip3? (list|freeze|show|cache)|site|uv (python|cache)|source "?\\$VENV"?'),
  checks: new RegExp(
    `${MODULE}(${LINTERS.join('|')}|pre-commit)( |$)|\\b(tox|nox) .*-[efs] ?\\S*(lint|mypy|typ|style|check|manifest|spell|flake8|ruff|black|isort|pep8|format|pre-commit|docs)`,
  ),
  tests: new RegExp(`(^| )(tox|nox|pytest|unittest)( |$)|${MODULE}coverage run `),
  reports: startsWith('coverage (report|xml|html|json|lcov|combine|erase)|(?<=m )build|uv build|poetry build'),
  actions: {
    'astral-sh/setup-uv': () => PROVIDE_UV,
    'snok/install-poetry': () => PROVIDE_POETRY,
    'abatilo/actions-poetry': () => PROVIDE_POETRY,
    'wntrblm/nox': () => 'pip install nox',
    'pre-commit/action': PRE_COMMIT,
    'j178/prek-action': PRE_COMMIT,
    'astral-sh/ruff-action': ({ args = 'check', src = '' }) => `pip install ruff\nruff ${args} ${src}`,
  },
  withVariables: withToxEnvironment,
  providers: {
    uv: PROVIDE_UV,
    uvx: PROVIDE_UV,
    poetry: PROVIDE_POETRY,
    pdm: provideTool('pdm'),
    hatch: provideTool('hatch'),
  },
  // The recipe chooses the Python, and can do without one that it cannot fetch.
  adapt: (text) => adapt(keepingPackages(text.replace(UV_PYTHON, '$1').replace(PYTHON_OF_TOOL, ''))),
  // A runner's own Python takes packages, and ours is read-only.
  environment(folder) {
    const venv = pathWords([joinPath(folder, '.venv')]);
    const create = `[ -x ${venv}/bin/pip ] || { [ -d ${venv} ] && ${venv}/bin/python -m ensurepip --default-pip; } || python3 -m venv ${venv}`;
    return { create: `{ ${create}; } && { ${moveOut(venv)}; }`, enter: `. ${venv}/bin/activate` };
  },
  async declared({ read }) {
    const runsTests = /^\[testenv\]\n(?:(?!\[).*\n)*?commands\s*=/m.test(await read('tox.ini'));
    return runsTests ? { path: 'tox.ini', script: 'pip install tox\ntox -e py' } : undefined;
  },
};
