import { posix } from 'node:path';
import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import { toolFoldersFor } from '../ecosystems/list.ts';
import type { Command } from '../sandbox/types.ts';
import { patchWorkspace } from './apply-patch.ts';
import { install, needsSchema, obtain } from './needs.ts';
import { COMMAND_TIMEOUT_MS, carryOver, OUTPUT_TOKENS, showResult } from './output.ts';
import { workspacePath } from './paths.ts';
import { yieldTimeSchema } from './sessions.ts';
import { defineTool, type ToolScope } from './tool.ts';

/** Long enough for an ordinary test run, since each poll costs a turn. */
const DEFAULT_YIELD_MS = 120_000;
const MAX_NAMED_PATHS = 20;
const PATCH_COMMAND = /^\s*(?:cd\s+(?<quote>['"]?)(?<folder>[^\n'"&;]+?)\k<quote>\s*&&\s*)?apply_?patch(?=[\s<]|$)/;
const HERE_DOCUMENT = /^\s*<<-?\s*(['"]?)(?<word>\w+)\1[^\S\n]*\n(?<patch>.*)\n\s*\k<word>\s*$/s;

const input = z.object({
  cmd: z.string().min(1),
  workdir: z.string().default('.'),
  tty: z.boolean().default(false),
  yield_time_ms: yieldTimeSchema.describe(`Default ${DEFAULT_YIELD_MS}; set it low for a server or prompt`),
  needs: needsSchema.prefault({}).describe('Ask for more access, for this command alone'),
});

type Input = z.infer<typeof input>;

export const execCommand = defineTool({
  name: 'exec_command',
  group: 'shell',
  description:
    'Run a shell command. If still running at yield_time_ms, it returns a session_id. ' +
    'Commands in one response run at once: join dependent ones with &&.',
  input,
  acts: true,
  isIndependent: ({ cmd, needs }) =>
    !patchInCommand(cmd) && !needs.write && needs.hosts.length === 0 && needs.packages.length === 0,
  async run(call, scope) {
    const { cmd, workdir, needs } = call;
    const embedded = patchInCommand(cmd);
    if (embedded) {
      if (!embedded.patch || !scope.settings.allowedTools.includes('patch')) {
        throw new ToolRefusal('Not run: apply_patch is a tool, not a program. Send the patch alone as its input.');
      }
      return patchWorkspace(
        embedded.patch,
        posix.resolve(scope.workspace.sandbox.root, workdir, embedded.folder),
        scope,
      );
    }

    const grant = await obtain(cmd, needs, scope);
    scope.touch([
      workdir,
      ...pathsNamedIn(cmd).map((path) => posix.resolve(scope.workspace.sandbox.root, workdir, path)),
    ]);
    const installed = needs.packages.length > 0 ? await install(needs, workdir, scope) : undefined;
    if (installed && !installed.ok) return installed;

    const command = {
      cmd,
      workdir,
      toolFolders: toolFoldersFor(folderOfCommand(call, scope.workspace.sandbox.root)),
      tty: call.tty,
      grantedHosts: grant.hosts,
      timeoutMs: COMMAND_TIMEOUT_MS,
      signal: scope.signal,
    };
    const result = await (grant.write ? runWritable(command, scope) : startSession(call, command, scope));
    return installed ? { ...result, text: `${installed.text}\n${result.text}` } : result;
  },
});

/** Where the command does its work: models write `cd web && ...` as often as they set `workdir`. */
function folderOfCommand({ cmd, workdir }: Input, root: string): string {
  const [, target = '.'] = /^\s*cd\s+["']?([^\s"';&|]+)/.exec(cmd) ?? [];
  return workspacePath(root, posix.resolve(root, workdir, target)) ?? '';
}

/** A guess, which only decides when a folder's `AGENTS.md` is shown. */
const pathsNamedIn = (cmd: string) =>
  cmd
    .split(/[^\p{L}\p{N}_@./-]+/u)
    .filter((word, index, words) => word.includes('/') || words[index - 1] === 'cd')
    .slice(0, MAX_NAMED_PATHS);

async function startSession(
  { cmd, tty, yield_time_ms }: Input,
  command: Command,
  scope: ToolScope,
): Promise<ToolResult> {
  // An open input makes a stray `cat` wait in vain, and ripgrep search it instead of the files.
  const takesInput = tty || (yield_time_ms !== undefined && !/\brg\s/.test(cmd));
  const running = await scope.workspace.sandbox.start(
    takesInput ? command : { ...command, cmd: `exec </dev/null; ${cmd}` },
  );
  const session = { cmd, command: running, tty, takesInput, hosts: [...(command.grantedHosts ?? [])] };
  return scope.sessions.begin(session, yield_time_ms ?? DEFAULT_YIELD_MS, scope.signal);
}

/** It runs to its end and leaves no session, through which later input would share the grant. */
function runWritable(command: Command, scope: ToolScope): Promise<ToolResult> {
  return scope.workspace.withWritable('read-write', async (sandbox) => {
    const result = await sandbox.run(command);
    const { output } = result;
    const path =
      output.bytes > OUTPUT_TOKENS ? await carryOver(output.path, sandbox, scope.workspace.sandbox) : output.path;
    const shown = await showResult({ ...result, output: { ...output, path } });
    return { ...shown, text: [shown.text, ...scope.blockedHosts.report(sandbox.takeBlockedHosts())].join('\n') };
  });
}

/** Models that learned on other tools send `apply_patch <<EOF` to the shell. `patch` is absent when more is mixed in. */
export function patchInCommand(cmd: string): { folder: string; patch?: string } | undefined {
  const start = PATCH_COMMAND.exec(cmd);
  if (!start) return undefined;
  return { folder: start.groups?.folder ?? '.', patch: HERE_DOCUMENT.exec(cmd.slice(start[0].length))?.groups?.patch };
}
