import { execa } from 'execa';
import { UserError } from '../../contract/errors.ts';
import type { Machine } from '../../contract/machine.ts';
import { findProgram, proxyEnvironment, trustedPath } from '../environment.ts';
import { appArmorProfile, readKernelFacts } from './program.ts';

const INSTALL_MS = 300_000;
const SMALLEST_SANDBOX = ['--unshare-all', '--unshare-user', '--ro-bind', '/', '/', '--', '/bin/true'];

/**
 * Gets a GitHub-hosted runner ready for the sandbox. Any other machine is someone's own and is left alone:
 * `openSandbox` names the remedy there.
 */
export async function ensureBubblewrap(machine: Machine, log: (line: string) => void, kernel = readKernelFacts()) {
  if (machine.env.RUNNER_ENVIRONMENT !== 'github-hosted' || process.platform !== 'linux') return;
  const folders = trustedPath(machine.env);
  const env = { ...proxyEnvironment(machine.env), PATH: folders.join(':') };
  const options = { env, extendEnv: false, reject: false, timeout: INSTALL_MS, cwd: '/' } as const;
  const sudo = findProgram('sudo', folders);
  const asRoot = (command: string[], input = '') => {
    const [program = '', ...args] = sudo ? [sudo, '--non-interactive', ...command] : command;
    return execa(program, args, { ...options, input });
  };

  if (!findProgram('bwrap', folders)) {
    log('Installing bubblewrap.');
    const install = () => asRoot(['apt-get', 'install', '-qq', '-y', '-o', 'DPkg::Lock::Timeout=120', 'bubblewrap']);
    // The image's package lists are usually fresh enough, and updating them takes longer than the install.
    let result = await install();
    if (result.failed) result = await asRoot(['apt-get', 'update', '-qq']).then(install);
    if (result.failed) {
      const cause = result.stderr || result.shortMessage;
      throw new UserError(`Installing bubblewrap failed. Install it in an earlier step of the job.\n${cause}`);
    }
  }

  const program = findProgram('bwrap', folders);
  if (!program || !kernel.appArmorRestricts || !(await execa(program, SMALLEST_SANDBOX, options)).failed) return;
  log('Loading an AppArmor profile that lets bubblewrap create user namespaces.');
  const loaded = await asRoot(['apparmor_parser', '--replace', '--skip-cache'], appArmorProfile(program));
  if (loaded.failed) log(`The profile did not load: ${loaded.stderr || loaded.shortMessage}`);
}
