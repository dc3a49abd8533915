import { shellQuote } from '../../sandbox/shell.ts';
import { PIP_INDEX_FOR_UV, PROVIDE_UV } from './environments.ts';

export const LINTERS = ['mypy', 'pyright', 'ruff', 'flake8', 'pylint', 'black', 'isort', 'codespell', 'ty'];

const INSTALLED = `{.venv,.tox/*,.nox/*}/lib/*/site-packages/{${LINTERS.join(',')}}-[0-9]*.dist-info`;
/** `uv run` would otherwise go back to the version in the lockfile that it made during setup. */
const RELOCK =
  '[ ! -f uv.lock ] || [ -n "$(git ls-files uv.lock)" ] || uv lock --quiet --upgrade-package "$(uv pip freeze --quiet --python "$venv" | grep "^$name==")"';

/** A linter never moves up, so one that the repository pins stays. */
export const backdateLinters = (date: string): string =>
  [
    `for info in ${INSTALLED}; do [ -d "$info" ] || continue`,
    `venv=\${info%/lib/*} release=$(basename "$info" .dist-info)`,
    `name=\${release%-*}`,
    `${PROVIDE_UV} >/dev/null`,
    `${PIP_INDEX_FOR_UV} uv pip install --quiet --python "$venv" --exclude-newer ${shellQuote(date)} --reinstall-package "$name" "\${release/-/<=}"`,
    `[ -d "$info" ] || { echo "$name"; ${RELOCK}; }`,
    'done; true',
  ].join('; ');
