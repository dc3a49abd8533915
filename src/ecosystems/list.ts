import { cmake } from './cmake/index.ts';
import type { Ecosystem } from './ecosystem.ts';
import { foldersAround, joinPath } from './folders.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import { make } from './make/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';

export const ECOSYSTEMS: readonly Ecosystem[] = [javascript, python, go, rust, java, cmake, make];

export const SANDBOX_NEEDS = ECOSYSTEMS.flatMap(({ toolchain }) => toolchain?.sandbox ?? []);

/** Where the project's own programs may be for a command in this folder, nearest first. */
export const toolFoldersFor = (folder: string): string[] =>
  foldersAround(folder).flatMap((outer) =>
    ECOSYSTEMS.flatMap(({ toolFolder }) => (toolFolder ? joinPath(outer, toolFolder) : [])),
  );
