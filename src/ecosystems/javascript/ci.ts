import type { CiCommands } from '../ecosystem.ts';
import { PNPM_STORE, provide } from './managers.ts';

const GLOBAL = / (--global|-\w*g\w*)( |$)/;
const PNPM_INSTALL = /\bpnpm (install|i|ci|add)\b/;

/** Without a number, the manifests know better which pnpm the commit was made with. */
function providePnpm({ version = '' }): string {
  const major = /\d+/.exec(version)?.[0];
  return major ? provide('pnpm', `pnpm@${version}`, `^${major}\\.`) : '';
}

export const ci: CiCommands = {
  programs: /^(np[mx]|pnpm|yarn|bunx?|node)( |$)/,
  installs:
    /^(npm (ci|clean-install|i|install|link|rebuild|rm|uninstall|config set)|(pnpm|bun) (i|install|add|ci)|playwright install|corepack)( |$)|^yarn( (install|add)\b.*|( -\S+)*)$/,
  installsAll:
    /^(?!.* (--global|-\w*g|--cwd=\S+)( |$))(npm (ci|clean-install|i|install)|(pnpm|bun) (i|install|ci)|yarn( install)?)( -\S+)*$/,
  // The manifests' setup provides the package manager.
  needless:
    /^corepack |^npm (i|install) (-\S+ )+(corepack|pnpm|yarn|npm)(@\S+)?( -\S+)*$|^(npm|pnpm|yarn)( -\S+)* (ls|list|store path|cache dir|config get)\b/,
  checks: /^((pnpm|bunx?) )?(tsc(?=.*--noEmit)|eslint|prettier|biome|xo|standard|knip|tsd|attw|publint)( |$)/,
  tests: /^(npm t|(pnpm|bunx?) (vitest|jest|mocha|ava|jasmine|tape?))( |$)/,
  reports: /^((nyc|c8) )?report\b|^(npm|pnpm) pack\b/,
  actions: { 'pnpm/action-setup': providePnpm, 'pnpm/setup': providePnpm },
  adapt(text) {
    // The machine's own prefix is read-only.
    if (/^npm (i|install) /.test(text) && GLOBAL.test(text)) return [{ command: `${text} --prefix "$HOME/.local"` }];
    if (PNPM_INSTALL.test(text)) return [{ command: text.replace(PNPM_INSTALL, (start) => `${start} ${PNPM_STORE}`) }];
    // Packages that the model adds need the option too.
    const env = / --legacy-peer-deps\b/.test(text) ? { npm_config_legacy_peer_deps: 'true' } : undefined;
    return [{ command: text, env }];
  },
};
