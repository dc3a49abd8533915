import { openFolder } from './folders.ts';
import { readJson, readToml, tableField, valueAt } from './manifests.ts';
import { withPlainText } from './text.ts';
import type { RepoFiles } from './types.ts';

const VERSION_COMMANDS = {
  node: 'node --version',
  python: 'python3 --version',
  go: 'go version',
  rust: 'rustc --version',
  java: 'java -version',
};

type Tool = keyof typeof VERSION_COMMANDS;

export interface PinnedToolchain {
  tool: Tool;
  /** As the repository wrote it: `20`, `>=3.11`, `lts/*`. A bare minimum, as in go.mod, is given as `>=1.22`. */
  version: string;
  /** The file that pins it. */
  source: string;
  /** Prints the installed version. */
  versionCommand: string;
}

const firstLine = (text: string) => /^[ \t]*([^\s#]+)/m.exec(text)?.[1];
const inToml = (path: string) => (text: string) => valueAt(readToml(tableField, text), path);
const atLeast = (version: unknown) => (typeof version === 'string' ? `>=${version}` : undefined);
const inToolVersions = (names: string) => (text: string) =>
  new RegExp(`^(?:${names})[ \\t]+(\\S+)`, 'm').exec(text)?.[1];

type Pin = [tool: Tool, source: string, read: (text: string) => unknown];

const versionManagers = (tool: Tool, alias: string = tool): Pin[] => [
  [tool, '.tool-versions', inToolVersions(`${tool}|${alias}`)],
  [tool, 'mise.toml', inToml(`tools.${tool}`)],
];

const PINS: readonly Pin[] = [
  ['node', '.nvmrc', firstLine],
  ['node', '.node-version', firstLine],
  ['node', 'package.json', (text) => valueAt(readJson(tableField, text), 'engines.node')],
  ...versionManagers('node', 'nodejs'),
  ['python', '.python-version', firstLine],
  ['python', 'pyproject.toml', inToml('project.requires-python')],
  ...versionManagers('python'),
  ['go', 'go.mod', (text) => atLeast(/^go[ \t]+(\S+)/m.exec(text)?.[1])],
  ...versionManagers('go', 'golang'),
  ['rust', 'rust-toolchain.toml', inToml('toolchain.channel')],
  ['rust', 'rust-toolchain', (text) => inToml('toolchain.channel')(text) ?? firstLine(text)],
  ['rust', 'Cargo.toml', (text) => atLeast(inToml('package.rust-version')(text))],
  ...versionManagers('rust'),
  ['java', '.java-version', firstLine],
  ['java', '.sdkmanrc', (text) => /^java=(\S+)/m.exec(text)?.[1]],
  ...versionManagers('java'),
];

/** The toolchain versions that files at the top of the repository ask for. */
export async function pinnedToolchains(files: RepoFiles): Promise<PinnedToolchain[]> {
  const top = openFolder(withPlainText(files), '');
  const pins = PINS.map(async ([tool, source, read]) => {
    const version = read(await top.read(source));
    return typeof version === 'string' ? [{ tool, version, source, versionCommand: VERSION_COMMANDS[tool] }] : [];
  });
  return (await Promise.all(pins)).flat();
}
