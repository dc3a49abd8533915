import { UserError } from '../../contract/errors.ts';
import type { Mirror } from '../../git/mirror.ts';
import { openCheckout } from '../../workspace/checkout.ts';
import { catchSetupFailure, SetupFailure } from '../../workspace/setup.ts';
import type { Checkout, CheckoutOptions } from '../../workspace/types.ts';
import { isOurMessage } from '../delivery/commit.ts';
import { newFolder, type Run } from '../run.ts';
import type { WorkingCopy } from './session.ts';

const MAX_BRANCH_COMMITS = 250;

export interface CheckoutChoice {
  mirror: Mirror;
  commit: string;
  /** The ref that the commit came from. A finished setup is reused only for the same one. */
  ref: string;
  /** A fetched descendant that will be tested on this setup. */
  head?: string;
  /** Code from someone without write access: it gets no registry credentials, and never runs unsandboxed. */
  fork?: boolean;
  /** A read-only task carries on after a failed setup, since it can still read. */
  readOnly?: boolean;
  /** The commit is work under review, so a setup that fails there is for the model to mend. */
  underReview?: boolean;
  /** A commit of the target branch, whose workflows give the recipe. The default branch's do when absent. */
  recipeCommit?: string;
  /** The date of a past commit that is being replayed. */
  asOf?: string;
  merge?: string;
  /** More fetched commits for the clone, by the name that they get under `origin/`. */
  remoteBranches?: Readonly<Record<string, string>>;
}

/** The last commit before any of ours that are not on the default branch. A model wrote those, so they get no credentials. */
async function lastTrustedCommit({ hosted, signal }: Run, mirror: Mirror, commit: string): Promise<string> {
  const since = hosted?.defaultHead ?? (await mirror.fetch('HEAD', { signal }));
  if (since === commit) return commit;
  const commits = await mirror.commits({ head: commit, since, limit: MAX_BRANCH_COMMITS, signal });
  const first = commits.findLast(({ message }) => isOurMessage(message));
  return first ? (first.parents[0] ?? since) : commit;
}

/** What a checkout and a bare testbed both need from the run. */
export async function setupOptions(run: Run, choice: CheckoutChoice) {
  const { mirror, commit, head, ref, fork, readOnly } = choice;
  const { workspaceHost: host, settings, emit, signal } = run;
  const unsandboxed = run.permissionMode === 'full-access';
  if (fork && unsandboxed) {
    throw new UserError("A fork's code never runs under full-access. Choose the permission mode workspace-write.");
  }
  const setups = host.setupsFolder;
  const registryCredentials = fork ? undefined : host.registryCredentials;
  const trustedCommit = registryCredentials && (await lastTrustedCommit(run, mirror, commit));
  const trustsHead = head && trustedCommit === commit && (await lastTrustedCommit(run, mirror, head)) === head;
  // A fork's branch may have any name, ours included.
  const scope = JSON.stringify([mirror.url, ref, Boolean(fork)]);
  return {
    mirror,
    commit,
    settings,
    emit,
    signal,
    permissionMode: readOnly && !unsandboxed ? ('read-only' as const) : run.permissionMode,
    policy: host.policy,
    machine: host.machine,
    folder: await newFolder(run, 'checkout'),
    registryCredentials,
    trustedCommit,
    recipeCommit: choice.recipeCommit ?? run.hosted?.defaultHead,
    asOf: choice.asOf,
    trustedHead: trustsHead ? head : undefined,
    setupCache: setups ? { folder: setups, scope } : undefined,
  };
}

/** Where the base's own setup fails, the model may find another. If it cannot, the run goes on without. */
async function openRepairing(run: Run, options: CheckoutOptions): Promise<Checkout> {
  const first = await catchSetupFailure(openCheckout(options));
  if (!(first instanceof SetupFailure)) return first;
  const { repairSetup } = await import('../setup/repair.ts');
  const { merge: _merge, ...base } = options;
  const modelSetup = await repairSetup(run, base, first);
  if (modelSetup) {
    const text = `\`${first.command}\` failed, so this run used setup commands that the model found. Comment \`/agent setup\` to keep such commands.`;
    run.emit('run.notice', { text });
  }
  return openCheckout({ ...options, modelSetup, tolerateSetupFailure: true });
}

/** Checks a commit out, sets it up, and ends everything that ran in it afterwards. */
export async function withCheckout<Result>(
  run: Run,
  choice: CheckoutChoice,
  use: (workingCopy: WorkingCopy & { commit: string; conflicts: readonly string[] }) => Promise<Result>,
): Promise<Result> {
  const options = await setupOptions(run, choice);
  const { merge, remoteBranches, readOnly, underReview } = choice;
  const tolerateSetupFailure = readOnly || underReview;
  const isBase = options.commit === (options.recipeCommit ?? options.commit);
  // A team's own commands are not the model's to replace, and a failed setup may be what an investigation is to mend.
  const isOursToRepair =
    !run.settings.setup && run.settings.sandboxMode !== 'offline' && run.request.task !== 'investigate';
  const mayRepair = isBase && !tolerateSetupFailure && isOursToRepair;
  const checkout = { ...options, merge, remoteBranches, tolerateSetupFailure };
  const workspace = await (mayRepair ? openRepairing(run, checkout) : openCheckout(checkout));
  try {
    const { permissionMode, commit } = options;
    return await use({ workspace, permissionMode, commit, conflicts: workspace.conflicts });
  } finally {
    await workspace.close();
  }
}
