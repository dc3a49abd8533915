import { posix } from 'node:path';
import { pathWords } from '../commands.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { definitionsAt, wholeFile } from '../manifests.ts';
import { decidingScripts, readPackageJson } from './package-json.ts';
import { findRoots } from './workspaces.ts';

const NAMED_AS_TEST = /([._-](test|spec)|(^|\/)tests?)\.[cm]?[jt]sx?$/;
const TEST_FOLDER = /^(.*?\/)??(tests?|__tests__|spec)\//;
const HELPER = /(^|\/)(_[^/]*$|(helpers?|support|utils?|common|setup|mocks?|fakes|fixtures?)[./])|\.(d|config)\.\w+$/;
const CHECK_CONFIG =
  /^((vitest|jest|ava|eslint|playwright)\.(config|workspace)\.\w+|\.(mocharc|taprc|eslintrc|eslintignore|nycrc|c8rc)(\.\w+)?|mocha\.opts|jasmine\.json|biome\.jsonc?)$/;

/** A test folder is taken to hold only tests, as Mocha has it, unless its tests say so in their names. */
function testMatcher(paths: readonly string[]): (path: string) => boolean {
  const testFolderOf = (path: string) => TEST_FOLDER.exec(path)?.[0];
  const withNamedTests = new Set(paths.filter((path) => /\.(test|spec)\.[cm]?[jt]sx?$/.test(path)).map(testFolderOf));
  return (path) => {
    if (NAMED_AS_TEST.test(path)) return true;
    const folder = testFolderOf(path);
    return folder !== undefined && !withNamedTests.has(folder) && !HELPER.test(path.slice(folder.length));
  };
}

function checkDefinitions(path: string, text: string): Record<string, string> | undefined {
  const name = posix.basename(path);
  if (CHECK_CONFIG.test(name)) return wholeFile(text.replace(/^\s*"\$schema":.*\n/m, ''));
  if (name.startsWith('vite.config.')) return /\btest\s*:/.test(text) ? wholeFile(text) : {};
  if (name === '.npmrc') {
    const lines = text.match(/^(script-shell|node-options)\b.*/gm);
    return lines ? { 'how scripts run': lines.join('\n') } : {};
  }
  if (name !== 'package.json') return undefined;
  const manifest = readPackageJson(text);
  return {
    ...Object.fromEntries([...decidingScripts(manifest)].map(([script, line]) => [`scripts.${script}`, line])),
    ...definitionsAt(manifest, ['jest', 'mocha', 'ava', 'tap', 'eslintConfig', 'eslintIgnore']),
  };
}

export const javascript: Ecosystem = {
  sourceFiles: /\.[cm]?[jt]sx?$/,
  manifests:
    /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.cjs|patches\/[^/]+\.patch)$/,
  testMatcher,
  syntax: {
    declaration:
      /(?<![\w.$])(?:t\.)?[xf]?(?:it|test|specify)(?:\.\w+(?:\([^()]*\)(?=[.(]))?)*\(\s*(?<quote>['"`])(?<name>(?:\\.|(?!\k<quote>)[^\\])*)\k<quote>/,
    skip: /\b(?:it|test|describe|suite|context|specify)(?:\.\w+)*\.(?:skip|skipIf|runIf|only|todo|fails|failing)\b|(?<![\w.$])(?:xit|xtest|xdescribe|fit|fdescribe)\(\s*['"`]|\b(?:this|t|ctx|context)\.(?:skip|todo)\(|['"`],\s*\{[^{}]*\b(?:skip|only|todo)\s*:\s*(?!\s|false)/,
    assertion:
      /\b(?:expect(?:\.\w+)?|expectTypeOf|assert(?:\.\w+)*)\s*\(|\.should\b|\bt\.(?:is|not|ok|notOk|true|false|truthy|falsy|like|same|match|snapshot|rejects|\w*[eE]qual|throws\w*)\(|^\s*\)?\.(?:to[A-Z]\w*|rejects|resolves)\b/,
    comment: /^\s*(?:\/\/|\/\*|\*)/,
  },
  report: {
    failedTest: [
      /^FAIL +(?<name>\S.* > .+)$/,
      /^● (?!Test suite failed to run|Console$|Validation |Deprecation )(?<name>.+)$/,
      /^✖ (?<name>.+) \([\d.]+ms\)$/,
      /^not ok \d+ (?:- )?(?!.*# TODO)(?<name>.+?)(?: # time=.*)?$/,
      /^✘ \[fail\]: (?<name>.+)$/,
      /^\d+\) (?<name>.*[^:])$/,
    ],
    failedToLoad:
      /Cannot find (module|package) |ERR_MODULE_NOT_FOUND|does not provide an export named|Failed to (resolve import|load url)|Test suite failed to run|^FAIL .* \[ .+ \]$|error TS\d+:/,
    ranNothing:
      /^No tests? (files )?found|^Error: No test files found|^0 passing|^[ℹ#] pass 0$|Couldn[’']t find any files to test|^Tests:? +\d+ (skipped|todo)\b(?!.*passed)/,
    ranSomething: /^[1-9]\d* (passing|failing)|^[ℹ#] (pass|fail) [1-9]|^Tests:? .*\d (passed|failed)/,
  },
  // Runners that would otherwise watch for changes end by themselves under CI.
  env: { CI: 'true', npm_config_update_notifier: 'false' },
  offlineEnv: {
    npm_config_offline: 'true',
    pnpm_config_verify_deps_before_run: 'false',
    COREPACK_ENABLE_NETWORK: '0',
    YARN_ENABLE_NETWORK: '0',
  },
  checkDefinitions,
  findRoots,
  looseTestCommands: (targets) => [`node --test ${pathWords(targets.map(({ path }) => path))}`],
};
