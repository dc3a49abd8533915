import { type Proof, proofSchema } from '../../contract/proof.ts';
import type { FolderOrigin } from '../../contract/request.ts';
import { repositoryRoot } from '../../git/repository-root.ts';
import { openInPlace } from '../../workspace/in-place.ts';
import { describeOmissions } from '../report/omissions.ts';
import { newFolder } from '../run.ts';
import type { Task } from '../task.ts';
import { proofReport, proveOn, proveOnCleanSetup } from './proving.ts';

const NOTHING_DIFFERS = 'The folder does not differ from its base. To verify the last commit, pass `--base HEAD~1`.';

/** Proves a caller's working tree, uncommitted work included, and only ever reads it. */
export const verifyFolder = ({ workdir, base: ref, skipSetup }: FolderOrigin): Task<Proof> => ({
  conclusion: proofSchema,

  async work(run) {
    const { workspaceHost: host, settings, emit, signal } = run;
    const workspace = await openInPlace({
      workdir: repositoryRoot(workdir) ?? workdir,
      // The proof's steps start their own.
      settings: skipSetup ? settings : { ...settings, services: {} },
      permissionMode: run.permissionMode === 'full-access' ? 'full-access' : 'read-only',
      policy: host.policy,
      machine: host.machine,
      folder: await newFolder(run, 'in-place'),
      emit,
      signal,
    });
    try {
      const asItIs = await workspace.testbedAgainst(ref);
      const { mirror, base } = asItIs;
      const tree = await workspace.captureTree();
      const proof = skipSetup
        ? await proveOn(run, asItIs, tree)
        : await proveOnCleanSetup(run, { mirror, commit: base, ref: 'HEAD' }, tree);
      const omitted = describeOmissions(await workspace.omissions(tree));
      const unchanged = tree === (await mirror.treeOf(base)) ? [NOTHING_DIFFERS] : [];
      return { ...proof, notes: [...proof.notes, ...omitted, ...unchanged] };
    } finally {
      await workspace.close();
    }
  },

  publish: async (_run, proof) => proofReport(proof),
});
