import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createClient } from '../../src/client/client.ts';
import { machineEnv } from '../fakes/runner.ts';

export const API_TOKEN = 'api-token-0123456789abcdef';

/** Starts `serve` or `worker` from a bundle, and returns once it is ready. A `launcher` must end in `exec`. */
export async function startProcess(dist, command, { env, cwd, launcher = [] } = {}) {
  const [program, ...args] = [...launcher, process.execPath, join(dist, 'cli.js'), command];
  const child = spawn(program, args, {
    cwd,
    env: { ...machineEnv(), HOST: '127.0.0.1', PORT: '0', PULLWRIGHT_API_TOKEN: API_TOKEN, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close').then(([code]) => code);
  const logs = [];
  const url = await new Promise((resolve, reject) => {
    exited.then((code) => reject(new Error(`${command} ended with ${code}: ${output}`)));
    createInterface(child.stdout).on('line', (line) => {
      logs.push(JSON.parse(line));
      if (logs.at(-1).msg === 'ready') resolve(logs.at(-1).url);
    });
  });
  const end = (signal) => {
    child.kill(signal);
    return exited;
  };

  return {
    url,
    pid: child.pid,
    /** The parsed lines of the log. */
    logs,
    output: () => output,
    /** The package's own client, with the API token. */
    client: createClient({ url, token: API_TOKEN }),
    /** `fetch` of a path, with the API token unless `token` is another or null. With a `body` it posts JSON. */
    request: (path, { token = API_TOKEN, body, headers, ...init } = {}) =>
      fetch(url + path, {
        method: body === undefined ? 'GET' : 'POST',
        body: typeof body === 'object' ? JSON.stringify(body) : body,
        headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
        ...init,
      }),
    /** Both resolve with the exit code. */
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
  };
}
