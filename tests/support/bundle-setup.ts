import { bundle } from '../../script/bundle.ts';
import { DIST } from './dist.ts';

export async function setup() {
  await bundle(DIST);
}
