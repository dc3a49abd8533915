import { readFile, rm, writeFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext, type SecureContext } from 'node:tls';
import { execa } from 'execa';
import { messageOf, UserError } from '../contract/errors.ts';
import type { Environment } from '../contract/machine.ts';
import { authoritiesOf } from './http-client.ts';
import { endpointOfUrl } from './logins.ts';
import type { RegistryLogin } from './types.ts';

const NEW_CERTIFICATE = 'req -x509 -config /dev/null -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256';

export interface Authority {
  /** A file of the machine's authorities and this one. */
  bundle: string;
  /** Answers for every registry. */
  context: SecureContext;
}

/**
 * Lets the proxy answer in the registries' names, for one sandbox. Their addresses then stay as they are, in lockfiles
 * too. The authority's key signs one certificate and is deleted. Of `folder`, a sandbox may see only the bundle.
 */
export async function createAuthority(
  logins: readonly RegistryLogin[],
  { folder, path, env }: { folder: string; path: string; env: Environment },
): Promise<Authority> {
  const certify = (name: string, extensions: readonly string[], signer: readonly string[] = []) => {
    const files = ['-subj', `/CN=Pullwright ${name}`, '-keyout', `${name}.key`, '-out', `${name}.pem`];
    const args = [
      ...NEW_CERTIFICATE.split(' '),
      ...files,
      ...signer,
      ...extensions.flatMap((text) => ['-addext', text]),
    ];
    return execa('openssl', args, { cwd: folder, env: { PATH: path }, extendEnv: false }).catch((error: unknown) => {
      throw new UserError(
        `Registry credentials need OpenSSL 3 on PATH. Install the openssl package.\n${messageOf(error)}`,
      );
    });
  };
  // Through a proxy, npm checks a bare address as if it were localhost.
  const hosts = new Set(['localhost', '127.0.0.1', ...logins.map(({ url }) => endpointOfUrl(new URL(url)).host)]);
  const names = Array.from(hosts, (host) => `${isIP(host) ? 'IP' : 'DNS'}:${host}`);
  await certify('authority', [
    'basicConstraints=critical,CA:TRUE',
    'keyUsage=critical,keyCertSign',
    'subjectKeyIdentifier=hash',
  ]);
  await certify(
    'proxy',
    [`subjectAltName=${names.join(',')}`, 'extendedKeyUsage=serverAuth', 'authorityKeyIdentifier=keyid'],
    ['-CA', 'authority.pem', '-CAkey', 'authority.key'],
  );
  const read = (name: string) => readFile(join(folder, name), 'utf8');
  const context = createSecureContext({ key: await read('proxy.key'), cert: await read('proxy.pem') });
  await Promise.all(['authority.key', 'proxy.key'].map((name) => rm(join(folder, name))));
  const bundle = join(folder, 'authorities.pem');
  await writeFile(bundle, [...(await authoritiesOf(env)), await read('authority.pem')].join('\n'));
  return { bundle, context };
}
