import { execa } from 'execa';
import coerce from 'semver/functions/coerce.js';
import type { Emit } from '../../contract/events.ts';
import type { Machine } from '../../contract/machine.ts';
import { settingsSchema } from '../../contract/settings.ts';
import type { GitHubAccess } from '../../github/client.ts';
import type { ModelClientOptions } from '../../model/client.ts';
import { trustedPath } from '../../sandbox/environment.ts';
import { probeSandbox } from '../../sandbox/probe.ts';
import { type LocalRepository, openLocalRepository } from '../repository.ts';
import { readWorkflows } from '../workflows.ts';
import { type Finding, type Findings, failed, failedWith, ok, skipped, warning } from './finding.ts';
import { checkGitHub } from './github.ts';
import { checkModel } from './model.ts';
import { checkProject } from './project.ts';
import { checkSettings } from './settings.ts';
import { checkToolchains } from './toolchains.ts';
import { checkWorkflows } from './workflows.ts';

/** The first with `merge-tree --write-tree`. */
const OLDEST_GIT = '2.38.0';

export interface Examination {
  workdir: string;
  /** Leaves out setup and the checks. */
  quick: boolean;
  machine: Machine;
  model: ModelClientOptions;
  /** Throws a `UserError` where there is no token for that server. */
  gitHubAccess(serverUrl: string): GitHubAccess;
  emit: Emit;
  signal: AbortSignal;
}

/** Gives each finding as soon as it is known, and goes on after a failure to whatever does not depend on it. */
export async function* examine(examination: Examination): Findings {
  const { workdir, machine, model, emit, signal } = examination;
  yield checkNode();
  const git = await checkGit(machine);
  yield git;
  const sandbox = await checkSandbox(machine);
  yield* sandbox;

  let repository: LocalRepository;
  try {
    repository = await openLocalRepository(workdir, machine);
  } catch (error) {
    yield failedWith('repository', error);
    return yield* await checkModel(model, settingsSchema.parse({}), signal);
  }

  const { workflows, unreadable } = await readWorkflows(repository.files);
  // The App's users may run the verify workflow too.
  const servedByApp = !workflows.some(({ uses }) => uses.some(({ purpose }) => purpose !== 'verify'));
  const { findings, settings } = await checkSettings(repository, { ...examination, servedByApp });
  yield* findings;
  yield* checkWorkflows(workflows, unreadable, settings);
  yield* checkGitHub({ origin: repository.origin, workflows }, examination.gitHubAccess, signal);
  if (settings) yield* await checkModel(model, settings, signal);
  else yield skipped('model', 'It was not tried.', 'Mend the settings, which name it.');

  const canRun = [git, ...sandbox].every(({ status }) => status !== 'failed');
  // A setup chooses the toolchains, and says so itself.
  if (canRun && (examination.quick || !settings))
    yield* await checkToolchains(repository, machine).catch((error) => [failedWith('toolchains', error)]);
  const unrun = 'Setup and the checks did not run.';
  if (!canRun || !settings) yield skipped('setup', unrun, 'Mend what failed above.');
  else if (examination.quick) yield skipped('setup', unrun, 'Leave --quick out.');
  else yield* checkProject(repository.root, { settings, machine, emit, signal });
}

/** The launcher turns an older Node away before any of this loads. */
const checkNode = (): Finding => ok('Node.js', process.versions.node);

async function checkGit({ env }: Machine): Promise<Finding> {
  const options = { env: { PATH: trustedPath(env).join(':') }, extendEnv: false, reject: false } as const;
  const version = coerce((await execa('git', ['--version'], options)).stdout);
  const remedy = `Install git ${OLDEST_GIT} or newer.`;
  if (!version) return failed('git', 'It is not on PATH.', remedy);
  return version.compare(OLDEST_GIT) < 0 ? failed('git', `${version} is too old.`, remedy) : ok('git', `${version}`);
}

async function checkSandbox(machine: Machine): Promise<Finding[]> {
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
