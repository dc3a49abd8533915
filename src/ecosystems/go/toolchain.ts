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
  downloaders: /\bgo\b/,
  registries: () => import('./registries.ts'),
  sandbox: { folderVariables: ['GOROOT'], prefixMarks: ['pkg/tool'] },
};
