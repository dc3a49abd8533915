import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { ExecutorConfig } from '../protocol.ts';
import { splice } from '../splice.ts';
import type { Commands } from './commands.ts';

/**
 * Carries loopback connections to the host's proxy, and gives the port that stands for it. Each one opens with a
 * line that names a forwarded port, a grant or nothing.
 */
export async function startRelay(relay: NonNullable<ExecutorConfig['relay']>, commands: Commands): Promise<number> {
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
