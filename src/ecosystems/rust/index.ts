import type { Ecosystem } from '../ecosystem.ts';
import { definitionsAt, readToml, tableField, valueAt } from '../manifests.ts';
import { findRoots } from './cargo.ts';
import { ci } from './ci.ts';
import { reporting } from './reporting.ts';
import { syntax } from './syntax.ts';
import { toolchain } from './toolchain.ts';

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
  toolchain,
  syntax,
  reporting,
  ci,
  formatting: {
    programs: /\brustfmt\b/,
    // Only Cargo knows the crate's edition, which rustfmt needs.
    formatterIn: async ({ has }) => (has('Cargo.toml') ? { command: 'cargo fmt', files: /\.rs$/ } : undefined),
  },
  devPackages: /^(proptest|quickcheck|rstest|insta|mockall|criterion|trybuild|pretty_assertions|assert_cmd)\b/,
  // Rustup's home is read-only, so a component that rust-toolchain.toml lists would stop every command.
  env: { RUSTUP_AUTO_INSTALL: '0' },
  offlineEnv: { CARGO_NET_OFFLINE: 'true' },
  deniedWarnings: {
    variables: ['RUSTFLAGS', 'RUSTDOCFLAGS'],
    option: /(-D ?|--deny[ =])warnings\b/,
    fails: "cargo test --workspace --no-run 2>&1 | grep 'implied by .-D warnings'",
  },
  checkDefinitions,
  findRoots,
};
