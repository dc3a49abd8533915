import type { Toolchain } from '../ecosystem.ts';
import { firstWord, readJson, tableField, valueAt } from '../manifests.ts';

export const toolchain: Toolchain = {
  tool: 'node',
  alias: 'nodejs',
  setupAction: 'actions/setup-node',
  versionCommand: 'node --version',
  versionPattern: /^v([\d.]+)/m,
  pins: {
    '.nvmrc': firstWord,
    '.node-version': firstWord,
    'package.json': (text) => valueAt(readJson(tableField, text), 'engines.node'),
  },
  versionInStep({ action, inputs, script }) {
    if (action === 'actions/setup-node') return inputs['node-version'];
    if (action === 'pnpm/setup') return /^node@(.+)/.exec(inputs.runtime ?? '')?.[1];
    return /\bnvm install (?:--\S+ )*(\d[\d.]*)/.exec(script)?.[1];
  },
  homes: '"$RUNNER_TOOL_CACHE"/node/*/*/',
  programs: ['node', 'npm', 'npx', 'corepack'],
  complaints: /The engine "node" is incompatible.*|ERR_PNPM_UNSUPPORTED_ENGINE.*|requires at least Node\.js.*/,
  downloaders: /\b(np[mx]|pnpm|yarn|bun|corepack)\b/,
  registries: () => import('./registries.ts'),
  logins: () => import('./logins.ts'),
  sandbox: {
    certificateVariables: ['NODE_EXTRA_CA_CERTS'],
    prefixMarks: ['include/node'],
    credentialFiles: { 'etc/npmrc': '', '.npmrc': '' },
    // Node's fetch, and Yarn from version 2, ignore the usual variables. The first slows each start of Node, so the
    // caller may turn it off.
    variables: async ({ proxyUrl, env }) =>
      proxyUrl === undefined
        ? undefined
        : { NODE_USE_ENV_PROXY: env.NODE_USE_ENV_PROXY ?? '1', YARN_HTTP_PROXY: proxyUrl, YARN_HTTPS_PROXY: proxyUrl },
  },
};
