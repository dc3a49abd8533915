import type { Toolchain } from '../ecosystem.ts';
import { atLeast } from '../manifests.ts';

export const toolchain: Toolchain = {
  tool: 'go',
  alias: 'golang',
  setupAction: 'actions/setup-go',
  // Otherwise Go would try to download the version that go.mod names, and then print none.
  versionCommand: 'GOTOOLCHAIN=local go version',
  versionPattern: /version go([\d.]+)/,
  pins: { 'go.mod': (text) => atLeast(/^go[ \t]+(\S+)/m.exec(text)?.[1]) },
  versionInStep: ({ action, inputs }) => (action === 'actions/setup-go' ? inputs['go-version'] : undefined),
  homes: '"$RUNNER_TOOL_CACHE"/go/*/*/ /usr/lib/go-*/',
  programs: ['go', 'gofmt'],
  homeVariable: 'GOROOT',
  fetch(version) {
    const [, minor, patch = '0'] = /\b1\.(\d+)(?:\.(\d+))?/.exec(version) ?? [];
    // Go fetches its own releases as modules, from 1.21 on.
    return Number(minor) >= 21 ? `unset GOROOT; GOTOOLCHAIN=go1.${minor}.${patch} go env GOROOT` : undefined;
  },
  complaints: /go\.mod requires go >= .*|go: download go1\S+ .*/,
  downloaders: /\bgo\b/,
  registries: () => import('./registries.ts'),
  sandbox: { folderVariables: ['GOROOT'], prefixMarks: ['pkg/tool'] },
};
