import type { Settings } from '../contract/settings.ts';
import type { Toolchain } from '../ecosystems/ecosystem.ts';
import type { FoundRoot } from '../ecosystems/roots.ts';
import { withPlainText } from '../ecosystems/text.ts';
import { type PinnedToolchain, pinnedToolchains } from '../ecosystems/toolchains.ts';
import type { RepoFiles } from '../ecosystems/types.ts';
import { CandidateBuilder } from './candidate.ts';
import { chooseJobs, declaredJobs, hasTests, readJobs } from './choose-jobs.ts';
import { fitOf, type Inventory, isExact } from './toolchains.ts';

export interface RecipeSources {
  /** The tree to set up, and its roots. */
  files: RepoFiles;
  roots: readonly FoundRoot[];
  /** The default or target branch, whose workflows count. */
  trusted: RepoFiles;
  settings: Settings;
  /** Where commands see the repository. */
  workspace: string;
}

/** Reads the recipe that a repository's files suggest. Which row of a matrix is best depends on what is installed. */
export async function planRecipe(
  { files, roots, trusted, settings, workspace }: RecipeSources,
  takeInventories: (toolchains: Toolchain[]) => Promise<Inventory[]>,
) {
  const saysAll = settings.setup && settings.checks;
  const [pins, jobs] = await Promise.all([pinnedToolchains(files), readJobs(withPlainText(trusted), workspace)]);
  const { agentSetup } = jobs;
  const asked = [...pins, ...[agentSetup ?? [], jobs.rows].flat().flatMap(({ versions }) => versions)];
  const toolchains = [...new Set(asked.map(({ toolchain }) => toolchain))];
  const taken = toolchains.length > 0 ? await takeInventories(toolchains) : [];
  const inventories = new Map(
    toolchains.map((toolchain, index) => [toolchain, taken[index] ?? { current: undefined, installed: [] }]),
  );

  const settled = [...pins.filter(isExact), ...(agentSetup?.versions ?? [])];
  const { chosen, leftOut } = chooseJobs(jobs.rows, (version) => fitOf(version, settled, inventories));
  const hasOwnWay = chosen.some(hasTests) || settings.setup || settings.checks || settings.test;
  if (!hasOwnWay) chosen.unshift(...(await declaredJobs(withPlainText(trusted), workspace)));

  const builder = new CandidateBuilder(roots, settings, workspace);
  const { candidate } = builder;
  if (!saysAll) {
    if (agentSetup) builder.addAgentSetup(agentSetup);
    for (const job of chosen) builder.addJob(job);
    const all = [...candidate.leftOut, ...jobs.leftOut, ...leftOut];
    candidate.leftOut = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
    candidate.installed = candidate.setup.flatMap(({ installs }) => installs ?? []);
  }
  // The version of a job that only lints would hold the tests to something that nobody asked of them.
  const ofTests = chosen.filter(hasTests).flatMap(({ versions }) => versions);
  const byTool = Map.groupBy([...settled, ...ofTests, ...pins], ({ toolchain }) => toolchain);
  const wanted: PinnedToolchain[] = [...byTool.values()].flatMap(([first]) => first ?? []);
  return { candidate, wanted, inventories };
}
