import { asData } from '../../agent/untrusted.ts';
import type { PermissionMode, Settings } from '../../contract/settings.ts';
import { toolGroupSchema } from '../../contract/settings.ts';
import type { Project } from '../../ecosystems/types.ts';
import { shortCommand } from '../../proof/describe.ts';
import type { Sandbox } from '../../sandbox/types.ts';
import type { SetupFailure } from '../../workspace/setup.ts';
import type { Workspace } from '../../workspace/types.ts';
import type { Run } from '../run.ts';
import { repositoryMap } from './repository-map.ts';

const MAX_COMMANDS = 6;
const EXAMPLE_BYTES = 4000;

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
  return `${advice}\n${asData('setup', `$ ${shortCommand(command)}\n${excerpt}`)}`;
}

function listed(label: string, commands: readonly string[]): string[] {
  const rest = commands.length > MAX_COMMANDS ? [`and ${commands.length - MAX_COMMANDS} more`] : [];
  const lines = [...commands.slice(0, MAX_COMMANDS).map(shortCommand), ...rest];
  return lines.length > 1
    ? [`${label}:`, ...lines.map((line) => `- ${line}`)]
    : lines.map((line) => `${label}: ${line}`);
}

/** A detected command depends on its files, so it is shown for one test file in each language. */
async function exampleTestCommands(project: Project, sandbox: Sandbox): Promise<string[]> {
  const tests = project.paths.filter((path) => project.roleOf(path) === 'test');
  const byLanguage = Map.groupBy(tests, (path) => project.testSyntax(path));
  const examples = [...byLanguage.values()].map(async ([path = '']) => {
    const file = await sandbox.readFile(path, { maxBytes: EXAMPLE_BYTES }).catch(() => undefined);
    return project.testCommands([{ path, text: new TextDecoder().decode(file?.content) }]);
  });
  return (await Promise.all(examples)).flat();
}

export async function describeEnvironment(
  { request, settings, permissionMode }: Run,
  { workspace, commit, inPlace }: { workspace: Workspace; commit?: string; inPlace?: boolean },
): Promise<string> {
  const { sandbox } = workspace;
  const project = await workspace.project();
  const setupFailure = inPlace ? undefined : (await workspace.testbed())?.setupFailure;
  const [ripgrep, tests, map] = await Promise.all([
    sandbox.run({ cmd: 'command -v rg' }),
    settings.test
      ? listed('Test command', [settings.test])
      : exampleTestCommands(project, sandbox).then((commands) => listed('Test command, for example', commands)),
    repositoryMap(project.paths),
  ]);
  const hasSetUp = !inPlace && !setupFailure;
  // These hold names from the repository.
  const facts = [
    ...listed('Setup has run', hasSetUp ? project.setup : []),
    ...tests,
    ...listed('Checks', project.checks([])),
    map,
  ];
  return [
    `Workspace: ${sandbox.root}`,
    `Date: ${request.requestedAt.slice(0, 10)}`,
    commit && `Commit: ${commit}`,
    `Search with: ${ripgrep.code === 0 ? 'rg' : commit ? 'git grep' : 'grep -r'}`,
    setupFailure && describeSetupFailure(setupFailure),
    !inPlace && permissionMode !== 'read-only' && `Leave alone: ${settings.protectedPaths.join(', ')}`,
    asData('repository', facts.join('\n')),
  ]
    .filter(Boolean)
    .join('\n');
}
