import type { OperatorPolicy } from '../contract/policy.ts';
import { type Settings, sandboxModeSchema } from '../contract/settings.ts';
import { covers, parseHostPattern } from './hosts.ts';
import type { NetworkPolicy } from './types.ts';

export const OFFLINE: NetworkPolicy = Object.freeze({ public: false, hosts: [], privateHosts: [] });

/** What commands may reach after setup: the repository's wish, within the operator's limits. */
export function networkFor(settings: Pick<Settings, 'sandboxMode' | 'network'>, policy: OperatorPolicy): NetworkPolicy {
  const narrowestFirst = sandboxModeSchema.options;
  const mode = narrowestFirst.find((option) => option === settings.sandboxMode || option === policy.sandboxMode);
  if (mode === 'offline') return OFFLINE;

  const { privateHosts } = policy;
  const mayBePrivate = (entry: string) => {
    const wanted = parseHostPattern(entry);
    if (!wanted) return false;
    return privateHosts === 'any' || privateHosts.some((listed) => covers(listed, wanted));
  };
  const hosts = settings.network.allow;
  return { public: mode === 'public', hosts, privateHosts: hosts.filter(mayBePrivate) };
}
