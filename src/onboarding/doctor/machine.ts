import { execa } from 'execa';
import coerce from 'semver/functions/coerce.js';
import type { Machine } from '../../contract/machine.ts';
import { trustedPath } from '../../sandbox/environment.ts';
import { probeSandbox } from '../../sandbox/probe.ts';
import { type Finding, failed, failedWith, ok, warning } from './finding.ts';

/** The first with `merge-tree --write-tree`. */
const OLDEST_GIT = '2.38.0';

/** The launcher turns an older Node away before any of this loads. */
export const checkNode = (): Finding => ok('Node.js', process.versions.node);

export async function checkGit({ env }: Machine): Promise<Finding> {
  const options = { env: { PATH: trustedPath(env).join(':') }, extendEnv: false, reject: false } as const;
  const version = coerce((await execa('git', ['--version'], options)).stdout);
  const remedy = `Install git ${OLDEST_GIT} or newer.`;
  if (!version) return failed('git', 'It is not on PATH.', remedy);
  return version.compare(OLDEST_GIT) < 0 ? failed('git', `${version} is too old.`, remedy) : ok('git', `${version}`);
}

export async function checkSandbox(machine: Machine): Promise<Finding[]> {
  try {
    const { isolation, overlay, caps } = await probeSandbox(machine);
    const copying = overlay ? 'proofs run on overlays' : 'each proof step copies the workspace (no overlays)';
    const remedy =
      'Runs work without this cap. Install bubblewrap 0.7 or newer, util-linux and findutils, or set the limit on the container or VM.';
    return [
      ok('sandbox', `${isolation}; ${copying}`),
      ...caps.map(({ name, holds, detail }) =>
        holds ? ok(`${name} cap`, detail) : warning(`${name} cap`, `It does not hold: ${detail}.`, remedy),
      ),
    ];
  } catch (error) {
    return [failedWith('sandbox', error)];
  }
}
