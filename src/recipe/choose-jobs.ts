// Finds the jobs that a pull request runs on Linux, and keeps the rows that are worth running here.
import { posix } from 'node:path';
import { identityOf } from '../ecosystems/called-scripts.ts';
import { openFolder } from '../ecosystems/folders.ts';
import { ECOSYSTEMS } from '../ecosystems/list.ts';
import type { LeftOut } from '../ecosystems/recipe.ts';
import type { PinnedToolchain } from '../ecosystems/toolchains.ts';
import type { RepoFiles } from '../ecosystems/types.ts';
import { type Job, JobReader, type Step } from '../workflows/jobs.ts';
import { isForTagsOnly, type WorkflowFile, workflowPaths } from '../workflows/parse.ts';
import { type JobCommand, lastIndexOf, type ReadJob, readJob } from './job.ts';
import { isSideWork } from './purpose.ts';
import { FIT, type Fit, newestFirst } from './toolchains.ts';

const AGENT_SETUP = /\/copilot-setup-steps\.ya?ml$/;
const OTHER_SYSTEM = /windows|macos|mac-|\barm\b/i;
const CHECK_JOB = /test|lint|check|typ(e|ing)|mypy/i;
const EDITS_FILES = /^(rm|mv|cp|sed|patch|git (checkout|reset|apply|stash))( |$)/;
const MAIN_WORKFLOW = /\/(ci|tests?|main)\.ya?ml$/;
/** A row for another processor, or for the oldest packages that work. */
const UNUSUAL = /\b(aarch64|arm(64|v\d\w*)?|i[3-6]86|riscv\w*|s390x|wasm\w*|musl|lowest|oldest)\b/;
const MAX_ROWS = 4;

export interface WorkflowJob extends ReadJob {
  /** Its workflow's `paths` filter. */
  paths: string[] | undefined;
}

export interface Jobs {
  /** The setup that the repository declares for agents. */
  agentSetup: WorkflowJob | undefined;
  /** Every row of every job. */
  rows: WorkflowJob[];
  leftOut: LeftOut[];
}

/** A workflow for every push runs for a pull request's branch too. */
function triggerOf({ on }: WorkflowFile) {
  const forCommits = on.pull_request?.types?.includes('synchronize') ?? true;
  if (on.pull_request) return forCommits ? on.pull_request : undefined;
  return on.push && !on.push.branches && !isForTagsOnly(on.push) ? on.push : undefined;
}

function whyNotJob(job: Job): string | undefined {
  if (job.calls) return `It calls ${job.calls}, in another repository.`;
  if (job.deploys) return 'It deploys.';
  const elsewhere = ({ action, with: inputs }: Step) =>
    action === 'actions/checkout' && (inputs.repository || inputs.path);
  if (job.steps.some(elsewhere) || job.steps.filter(({ action }) => action === 'actions/checkout').length > 1) {
    return 'It checks out more than the change.';
  }
  return undefined;
}

export async function readJobs(files: RepoFiles, workspace: string): Promise<Jobs> {
  const reader = new JobReader(files, { workspace, temp: '/tmp' });
  const found: Jobs = { agentSetup: undefined, rows: [], leftOut: [] };
  for (const path of workflowPaths(files)) {
    const workflow = await reader.workflow(path);
    const trigger = workflow && triggerOf(workflow);
    if (!trigger && !AGENT_SETUP.test(path)) continue;
    for (const job of await reader.jobs(path)) {
      const seesCode =
        job.calls || AGENT_SETUP.test(path) || job.steps.some(({ action }) => action?.includes('checkout'));
      if (OTHER_SYSTEM.test(job.runsOn) || job.mayFail || !seesCode) continue;
      const read = { ...readJob(job, workspace), paths: trigger?.paths };
      const reason = whyNotJob(job);
      if (reason) found.leftOut.push({ what: 'the job', source: read.source, reason });
      else if (!AGENT_SETUP.test(path)) found.rows.push(read);
      else if (job.id === 'copilot-setup-steps') found.agentSetup ??= read;
    }
  }
  return found;
}

/** A file such as tox.ini says how tests run, as a job would. */
export async function declaredJobs(files: RepoFiles, workspace: string): Promise<WorkflowJob[]> {
  const declared = await Promise.all(ECOSYSTEMS.map(({ ci }) => ci?.declared?.(openFolder(files, ''))));
  return declared
    .filter((each) => each !== undefined)
    .map(({ path, script }) => {
      const step = {
        name: '',
        action: undefined,
        ref: undefined,
        with: {},
        script,
        shell: '',
        folder: '',
        env: {},
        mayFail: false,
        isForSomeRows: false,
      };
      const job = {
        path,
        id: '',
        name: '',
        runsOn: '',
        calls: undefined,
        deploys: false,
        mayFail: false,
        env: {},
        services: {},
      };
      return { ...readJob({ ...job, steps: [step] }, workspace), paths: undefined };
    });
}

const ofKind = ({ commands }: ReadJob, kind: JobCommand['kind']) => commands.filter((each) => each.kind === kind);
export const hasTests = (job: ReadJob): boolean => ofKind(job, 'test').length > 0;

function isSideJob({ job: { id, path } }: ReadJob): boolean {
  // One workflow often tests every pull request, and releases from a tag.
  const file = CHECK_JOB.test(id) ? path.replace(/release|publish|deploy/g, '') : path;
  return isSideWork(id) || (isSideWork(posix.basename(file)) && !/test|lint|\bci\b/.test(file));
}

const usesArtifacts = ({ job }: ReadJob) => job.steps.some(({ action }) => action?.includes('download-artifact'));

const isUnusual = ({ env, commands }: ReadJob) =>
  UNUSUAL.test(JSON.stringify([env, commands.filter(({ kind }) => kind !== 'check')]));

/** Where no command looks like a test, the last one of a job such as `build` may still run them. The trial tells. */
function withPresumedTest(read: WorkflowJob): WorkflowJob {
  const last = read.commands.at(-1);
  const isLikely = /test|\bci\b|build/i.test(`${read.job.id} ${read.job.name}`) && !isSideJob(read);
  if (!isLikely || last?.kind !== 'prepare' || !/^(make|(ba)?sh|\.?\/?[\w-]+\/|\.\/)|\bci$/.test(last.text))
    return read;
  return { ...read, commands: read.commands.with(-1, { ...last, kind: 'test' }) };
}

/** Adds the checks that a workflow saves for another row, with the steps that come before them in that row alone. */
function withChecksOf(best: WorkflowJob, row: WorkflowJob): WorkflowJob {
  const known = new Set(best.commands.map(({ text }) => text));
  const own = row.commands.filter(
    ({ kind, text, isForSomeRows }) => isForSomeRows && kind !== 'test' && !known.has(text),
  );
  const added = own.filter(({ text }) => !isSideWork(identityOf(text)));
  const end = lastIndexOf(best.commands, 'test', 'check') + 1;
  return { ...best, commands: best.commands.toSpliced(end, 0, ...added.slice(0, lastIndexOf(added, 'check') + 1)) };
}

/** A job's best row, and those that run another check in place of its tests, as in a matrix of tox environments. */
function distinctRows([best, ...others]: readonly WorkflowJob[], canRun: (row: WorkflowJob) => boolean): WorkflowJob[] {
  if (!best) return [];
  const known = new Set<string>();
  const rows = [
    others.filter(hasTests).filter(canRun).reduce(withChecksOf, best),
    ...others.filter((row) => !hasTests(row)),
  ];
  const distinct = rows.filter((row, index) => {
    const added = ofKind(row, 'check')
      .map(({ text }) => identityOf(text))
      .filter((check) => !known.has(check));
    for (const check of added) known.add(check);
    return index === 0 || added.some((check) => !isSideWork(check));
  });
  return distinct.slice(0, MAX_ROWS);
}

/** The jobs to run: first the best one that tests, then those that add something to it. */
export function chooseJobs(all: readonly WorkflowJob[], fitOf: (version: PinnedToolchain) => Fit) {
  const fit = ({ versions }: ReadJob) => Math.min(FIT.current, ...versions.map(fitOf));
  const byJob = Map.groupBy(all.some(hasTests) ? all : all.map(withPresumedTest), ({ source }) => source);
  const rows = [...byJob.values()].flatMap((ofJob) =>
    ofJob.toSorted((one, other) => Number(isUnusual(one)) - Number(isUnusual(other))),
  );
  const order = (one: ReadJob, other: ReadJob) =>
    Number(hasTests(other)) - Number(hasTests(one)) ||
    Number(isSideJob(one) || usesArtifacts(one)) - Number(isSideJob(other) || usesArtifacts(other)) ||
    fit(other) - fit(one) ||
    Number(/cov/i.test(one.job.id)) - Number(/cov/i.test(other.job.id)) ||
    (fit(one) < FIT.current ? newestFirst(one.versions[0], other.versions[0]) : 0) ||
    Number(MAIN_WORKFLOW.test(other.job.path)) - Number(MAIN_WORKFLOW.test(one.job.path));
  const bestRows = [...Map.groupBy(rows.toSorted(order), ({ source }) => source).values()].flatMap((ofJob) =>
    distinctRows(ofJob, (row) => fit(row) > FIT.none),
  );

  const chosen: WorkflowJob[] = [];
  const leftOut: LeftOut[] = [];
  const testsOf = (job: ReadJob) => ofKind(job, 'test').map(({ folder, text }) => `${folder} ${identityOf(text)}`);

  function repeatsTests(job: ReadJob): boolean {
    const known = new Set(chosen.flatMap(testsOf));
    return (
      known.size > 0 && hasTests(job) && (/cov/i.test(job.job.id) || testsOf(job).every((test) => known.has(test)))
    );
  }

  function whyNot(job: ReadJob): string | undefined {
    const isFirst = chosen.length === 0 && hasTests(job);
    if (isFirst && !isSideJob(job)) return undefined;
    if (isSideJob(job) || usesArtifacts(job)) return 'It is not one of the tests or checks of a change.';
    const rivals = chosen.filter((other) => other.languages.some((language) => job.languages.includes(language)));
    const asked = (one: PinnedToolchain) =>
      rivals.flatMap(({ versions }) => versions).find(({ toolchain }) => toolchain === one.toolchain);
    const differs = job.versions.find(
      (one) =>
        fitOf(one) === FIT.none ||
        (hasTests(job) && fitOf(one) < FIT.current && (asked(one)?.version ?? one.version) !== one.version),
    );
    if (differs) return `It needs ${differs.toolchain.tool} ${differs.version}.`;
    if (repeatsTests(job) && ofKind(job, 'check').length === 0) return 'Another job runs the same tests.';
    const shared = new Set(chosen.flatMap(({ commands }) => commands.map(({ text }) => text)));
    const edits = ofKind(job, 'prepare').some(({ text }) => EDITS_FILES.test(text) && !shared.has(text));
    return edits && chosen.length > 0 ? 'It changes files that other jobs use.' : undefined;
  }

  for (const job of bestRows) {
    if (!hasTests(job) && ofKind(job, 'check').length === 0) {
      if (!isSideJob(job)) leftOut.push(...job.leftOut);
      continue;
    }
    const reason = whyNot(job);
    if (reason) leftOut.push({ what: 'the job', source: job.source, reason });
    else if (!repeatsTests(job)) chosen.push(job);
    else chosen.push({ ...job, commands: job.commands.filter(({ kind }) => kind !== 'test') });
  }
  return { chosen, leftOut };
}
