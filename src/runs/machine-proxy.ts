import { UserError } from '../contract/errors.ts';
import type { Environment } from '../contract/machine.ts';

/** Node's `fetch`, which carries every call to GitHub, ignores the machine's proxy until the process is told of it. */
export function useMachineProxy(env: Environment): void {
  if (!(env.https_proxy || env.HTTPS_PROXY || env.http_proxy || env.HTTP_PROXY)) return;
  try {
    // Absent before Node 24.14, where NODE_USE_ENV_PROXY=1 does the same.
    process.getBuiltinModule('node:http').setGlobalProxyFromEnv?.(env);
  } catch {
    // Node's own message would show the proxy's password.
    throw new UserError('HTTPS_PROXY or HTTP_PROXY is not a URL. Write it as http://HOST:PORT.');
  }
}
