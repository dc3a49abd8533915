import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import { covers, parseHostPattern } from '../sandbox/hosts.ts';
import { showResult } from './output.ts';
import { insideWorkspace } from './paths.ts';
import type { ToolScope } from './tool.ts';

const MANIFEST_EDITS = 'Any edit to a manifest or lockfile is part of your change: undo it unless the change needs it.';

const hostSchema = z
  .string()
  .toLowerCase()
  .regex(/^[\da-z][\d.a-z-]*(:\d{1,5})?$/, 'Give one host by name, as in example.com or example.com:8443');

export const needsSchema = z.object({
  hosts: z.array(hostSchema).default([]),
  write: z.boolean().default(false),
  packages: z
    .array(z.string().regex(/^[@\w]/, 'Give a package by name'))
    .default([])
    .describe('Dependencies to add to the project first; needs no approval'),
  dev: z.boolean().optional().describe('True if only tests or tools use them'),
  reason: z.string().default(''),
});

export type Needs = z.infer<typeof needsSchema>;

/** Settles what a command may have, and returns the grant. Nobody is asked for what the run has already. */
export async function obtain(cmd: string, needs: Needs, scope: ToolScope): Promise<Pick<Needs, 'hosts' | 'write'>> {
  const { settings, permissionMode } = scope;
  const isSandboxed = permissionMode !== 'full-access';
  const isClosed = (host: string) =>
    settings.sandboxMode !== 'public' &&
    !settings.network.allow.some((entry) => covers(entry, parseHostPattern(host) ?? { host }));
  const isOffline = isSandboxed && settings.sandboxMode === 'offline';
  if (isOffline && needs.hosts.length + needs.packages.length > 0) {
    const blocked = scope.blockedHosts.report(needs.hosts);
    throw new ToolRefusal(['Not run: sandboxMode is offline, which no approval lifts.', ...blocked].join('\n'));
  }
  if (needs.packages.length > 0 && permissionMode === 'read-only') {
    throw new ToolRefusal('Not run: a read-only run cannot install packages. Work with what is there.');
  }
  const grant = {
    hosts: isSandboxed ? needs.hosts.filter(isClosed) : [],
    write: needs.write && permissionMode === 'read-only',
  };
  if (settings.approvalPolicy === 'never') scope.blockedHosts.report(grant.hosts);
  const action = needs.packages.length > 0 ? `# after installing ${JSON.stringify(needs.packages)}\n${cmd}` : cmd;
  await scope.approvals.require({ tool: 'exec_command', action, reason: needs.reason, ...grant }, scope.signal);
  return grant;
}

export async function install({ packages, dev }: Needs, workdir: string, scope: ToolScope): Promise<ToolResult> {
  const folder = insideWorkspace(scope.workspace.sandbox.root, workdir);
  const result = await scope.workspace.install(packages, folder, scope.signal, dev);
  if (result.code !== 0) {
    return { ok: false, text: `The install failed, so the command was not run.\n${(await showResult(result)).text}` };
  }
  const usesPip = (await scope.workspace.project()).ecosystems.includes('pip');
  const advice = usesPip ? 'pip edits no manifest, and the proof gets only what one declares.' : MANIFEST_EDITS;
  return { ok: true, text: `Installed ${packages.join(', ')}. ${advice}` };
}
