import { trustedPath } from '../environment.ts';
import { type Isolation, repositoryOf } from '../isolation.ts';
import { confinedLayout } from './layout.ts';
import { findBubblewrap, startFailure } from './program.ts';

export const bubblewrap: Isolation = {
  confines: true,
  describe: async ({ env }) => `bubblewrap ${(await findBubblewrap(trustedPath(env))).version}`,
  async *layouts(plan) {
    const found = await findBubblewrap(trustedPath(plan.machine.env, repositoryOf(plan)));
    const hasScratch = [plan.workspace, plan.home].some(({ access }) => access === 'scratch');
    // The kernel or the file system may still refuse an overlay.
    const overlaid =
      found.offersOverlay && hasScratch && (await confinedLayout(plan, found, 'overlay').catch(() => {}));
    if (overlaid) yield overlaid;
    yield confinedLayout(plan, found, 'copy');
  },
  startFailure: (complaint, { program }) => startFailure(complaint, program),
};
