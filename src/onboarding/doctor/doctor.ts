import type { Emit } from '../../contract/events.ts';
import type { Machine } from '../../contract/machine.ts';
import { settingsSchema } from '../../contract/settings.ts';
import type { GitHubAccess } from '../../github/client.ts';
import type { ModelClientOptions } from '../../model/client.ts';
import { type LocalRepository, openLocalRepository } from '../repository.ts';
import { readWorkflows } from '../workflows.ts';
import { type Findings, failedWith, skipped } from './finding.ts';
import { checkGitHub } from './github.ts';
import { checkGit, checkNode, checkSandbox } from './machine.ts';
import { checkModel } from './model.ts';
import { checkProject } from './project.ts';
import { checkSettings } from './settings.ts';
import { checkToolchains } from './toolchains.ts';
import { checkWorkflows } from './workflows.ts';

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
  const servedByApp = workflows.every(({ uses }) => uses.length === 0);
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
