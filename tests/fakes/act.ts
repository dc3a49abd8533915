import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'yaml';
import { formatAddress, OWN_ADDRESS } from '../../src/onboarding/address.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { tempFolder, tempRepository } from '../support/folders.ts';
import { machineEnv } from './runner.ts';

const pairs = (flag, values) => Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);

function publishedAction() {
  const folder = tempFolder();
  cpSync(join(PROJECT_ROOT, 'action.yml'), join(folder, 'action.yml'));
  cpSync(DIST, join(folder, 'dist'), { recursive: true });
  return folder;
}

/**
 * Runs a workflow file with act, on this machine and with no Docker. `actions` gives a folder for each `uses` besides
 * ours. Act mints no tokens, so the job gets one from the fake with just the permissions that the file grants.
 */
export async function runWorkflow(file, { github, repo, event, secrets = {}, vars = {}, actions = {} }) {
  const workflow = parse(readFileSync(file, 'utf8'));
  const [job] = Object.values(workflow.jobs);
  const GITHUB_TOKEN = github.createToken({ permissions: job.permissions ?? workflow.permissions });
  const home = tempFolder({ 'event.json': JSON.stringify(event.payload) });
  const { exitCode, all } = await execa(
    'act',
    [
      ...[event.name, '--workflows', file, '--eventpath', join(home, 'event.json')],
      ...['--actor', event.payload.sender?.login ?? 'maintainer', '--platform', 'ubuntu-latest=-self-hosted'],
      ...['--container-daemon-socket', '-', '--no-cache-server', '--action-offline-mode'],
      ...['--artifact-server-addr', '127.0.0.1', '--cache-server-addr', '127.0.0.1'],
      ...pairs('--local-repository', { [formatAddress(OWN_ADDRESS)]: publishedAction(), ...actions }),
      ...pairs('--secret', { GITHUB_TOKEN, ...secrets }),
      ...pairs('--var', vars),
      ...pairs('--env', { ...github.env, GITHUB_REPOSITORY: repo.fullName }),
    ],
    {
      cwd: tempRepository(),
      reject: false,
      all: true,
      stdin: 'ignore',
      extendEnv: false,
      env: { PATH: machineEnv().PATH, HOME: home, ACT_DISABLE_VERSION_CHECK: '1' },
    },
  );
  return { code: exitCode, log: all };
}
