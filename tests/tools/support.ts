import { onTestFinished } from 'vitest';
import { ToolRefusal } from '../../src/agent/toolbox.ts';
import { UserError } from '../../src/contract/errors.ts';
import { OWN_MACHINE } from '../../src/contract/policy.ts';
import { settingsSchema } from '../../src/contract/settings.ts';
import { loadInstructions } from '../../src/settings/instructions.ts';
import { filesInFolder } from '../../src/settings/trusted-files.ts';
import { parseArguments } from '../../src/tools/tool.ts';
import { createToolbox } from '../../src/tools/toolbox.ts';
import { openInPlace } from '../../src/workspace/in-place.ts';
import { machineWith } from '../sandbox/support.ts';
import { tempFolder, tempRepository, writeFiles } from '../support/folders.ts';

export const patchOf = (...lines) => ({ input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') });

/** A toolbox over a real sandbox on a new repository, closed when the test ends. `sh` gives a command's result text. */
export async function testToolbox({
  files = {},
  uncommitted = {},
  trusted = {},
  settings = {},
  permissionMode = 'workspace-write',
  machine = machineWith(),
  ...context
} = {}) {
  const folder = tempRepository(files);
  writeFiles(folder, uncommitted);
  const events = [];
  const { signal: runSignal } = new AbortController();
  const run = {
    settings: settingsSchema.parse(settings),
    permissionMode,
    emit: (type, data) => events.push({ type, data }),
  };
  const workspace = await openInPlace({
    ...run,
    workdir: folder,
    folder: tempFolder(),
    machine,
    policy: OWN_MACHINE,
    signal: runSignal,
  });
  const instructions = await loadInstructions([{ files: filesInFolder(tempFolder(trusted)), values: {} }]);
  const servers =
    settings.mcp &&
    (await (
      await import('../../src/tools/mcp/servers.ts')
    ).startMcpServers(run.settings.mcp, { ...run, sandbox: workspace.sandbox, signal: runSignal }));
  const toolbox = createToolbox({ ...run, workspace, instructions, ...context }, servers?.tools);
  onTestFinished(async () => {
    await servers?.close();
    await toolbox.close();
    await workspace.close();
  });
  // What a test then does to the folder must come after the workspace has noted how it began.
  await workspace.takeFileChanges();

  const call = (name, input, signal = runSignal) =>
    toolbox.call(
      { callId: 'call', name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
      signal,
    );
  const sh = async (cmd, options) => (await call('exec_command', { cmd, ...options })).text;
  const emitted = (wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => data);
  return { toolbox, workspace, folder, call, sh, emitted };
}

/** The text that a tool which needs no sandbox answers or refuses with. */
export const answerOf = (tool, input, scope) =>
  tool.run(parseArguments(tool, JSON.stringify(input)), scope).then(
    ({ text }) => text,
    (error) => (error instanceof ToolRefusal || error instanceof UserError ? error.message : Promise.reject(error)),
  );
