import { shellQuote } from '../../sandbox/shell.ts';
import { bestEffort } from '../commands.ts';
import type { Ecosystem, Root } from '../ecosystem.ts';
import { openFolder, outermost, projectFolders } from '../folders.ts';
import { captures } from '../manifests.ts';
import { shim } from '../reports/shim.ts';
import type { RepoFiles } from '../types.ts';

const withoutComments = (text: string) => text.replace(/#.*/g, '');

async function cmakeRoot(files: RepoFiles, folder: string): Promise<Root[]> {
  const text = withoutComments(await openFolder(files, folder).read('CMakeLists.txt'));
  if (!/\benable_testing\s*\(|\binclude\s*\(\s*CTest\b/i.test(text)) return [];
  const switches = captures(text, /\boption\s*\(\s*(\w*(?:BUILD|ENABLE|WITH)_(?:UNIT_?)?TEST(?:S|ING)?)\s/gi);
  const build = `"$HOME"/${shellQuote(`.cache/cmake/${folder || 'top'}`)}`;
  const configure = `cmake -S . -B ${build}${switches.map((name) => ` -D${name}=ON`).join('')}`;
  const compile = `${configure} && cmake --build ${build} --parallel "$(nproc)"`;
  // In one command, so that a test which no longer compiles cannot pass as its old program.
  const test = [`${compile} && ctest --test-dir ${build} --output-on-failure`];
  return [{ folder, tool: 'cmake', setup: [bestEffort(compile)], checks: () => test, testCommands: () => test }];
}

/** What makes CTest skip a test or turn its result round. */
function checkDefinitions(path: string, text: string): Record<string, string> | undefined {
  if (!/(^|\/)CMakeLists\.txt$|\.cmake$/.test(path)) return undefined;
  const calls = withoutComments(text).match(/\bset_(tests_properties|property)\s*\([^)]*\)/gi) ?? [];
  const excuses = calls.filter((call) => /\b(DISABLED|WILL_FAIL|SKIP_\w+)\b/.test(call));
  return excuses.length > 0 ? { 'test properties': excuses.join('\n').replace(/[ \t]+/g, ' ') } : {};
}

export const cmake: Ecosystem = {
  sourceFiles: /\.(c|cc|cpp|cxx)$/,
  manifests: /(^|\/)(CMakeLists\.txt|CMakePresets\.json)$/,
  testMatcher: () => (path) => /(^|\/)(tests?([_-][^/]*)?|[^/]*([._-](unit)?tests?|Tests?))\.\w+$/.test(path),
  reporting: {
    start: shim(
      'ctest',
      `[[ $PULLWRIGHT_IN_RUNNER || " $* " =~ \\ (-N|--show-only|--version|--build-and-test) ]] && exec "$real" "$@"
PULLWRIGHT_IN_RUNNER=1 exec "$real" "$@" --output-junit "$hooks/reports/ctest-$$.xml"`,
    ),
    runs: /^ctest(?!.* (-N|--show-only|--version))( |$)/,
  },
  ci: {
    programs: /^(cmake|ctest)( |$)/,
    prepares: /^(cmake(?!.*--target (test|check))|ninja( -\S+( \S+)?)*$|make( -\S+)*$)/,
  },
  checkDefinitions,
  async findRoots(files) {
    const folders = outermost(projectFolders(files, /^CMakeLists\.txt$/));
    return (await Promise.all(folders.map((folder) => cmakeRoot(files, folder)))).flat();
  },
};
