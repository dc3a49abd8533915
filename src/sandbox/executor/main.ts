// The program inside the sandbox. It carries out the host's calls, and ends when its standard input does.

import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { ExecutorConfig, Method, Params, Result } from '../protocol.ts';
import { splice } from '../splice.ts';
import { Commands } from './commands.ts';
import { readFile, writeFiles } from './files.ts';

/**
 * Carries loopback connections to the host's proxy, and gives the port that stands for it. Each one opens with a
 * line that names a forwarded port, a grant or nothing.
 */
async function startRelay(relay: NonNullable<ExecutorConfig['relay']>, commands: Commands): Promise<number> {
  const listen = async (host: string, port: number, labelOf: (client: Socket) => string | number) => {
    const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
      const proxy = connect({ path: relay.socket, allowHalfOpen: true });
      proxy.write(`${labelOf(client)}\n`);
      splice(client, proxy);
    });
    await once(server.listen(port, host), 'listening');
    return (server.address() as AddressInfo).port;
  };
  for (const port of relay.forwardedPorts) {
    await listen('127.0.0.1', port, () => port).catch(({ code }) => {
      throw new Error(`localhost:${port} cannot be forwarded (${code}). Publish the service on a port above 1023.`);
    });
    // Not every kernel has IPv6.
    await listen('::1', port, () => port).catch(() => {});
  }
  return listen('127.0.0.1', 0, ({ remotePort = 0, localPort = 0 }) => commands.grantFor(remotePort, localPort) ?? '');
}

function evaluate(root: string, { source, input, env }: Params['evaluate']): unknown {
  const module: { exports: { default?: unknown } } = { exports: {} };
  process.chdir(root);
  new Function('module', 'require', 'input', 'env', source)(module, process.getBuiltinModule, input, env);
  return module.exports.default ?? null;
}

type Handlers = { [M in Method]: (params: Params[M]) => Result<M> | Promise<Result<M>> };

function handlersFor(config: ExecutorConfig): Handlers {
  const commands = new Commands(config);
  return {
    configure: async ({ relay }) => ({ proxyPort: relay && (await startRelay(relay, commands)) }),
    start: (params) => commands.start(params),
    wait: ({ id }) => commands.get(id).exit,
    take: ({ id }) => commands.get(id).capture.take(),
    write: ({ id, chars }) => commands.write(id, chars),
    kill: ({ id }) => commands.kill(id),
    readFile: (params) => readFile(config.root, params),
    writeFiles: ({ writes }) => writeFiles(config.root, writes),
    evaluate: (params) => evaluate(config.root, params),
  };
}

async function answer<M extends Method>(handlers: Handlers, request: { call: number; method: M; params: Params[M] }) {
  const { call, method, params } = request;
  const send = (reply: object) => process.stdout.write(`${JSON.stringify({ call, ...reply })}\n`);
  try {
    send({ result: await handlers[method](params) });
  } catch (error) {
    const { code = 'FAILED', message } = error as NodeJS.ErrnoException;
    send({ refusal: { code, message } });
  }
}

async function serve() {
  // Out of the way of `pkill node`.
  process.title = 'pullwright';
  let handlers: Handlers | undefined;
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    handlers ??= handlersFor(request.params);
    void answer(handlers, request);
  }
  process.exit();
}

void serve();
