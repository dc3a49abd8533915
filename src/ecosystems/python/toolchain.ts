import { shellQuote } from '../../sandbox/shell.ts';
import type { Toolchain } from '../ecosystem.ts';
import { firstWord, inToml } from '../manifests.ts';
import { PROVIDE_UV, UV_PYTHON } from './environments.ts';

const UV_INSTALLS_PYTHON = /\buv python install (?:\S+ )*?["']?((?:[a-z]+-?)?3\.\d\S*?)["']?$/m;

export const toolchain: Toolchain = {
  tool: 'python',
  setupAction: 'actions/setup-python',
  versionCommand: 'python3 --version',
  versionPattern: /Python ([\d.]+)/,
  pins: { '.python-version': firstWord, 'pyproject.toml': inToml('project.requires-python') },
  rangeOf: (version) =>
    version
      .replace(/!=[^,]+/g, '')
      .replace(/~=\s*(\d+\.\d+)(?![.\d])/g, '^$1')
      .replace(/~=/g, '~')
      .replace(/==/g, '')
      .replace(/,/g, ' '),
  versionInStep: ({ action, inputs, env, script }) =>
    /^(actions\/setup-python|astral-sh\/setup-uv)$/.test(action)
      ? (inputs['python-version'] ?? env.UV_PYTHON)
      : (UV_PYTHON.exec(script)?.[2] ?? UV_INSTALLS_PYTHON.exec(script)?.[1]),
  homes: '"$RUNNER_TOOL_CACHE"/Python/*/*/ "$(dirname "$(command -v pyenv)")"/../versions/*/',
  programs: ['python', 'python3'],
  fallbackVariable: 'UV_PYTHON',
  fetch(version) {
    const wanted = shellQuote(version.replace(/\.x$/, ''));
    return `${PROVIDE_UV} && uv python install ${wanted} && dirname "$(dirname "$(realpath "$(uv python find ${wanted})")")"`;
  },
  complaints:
    /requires a different Python:.*|pyenv: version .* is not installed|[Nn]o interpreter found for.*|could not find python interpreter.*/,
  downloaders: /\b(pip[3x]?|pipenv|uvx?|poetry|pdm|hatch|tox|nox|python3?)\b/,
  registries: () => import('./registries.ts'),
  logins: () => import('./logins.ts'),
  sandbox: {
    folderVariables: ['PYENV_ROOT'],
    inheritedVariables: ['PYENV_VERSION'],
    certificateVariables: ['REQUESTS_CA_BUNDLE', 'PIP_CERT'],
    // The interpreters behind virtual environments that uv made.
    homeFolders: [{ path: '.local/share/uv/python' }],
    prefixMarks: ['pyvenv.cfg'],
    etcEntries: /^python[\d.]*$/,
    credentialFiles: { 'etc/pip.conf': '', 'pip.conf': '' },
  },
};
