import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { OFFLINE } from '../../src/sandbox/network.ts';
import { openSandbox } from '../../src/sandbox/open.ts';
import { textOf } from '../../src/sandbox/output.ts';
import { tempFolder } from '../support/folders.ts';

export const machineWith = (env = {}, hiddenPaths = []) => ({ env: { ...process.env, ...env }, hiddenPaths });

/** A sandbox on a new folder, closed when the test ends. `sh` gives what a line printed. */
export async function testSandbox({ files = {}, workspace = {}, ...spec } = {}) {
  const folder = workspace.hostPath ?? tempFolder(files);
  const sandbox = await openSandbox({
    machine: machineWith(),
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
export async function testServer(handler = (_request, response) => response.end('reached')) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { server, port: server.address().port };
}
