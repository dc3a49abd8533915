import { posix } from 'node:path';
import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import type { TestTarget } from '../ecosystems/types.ts';
import { shortCommand } from '../proof/describe.ts';
import { isFailing, labelOf, ranNothing, testsOf } from '../proof/results.ts';
import { quotedList } from '../proof/wording.ts';
import { shellJoin } from '../sandbox/shell.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { COMMAND_TIMEOUT_MS, carryOver } from './output.ts';
import { insideWorkspace } from './paths.ts';
import { defineTool, type ToolScope } from './tool.ts';

const MAX_TEST_FILE_BYTES = 4 * 2 ** 20;
const MAX_NAMED = 20;

export const runTests = defineTool({
  name: 'run_tests',
  group: 'tests',
  description: "Build and run test files as the proof will; with none, the project's checks.",
  input: z.object({
    files: z.preprocess((files) => (typeof files === 'string' ? [files] : files), z.array(z.string())).optional(),
  }),
  acts: true,
  // It must see what earlier commands wrote, and two builds would share their output.
  isIndependent: () => false,
  async run(input, scope) {
    const { workspace, permissionMode, approvals, signal } = scope;
    const files = (input.files ?? []).map((file) => insideWorkspace(workspace.sandbox.root, file));
    await approvals.require({ tool: 'run_tests', action: shellJoin(['run_tests', ...files]) }, signal);
    scope.touch(files);
    const run = (sandbox: Sandbox) => runIn(sandbox, files, scope);
    if (permissionMode === 'read-only') return workspace.withWritable('scratch', run);
    const { result, restored } = await workspace.withoutLeftovers(run);
    if (restored.length === 0) return result;
    const putBack = `[The run changed ${quotedList(restored, MAX_NAMED)}, which was undone. To keep that, run the command yourself.]`;
    return { ...result, text: `${result.text}\n${putBack}` };
  },
});

/** Builds, then runs the files as the proof would. A build that fails does not keep the tests from running. */
async function runIn(sandbox: Sandbox, files: string[], scope: ToolScope): Promise<ToolResult> {
  const { workspace, blockedHosts, emit, signal } = scope;
  const [project, { build, runCommand }] = await Promise.all([workspace.project(), import('../proof/run-command.ts')]);
  const changedPaths = [...files, ...(await scope.fileChanges.paths())];
  const targets = await Promise.all(files.map((file) => readTarget(sandbox, file)));
  const commands = targets.length > 0 ? project.testCommands(targets) : project.checks(changedPaths);
  if (commands.length === 0) {
    const missing = files.length > 0 ? 'No test runner is known for these files' : 'This project has no known checks';
    throw new ToolRefusal(`${missing}. Name test files like the existing ones, or run a command of your own.`);
  }
  const context = { sandbox, project, signal };
  const options = { timeoutMs: COMMAND_TIMEOUT_MS, fewFiles: targets.length > 0 };
  const runs = await build(context, changedPaths, options);
  for (const command of commands) runs.push(await runCommand(context, command, options));

  const lines: string[] = [];
  for (const run of runs) {
    const { command, result, exitCode, durationMs, excerpt, outputPath } = run;
    emit('test.completed', { stage: 'model', command, result, exitCode, durationMs, excerpt });
    lines.push(`$ ${shortCommand(command)}`, result + (exitCode ? ` (exit ${exitCode})` : ''), excerpt);
    if (ranNothing(run)) lines.push('The runner found no test to run, which proves nothing.');
    const failing = testsOf([run]).filter(isFailing).map(labelOf);
    if (failing.length > 0) lines.push(`Not passing: ${quotedList(failing, MAX_NAMED)}.`);
    if (result === 'passed') continue;
    lines.push(
      `[Whole output: ${sandbox === workspace.sandbox ? outputPath : await carryOver(outputPath, sandbox, workspace.sandbox)}]`,
    );
  }
  lines.push(...blockedHosts.report(runs.flatMap((run) => run.blockedHosts)));
  return { ok: runs.every(({ result }) => result === 'passed'), text: lines.filter(Boolean).join('\n') };
}

async function readTarget(sandbox: Sandbox, file: string): Promise<TestTarget> {
  const absolute = posix.resolve(sandbox.root, file);
  const { content } = await sandbox.readFile(absolute, { maxBytes: MAX_TEST_FILE_BYTES });
  return { path: posix.relative(sandbox.root, absolute), text: new TextDecoder().decode(content) };
}
