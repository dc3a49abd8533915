import { posix } from 'node:path';
import type { Ecosystem, Root } from '../ecosystem.ts';
import { openFolder, outermost, projectFolders } from '../folders.ts';
import type { RepoFiles } from '../types.ts';
import { MAKEFILES, makefileDefinitions, parseMakefile } from './makefile.ts';

/** Every Ruby comes with Bundler, but Debian's puts it on PATH only under a versioned name. */
const PROVIDE_BUNDLER = `command -v bundle >/dev/null || { bundle=$(ruby -e 'puts Gem.bin_path("bundler", "bundle")') && mkdir -p "$HOME/.local/bin" && ln -s "$bundle" "$HOME/.local/bin"; }`;

async function makeRoot(files: RepoFiles, path: string): Promise<Root[]> {
  const folder = openFolder(files, path);
  const { rules } = parseMakefile(await folder.read(MAKEFILES.find(folder.has) ?? 'Makefile'));
  const first = (...names: string[]) => names.filter((name) => rules.has(name)).slice(0, 1);
  // Make trusts modification times unless it is told not to.
  const always = (target: string) => `make --always-make ${target}`;
  const test = first('test', 'tests', 'check').map(always);
  const checks = [...test, ...first('lint').map(always)];
  if (checks.length === 0) return [];
  // Not `install`, which by custom installs the project itself.
  const setup = first('deps', 'install-deps', 'setup', 'bootstrap').map((target) => `make ${target}`);
  return [{ folder: path, tool: 'make', setup, checks: () => checks, testCommands: () => test }];
}

/** The fallback, for every language that has no module of its own. */
export const make: Ecosystem = {
  sourceFiles: /\.(c|cc|cpp|cxx|sh|bash|bats|rb|pl|t|php|lua|exs?|swift|cs|zig)$/,
  manifests: /(^|\/)(GNUm|[Mm])akefile$/,
  testMatcher: () => (path) =>
    /(^|\/)(tests?([_-][^/]*)?|[^/]*([._-](test|spec)s?|Tests?))\.\w+$|\.(bats|t)$/.test(path),
  ci: {
    programs: /^(bundle|gem|composer|mix|dotnet|cpanm|luarocks)( |$)/,
    installs:
      /^((bundle|gem|composer|luarocks) install|mix deps\.get|dotnet restore|cpanm|make (deps|install-deps|setup|bootstrap))( |$)/,
    actions: { 'ruby/setup-ruby': (inputs) => (inputs['bundler-cache'] === 'true' ? 'bundle install' : '') },
    providers: { bundle: PROVIDE_BUNDLER },
    // The machine's own gems are read-only.
    adapt: (text) => [
      {
        command: text
          .replace(/^gem install /, 'gem install --user-install --bindir "$HOME/.local/bin" ')
          .replace(
            /^bundle install.*/,
            '{ bundle check || { bundle config set --global path "$HOME/.gems" && $&; }; }',
          ),
      },
    ],
  },
  checkDefinitions: (path, text) => (MAKEFILES.includes(posix.basename(path)) ? makefileDefinitions(text) : undefined),
  async findRoots(files) {
    const folders = outermost(projectFolders(files, /^(GNUm|[Mm])akefile$/));
    return (await Promise.all(folders.map((folder) => makeRoot(files, folder)))).flat();
  },
};
