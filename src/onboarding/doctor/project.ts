import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OWN_MACHINE } from '../../contract/policy.ts';
import { ECOSYSTEMS } from '../../ecosystems/list.ts';
import type { Project } from '../../ecosystems/types.ts';
import { localRemote, resolveLocal } from '../../git/local.ts';
import { openMirror } from '../../git/mirror.ts';
import { ranNothing } from '../../proof/results.ts';
import { type CommandContext, type CommandRun, onTree, runCommand } from '../../proof/run-command.ts';
import { removeFolder } from '../../sandbox/folders.ts';
import { openTestbed } from '../../workspace/testbed.ts';
import type { WorkspaceOptions } from '../../workspace/types.ts';
import { type Finding, type Findings, failed, failedWith, ok, skipped, warning } from './finding.ts';

const EXCERPT_LINES = 15;

type Options = Pick<WorkspaceOptions, 'settings' | 'machine' | 'emit' | 'signal'>;

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

function judge(topic: 'build' | 'check', run: CommandRun): Finding {
  const { command, result, exitCode, durationMs, excerpt, blockedHosts } = run;
  if (result === 'passed') {
    const remedy = 'Add a test, or list the command that runs yours under `checks`.';
    return ranNothing(run)
      ? warning(topic, `\`${command}\` passes, and runs no test.`, remedy)
      : ok(topic, `${command} (${seconds(durationMs)})`);
  }
  const ending = result === 'failed' ? `exited with code ${exitCode}` : `was stopped (${result})`;
  const evidence = excerpt.trim().split('\n').slice(-EXCERPT_LINES).join('\n');
  const remedies = {
    build:
      'Tests that need its output cannot pass. Mend it, or set both `test` and `checks`, which leaves the build out.',
    check: 'A check that already fails vouches for no change. Mend it, or list others under `checks`.',
  };
  const remedy =
    blockedHosts.length > 0
      ? `It could not reach ${blockedHosts.join(', ')}. If it needs to, add that to \`network.allow\`.`
      : remedies[topic];
  return failed(topic, `\`${command}\` ${ending}.\n${evidence}`.trim(), remedy);
}

async function runChecks(context: CommandContext, { settings, emit }: Options): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const command of context.project.checks([])) {
    emit('run.progress', { text: `Checking: ${command}` });
    findings.push(judge('check', await runCommand(context, command, { timeoutMs: settings.limits.minutes * 60_000 })));
  }
  const remedy = 'List the commands that a change must not break under `checks` in .github/agent.yml.';
  return findings.length > 0 ? findings : [warning('check', 'None is set or detected.', remedy)];
}

/** Does what a run does: sets up a fresh clone of HEAD, then runs the checks on a copy, off the network. */
export async function* checkProject(root: string, options: Options): Findings {
  const { machine, signal } = options;
  const head = await resolveLocal(root, machine, 'HEAD');
  if (!head) return yield failed('setup', 'The repository has no commit to set up.', 'Make a first commit.');
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-doctor-'));
  try {
    const started = performance.now();
    const mirror = await openMirror({ path: join(folder, 'mirror.git'), machine, remote: localRemote(root) });
    const commit = await mirror.fetch(head, { signal });
    const mode = { permissionMode: 'workspace-write', policy: OWN_MACHINE } as const;
    const testbed = await openTestbed({ ...options, ...mode, folder, mirror, commit });
    const { project } = testbed;
    const done = `on a fresh clone of ${commit.slice(0, 7)} (${seconds(performance.now() - started)})`;
    yield ok('setup', project.setup.length > 0 ? `it ran ${done}` : 'there is nothing to install');
    yield* describeRecipe(project);
    yield* await onTree(testbed, { tree: commit, changedPaths: [], signal }, async (context, failedBuild) => [
      ...(failedBuild ? [judge('build', failedBuild)] : []),
      ...(await runChecks(context, options)),
    ]);
  } catch (error) {
    signal.throwIfAborted();
    yield failedWith('setup', error);
  } finally {
    await removeFolder(folder);
  }
}

/** The recipe that a run would follow, with where each line came from, and what was left out. */
function describeRecipe(project: Project): Finding[] {
  const { toolchains, env, services, leftOut, wholeSuite } = project.recipe;
  const line = (text: string, source: string) => ok('recipe', `${text}  (from ${source})`);
  const commands = (part: string, list: readonly string[]) =>
    list.map((command) => line(`${part}: ${command}`, project.sourceOf(command)));
  return [
    ...toolchains.map(({ tool, wanted, used, met, source }) => {
      if (met) return ok(tool, `${used}; ${source} asks for ${wanted}`);
      const action = ECOSYSTEMS.find(({ toolchain }) => toolchain?.tool === tool)?.toolchain?.setupAction;
      const remedy = `It could not be fetched. Put it on PATH; in a workflow, with ${action} in a step before Pullwright's.`;
      return (used ? warning : failed)(
        tool,
        `${source} asks for ${wanted}, and the sandbox has ${used ?? 'none'}.`,
        remedy,
      );
    }),
    ...Object.entries(env).map(([name, { value, source }]) => line(`variable: ${name}=${value}`, source)),
    ...Object.entries(services).map(([name, { source }]) => line(`service: ${name}`, source)),
    ...commands('setup', project.setup),
    ...commands('build', project.build([])),
    ...commands('check', project.checks([])),
    ...(wholeSuite
      ? [
          skipped(
            'recipe',
            'Test files do not run by themselves, so a proof runs the whole suite.',
            'Set `test` to make it quicker.',
          ),
        ]
      : []),
    ...leftOut.map(({ what, source, reason }) => skipped('recipe', `left out: ${what}  (from ${source})`, reason)),
  ];
}
