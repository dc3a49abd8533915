// Tries a candidate's build and checks at the base commit, and keeps those that can run here.
import { stripVTControlCharacters } from 'node:util';
import type { Emit } from '../contract/events.ts';
import { nearest } from '../ecosystems/folders.ts';
import { ECOSYSTEMS } from '../ecosystems/list.ts';
import { missingTool } from '../ecosystems/missing-tool.ts';
import { type Line, rootKey } from '../ecosystems/recipe.ts';
import { attachHooks } from '../ecosystems/reports/hooks.ts';
import type { TestResult } from '../ecosystems/reports/types.ts';
import { cleanUp, type FoundRoot, rootInLanguage } from '../ecosystems/roots.ts';
import type { Project, RepoFiles } from '../ecosystems/types.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { type Candidate, type CandidateCheck, dropChecks } from './candidate.ts';

/** A command that takes longer has shown that it runs, and is kept. */
const COMMAND_TIMEOUT_MS = 5 * 60_000;
/** What is left after this long is kept untried. */
const TRIAL_MS = 15 * 60_000;
const SAMPLE_FILES = 6;

export interface Trial {
  /** Loses what cannot run. */
  recipe: Candidate;
  project: Project;
  /** The project as it would be with no workflow. */
  manifests: Project;
  roots: readonly FoundRoot[];
  files: RepoFiles;
  emit: Emit;
  signal: AbortSignal;
}

/** What worked with the registries in reach, and must yet work without them. */
export interface Unconfirmed {
  build: Line[];
  checks: CandidateCheck[];
}

async function attempt(sandbox: Sandbox, command: string, { project, files, emit, signal }: Trial, fewFiles = false) {
  emit('run.progress', { text: `Trying: ${command}` });
  const hooks = await attachHooks(sandbox, project.reportingFor(command).hooks, { fewFiles, signal });
  const connections = sandbox.connections();
  const { code, output } = await sandbox.run({ cmd: hooks.wrap(command), timeoutMs: COMMAND_TIMEOUT_MS, signal });
  signal.throwIfAborted();
  const { report } = await hooks.collect({ paths: files.paths, outputPath: output.path });
  const blocked = sandbox.takeBlockedHosts();
  const failed = code !== 0 && code !== null;
  const passed = report?.tests.filter(({ status }) => status === 'passed') ?? [];
  const text = stripVTControlCharacters(`${output.head}\n${output.tail}`);
  const missing = missingTool(text);
  const unreachable = blocked.length > 0 ? `It needs ${blocked.join(', ')}.` : undefined;
  const obstacle = failed && passed.length === 0 ? (missing ?? unreachable) : undefined;
  return { code, failed, passed, text, unreachable, obstacle, usedNetwork: sandbox.connections() > connections };
}

/** The check loses each part that stops it for want of a host, where its language knows how to leave that out. */
async function attemptCheck(sandbox: Sandbox, check: CandidateCheck, trial: Trial): ReturnType<typeof attempt> {
  const run = await attempt(sandbox, check.command, trial);
  if (!run.failed || !run.unreachable) return run;
  const rest = ECOSYSTEMS.map(({ ci }) => ci?.withoutDownload?.(check.command, run.text)).find(Boolean);
  if (!rest) return run;
  trial.recipe.leftOut.push({ what: rest.part, source: check.source, reason: run.unreachable });
  check.command = rest.command;
  return attemptCheck(sandbox, check, trial);
}

/** Whether the manifests' way to run a few files passes what the whole suite passed in them. */
async function filesRunAlone(sandbox: Sandbox, passed: readonly TestResult[], trial: Trial): Promise<boolean> {
  const { project, manifests, files } = trial;
  const tracked = new Set(files.paths);
  const paths = [
    ...new Set(
      passed.flatMap(({ file }) => (file && tracked.has(file) && manifests.roleOf(file) === 'test' ? file : [])),
    ),
  ].sort();
  const sample = paths.filter((_, index) => index % Math.ceil(paths.length / SAMPLE_FILES) === 0);
  const targets = await Promise.all(sample.map(async (path) => ({ path, text: (await files.read(path)) ?? '' })));
  if (manifests.testCommands(targets).length === 0) return true;
  const alone: TestResult[] = [];
  for (const command of project.testCommands(targets))
    alone.push(...(await attempt(sandbox, command, trial, true)).passed);
  // Several checks may have run one test, and a name can change from run to run.
  const count = (tests: readonly TestResult[], path: string) =>
    new Set(tests.filter(({ file }) => file === path).map(({ name }) => name)).size;
  return sample.every((path) => count(alone, path) >= count(passed, path));
}

/** Undoes what `work` does to tracked files, or it would join the model's change. */
export async function keepingFiles<Result>(
  sandbox: Sandbox,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const { output } = await sandbox.run({ cmd: 'git stash create 2>/dev/null', signal });
  try {
    return await work();
  } finally {
    await sandbox.run({ cmd: ['git', 'restore', `--source=${output.head.trim() || 'HEAD'}`, '--', '.'], signal });
  }
}

/** For a build step or a check. */
function leaveOut(recipe: Candidate, line: Line, reason: string): void {
  recipe.build = recipe.build.filter((each) => each !== line);
  dropChecks(recipe, (each) => each === line);
  recipe.leftOut.push({ what: line.command, source: line.source, reason });
}

/** Leaves each check with the roots that it was seen to test. */
export async function tryChecks(sandbox: Sandbox, trial: Trial): Promise<Unconfirmed> {
  const { recipe, project, manifests, roots, signal } = trial;
  const deadline = Date.now() + TRIAL_MS;
  const unconfirmed: Unconfirmed = { build: [], checks: [] };
  const failingBuild: Line[] = [];
  let lastLeftOut: Line | undefined;
  for (const command of project.build([])) {
    const line = recipe.build.find((each) => each.command === command);
    const { code, failed, obstacle } = await attempt(sandbox, command, trial);
    if (!line) continue;
    const lacksItsInput = failed && lastLeftOut?.source === line.source;
    const reason = obstacle ?? (lacksItsInput ? 'It fails without the step before it.' : undefined);
    lastLeftOut = reason ? line : undefined;
    if (reason) leaveOut(recipe, line, reason);
    else if (failed) failingBuild.push(line);
    else if (code === 0 && !manifests.build([]).includes(command)) unconfirmed.build.push(line);
  }

  const passedInSuite: TestResult[] = [];
  const tried = [...recipe.checks];
  for (const check of tried) {
    const run = Date.now() < deadline ? await attemptCheck(sandbox, check, trial) : undefined;
    const { command } = check;
    const ranNoTest = check.runsTests && run?.failed && run.passed.length === 0;
    const hasOtherWay = manifests.checks([]).length > 0 && !manifests.checks([]).includes(command);
    const reason = run?.obstacle ?? (ranNoTest && hasOtherWay ? 'It fails here before any test passes.' : undefined);
    if (reason) {
      leaveOut(recipe, check, reason);
      continue;
    }
    const passed = run?.passed ?? [];
    if (run?.usedNetwork && (run.code === 0 || passed.length > 0)) unconfirmed.checks.push(check);
    check.runsTests ||= passed.length > 0;
    const files = new Set(passed.flatMap(({ file }) => file ?? []));
    check.reached = [...files];
    const seen = [...files].flatMap((file) => rootInLanguage(roots, file) ?? nearest(roots, file)).map(rootKey);
    // A suite that no hook saw may be only a demo, so beside a runner that we know it replaces nothing.
    const presumed =
      run?.code === 0 && passed.length === 0 ? check.roots.filter((key) => key.startsWith('make:')) : check.roots;
    check.roots = seen.length > 0 ? [...new Set(seen)] : presumed;
    if (!manifests.checks([]).includes(command)) passedInSuite.push(...passed);
  }
  for (const line of failingBuild) {
    const isUsed = recipe.checks.some(({ source }) => source === line.source);
    const lostChecks = tried.some(({ source }) => source === line.source);
    if (lostChecks && !isUsed) leaveOut(recipe, line, 'It fails here, and no check of its job is left.');
  }
  recipe.wholeSuite = !(await filesRunAlone(sandbox, passedInSuite, trial));
  for (const cmd of cleanUp(roots)) await sandbox.run({ cmd, signal });
  return unconfirmed;
}

/**
 * A build step that cannot run a second time, or without the network, belongs to setup and not to each tree's build.
 * A check that downloads on every run would be red in every proof.
 */
export async function tryOffline(sandbox: Sandbox, { build, checks }: Unconfirmed, trial: Trial): Promise<void> {
  const { recipe, roots, signal } = trial;
  for (const line of build) {
    if (!(await attempt(sandbox, line.command, trial)).failed) continue;
    recipe.build = recipe.build.filter((each) => each !== line);
    if (!recipe.setup.some(({ command }) => command === line.command)) recipe.setup.push(line);
  }
  for (const check of checks) {
    const { failed, passed } = await attempt(sandbox, check.command, trial);
    if (failed && passed.length === 0) leaveOut(recipe, check, 'It needs the network each time it runs.');
  }
  for (const cmd of cleanUp(roots)) await sandbox.run({ cmd, signal });
}
