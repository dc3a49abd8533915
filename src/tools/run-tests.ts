import { z } from 'zod';
import type { ToolResult } from '../agent/toolbox.ts';
import { shellJoin } from '../sandbox/shell.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { COMMAND_TIMEOUT_MS, carryOver } from './output.ts';
import { insideWorkspace } from './paths.ts';
import { defineTool, ToolRefusal, type ToolScope } from './tool.ts';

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
    if (permissionMode !== 'read-only') return runIn(workspace.sandbox, files, scope);
    return workspace.withWritable('scratch', (sandbox) => runIn(sandbox, files, scope));
  },
});

async function runIn(sandbox: Sandbox, files: string[], scope: ToolScope): Promise<ToolResult> {
  const { workspace, blockedHosts, emit, signal } = scope;
  const [project, proof] = await Promise.all([workspace.project(), import('../proof/run-tests.ts')]);
  const changedPaths = [...files, ...(await scope.fileChanges.paths())];
  const runs = await proof.runTests({ sandbox, project, files, changedPaths, signal, timeoutMs: COMMAND_TIMEOUT_MS });
  if (runs.length === 0) {
    const missing = files.length > 0 ? 'No test runner is known for these files' : 'This project has no known checks';
    throw new ToolRefusal(`${missing}. Name test files like the existing ones, or run a command of your own.`);
  }
  const lines: string[] = [];
  for (const { outputPath, report, ...step } of runs) {
    emit('test.completed', { stage: 'model', ...step });
    lines.push(`$ ${step.command}`, step.result + (step.exitCode ? ` (exit ${step.exitCode})` : ''), step.excerpt);
    if (report.ranNothing) lines.push('The runner found no test to run, which proves nothing.');
    if (step.result === 'passed') continue;
    lines.push(
      `[Whole output: ${sandbox === workspace.sandbox ? outputPath : await carryOver(outputPath, sandbox, scope)}]`,
    );
  }
  lines.push(...blockedHosts.report(sandbox.takeBlockedHosts()));
  return { ok: runs.every(({ result }) => result === 'passed'), text: lines.filter(Boolean).join('\n') };
}
