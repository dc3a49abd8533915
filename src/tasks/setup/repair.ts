// The last source of a recipe: a model finds setup commands, and the host replays them from clean.
import type { ToolResult } from '../../agent/toolbox.ts';
import { asData } from '../../agent/untrusted.ts';
import { type CommandRun, onTree, runCommand } from '../../proof/run-command.ts';
import { statementsOf } from '../../recipe/statements.ts';
import type { Submission } from '../../tools/context.ts';
import { openCheckout } from '../../workspace/checkout.ts';
import { catchSetupFailure, SetupFailure } from '../../workspace/setup.ts';
import { openTestbed } from '../../workspace/testbed.ts';
import type { Testbed, TestbedOptions } from '../../workspace/types.ts';
import type { Run } from '../run.ts';
import { ACCEPTED, withSession } from '../session/session.ts';
import instructions from './repair.md';

const MAX_REPLAYS = 3;
const FENCED = /^```[^\n]*\n([\s\S]*?)^```/m;

/** Builds the base commit and runs its checks, as a proof would. */
export const runChecksAtBase = (testbed: Testbed, signal: AbortSignal): Promise<CommandRun[]> =>
  onTree(testbed, { tree: testbed.base, changedPaths: [], signal }, async (context) => {
    const runs: CommandRun[] = [];
    for (const command of context.project.checks([])) runs.push(await runCommand(context, command));
    return runs;
  });

const shows = ({ result, report }: CommandRun) =>
  result === 'passed' || report?.tests.some(({ status }) => status === 'passed');

/** Says what is wrong with the commands, if anything is. */
async function replay(options: TestbedOptions): Promise<string | undefined> {
  const testbed = await catchSetupFailure(openTestbed(options));
  if (testbed instanceof SetupFailure) return `${testbed.command}\n${testbed.reason}\n${testbed.excerpt}`;
  try {
    const runs = await runChecksAtBase(testbed, options.signal);
    const [first] = runs;
    return first && !runs.some(shows)
      ? `They ran, but then no check passes.\n$ ${first.command}\n${first.excerpt}`
      : undefined;
  } finally {
    await testbed.close();
  }
}

/** The model sees neither the issue nor the thread, so nothing in them can shape what the proof runs on. */
export async function repairSetup(
  run: Run,
  given: TestbedOptions,
  failure: SetupFailure,
): Promise<string[] | undefined> {
  run.emit('run.progress', { text: 'Setup failed, so the model looks for commands that work' });
  const options = { ...given, registryCredentials: undefined, trustedCommit: undefined, setupCache: undefined };
  let working: string[] | undefined;
  let replays = 0;

  async function submit({ outcome, summary }: Submission, signal: AbortSignal): Promise<ToolResult> {
    if (outcome === 'blocked') return ACCEPTED;
    const script = FENCED.exec(summary.replaceAll('\r\n', '\n'))?.[1] ?? '';
    // A line stays whole, since `cd web && npm ci` means nothing in halves.
    const commands = statementsOf(script, { splitLists: false });
    const problem =
      commands.length > 0
        ? await replay({ ...options, signal, modelSetup: commands })
        : 'The summary has no fenced block of commands.';
    if (problem) return { ok: false, text: asData('replay', problem), endsTurn: ++replays >= MAX_REPLAYS };
    working = commands;
    return ACCEPTED;
  }

  const workspace = await openCheckout({ ...options, modelSetup: [], reachesRegistries: true });
  try {
    const { permissionMode, commit } = options;
    await withSession(
      { ...run, hosted: undefined },
      { workspace, permissionMode, commit },
      { fresh: true, tools: { submit } },
      (say) => say([instructions.trim(), asData('setup', `$ ${failure.command}\n${failure.excerpt}`)]),
    );
    return working;
  } finally {
    await workspace.close();
  }
}
