import { posix } from 'node:path';
import type { Ecosystem } from '../ecosystem.ts';
import { captures, definitionsAt, wholeFile } from '../manifests.ts';
import { backdate } from './backdate.ts';
import { ci } from './ci.ts';
import { readPyproject } from './environments.ts';
import { formatting } from './formatting.ts';
import { reporting } from './reporting.ts';
import { commandByStyle, findRoots, TEST_FILE } from './roots.ts';
import { syntax } from './syntax.ts';
import { toolchain } from './toolchain.ts';

/** What lets a conftest.py drop tests or rewrite their results. Its fixtures are ordinary test support. */
const CONFTEST_HOOK =
  /^(collect_ignore\w*|def pytest_(?:ignore_collect|collection\w*|pycollect\w*|runtest\w*|pyfunc_call|sessionfinish|cmdline_main))\b.*(?:\n(?:[ \t\])].*)?$)*/gm;
const INI_SECTION = /^(\[(?:pytest|tool:pytest|flake8|mypy)\]).*(?:\n(?!\[).*)*/gm;
const TOX_COMMANDS = /^((?:commands\w*|ignore_(?:errors|outcome)) *=.*(?:\n[ \t].*)*)/gm;

const blocks = (text: string, pattern: RegExp): Record<string, string> =>
  Object.fromEntries([...text.matchAll(pattern)].map(([block, name]) => [name, block.trim()]));

function checkDefinitions(path: string, text: string, checks: readonly string[]): Record<string, string> | undefined {
  const name = posix.basename(path);
  const isRun = (program: string) => checks.some((check) => new RegExp(`\\b${program}\\b`).test(check));
  if (name === 'noxfile.py' && isRun('nox')) return wholeFile(text);
  if (name === '.pre-commit-config.yaml' && isRun('pre-commit')) return wholeFile(text.replace(/^\s*rev:.*\n/gm, ''));
  if (name === 'tox.ini' && isRun('tox')) {
    return { ...blocks(text, INI_SECTION), commands: captures(text, TOX_COMMANDS).join('\n').replace(/\s+/g, ' ') };
  }
  if (name === 'pyproject.toml') return definitionsAt(readPyproject(text), ['tool.pytest', 'tool.ruff', 'tool.mypy']);
  if (name === 'conftest.py') return blocks(text, CONFTEST_HOOK);
  if (name === 'setup.cfg' || name === 'tox.ini') return blocks(text, INI_SECTION);
  return /^\.?(pytest\.(ini|toml)|ruff\.toml|mypy\.ini)$/.test(name) ? wholeFile(text) : undefined;
}

export const python: Ecosystem = {
  sourceFiles: /\.pyi?$/,
  manifests:
    /(^|\/)(pyproject\.toml|tox\.ini|setup\.(py|cfg)|(uv|poetry)\.(lock|toml)|([\w-]*requirements|constraints)[\w.-]*\.txt|requirements\/[^/]+\.txt)$/,
  testMatcher: () => (path) => TEST_FILE.test(path),
  supportFiles: /(^|\/)conftest\.py$/,
  toolchain,
  syntax,
  reporting,
  ci,
  formatting,
  toolFolder: '.venv/bin',
  devPackages: /^(pytest|hypothesis|mock|freezegun|time-machine|responses|respx|requests-mock|coverage|types)\b/i,
  // Bytecode is trusted by size and the second of its source's last change, which two trees can share.
  env: { PYTHONDONTWRITEBYTECODE: '1', PIP_DISABLE_PIP_VERSION_CHECK: '1' },
  offlineEnv: { PIP_NO_INDEX: '1', UV_OFFLINE: '1' },
  backdate,
  checkDefinitions,
  findRoots,
  looseTestCommands: (targets) => [commandByStyle('python3', targets)],
};
