import type { Formatting } from '../ecosystem.ts';
import { dependenciesOf, readPackageJson } from './package-json.ts';

const BIOME = {
  command: 'biome format --write --files-ignore-unknown=true --no-errors-on-unmatched {files}',
  files: /\.([cm]?[jt]sx?|jsonc?|css)$/,
};
const PRETTIER = {
  command: 'prettier --write --ignore-unknown {files}',
  files: /\.([cm]?[jt]sx?|vue|svelte|jsonc?|s?css|less|mdx?|ya?ml)$/,
};

export const formatting: Formatting = {
  async formatterIn(folder) {
    const dependencies = dependenciesOf(readPackageJson(await folder.read('package.json')));
    // A project with both uses Biome as its linter.
    if ('prettier' in dependencies) return PRETTIER;
    return '@biomejs/biome' in dependencies ? BIOME : undefined;
  },
};
