import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';
import { type Proof, proofSchema } from '../../contract/proof.ts';
import { localCommitDate, localRemote, resolveLocal } from '../../git/local.ts';
import { openMirror } from '../../git/mirror.ts';
import { readChange } from '../../proof/change.ts';
import { createProver } from '../../proof/prove.ts';
import { findTestPart } from '../../proof/test-part.ts';
import { setupInputs } from '../../workspace/setup.ts';
import type { Testbed } from '../../workspace/types.ts';
import type { Run } from '../run.ts';
import { makeChange } from '../session/change.ts';
import { withCheckout } from '../session/checkout.ts';
import { workSchema } from '../session/work.ts';
import type { Task } from '../task.ts';
import { proofReport, proveOnCleanSetup } from '../verify/proving.ts';

const INSTRUCTIONS =
  'Make the change that the commit message below describes. There is no network, and the dependencies must stay as they are.';

const attemptSchema = z.object({ work: workSchema, solved: z.boolean(), reason: z.string() });

/** The mirror starts with the parent alone, so that nothing later can reach a checkout. */
async function openParent({ workspaceHost: { machine }, scratch, signal }: Run, workdir: string, commit: string) {
  const parent = await resolveLocal(workdir, machine, `${commit}^`);
  if (!parent) throw new UserError(`${commit} has no parent to compare it with.`);
  const mirror = await openMirror({ path: `${scratch}/mirror.git`, machine, remote: localRemote(workdir) });
  const asOf = await localCommitDate(workdir, machine, commit);
  return { mirror, commit: await mirror.fetch(parent, { signal }), ref: 'HEAD', asOf };
}

/** Proves one commit of a caller's repository against its first parent. */
export const verifyCommit = (workdir: string, commit: string): Task<Proof> => ({
  conclusion: proofSchema,
  async work(run) {
    const parent = await openParent(run, workdir, commit);
    return proveOnCleanSetup(run, parent, await parent.mirror.fetch(commit, { signal: run.signal }), 'verdict-only');
  },
  publish: async (_run, proof) => proofReport(proof),
});

async function changedPaths({ mirror, base }: Testbed, tree: string) {
  return (await mirror.changes(base, tree, { renames: false })).map(({ path, after }) => ({ path, entry: after }));
}

/** Proves the model's source with the real commit's tests in place of its own. */
async function judge({ emit, signal }: Run, testbed: Testbed, tree: string, commit: string) {
  const { mirror, base, project } = testbed;
  const isInput = setupInputs(project);
  const source = (await changedPaths(testbed, tree)).filter(
    ({ path }) => project.roleOf(path) === 'source' && !isInput(path),
  );
  if (source.length === 0) return { solved: false, reason: 'The model changed no source file.' };
  const tests = await findTestPart(testbed, await readChange(mirror, base, await mirror.fetch(commit, { signal })));
  const merge = await mirror.mergeTrees({ base, ours: await mirror.buildTree(base, source), theirs: tests.tree });
  if (merge.conflicts.length > 0) {
    return { solved: false, reason: `The commit's tests conflict with the model's work in ${merge.conflicts[0]}.` };
  }
  const { verdict, reason } = await createProver({ testbed, emit }).prove(merge.tree, signal);
  return { solved: verdict === 'proven', reason };
}

/** Has the model make a commit again from its message. The run succeeds when the real commit's tests accept the work. */
export const attemptCommit = (workdir: string, commit: string): Task<z.infer<typeof attemptSchema>> => ({
  conclusion: attemptSchema,

  async work(run) {
    return withCheckout(run, await openParent(run, workdir, commit), async (checkout) => {
      const testbed = await checkout.workspace.testbed();
      if (!testbed) throw new Error('A checkout always has a testbed.');
      // Setting up again would reach a registry, which may have the fix.
      const objection = async (tree: string) => {
        const input = (await changedPaths(testbed, tree)).find(({ path }) => setupInputs(testbed.project)(path));
        return input && `Undo your edit to ${input.path}: the setup cannot change here.`;
      };
      const work = await makeChange(run, checkout, { objection }, (say) => say([INSTRUCTIONS, run.request.text]));
      return { work, ...(await judge(run, testbed, await checkout.workspace.captureTree(), commit)) };
    });
  },

  publish: async (_run, { work: { error, outcome, proof }, solved, reason }) => ({
    status: solved ? 'succeeded' : 'failed',
    summary: reason,
    report: reason,
    nextActions: [],
    error,
    outcome,
    proof,
  }),
});
