import type { ToolResult } from '../../agent/toolbox.ts';
import { messageOf, UserError } from '../../contract/errors.ts';
import type { Proof } from '../../contract/proof.ts';
import type { Mirror } from '../../git/mirror.ts';
import { describeProof } from '../../proof/describe.ts';
import type { Prover, ProverOptions } from '../../proof/prove.ts';
import { isFailing, ranNothing, testsOf } from '../../proof/results.ts';
import type { CommandRun } from '../../proof/run-command.ts';
import { labelOf, quotedList } from '../../proof/wording.ts';
import { SandboxRefusal } from '../../sandbox/types.ts';
import type { Submission } from '../../tools/context.ts';
import type { Testbed } from '../../workspace/types.ts';
import { describeOmissions } from '../report/omissions.ts';
import type { Run } from '../run.ts';
import { type Answer, whyCancelled } from './answer.ts';
import { formatChange } from './format.ts';
import { ACCEPTED, type Say, type SessionOptions, type WorkingCopy, withSession } from './session.ts';
import type { Work } from './work.ts';

const MAX_PATCH_BYTES = 8 * 2 ** 20;
const MAX_NAMED = 20;

export interface ChangeOptions extends SessionOptions {
  proving?: Omit<ProverOptions, 'testbed' | 'emit'>;
  /** Looks at a submitted tree before the proof does. Its text goes back to the model as a refusal. */
  objection?(tree: string): Promise<string | undefined>;
  /** A merge is a change even where it leaves every file as it was. */
  merging?: boolean;
}

/** Undefined for a patch over 8 MiB. */
export async function patchOf(mirror: Mirror, base: string, tree: string): Promise<string | undefined> {
  const diff = await mirror.diff(base, tree, { binary: true, maxBytes: MAX_PATCH_BYTES });
  return diff.truncated ? undefined : diff.text;
}

/** The model said that there is nothing to hand in, so whatever it left in the workspace is scratch work. */
export const discardsChange = ({ outcome }: Pick<Answer, 'outcome'>): boolean =>
  outcome !== undefined && outcome !== 'changed' && outcome !== 'blocked';

/** The words that a writer typed. A run that nobody asked for has none. */
export const commandOf = ({ request }: Run): ProverOptions['command'] => (request.automatic ? undefined : request);

function testsPassAnyway({ verdict, steps }: Proof): boolean {
  const before = steps.filter(({ stage }) => stage === 'before');
  return verdict === 'checked' && before.length > 0 && before.every(({ result }) => result === 'passed');
}

function describeBase(runs: readonly CommandRun[]): string | undefined {
  const red = runs.filter((run) => run.result !== 'passed' && !ranNothing(run));
  const failing = red.flatMap((run) => {
    const tests = testsOf([run]).filter(isFailing);
    return tests.length > 0 ? tests.map(labelOf) : run.command;
  });
  return red.length > 0
    ? `[Before any change of yours, these already fail: ${quotedList(failing, MAX_NAMED)}.]`
    : undefined;
}

/** Lets the model work, proves each submission, and keeps the change however the turn ends. */
export async function makeChange(
  run: Run,
  workingCopy: WorkingCopy,
  options: ChangeOptions,
  converse: (say: Say) => Promise<Answer>,
): Promise<Work> {
  const { workspace } = workingCopy;
  const since = options.proving?.ownChange?.since;
  let prover: Prover | undefined;
  await using _ = { [Symbol.asyncDispose]: async () => prover?.close() };
  let lastProof: Proof | undefined;
  let toldOfHunks = false;
  const news: string[] = [];
  const toldOf = new Set<string>();

  async function proverFor(testbed: Testbed): Promise<Prover> {
    const { createProver } = await import('../../proof/prove.ts');
    const ownChange = testbed.inPlace ? undefined : { protectedPaths: run.settings.protectedPaths };
    prover ??= createProver({ testbed, emit: run.emit, ownChange, command: commandOf(run), ...options.proving });
    return prover;
  }

  async function changedTree(testbed: Testbed): Promise<string | undefined> {
    const tree = await workspace.captureTree();
    return !options.merging && tree === (await testbed.mirror.treeOf(testbed.base)) ? undefined : tree;
  }

  async function formattedTree(testbed: Testbed, signal: AbortSignal): Promise<string | undefined> {
    const tree = await changedTree(testbed);
    if (!tree || options.merging || tree === lastProof?.tree) return tree;
    const { settings, emit } = run;
    const told = await formatChange(tree, { workspace, testbed, since, format: settings.format, emit, signal });
    if (!told) return tree;
    news.push(told);
    return changedTree(testbed);
  }

  /** A proof may cover a person's commits too, and those are not for the model to take out. */
  async function ownHunks<Hunk extends { path: string }>(testbed: Testbed, tree: string, hunks: readonly Hunk[]) {
    const changes = await testbed.mirror.changes(since ?? testbed.base, tree, { renames: false });
    const paths = new Set(changes.map(({ path }) => path));
    return hunks.filter(({ path }) => paths.has(path));
  }

  /** Asks once about each thing that the model meant to change and the tree does not hold. */
  async function questionAbout(tree: string): Promise<string | undefined> {
    const omissions = await workspace.omissions(tree);
    if (!omissions.some(({ path, deliberate }) => deliberate && !toldOf.has(path))) return undefined;
    for (const { path } of omissions) toldOf.add(path);
    return [...describeOmissions(omissions), LEFT_OUT].join('\n');
  }

  async function submit({ outcome }: Submission, signal: AbortSignal): Promise<ToolResult> {
    const testbed = outcome === 'changed' ? await workspace.testbed() : undefined;
    if (!testbed) return ACCEPTED;
    try {
      const tree = await formattedTree(testbed, signal);
      const question = testbed.inPlace ? undefined : await questionAbout(tree ?? testbed.base);
      if (!tree) return { ok: false, text: question ?? NOTHING_CHANGED };
      const objection = question ?? (await options.objection?.(tree));
      if (objection) return { ok: false, text: objection };
      const previous = lastProof;
      const current = await proverFor(testbed);
      // The same tree again gets the whole proof, in which an early failure may turn out not to count.
      lastProof = await current.prove(tree, signal, { failFast: previous?.tree !== tree });
      if (lastProof.verdict === 'proven' && !testbed.inPlace && !toldOfHunks) {
        lastProof = await current.withHunks(lastProof, signal);
        const { hunks } = lastProof;
        const unnoticed = await ownHunks(testbed, tree, hunks?.unnoticed ?? []);
        toldOfHunks = unnoticed.length > 0;
        if (hunks && toldOfHunks) {
          return {
            ok: false,
            text: `${describeProof({ ...lastProof, hunks: { ...hunks, unnoticed } })}\n${UNNOTICED}`,
          };
        }
      }
      const text = describeProof(lastProof);
      // A refactoring's tests rightly pass either way, so the model is asked only once.
      if (testsPassAnyway(lastProof) && !(previous && testsPassAnyway(previous))) {
        return { ok: false, text: `${text} Otherwise submit again as it is.` };
      }
      const ok = lastProof.verdict !== 'unproven';
      return { ok, text, endsTurn: ok || previous?.tree === tree };
    } catch (error) {
      const isMendable = error instanceof UserError || error instanceof SandboxRefusal;
      if (isMendable && !signal.aborted) return { ok: false, text: error.message };
      throw error;
    }
  }

  // A caller's own folder is the model's to change, so nothing runs in it unasked.
  const prepared =
    workingCopy.inPlace || workingCopy.permissionMode === 'read-only' ? undefined : await workspace.testbed();
  if (prepared && !prepared.setupFailure) {
    // Whatever stops this run stops the proof's own too, which then says so.
    (await proverFor(prepared)).prepare().then(
      (runs) => news.push(...[describeBase(runs) ?? []].flat()),
      () => {},
    );
  }
  const tools = { ...options.tools, submit, takeNews: () => news.splice(0) };
  const answer = await withSession(run, workingCopy, { ...options, tools }, converse);
  const testbed = workingCopy.permissionMode === 'read-only' ? undefined : await workspace.testbed();
  // A turn that ended without `submit` is proved too. Its work is kept whatever becomes of the formatting.
  const willProve = testbed && !testbed.inPlace && !discardsChange(answer);
  const formatted = willProve && (await formattedTree(testbed, run.signal).catch(() => undefined));
  const tree = formatted || (testbed && (await changedTree(testbed)));
  if (willProve) {
    // The work is kept even where its files can no longer be looked at.
    const omissions = await workspace.omissions(tree ?? testbed.base).catch(() => []);
    for (const text of describeOmissions(omissions)) run.emit('run.notice', { text });
  }
  if (!testbed || !tree)
    return { ...answer, outcome: answer.outcome === 'changed' && testbed ? undefined : answer.outcome };

  const { mirror, base } = testbed;
  const kept = { ...answer, patch: await patchOf(mirror, base, tree) };
  if (discardsChange(answer)) return kept;
  const work = { ...kept, outcome: answer.outcome ?? ('changed' as const) };
  if (testbed.inPlace) return { ...work, proof: lastProof?.tree === tree ? lastProof : undefined };

  const change = await mirror.exportChange(base, tree);
  try {
    const final = await proverFor(testbed);
    lastProof = await (lastProof?.tree === tree
      ? final.complete(lastProof, run.signal)
      : final.prove(tree, run.signal));
    return { ...work, change, proof: await final.withHunks(lastProof, run.signal) };
  } catch (error) {
    const proof = lastProof?.tree === tree ? lastProof : undefined;
    if (run.signal.aborted) return { ...work, change, proof, status: 'cancelled', error: whyCancelled(run.signal) };
    if (!(error instanceof UserError)) run.onBug(error);
    if (!proof) return { ...work, change, status: 'failed', error: `The proof could not run. ${messageOf(error)}` };
    run.emit('run.notice', { text: `The hunks could not be reverted one at a time. ${messageOf(error)}` });
    return { ...work, change, proof };
  }
}

const NOTHING_CHANGED =
  'No file differs from the start; ignored files and installed dependencies are never part of a change. ' +
  'Make the change in the repository itself, or submit another outcome.';

const UNNOTICED =
  'No test fails when those hunks are reverted. Test them, or take them out if the task does not need them. ' +
  'Otherwise submit again as it is.';

const LEFT_OUT =
  'A pull request cannot carry these, and the proof runs without them. If the work needs one, change a tracked file ' +
  'instead; `git add --force` adds a new ignored file. Otherwise submit again as it is.';
