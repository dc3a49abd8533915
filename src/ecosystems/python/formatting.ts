import type { Formatting } from '../ecosystem.ts';

const SETTINGS_FILES = ['pyproject.toml', '.pre-commit-config.yaml', 'tox.ini', 'Makefile'];
const files = /\.pyi?$/;

export const formatting: Formatting = {
  programs: /\b(ruff|black|isort|yapf|autopep8|autoflake)\b/,
  async formatterIn(folder) {
    const text = (await Promise.all(SETTINGS_FILES.map(folder.read))).join('\n');
    const usesBlack = /^\[tool\.black\]|\bid: black\b/m.test(text);
    // Many projects use Ruff only as their linter.
    const usesRuff = /\bruff[ .-]format\b/.test(text) || /^\[format\]/m.test(await folder.read('ruff.toml'));
    if (usesRuff) return { command: 'ruff format --force-exclude {files}', files };
    return usesBlack ? { command: 'black --quiet {files}', files } : undefined;
  },
};
