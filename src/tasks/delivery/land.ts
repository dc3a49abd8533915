import { messageOf } from '../../contract/errors.ts';
import type { StoredChange } from '../../contract/stored-change.ts';
import type { PushResult } from '../../git/push.ts';
import { advanceBranch } from '../../github/commits.ts';
import { codeBlock, inlineCode } from '../../github/text/format.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import { type CommitPlan, commitThroughApi, identityOn } from './commit.ts';

const RECENT_COMMITS = 20;

export interface Shipment {
  change: StoredChange;
  /** A second parent, for a merge. */
  merged?: string;
  message: string;
  branch: string;
  /** The branch may be replaced while it stands at this commit. */
  replaces?: string;
}

export type Landing =
  /** On a side branch when the one that was meant has moved. */
  | { kind: 'pushed' | 'side-branch'; branch: string; commit: string }
  /** `why` is Markdown. */
  | { kind: 'withheld'; why: string };

const WORKFLOW_CHANGE =
  "It edits a workflow, and a pushed workflow runs with the repository's secrets. Read the patch and apply it yourself.";

/** Puts a change on a branch, or says why it stays a patch. Safe to repeat. */
export async function land(run: Run, shipment: Shipment): Promise<Landing> {
  const { mirror } = hostedOf(run);
  const { change, merged, message } = shipment;
  try {
    const tree = await mirror.restoreChange(change);
    if (merged) await mirror.fetch(merged);
    const objection = await objectionTo(run, shipment);
    if (objection) return { kind: 'withheld', why: objection };

    const plan: CommitPlan = { tree, message, parents: merged ? [change.base, merged] : [change.base] };
    const side = `${shipment.branch}-${tree.slice(0, 7)}`;
    let branch = shipment.branch;
    let result = await place(run, plan, shipment);
    if (result.kind === 'moved') {
      branch = side;
      result = await place(run, plan, { branch });
    }
    if (result.kind === 'pushed')
      return { kind: branch === side ? 'side-branch' : 'pushed', branch, commit: result.commit };
    if (result.kind === 'workflow-permission') return { kind: 'withheld', why: WORKFLOW_CHANGE };
    return { kind: 'withheld', why: refusal(result.message) };
  } catch (error) {
    if (isWorthRetrying(run.host, error)) throw error;
    return { kind: 'withheld', why: refusal(messageOf(error)) };
  }
}

const refusal = (message: string) =>
  `GitHub refused it. Check that the token has \`contents: write\`, and that no rule protects the branch.\n\n${codeBlock(message)}`;

async function objectionTo(run: Run, { change: { base, tree }, merged }: Shipment): Promise<string | undefined> {
  const { mirror } = hostedOf(run);
  // What a merge brings in from its other parent is on GitHub already.
  const ours = async (pathsFrom: (parent: string) => Promise<string[]>) => {
    const paths = new Set(await pathsFrom(base));
    return [...(merged ? paths.intersection(new Set(await pathsFrom(merged))) : paths)];
  };
  const changed = await ours(async (parent) =>
    (await mirror.changes(parent, tree, { renames: false })).map(({ path }) => path),
  );
  if (changed.some((path) => path.startsWith('.github/workflows/'))) return WORKFLOW_CHANGE;
  const [large] = await ours((parent) => mirror.lfsPaths(parent, tree));
  return (
    large && `${inlineCode(large)} belongs in Git LFS, and Pullwright uploads no LFS objects. Apply the patch yourself.`
  );
}

type Placed = { kind: 'pushed'; commit: string } | Exclude<PushResult, { kind: 'pushed' }>;

async function place(run: Run, plan: CommitPlan, target: Pick<Shipment, 'branch' | 'replaces'>): Promise<Placed> {
  const { mirror, github } = hostedOf(run);
  const { branch, replaces } = target;
  const tip = await mirror.lookup(`refs/heads/${branch}`);
  if (tip && tip !== plan.parents[0] && tip !== replaces) {
    const recent = await mirror.commits({ head: await mirror.fetch(tip), limit: RECENT_COMMITS });
    const earlierAttempt = recent.find(({ tree, parents }) => tree === plan.tree && parents[0] === plan.parents[0]);
    return earlierAttempt ? { kind: 'pushed', commit: earlierAttempt.id } : { kind: 'moved', message: '' };
  }

  const lease = tip === replaces ? replaces : undefined;
  if (!run.settings.commits.signed) {
    const commit = await mirror.commit({ ...plan, author: await identityOn(github) });
    const result = await mirror.push({ commit, branch, lease });
    if (result.kind !== 'signature-required') return result.kind === 'pushed' ? { ...result, commit } : result;
  }
  const { sha: commit, signed } = await commitThroughApi(github, mirror, plan);
  if (!signed)
    run.emit('run.notice', {
      text: "GitHub did not sign the commit: it signs only for an App's or a workflow's token.",
    });
  if (lease) {
    const result = await mirror.push({ commit: await mirror.fetch(commit), branch, lease });
    return result.kind === 'pushed' ? { ...result, commit } : result;
  }
  return (await advanceBranch(github, branch, commit)) === 'updated'
    ? { kind: 'pushed', commit }
    : { kind: 'moved', message: '' };
}
