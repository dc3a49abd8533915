// The program inside the sandbox. It carries out the host's calls, and ends when its standard input does.
import { createInterface } from 'node:readline';
import type { ExecutorConfig, Method, Params, Result } from '../protocol.ts';
import { Commands } from './commands.ts';
import { readFile, writeFiles } from './files.ts';
import { startRelay } from './relay.ts';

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

await serve();
