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
  downloaders: /\bcargo\b/,
  registries: () => import('./registries.ts'),
  sandbox: {
    folderVariables: ['RUSTUP_HOME'],
    inheritedVariables: ['RUSTUP_TOOLCHAIN'],
    certificateVariables: ['CARGO_HTTP_CAINFO'],
    // Rustup finds its toolchains through the home folder, and commands have another.
    homeFolders: [{ path: '.rustup', variable: 'RUSTUP_HOME' }],
  },
};
