import type { Ecosystem } from './ecosystem.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import { make } from './make/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';

export const ECOSYSTEMS: readonly Ecosystem[] = [javascript, python, go, rust, java, make];

export const SANDBOX_NEEDS = ECOSYSTEMS.flatMap(({ toolchain }) => toolchain?.sandbox ?? []);
