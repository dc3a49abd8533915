import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { SANDBOX_NEEDS } from '../../src/ecosystems/list.ts';
import { OFFLINE } from '../../src/sandbox/network.ts';
import { openSandbox } from '../../src/sandbox/open.ts';
import { textOf } from '../../src/sandbox/output.ts';
import { tempFolder } from '../support/folders.ts';

export const machineWith = (env = {}, hiddenPaths = []) => ({ env: { ...process.env, ...env }, hiddenPaths });

/** A folder of shell scripts, to put first on `PATH`. */
export function programs(scripts) {
  const folder = tempFolder();
  for (const [name, body] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  return folder;
}

/** A sandbox on a new folder, closed when the test ends. `sh` gives what a line printed. */
export async function testSandbox({ files = {}, workspace = {}, ...spec } = {}) {
  const folder = workspace.hostPath ?? tempFolder(files);
  const sandbox = await openSandbox({
    machine: machineWith(),
    toolchains: SANDBOX_NEEDS,
    isolation: 'bubblewrap',
    workspace: { hostPath: folder, path: '/workspace', access: 'read-write', ...workspace },
    network: OFFLINE,
    env: {},
    ...spec,
  });
  onTestFinished(() => sandbox.close());
  const sh = async (cmd, options = {}) => textOf((await sandbox.run({ cmd, ...options })).output).trimEnd();
  return { sandbox, folder, sh };
}

/** A loopback server on the host, closed when the test ends. */
export async function testServer(handler = (_request, response) => response.end('reached'), host = '127.0.0.1') {
  const server = createServer(handler);
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { server, port: server.address().port };
}
