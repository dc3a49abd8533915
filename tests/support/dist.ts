import { join, resolve } from 'node:path';

export const PROJECT_ROOT = resolve(import.meta.dirname, '../..');

/** A fresh bundle of the source. script/test fails unless the committed one has the same bytes. */
export const DIST = join(PROJECT_ROOT, 'build/dist');
