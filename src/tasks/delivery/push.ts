import { messageOf, UserError } from '../../contract/errors.ts';
import type { StoredChange } from '../../contract/stored-change.ts';
import type { PushResult } from '../../git/push.ts';
import { GITLINK_MODE } from '../../git/read.ts';
import { RemoteUnavailable, remedyFor } from '../../git/remote.ts';
import { advanceBranch, createSignedCommit, type FileChange } from '../../github/commits.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { codeBlock, inlineCode } from '../../github/text/format.ts';
import { safeLine } from '../../github/text/line.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { paragraphs } from '../report/parts.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import { usableBranch } from '../thread/names.ts';
import { recordOf } from '../thread/record.ts';
import { identityOn, signedOff, withTrailers } from './commit.ts';

const RECENT_COMMITS = 20;
const WORKFLOWS = '.github/workflows/';

export interface PushPlan {
  change: StoredChange;
  /** A second parent, for a merge. */
  merged?: string;
  message: string;
  branch: string;
  /** The branch may be replaced while it stands at this commit. */
  replaces?: string;
  /** For a branch of our own: its base, which may be merged in if GitHub takes the push no other way. */
  mayMerge?: string;
}

interface CommitPlan {
  tree: string;
  parents: readonly [string, ...string[]];
  message: string;
}

export type PushOutcome =
  /** On a side branch when the one that was meant has moved. */
  | { kind: 'pushed' | 'side-branch'; branch: string; commit: string }
  /** `why` is Markdown. */
  | { kind: 'withheld'; why: string };

const CI_WILL_WAIT =
  "CI does not start by itself on a commit pushed with a workflow's token. Approve its runs on the pull request, or give Pullwright an App's token.";
const WORKFLOW_CHANGE =
  "It edits a workflow, and a pushed workflow runs with the repository's secrets. Read the patch and apply it yourself.";

/** GitHub's words for a refused push, and what to do about each. */
const REMEDIES: [RegExp, string][] = [
  [/cannot contain secrets|GH009/i, 'GitHub found what looks like a secret in it. Take that out of the patch.'],
  [/GH001|exceeds GitHub's file size limit/, "A file is over GitHub's size limit. Take it out of the patch."],
  [/archived/i, 'The repository is archived.'],
  [
    /GH006|GH013|protected branch|rule violation/i,
    'A rule protects the branch. Let Pullwright bypass it, or apply the patch yourself.',
  ],
  [/exists; cannot create|directory file conflict/, "Another branch's name is in the way. Rename that branch."],
  [/returned error: 40[34]|Permission to .* denied|not granted/, 'The token may not push. Give it `contents: write`.'],
];

/** Puts a change on a branch, or says why it stays a patch. Safe to repeat. */
export async function pushChange(run: Run, push: PushPlan): Promise<PushOutcome> {
  const { mirror } = hostedOf(run);
  const { change, merged, message } = push;
  try {
    const tree = await mirror.restoreChange(change);
    if (merged) await mirror.fetch(merged);
    const objection = await objectionTo(run, push);
    if (objection) return { kind: 'withheld', why: objection };

    const plan: CommitPlan = { tree, message, parents: merged ? [change.base, merged] : [change.base] };
    const branches = await mirror.branches();
    let branch = usableBranch(push.branch, branches);
    let result = await commitTo(run, plan, { ...push, branch, tip: branches.get(branch) });
    const hasMoved = result.kind === 'moved';
    if (hasMoved) {
      branch = `${branch}-${tree.slice(0, 7)}`;
      result = await commitTo(run, plan, { branch, tip: branches.get(branch), mayMerge: push.mayMerge });
    }
    if (result.kind === 'pushed') return { kind: hasMoved ? 'side-branch' : 'pushed', branch, commit: result.commit };
    return { kind: 'withheld', why: paragraphs(causeOf(result, push), result.message && codeBlock(result.message)) };
  } catch (error) {
    const mayPass = error instanceof RemoteUnavailable && !run.signal.aborted;
    const fault = mayPass ? new Error(error.message, { cause: error }) : error;
    if (isWorthRetrying(run, fault)) throw fault;
    const [first = '', ...rest] = messageOf(error).split('\n');
    const cause = error instanceof UserError ? first : `An unexpected error came between: ${first}`;
    return { kind: 'withheld', why: paragraphs(safeMarkdown(cause), rest.length > 0 && codeBlock(rest.join('\n'))) };
  }
}

function causeOf({ kind, message }: Refusal, { merged }: PushPlan): string {
  if (kind === 'moved') return 'Someone else has pushed to the branch, and to the one beside it. Ask again.';
  // Our own edits to workflows never get as far as a push.
  if (kind === 'workflow-permission') {
    const remedy = merged
      ? 'Make this merge yourself.'
      : 'Merge the base into the branch and ask again, or apply the patch.';
    return `The change edits no workflow, but the base's workflows have changed since the branch began, and GitHub refuses such a push from a token without the \`workflows\` permission. ${remedy}`;
  }
  const remedy = REMEDIES.find(([pattern]) => pattern.test(message))?.[1] ?? remedyFor(message);
  return remedy ?? 'GitHub refused it, for the reason below.';
}

async function objectionTo(run: Run, { change: { base, tree }, merged }: PushPlan): Promise<string | undefined> {
  const { mirror } = hostedOf(run);
  // What a merge brings in from its other parent is on GitHub already.
  const ours = async (pathsFrom: (parent: string) => Promise<string[]>) => {
    const paths = new Set(await pathsFrom(base));
    return [...(merged ? paths.intersection(new Set(await pathsFrom(merged))) : paths)];
  };
  const changed = await ours(async (parent) =>
    (await mirror.changes(parent, tree, { renames: false })).map(({ path }) => path),
  );
  if (changed.some((path) => path.startsWith(WORKFLOWS))) return WORKFLOW_CHANGE;
  const [large] = await ours((parent) => mirror.lfsPaths(parent, tree));
  return (
    large && `${inlineCode(large)} belongs in Git LFS, and Pullwright uploads no LFS objects. Apply the patch yourself.`
  );
}

type Refusal = Exclude<PushResult, { kind: 'pushed' }>;
type Committed = { kind: 'pushed'; commit: string } | Refusal;
type Target = Pick<PushPlan, 'branch' | 'replaces' | 'mayMerge'> & { tip: string | undefined };

const MOVED: Refusal = { kind: 'moved', message: '' };

async function commitTo(run: Run, plan: CommitPlan, target: Target): Promise<Committed> {
  const { branch, tip, replaces } = target;
  if (tip && tip !== plan.parents[0] && tip !== replaces) return findEarlierAttempt(run, plan, tip);

  const lease = tip === replaces ? replaces : undefined;
  const pushed = run.settings.commits.signed ? undefined : await pushUnsigned(run, plan, target, lease);
  const result = pushed && pushed.kind !== 'signature-required' ? pushed : await pushSigned(run, plan, branch, lease);
  // A push whose answer was lost may have arrived, and been built on since.
  const latest = result.kind === 'moved' && (await hostedOf(run).mirror.lookup(`refs/heads/${branch}`));
  return latest ? findEarlierAttempt(run, plan, latest) : result;
}

async function findEarlierAttempt(run: Run, plan: CommitPlan, tip: string): Promise<Committed> {
  const { mirror } = hostedOf(run);
  const recent = await mirror.commits({ head: await mirror.fetch(tip), limit: RECENT_COMMITS });
  const earlier = recent.find(({ tree, parents }) => tree === plan.tree && parents[0] === plan.parents[0]);
  return earlier ? { kind: 'pushed', commit: earlier.id } : MOVED;
}

async function pushUnsigned(
  run: Run,
  plan: CommitPlan,
  { branch, mayMerge }: Target,
  lease?: string,
): Promise<Committed> {
  const { mirror, github } = hostedOf(run);
  const author = await identityOn(github);
  const commit = await mirror.commit({ ...plan, author, message: signedOff(run, plan.message, author) });
  const result = await mirror.push({ commit, branch, lease });
  if (result.kind === 'pushed') return { ...result, commit };
  if (result.kind !== 'workflow-permission' || !mayMerge) return result;

  // GitHub takes an outdated workflow for an edit. A merge on top brings it up to date, and keeps the proven commit.
  const base = await mirror.fetch(`refs/heads/${mayMerge}`);
  if (await mirror.isAncestor(base, commit)) return result;
  const { tree, conflicts } = await mirror.mergeCommits(commit, base);
  if (conflicts.length > 0) return result;
  const message = signedOff(run, withTrailers(run, safeLine(`Merge ${mayMerge} into ${branch}`)), author);
  const merge = await mirror.commit({ tree, parents: [commit, base], message, author });
  const second = await mirror.push({ commit: merge, branch, lease });
  if (second.kind !== 'pushed') return second;
  run.emit('run.notice', {
    text: `The workflows of ${inlineCode(mayMerge)} have changed, and GitHub took the push only with that branch merged in. The receipt is for ${commit.slice(0, 7)}, the commit before the merge.`,
  });
  return { ...second, commit };
}

async function pushSigned(run: Run, plan: CommitPlan, branch: string, lease?: string): Promise<Committed> {
  const { mirror, github } = hostedOf(run);
  try {
    const { sha: commit, signed } = await commitThroughApi(run, plan);
    if (!signed) {
      await noteOnce(run, "GitHub did not sign the commit: it signs only for an App's or a workflow's token.");
    }
    if (!lease) return (await advanceBranch(github, branch, commit)) === 'updated' ? { kind: 'pushed', commit } : MOVED;
    const result = await mirror.push({ commit: await mirror.fetch(commit), branch, lease });
    return result.kind === 'pushed' ? { ...result, commit } : result;
  } catch (error) {
    const isRefused = error instanceof GitHubRefusal && error.reason === 'permission';
    if (isRefused && error.message.includes('`workflows:')) return { kind: 'workflow-permission', message: '' };
    throw error;
  }
}

async function commitThroughApi(run: Run, { tree, parents, message }: CommitPlan) {
  const { github, mirror } = hostedOf(run);
  const changes: FileChange[] = [];
  for (const { path, before, after } of await mirror.changes(parents[0], tree, { renames: false })) {
    const content = after && after.mode !== GITLINK_MODE ? await mirror.readBlob(after.id) : undefined;
    if (!after) changes.push({ path, mode: before?.mode, deleted: true });
    else changes.push({ path, mode: after.mode, ...(content ? { content } : { sha: after.id }) });
  }
  const commit = await createSignedCommit(github, {
    message,
    parents,
    changes,
    reword: (author) => signedOff(run, message, author),
  });
  if (commit.tree !== tree) throw new Error(`GitHub built the tree ${commit.tree}, and ${tree} was proven.`);
  return commit;
}

/** For after a push to a pull request, when it is too early to look. */
export async function noteCiWillWait(run: Run): Promise<void> {
  if ((await hostedOf(run).github.login()) === 'github-actions[bot]') await noteOnce(run, CI_WILL_WAIT);
}

/** For what is true of every run here: it is left out where an earlier run's comment in the thread says it. */
async function noteOnce(run: Run, text: string): Promise<void> {
  const comments = await hostedOf(run)
    .thread.comments()
    .catch(() => []);
  const posted = safeMarkdown(text);
  const wasGiven = comments.some((comment) => {
    const record = recordOf(comment);
    return record && record.runId !== run.request.id && comment.body.includes(posted);
  });
  if (!wasGiven) run.emit('run.notice', { text });
}
