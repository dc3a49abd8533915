import { z } from 'zod';
import { type Proof, proofSchema } from '../../contract/proof.ts';
import type { PullSubject } from '../../contract/request.ts';
import { getPull, type Pull } from '../../github/pulls.ts';
import type { OwnChange } from '../../proof/guard/scope.ts';
import { createProver, type ProverOptions } from '../../proof/prove.ts';
import type { Testbed } from '../../workspace/types.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import { type ChangeOptions, commandOf, makeChange, patchOf } from '../session/change.ts';
import type { Say, WorkingCopy } from '../session/session.ts';
import { type Work, workSchema } from '../session/work.ts';
import { describePullText, describeTitles, recentTitles, withStyledTitles } from './conventions.ts';
import { isReady, ownPullOf } from './pull-body.ts';

/** Work on a pull request's head. Its `proof` is of this one commit. */
export const pullWorkSchema = workSchema.extend({
  /** The base's commit, when the work merges it. */
  merged: z.string().optional(),
  /** For a pull request of ours: the proof of all of it, against its merge base. */
  receipt: proofSchema.optional(),
  /** The title and the summary are those of the whole pull request, not of this commit. */
  describesPull: z.boolean().optional(),
});

export type PullWork = z.infer<typeof pullWorkSchema>;

export interface PullChangeOptions extends ChangeOptions {
  /** A pull request of ours, whose title and summary the model is to write anew. */
  redescribes?: Pull;
  /** The checkout is in the middle of merging the commit `theirs`, and git alone got as far as `tree`. */
  merge?: { theirs: string; tree: string; inherited: OwnChange['inherited'] };
}

/** Nobody reads an automatic commit before it is pushed, so it must be proven. */
export const shouldPush = ({ request }: Run, work: Work): boolean =>
  isReady(work) && (!request.automatic || work.proof?.verdict === 'proven');

/** `makeChange` in a checkout of a pull request's head, with all else that `deliverToPull` needs a sandbox for. */
export async function changePull(
  run: Run,
  subject: PullSubject,
  workingCopy: WorkingCopy,
  { merge, redescribes, ...options }: PullChangeOptions,
  converse: (say: Say) => Promise<Answer>,
): Promise<PullWork> {
  const { protectedPaths } = run.settings;
  // Against the head, whatever the base brings in would count as our change.
  const ofMerge = merge && {
    base: merge.theirs,
    ownChange: { protectedPaths, since: merge.tree, inherited: merge.inherited },
  };
  const proving = { ownChange: { protectedPaths }, command: commandOf(run), ...options.proving, ...ofMerge };
  const titles = merge ? [] : await recentTitles(run, hostedOf(run).defaultHead);
  const conventions = [
    describeTitles(titles),
    ...(redescribes ? await describePullText(run, redescribes) : ['Your title and summary are for this commit alone.']),
  ];
  const made = await makeChange(run, workingCopy, { ...options, proving, merging: Boolean(merge) }, (say) =>
    // The conventions are said once, before the task, so that the person's request comes last.
    converse((task, background) => say([...conventions.splice(0), ...task], background)),
  );
  const describesPull = redescribes !== undefined && made.title !== '';
  let work: PullWork = { ...withStyledTitles(titles, made), merged: merge?.theirs, describesPull };
  const testbed = await workingCopy.workspace.testbed();
  // A person may have finished our draft, or a limit may have ended its run a step early.
  const isDone = !merge && !run.request.automatic && work.status === 'succeeded' && work.outcome === 'no_change_needed';
  if (!testbed || subject.fork || !(isDone || shouldPush(run, work))) return work;

  try {
    if (!merge) work = await ontoLatestHead(run, subject, work, { ...proving, testbed, emit: run.emit });
    const pull = await getPull(hostedOf(run).github, subject.number);
    if (!ownPullOf(pull) || (isDone && !pull.draft)) return work;
    return { ...work, receipt: await proveWhole(run, subject, testbed, work) };
  } catch (error) {
    // The work is proven as it stands, and must not be lost to an extra.
    if (!run.signal.aborted) run.onBug(error);
    return work;
  }
}

async function proveFully(options: ProverOptions, tree: string, signal: AbortSignal): Promise<Proof> {
  const prover = createProver(options);
  return prover.withHunks(await prover.prove(tree, signal), signal);
}

/** Work that does not fit on what was pushed meanwhile stays as it is, and so ends on a side branch. */
async function ontoLatestHead(run: Run, { headRef }: PullSubject, work: PullWork, proving: ProverOptions) {
  const { mirror } = hostedOf(run);
  const { change } = work;
  const tip = await mirror.lookup(`refs/heads/${headRef}`, run.signal);
  if (!change || !tip || tip === change.base) return work;

  await mirror.fetch(tip, { signal: run.signal });
  const { tree, conflicts } = await mirror.mergeTrees({ base: change.base, ours: tip, theirs: change.tree });
  if (conflicts.length > 0 || tree === (await mirror.treeOf(tip))) return work;
  run.emit('run.progress', { text: 'Proving the change again, on top of new commits' });
  const proof = await proveFully({ ...proving, base: tip }, tree, run.signal);
  if (!shouldPush(run, { ...work, proof })) {
    run.emit('run.notice', { text: `On top of ${tip.slice(0, 7)}, the change is ${proof.verdict}. ${proof.reason}` });
    return work;
  }
  run.emit('run.notice', {
    text: `Someone pushed ${tip.slice(0, 7)} during the run. The change was proved again on it.`,
  });
  return { ...work, proof, change: await mirror.exportChange(tip, tree), patch: await patchOf(mirror, tip, tree) };
}

async function proveWhole(run: Run, { baseRef }: PullSubject, testbed: Testbed, { change, merged }: PullWork) {
  const { mirror } = hostedOf(run);
  const { signal, emit, settings } = run;
  const head = change?.base ?? testbed.base;
  const tree = change?.tree ?? (await mirror.treeOf(head));
  const target = await mirror.fetch(`refs/heads/${baseRef}`, { signal });
  const base = merged ?? (await mirror.mergeBase(head, target, signal));
  if (!base) return undefined;
  emit('run.progress', { text: 'Proving the whole pull request, for its receipt' });
  // All of it is ours to answer for: an earlier commit's edit to a protected path still keeps it a draft.
  const ownChange = { protectedPaths: settings.protectedPaths };
  return proveFully({ testbed, emit, base, ownChange, command: commandOf(run) }, tree, signal);
}
