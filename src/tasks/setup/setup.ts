import { isDeepStrictEqual } from 'node:util';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import type { Proof } from '../../contract/proof.ts';
import type { Settings } from '../../contract/settings.ts';
import { ECOSYSTEMS } from '../../ecosystems/list.ts';
import { MODEL_SOURCE } from '../../ecosystems/recipe.ts';
import type { Project } from '../../ecosystems/types.ts';
import { inlineCode } from '../../github/text/format.ts';
import type { CommandRun } from '../../proof/run-command.ts';
import { SETTINGS_FILES } from '../../settings/load.ts';
import { catchSetupFailure, SetupFailure } from '../../workspace/setup.ts';
import { openTestbed } from '../../workspace/testbed.ts';
import type { Testbed, TestbedOptions } from '../../workspace/types.ts';
import { reportDelivery } from '../delivery/outcome.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { findStartingPoint, ownBranch, startingPointSchema } from '../fix/starting-point.ts';
import { paragraphs } from '../report/parts.ts';
import { hostedOf, type Run } from '../run.ts';
import { setupOptions } from '../session/checkout.ts';
import { type Work, workSchema } from '../session/work.ts';
import type { Task } from '../task.ts';
import { repairSetup, runChecksAtBase } from './repair.ts';

const TITLE = "Write down Pullwright's setup";
const conclusion = z.object({ start: startingPointSchema, work: workSchema });

async function withTestbed<Result>(options: TestbedOptions, use: (testbed: Testbed) => Promise<Result>) {
  const testbed = await openTestbed(options);
  try {
    return await use(testbed);
  } finally {
    await testbed.close();
  }
}

/** The project as the first source that works has it. */
async function workingProject(run: Run, options: TestbedOptions): Promise<Project> {
  const projectOf = (modelSetup?: string[]) => withTestbed({ ...options, modelSetup }, async ({ project }) => project);
  const detected = await catchSetupFailure(projectOf());
  if (!(detected instanceof SetupFailure)) return detected;
  const commands = await repairSetup(run, options, detected);
  if (!commands) throw detected;
  return projectOf(commands);
}

/** The settings have no place for a workflow's build steps, so with those the checks stay the workflow's. */
function settingsOf(project: Project, current: Settings): Partial<Settings> {
  const { recipe } = project;
  const setup = [...project.setup];
  if (recipe.build.length > 0 || recipe.wholeSuite) return { setup };
  const isOfMachine = (name: string) => ECOSYSTEMS.some(({ toolchain }) => toolchain?.homeVariable === name);
  const env = Object.entries(recipe.env).flatMap(([name, { value }]) => (isOfMachine(name) ? [] : [[name, value]]));
  const services = Object.entries(project.services).map(([name, { start, ready }]) => [name, { start, ready }]);
  return {
    setup,
    ...(project.checks([]).length > 0 && { checks: project.checks([]) }),
    ...(env.length > 0 && { env: { ...Object.fromEntries(env), ...current.env } }),
    ...(services.length > 0 && { services: Object.fromEntries(services) }),
  };
}

function proofOf(runs: readonly CommandRun[], base: string, tree: string): Proof {
  const red = runs.find(({ result }) => result !== 'passed');
  const ending = red
    ? `${inlineCode(red.command)} does not pass`
    : runs.length > 0
      ? 'every check passes'
      : 'there is no check to run';
  return {
    verdict: red || runs.length === 0 ? 'unproven' : 'checked',
    reason: `These settings set up a fresh clone, and ${ending}.`,
    base,
    tree,
    steps: runs.map(({ command, result, exitCode, durationMs, excerpt }) => ({
      stage: 'check',
      command,
      result,
      exitCode,
      durationMs,
      excerpt,
    })),
    guard: [],
    notes: [],
  };
}

/** Opens a pull request with settings that the host has replayed from clean. */
export const setup: Task<z.infer<typeof conclusion>> = {
  conclusion,

  async work(run) {
    const { mirror, defaultBranch, defaultHead } = hostedOf(run);
    const { settings, signal } = run;
    const wanted = { branch: ownBranch(run, 'setup'), base: defaultBranch };
    const { pull: _pull, ...start } = await findStartingPoint(run, wanted, await mirror.branches(signal));
    const options = await setupOptions(run, { mirror, commit: defaultHead, ref: defaultBranch });
    const project = await workingProject(run, options);
    const chosen = settingsOf(project, settings);
    const answer = { status: 'succeeded', title: TITLE, nextActions: [] } satisfies Partial<Work>;

    const files = await mirror.files(start.commit);
    const path = SETTINGS_FILES.find((name) => files.paths.includes(name)) ?? SETTINGS_FILES[0];
    const document = parseDocument((await files.read(path)) ?? '');
    const written: Record<string, unknown> = document.toJS() ?? {};
    const changes = Object.entries(chosen).filter(
      ([key, value]) => !isDeepStrictEqual([written[key] ?? []].flat(), [value].flat()),
    );
    if (changes.length === 0) {
      return {
        start,
        work: {
          ...answer,
          outcome: 'no_change_needed',
          summary: 'The setup works as it is, and there is nothing to add to the settings.',
        },
      };
    }
    for (const [key, value] of changes) document.set(key, value);
    const tree = await mirror.buildTree(start.commit, [{ path, content: document.toString({ lineWidth: 0 }) }]);

    // Until a person has merged them, a model's commands run as untrusted ones.
    const isByModel = project.recipe.setup.some(({ source }) => source === MODEL_SOURCE);
    const modelSetup = isByModel ? project.setup : undefined;
    const replayed = { ...options, settings: { ...settings, ...chosen }, setupCache: undefined, modelSetup };
    const runs = await withTestbed(replayed, (testbed) => runChecksAtBase(testbed, signal));
    const lines = [...project.setup, ...(chosen.checks ?? [])].map(
      (command) => `- ${inlineCode(command)}, from ${project.sourceOf(command)}`,
    );
    const leftOut = project.recipe.leftOut.map(
      ({ what, source, reason }) => `- ${inlineCode(what)} in ${source}. ${reason}`,
    );
    const summary = paragraphs(
      `With these settings in ${inlineCode(path)}, runs no longer have to work the setup out.`,
      lines.join('\n'),
      leftOut.length > 0 ? `Left out:\n\n${leftOut.join('\n')}` : '',
    );
    const change = await mirror.exportChange(start.commit, tree);
    const { text: patch } = await mirror.diff(start.commit, tree);
    return {
      start,
      work: { ...answer, outcome: 'changed', summary, change, patch, proof: proofOf(runs, defaultHead, tree) },
    };
  },

  async publish(run, { start, work }) {
    const delivery = await publisherOf(run).propose({ ...start, fallbackTitle: TITLE }, work);
    return reportDelivery(delivery, work, hostedOf(run).github.links);
  },
};
