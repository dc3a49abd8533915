import { UserError } from '../contract/errors.ts';
import { proxyEnvironment, withoutUserinfo } from './environment.ts';
import { scratchCopy } from './folders.ts';
import { executorArguments, type Isolation, type Layout, type Plan } from './isolation.ts';
import { hostEnvironment } from './toolchains.ts';
import type { Mount } from './types.ts';

/** `full-access`: the executor and a scrubbed environment, straight on the host. */
export const unconfined: Isolation = {
  confines: false,
  describe: async () => 'no isolation',
  async *layouts(plan) {
    yield unconfinedLayout(plan);
  },
  startFailure: (complaint) => new UserError(`The command runner could not start (${complaint || 'no message'}).`),
};

async function unconfinedLayout({ workspace, home, folders, machine, toolchains }: Plan): Promise<Layout> {
  const place = ({ hostPath, access }: Mount) =>
    access === 'scratch' ? scratchCopy(hostPath, folders.state) : hostPath;
  const [root, HOME] = await Promise.all([place(workspace), place(home)]);
  const proxies = Object.entries(proxyEnvironment(machine.env)).map(([name, url]) => [name, withoutUserinfo(url)]);
  const env = hostEnvironment(machine.env, toolchains);
  return {
    launch: {
      program: process.execPath,
      args: executorArguments(folders.own),
      env: { PATH: `/usr/bin:/bin:${env.PATH}` },
    },
    root,
    ownFolder: folders.own,
    outputFolder: folders.output,
    env: { ...env, ...Object.fromEntries(proxies), HOME },
  };
}
