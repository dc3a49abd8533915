// Finds bubblewrap, and explains why it will not start.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { UserError } from '../../contract/errors.ts';
import { findProgram } from '../environment.ts';

export interface Bubblewrap {
  program: string;
  version: string;
  offersOverlay: boolean;
  offersSizedTmpfs: boolean;
}

const described = new Map<string, Bubblewrap>();

export async function findBubblewrap(folders: readonly string[]): Promise<Bubblewrap> {
  if (process.platform !== 'linux') {
    throw new UserError(
      `The sandbox needs Linux, and this is ${process.platform}. Use a Linux runner, a virtual machine or WSL 2, or ` +
        'choose the permission mode full-access to run with no sandbox.',
    );
  }
  const program = findProgram('bwrap', folders);
  if (!program) {
    throw new UserError(
      'The sandbox needs bubblewrap, and bwrap is not on PATH. Install the bubblewrap package, for example with ' +
        '`sudo apt-get install bubblewrap`.',
    );
  }
  const found = described.get(program) ?? (await describe(program));
  described.set(program, found);
  return found;
}

async function describe(program: string): Promise<Bubblewrap> {
  const { stdout } = await promisify(execFile)(program, ['--version'], { env: {} }).catch(({ message }) => {
    throw new UserError(`${program} does not run. Install the bubblewrap package again.\n${message}`);
  });
  const version = stdout.replace('bubblewrap', '').trim();
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return { program, version, offersOverlay: major > 0 || minor >= 11, offersSizedTmpfs: major > 0 || minor >= 7 };
}

export interface KernelFacts {
  appArmorRestricts: boolean;
  userNamespacesOff: boolean;
  inContainer: boolean;
}

export function readKernelFacts(): KernelFacts {
  const setting = (name: string) => existsSync(`/proc/sys/${name}`) && readFileSync(`/proc/sys/${name}`, 'utf8').trim();
  return {
    appArmorRestricts: setting('kernel/apparmor_restrict_unprivileged_userns') === '1',
    userNamespacesOff: [setting('user/max_user_namespaces'), setting('kernel/unprivileged_userns_clone')].includes('0'),
    inContainer:
      existsSync('/.dockerenv') || existsSync('/run/.containerenv') || existsSync('/run/secrets/kubernetes.io'),
  };
}

export const appArmorProfile = (program: string) =>
  `abi <abi/4.0>, profile pullwright-bwrap "${program}" flags=(unconfined) { userns, }`;

function remedyFor(complaint: string, program: string, facts: KernelFacts): string {
  if (!/namespace|uid map|not permitted|permission denied|loopback/i.test(complaint)) {
    return 'Run `pullwright doctor` to check this machine.';
  }
  if (facts.userNamespacesOff) {
    return (
      'User namespaces are switched off. Run `sudo sysctl user.max_user_namespaces=15000`, and on Debian also ' +
      '`sudo sysctl kernel.unprivileged_userns_clone=1`.'
    );
  }
  if (facts.inContainer) {
    return (
      'This container may not create namespaces. Start it with `--security-opt seccomp=unconfined ' +
      '--security-opt apparmor=unconfined --security-opt systempaths=unconfined`.'
    );
  }
  if (facts.appArmorRestricts) {
    return (
      'AppArmor keeps bubblewrap from using user namespaces. Give it a profile: ' +
      `\`echo '${appArmorProfile(program)}' | sudo tee /etc/apparmor.d/pullwright-bwrap | sudo apparmor_parser -r\`.`
    );
  }
  return 'Allow this user to create user namespaces; a seccomp filter or a security module forbids it now.';
}

export const startFailure = (complaint: string, program: string, facts = readKernelFacts()) =>
  new UserError(`The sandbox could not start (${complaint || 'no message'}). ${remedyFor(complaint, program, facts)}`);
