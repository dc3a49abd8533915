import type { Host } from '../../tasks/host.ts';
import type { Context } from '../context.ts';

/** What the operator lends to every run alike. */
export function operatorHost({ config, folder }: Context): Omit<Host, 'events' | 'signal'> {
  const { env, policy, secrets, registryCredentials, pollMs } = config;
  return {
    machine: { env, hiddenPaths: folder.hiddenPaths },
    model: { ...config.model, keySource: "The server's operator must set OPENAI_API_KEY." },
    policy,
    secrets,
    registryCredentials,
    pollMs,
  };
}
