// Opens the sandboxes in which an installed candidate's services, build and checks are tried.
import { detectProject } from '../ecosystems/detect.ts';
import type { FoundRoot } from '../ecosystems/roots.ts';
import type { RepoFiles } from '../ecosystems/types.ts';
import type { Candidate } from '../recipe/candidate.ts';
import { testedRoots } from '../recipe/tested-roots.ts';
import { keepingFiles, tryChecks, tryOffline } from '../recipe/trial.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { withPackageManagers } from './installing.ts';
import { type Mounts, open, withSandbox, workingReach } from './sandboxes.ts';
import { startService, startServices } from './services.ts';
import { failureOf, type SetupFailure } from './setup.ts';
import type { TestbedOptions } from './types.ts';

interface Installed {
  recipe: Candidate;
  files: RepoFiles;
  roots: readonly FoundRoot[];
  mounts: Mounts;
  /** Of the manifests' commands. It is thrown unless the workflows' have made up for them. */
  failure: SetupFailure | undefined;
}

/** Runs the workflows' commands once with the registries in reach, which also fills the caches that they need. */
export async function tryOut(options: TestbedOptions, { recipe, files, roots, mounts, failure }: Installed) {
  const { settings, signal } = options;
  const manifests = await detectProject(files, settings);
  const usual = { checks: manifests.checks([]), build: manifests.build([]) };
  const isUsual = (['checks', 'build'] as const).every((part) =>
    recipe[part].every(({ command }) => usual[part].includes(command)),
  );
  const hadTests = recipe.checks.some(({ runsTests }) => runsTests);
  // Someone who only asked a question should not wait for the whole of CI.
  const isTakenOnTrust = (isUsual && !failure) || options.permissionMode === 'read-only';
  const project = await detectProject(files, settings, recipe);
  const offline = (use: (sandbox: Sandbox) => Promise<void>) =>
    withSandbox(open(options, mounts, workingReach(options, project)), use);
  if (isTakenOnTrust) {
    if (Object.keys(recipe.services).length > 0) await offline((sandbox) => tryServices(sandbox, recipe, options));
  } else {
    const trial = { recipe, project, manifests, roots, files, ...options };
    const mentioned = { ...project, setup: [...project.setup, ...project.checks([])] };
    const unconfirmed = await withPackageManagers(options, { mounts, project: mentioned }, async (sandbox) => {
      await tryServices(sandbox, recipe, options);
      return keepingFiles(sandbox, signal, () => tryChecks(sandbox, trial));
    });
    if (unconfirmed.build.length + unconfirmed.checks.length > 0) {
      await offline(async (sandbox) => {
        await tryServices(sandbox, recipe, options);
        await keepingFiles(sandbox, signal, () => tryOffline(sandbox, unconfirmed, trial));
      });
    }
  }
  recipe.tested = testedRoots({ recipe, manifests, roots, files });
  // One line may be only the making of an empty environment.
  const isMadeUpFor = hadTests ? recipe.checks.some(({ runsTests }) => runsTests) : recipe.setup.length > 1;
  if (failure && !isMadeUpFor) throw failure;
}

async function tryServices(sandbox: Sandbox, recipe: Candidate, { settings, signal }: TestbedOptions): Promise<void> {
  await failureOf(startServices(sandbox, settings, signal));
  for (const [name, service] of Object.entries(recipe.services)) {
    const failure = await failureOf(startService(sandbox, name, service, signal));
    if (!failure) continue;
    delete recipe.services[name];
    recipe.leftOut.push({ what: `the service ${name}`, source: service.source, reason: failure.reason });
  }
}
