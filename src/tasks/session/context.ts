import { asData } from '../../agent/untrusted.ts';
import type { PermissionMode, Settings } from '../../contract/settings.ts';
import { toolGroupSchema } from '../../contract/settings.ts';
import type { Project } from '../../ecosystems/types.ts';
import type { SetupFailure } from '../../workspace/setup.ts';
import type { Run } from '../run.ts';

const FILE_ACCESS = {
  'read-only': 'The workspace is read-only; /tmp is writable, and run_tests uses a scratch copy.',
  'workspace-write': 'You may write in the workspace and /tmp.',
  'full-access': 'There is no sandbox: commands act on the real machine and its network.',
} satisfies Record<PermissionMode, string>;

const APPROVALS = {
  never: 'Nobody can approve more access.',
  'on-request': 'Use `needs` to ask a person for more access.',
  always: 'A person approves each command and patch.',
} satisfies Record<Settings['approvalPolicy'], string>;

function describeNetwork({ sandboxMode, network }: Settings): string {
  if (sandboxMode === 'public') return 'Public hosts are reachable.';
  if (sandboxMode === 'offline' || network.allow.length === 0) return 'There is no network.';
  return `Only these hosts are reachable: ${network.allow.join(', ')}.`;
}

export function describePermissions(settings: Settings, mode: PermissionMode): string {
  const refused = toolGroupSchema.options.filter((group) => !settings.allowedTools.includes(group));
  const canInstall = mode === 'workspace-write' && settings.sandboxMode !== 'offline' && !refused.includes('shell');
  return [
    FILE_ACCESS[mode],
    mode !== 'full-access' && describeNetwork(settings),
    canInstall && 'To install a dependency, use `needs.packages`, which has its own access.',
    APPROVALS[settings.approvalPolicy],
    refused.length > 0 && `These tool groups are switched off: ${refused.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeSetupFailure({ command, excerpt }: SetupFailure): string {
  const advice =
    'Setup failed, so dependencies may be missing. No change can be proved until it works: if you are to make one, ' +
    'mend the cause first (`needs.packages` installs a package and updates the lockfile), or submit `blocked`.';
  return `${advice}\n${asData('setup', `$ ${command}\n${excerpt}`)}`;
}

export function describeEnvironment(
  run: Run,
  root: string,
  { commit, project, setupFailure }: { commit?: string; project?: Project; setupFailure?: SetupFailure },
): string {
  const lines = [`Workspace: ${root}`, `Date: ${run.request.requestedAt.slice(0, 10)}`];
  if (commit) lines.push(`Commit: ${commit}${project ? ' (little history was fetched)' : ''}`);
  if (project) {
    if (setupFailure) lines.push(describeSetupFailure(setupFailure));
    else if (project.setup.length > 0) lines.push(`Setup has run: ${project.setup.join('; ')}`.slice(0, 400));
    if (run.settings.test) lines.push(`Test command: ${run.settings.test}`);
    if (run.permissionMode !== 'read-only') lines.push(`Leave alone: ${run.settings.protectedPaths.join(', ')}`);
  }
  return lines.join('\n');
}
