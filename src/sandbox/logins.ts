// Which requests the proxy adds a registry's credential to. Commands hold only a stand-in for it.
import { type Endpoint, endpointOf } from './hosts.ts';
import type { RegistryLogin } from './types.ts';

/** What commands see in place of a secret. */
export const STAND_IN = 'withheld';

export const isLoopbackName = (host: string): boolean => ['localhost', '127.0.0.1', '::1', '[::1]'].includes(host);

export const endpointOfUrl = (url: URL): Endpoint => endpointOf(url.host, url.protocol === 'https:' ? 443 : 80);

/** A forwarded port is reached under any of loopback's names. */
export function loginsAt(logins: readonly RegistryLogin[], target: Endpoint): RegistryLogin[] {
  return logins.filter(({ url }) => {
    const { host, port } = endpointOfUrl(new URL(url));
    return port === target.port && (host === target.host || (isLoopbackName(host) && isLoopbackName(target.host)));
  });
}

/** Git asks for a repository's objects with a POST. */
export const isRead = (method: string | undefined, { pathname }: URL): boolean =>
  method === 'GET' || method === 'HEAD' || (method === 'POST' && pathname.endsWith('/git-upload-pack'));

export const holdsStandIn = (value: string): boolean =>
  value.includes(STAND_IN) || Buffer.from(value.replace(/^basic +/i, ''), 'base64').includes(STAND_IN);

/**
 * The header for a request that came with `sent`. A login serves the paths below its own. It serves the rest of its
 * origin only where the tool itself sent the stand-in, as pip and npm do for a registry's files.
 */
export function authorizationFor(logins: readonly RegistryLogin[], url: URL, sent?: string): string | undefined {
  if (sent && !holdsStandIn(sent)) return sent;
  const sharedFolders = (login: RegistryLogin) => {
    const own = new URL(login.url).pathname.split('/').filter(Boolean);
    const asked = url.pathname.split('/').slice(1);
    const differs = own.findIndex((name, index) => name !== asked[index]);
    return { login, covers: differs === -1, count: differs === -1 ? own.length : differs };
  };
  const nearestFirst = loginsAt(logins, endpointOfUrl(url))
    .filter((login) => new URL(login.url).protocol === url.protocol)
    .map(sharedFolders)
    .sort((one, other) => other.count - one.count);
  return (nearestFirst.find(({ covers }) => covers) ?? (sent ? nearestFirst[0] : undefined))?.login.authorization;
}
