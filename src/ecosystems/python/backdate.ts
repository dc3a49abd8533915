// pip cannot install as of a date, so uv takes each environment back once it is filled.
import { DATE_VARIABLE } from '../recipe.ts';
import { PIP_INDEX_FOR_UV, PROVIDE_UV } from './environments.ts';

export const LINTERS = ['mypy', 'pyright', 'ruff', 'flake8', 'pylint', 'black', 'isort', 'codespell', 'ty'];

/** Without a wheel, an old release would have to be compiled for a Python that it never knew. */
const DATED = `--quiet --no-build --python "$venv" --exclude-newer "$${DATE_VARIABLE}"`;
const INSTALLED = `uv pip freeze --quiet --python "$venv" | grep '^[^ ]*=='`;
/** Another tox or nox would make its environments anew, so where they live, only linters move. */
const MOVABLE = `if grep -qE '^[tn]ox==' <<<"$was"; then grep -E '^(${LINTERS.join('|')})=='; else grep -vE '^(pip|uv)=='; fi <<<"$was"`;
/** One at a time, since a package that did not exist yet would fail them all. */
const AT_DATE = `sed 's/==/<=/' | xargs -r -P 8 -n 1 bash -c 'uv pip compile ${DATED} --no-deps --no-header --no-annotate - <<<"$0"'`;
/** `uv run` would otherwise go back to the versions in the lockfile that it made during setup. */
const RELOCK = `[ -z "$moved" ] || [ ! -f uv.lock ] || [ -n "$(git ls-files uv.lock)" ] || uv lock --quiet $(printf -- '--upgrade-package %s ' $moved)`;

/** A package never moves up, so one that the repository pins stays. */
export const backdate = [
  `(for venv in .venv venv .tox/* .nox/*; do [ -n "$${DATE_VARIABLE}" ] && [ -f "$venv/pyvenv.cfg" ] || continue`,
  `${PROVIDE_UV} >/dev/null`,
  `export venv ${PIP_INDEX_FOR_UV}`,
  `was=$(${INSTALLED})`,
  `older=$(${MOVABLE} | ${AT_DATE} | grep -vxF "$was") || continue`,
  `uv pip install ${DATED} $(sed -E 's/(.*)==(.*)/--reinstall-package \\1 \\1<=\\2/' <<<"$older")`,
  `moved=$(${INSTALLED} | grep -vxF "$was")`,
  'echo $moved',
  RELOCK,
  'done; true)',
].join('; ');
