import type { Proof } from '../../contract/proof.ts';
import type { Mirror } from '../../git/mirror.ts';
import { createProver } from '../../proof/prove.ts';
import { counted, quotedList } from '../../proof/wording.ts';
import { SETTINGS_FILES } from '../../settings/load.ts';
import { SetupFailure } from '../../workspace/setup.ts';
import { openTestbed } from '../../workspace/testbed.ts';
import type { Testbed } from '../../workspace/types.ts';
import { paragraphs, receiptOf } from '../report/parts.ts';
import { verdictLine } from '../report/receipt.ts';
import type { Run } from '../run.ts';
import { type CheckoutChoice, setupOptions } from '../session/checkout.ts';
import type { Report } from '../task.ts';

/** Reverting hunks takes time, and changes no verdict. */
type Depth = 'verdict-only' | 'with-hunks';

/** Sets `base` up from nothing, and proves the change from there to `head`, a commit or a tree. */
export async function proveOnCleanSetup(run: Run, base: CheckoutChoice, head: string, depth?: Depth): Promise<Proof> {
  const testbed = await openTestbed(await setupOptions(run, { ...base, recipeCommit: base.commit })).catch(
    (error: unknown) => {
      if (error instanceof SetupFailure) return error;
      throw error;
    },
  );
  if (testbed instanceof SetupFailure) return withoutSetup(testbed, base.commit, await base.mirror.treeOf(head));
  try {
    return await proveOn(run, testbed, head, depth);
  } finally {
    await testbed.close();
  }
}

export async function proveOn({ emit, signal }: Run, testbed: Testbed, head: string, depth?: Depth): Promise<Proof> {
  const prover = createProver({ testbed, emit });
  const judged = await prover.prove(await testbed.mirror.treeOf(head), signal);
  const proof = depth === 'verdict-only' ? judged : await prover.withHunks(judged, signal);
  return { ...proof, notes: [...proof.notes, ...(await whatWasSkipped(testbed.mirror, proof))] };
}

export const proofReport = (proof: Proof): Report => ({
  status: proof.verdict === 'unproven' ? 'failed' : 'succeeded',
  summary: proof.reason,
  nextActions: [],
  proof,
  report: paragraphs(verdictLine(proof), receiptOf(proof)),
});

/** A verdict and not an error, so that a writer can accept the change that mends the setup. */
const withoutSetup = ({ command, excerpt, remedy }: SetupFailure, base: string, tree: string): Proof => ({
  verdict: 'unproven',
  reason: 'Setup fails without the change, so the proof cannot run.',
  base,
  tree,
  steps: [{ stage: 'setup', command, result: 'failed', exitCode: null, durationMs: 0, excerpt }],
  guard: [],
  notes: [remedy],
});

async function whatWasSkipped(mirror: Mirror, { base, tree }: Proof): Promise<string[]> {
  const files = await mirror.lineCounts(base, tree);
  const binary = files.filter((file) => file.binary).map(({ path }) => path);
  const settings = files.map(({ path }) => path).filter((path) => SETTINGS_FILES.some((name) => name === path));
  return [
    binary.length > 0 && `Neither read nor reverted: ${counted(binary.length, 'binary file')}, ${quotedList(binary)}.`,
    settings.length > 0 && `A change cannot choose its own settings, so its ${quotedList(settings)} was not used.`,
  ].filter((note) => note !== false);
}
