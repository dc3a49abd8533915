import { shellQuote } from '../../sandbox/shell.ts';
import type { Toolchain } from '../ecosystem.ts';
import { atLeast, firstWord, inToml } from '../manifests.ts';

const channel = inToml('toolchain.channel');

export const toolchain: Toolchain = {
  tool: 'rust',
  setupAction: '`rustup toolchain install`',
  versionCommand: 'rustc --version',
  versionPattern: /rustc ([\d.]+)/,
  pins: {
    'rust-toolchain.toml': channel,
    'rust-toolchain': (text) => channel(text) ?? firstWord(text),
    'Cargo.toml': (text) => atLeast(inToml('package.rust-version')(text)),
  },
  versionInStep({ action, inputs: { toolchain }, ref, script }) {
    if (!/rust-toolchain|actions-rs\/toolchain/.test(action))
      return /\brustup (?:default|override set) ([\w.-]+)/.exec(script)?.[1];
    return (
      toolchain ?? (action === 'dtolnay/rust-toolchain' && /^(nightly|beta|1\.\d+)/.test(ref ?? '') ? ref : 'stable')
    );
  },
  homes: '"$RUSTUP_HOME"/toolchains/*/',
  // Rustup takes a folder for a toolchain's name, and that overrides the repository's file.
  programs: [],
  homeVariable: 'RUSTUP_TOOLCHAIN',
  fetch(version) {
    const name = shellQuote(version.replace(/^>=/, ''));
    const install = `rustup toolchain install --no-self-update --profile minimal --component clippy,rustfmt ${name}`;
    // The machine's own rustup home cannot be written.
    return `export RUSTUP_HOME="$HOME/.rustup" && ${install} && rustup run ${name} rustc --print sysroot`;
  },
  complaints:
    /toolchain '\S+' is not installed|'\S+' is not installed for the toolchain.*|requires rustc \d.*|no such command: \S+|could not create temp file \S*rustup.*|the \S+ target may not be installed/,
  downloaders: /\bcargo\b/,
  registries: () => import('./registries.ts'),
  logins: () => import('./logins.ts'),
  sandbox: {
    folderVariables: ['RUSTUP_HOME'],
    inheritedVariables: ['RUSTUP_TOOLCHAIN', 'RUSTUP_DIST_SERVER'],
    certificateVariables: ['CARGO_HTTP_CAINFO'],
    // Rustup finds its toolchains through the home folder, and commands have another.
    homeFolders: [{ path: '.rustup', variable: 'RUSTUP_HOME' }],
  },
};
