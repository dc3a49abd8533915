import type { Ecosystem } from '../ecosystem.ts';
import { definitionsAt, readToml, tableField, valueAt } from '../manifests.ts';
import { findRoots } from './cargo.ts';
import { inlineTests } from './inline-tests.ts';

const CARGO_CONFIG = /(^|\/)\.cargo\/config(\.toml)?$/;

function checkDefinitions(path: string, text: string): Record<string, string> | undefined {
  if (CARGO_CONFIG.test(path)) return definitionsAt(readToml(tableField, text), ['alias', 'target', 'build']);
  if (!/(^|\/)Cargo\.toml$/.test(path)) return undefined;
  const manifest = readToml(tableField, text);
  const switchedOff = ['bin', 'test'].flatMap((kind) =>
    [valueAt(manifest, kind)]
      .flat()
      .filter((target) => valueAt(target, 'test') === false || valueAt(target, 'harness') === false)
      .map((target) => [`${kind}.${valueAt(target, 'name')}`, JSON.stringify(target)]),
  );
  const keys = ['package.autotests', 'lib.test', 'lib.doctest', 'lib.harness', 'workspace.exclude', 'profile.test'];
  return { ...definitionsAt(manifest, keys), ...Object.fromEntries(switchedOff) };
}

export const rust: Ecosystem = {
  sourceFiles: /\.rs$/,
  manifests: /(^|\/)(Cargo\.(toml|lock)|\.cargo\/config(\.toml)?|rust-toolchain(\.toml)?)$/,
  testMatcher: () => (path) =>
    /(^|\/)tests(\/.+)?\.rs$/.test(path) &&
    !/(^|\/)tests\/(.+\/)?(common|support|utils?|helpers?|ui|macros)[./]/.test(path),
  syntax: {
    // The attribute that makes a function a test is on another line. Helpers mostly take arguments, and tests do not.
    declaration: /^\s*(?:#\[[\w:]*test\]\s*)?(?:pub\s+)?(?:async\s+)?fn\s+(?<name>\w+)\s*\(\s*\)/,
    skip: /#\[ignore\b|#\[cfg_attr\(.*\bignore\b|#!?\[cfg\((?:any\(\)|false|FALSE)\)\]/,
    assertion: /\b(?:debug_|prop_)?assert\w*!|#\[should_panic\b/,
    comment: /^\s*\/[/*]/,
  },
  inlineTests,
  report: {
    failedTest: [/^test (?<name>.+) \.\.\. FAILED$/],
    failedToLoad: /^error: could not compile /,
    ranNothing: /^test result: ok\. 0 passed/,
    ranSomething: /^test result: \w+\. [1-9]/,
  },
  offlineEnv: { CARGO_NET_OFFLINE: 'true' },
  checkDefinitions,
  findRoots,
};
