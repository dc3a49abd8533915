// pip cannot install as of a date, so uv takes each environment back once it is filled.
import { DATE_VARIABLE } from '../recipe.ts';
import { PIP_INDEX_FOR_UV, PROVIDE_UV } from './environments.ts';

export const LINTERS = ['mypy', 'pyright', 'ruff', 'flake8', 'pylint', 'black', 'isort', 'codespell', 'ty'];

const DATED = `--quiet --python "$venv" --exclude-newer "$${DATE_VARIABLE}"`;
const INSTALLED = `uv pip freeze --quiet --python "$venv" | grep '^[^ ]*=='`;
const MOVED = `${INSTALLED} | grep -vxF "$was"`;
/** Another tox or nox would make its environments anew, so where they live, only linters move. */
const MOVABLE = `if grep -qE '^[tn]ox==' <<<"$was"; then grep -E '^(${LINTERS.join('|')})=='; else grep -vE '^(pip|uv)=='; fi <<<"$was"`;
/** One at a time, since a package that did not exist yet would fail them all. */
const resolveEach = (options = '') =>
  `xargs -r -P 8 -n 1 bash -c 'uv pip compile ${DATED} --no-deps --no-header --no-annotate ${options} - <<<"$0"'`;
/** A release with no wheel for this Python seldom works with it. */
const OLDER = `${MOVABLE} | sed 's/==/<=/' | ${resolveEach()} | grep -vxF "$was" | ${resolveEach('--no-build')}`;
/** Nor does a pytest that is much older than this Python. */
const PYTEST_WORKS = `! grep -q '^pytest==' <<<"$was" || (python=$PWD/$venv/bin/python; cd "$(mktemp -d)" && echo 'def test(): assert 1' > test_it.py && "$python" -m pytest >/dev/null)`;
const UNDO = `uv pip uninstall --quiet --python "$venv" $(${MOVED}); uv pip install --quiet --no-deps --python "$venv" $was`;
/** `uv run` would otherwise go back to the versions in the lockfile that it made during setup. */
const RELOCK = `[ "$venv" != .venv ] || [ ! -f uv.lock ] || [ -n "$(git ls-files uv.lock)" ] || uv lock --quiet $(printf -- '--upgrade-package %s ' $moved)`;

/** A package never moves up, so one that the repository pins stays. */
export const backdate = [
  `(for venv in .venv venv .tox/* .nox/*; do [ -n "$${DATE_VARIABLE}" ] && [ -f "$venv/pyvenv.cfg" ] || continue`,
  `${PROVIDE_UV} >/dev/null`,
  `export venv ${PIP_INDEX_FOR_UV}`,
  `was=$(${INSTALLED})`,
  `older=$(${OLDER} | grep .) || continue`,
  `uv pip install ${DATED} $(sed -E 's/(.*)==(.*)/--reinstall-package \\1 \\1<=\\2/' <<<"$older")`,
  `${PYTEST_WORKS} || { ${UNDO}; }`,
  `moved=$(${MOVED}) || continue`,
  'echo $moved',
  RELOCK,
  'done; true)',
].join('; ');
