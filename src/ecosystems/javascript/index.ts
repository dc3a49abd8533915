import { posix } from 'node:path';
import { pathWords } from '../commands.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { definitionsAt, wholeFile } from '../manifests.ts';
import { ci } from './ci.ts';
import { formatting } from './formatting.ts';
import { backdate, lenientInstall } from './managers.ts';
import { decidingScripts, readPackageJson } from './package-json.ts';
import { reporting } from './reporting/index.ts';
import { syntax } from './syntax.ts';
import { toolchain } from './toolchain.ts';
import { findRoots } from './workspaces.ts';

const NAMED_AS_TEST = /([._-](test|spec)|(^|\/)tests?)\.[cm]?[jt]sx?$/;
const TEST_FOLDER = /^(.*?\/)??(tests?|__tests__|spec)\//;
const HELPER = /(^|\/)(_[^/]*$|(helpers?|support|utils?|common|setup|mocks?|fakes|fixtures?)[./])|\.(d|config)\.\w+$/;
const CHECK_CONFIG =
  /^((vitest|jest|ava|eslint|playwright)\.(config|workspace)\.\w+|\.(mocharc|taprc|eslintrc|eslintignore|nycrc|c8rc)(\.\w+)?|mocha\.opts|jasmine\.json|biome\.jsonc?|bunfig\.toml)$/;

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

function checkDefinitions(path: string, text: string, checks: readonly string[]): Record<string, string> | undefined {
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
    ...Object.fromEntries([...decidingScripts(manifest, checks)].map(([script, line]) => [`scripts.${script}`, line])),
    ...definitionsAt(manifest, ['jest', 'mocha', 'ava', 'tap', 'eslintConfig', 'eslintIgnore']),
  };
}

export const javascript: Ecosystem = {
  sourceFiles: /\.[cm]?[jt]sx?$/,
  manifests:
    /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.cjs|patches\/[^/]+\.patch)$/,
  testMatcher,
  supportFiles: /(^|\/)((jest|vitest|mocha|ava|tests?)[._-]?setup|setup[._-]?(tests?|jest|vitest)\w*)\.[cm]?[jt]sx?$/i,
  toolchain,
  syntax,
  reporting,
  ci,
  formatting,
  toolFolder: 'node_modules/.bin',
  devPackages:
    /^(@(types|testing-library|vitest|jest|playwright)\/|(vitest|jest|mocha|chai|sinon|ava|tape?|nock|msw|supertest|fast-check)(@|-|$))/,
  // Runners that would otherwise watch for changes end by themselves under CI.
  env: { CI: 'true', npm_config_update_notifier: 'false' },
  offlineEnv: {
    npm_config_offline: 'true',
    pnpm_config_verify_deps_before_run: 'false',
    COREPACK_ENABLE_NETWORK: '0',
    YARN_ENABLE_NETWORK: '0',
  },
  lenientInstall,
  backdate,
  checkDefinitions,
  findRoots,
  looseTestCommands: (targets) => [`node --test ${pathWords(targets.map(({ path }) => path))}`],
};
