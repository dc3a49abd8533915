import { posix } from 'node:path';
import type { RepoFiles } from '../ecosystems/types.ts';
import { type Contexts, evaluate, evaluateText, holds, Unknown } from './expressions.ts';
import { matrixRows } from './matrix.ts';
import {
  type ActionFile,
  calledPath,
  type JobDefinition,
  parseAction,
  parseWorkflow,
  type StepDefinition,
  stepName,
  type Text,
  type WorkflowFile,
} from './parse.ts';

/** GitHub's own limit on nested workflows and actions. */
const MAX_DEPTH = 10;
/** Far above real use. Nested matrices and actions multiply. */
const MAX_STEPS = 20_000;

export type Values = Record<string, string | Unknown>;

/** Where the steps will run. */
export interface RunnerPaths {
  workspace: string;
  temp: string;
}

/** A step whose `if` holds, with its expressions worked out. */
export interface Step {
  name: string;
  /** An action that is not a local composite one, in lower case and without its version. */
  action: string | undefined;
  /** That version. */
  ref: string | undefined;
  with: Values;
  script: string | Unknown | undefined;
  shell: string;
  folder: string | Unknown;
  /** Its own variables, without the job's. */
  env: Values;
  mayFail: boolean;
  /** Its `if` reads the matrix. */
  isForSomeRows: boolean;
}

/** One row of a job's matrix, in a run for a pull request. */
export interface Job {
  path: string;
  /** With the jobs that call it: `caller / job`. */
  id: string;
  name: string;
  /** Empty where only GitHub knows. */
  runsOn: string;
  /** A workflow that it calls and that cannot be read here. */
  calls: string | undefined;
  deploys: boolean;
  mayFail: boolean;
  env: Values;
  services: Record<string, { image: string | Unknown; env: Values; ports: (string | Unknown)[] }>;
  steps: Step[];
}

const valuesOf = (texts: Record<string, Text>, contexts: Contexts): Values =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, evaluateText(text, contexts)]));

const defaultsOf = (inputs: ActionFile['inputs'] = {}) =>
  Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default ?? '']));

const mayFail = (definition: StepDefinition | JobDefinition, contexts: Contexts) =>
  evaluateText(definition['continue-on-error'], contexts) === 'true';

function pullRequestContexts({ workspace, temp }: RunnerPaths): Contexts {
  const pull_request = { draft: false, merged: false, labels: [], title: '', body: '', user: { login: 'contributor' } };
  return {
    github: {
      workspace,
      event_name: 'pull_request',
      event: { action: 'synchronize', pull_request, inputs: null, head_commit: null },
      ref: 'refs/pull/1/merge',
      ref_name: '1/merge',
      ref_type: 'branch',
      head_ref: 'change',
      actor: 'contributor',
    },
    runner: { os: 'Linux', arch: process.arch.toUpperCase(), temp, workspace: temp, debug: '' },
    strategy: { 'job-index': 0, 'job-total': 1 },
    job: { status: 'success' },
  };
}

/** Works out what workflows would do for a pull request, through matrices, called workflows and composite actions. */
export class JobReader {
  readonly #files: RepoFiles;
  readonly #paths: RunnerPaths;
  readonly #workflows = new Map<string, WorkflowFile | undefined>();
  readonly #actions = new Map<string, ActionFile | undefined>();
  #stepsLeft = MAX_STEPS;

  constructor(files: RepoFiles, paths: RunnerPaths) {
    this.#files = files;
    this.#paths = paths;
  }

  async workflow(path: string): Promise<WorkflowFile | undefined> {
    if (!this.#workflows.has(path)) this.#workflows.set(path, parseWorkflow(await this.#files.read(path)));
    return this.#workflows.get(path);
  }

  async #action(folder: string): Promise<ActionFile | undefined> {
    const read = (name: string) => this.#files.read(posix.join(folder, name));
    if (!this.#actions.has(folder)) {
      this.#actions.set(folder, parseAction((await read('action.yml')) ?? (await read('action.yaml'))));
    }
    return this.#actions.get(folder);
  }

  async jobs(path: string, inputs: unknown = {}, callers: readonly string[] = []): Promise<Job[]> {
    const file = await this.workflow(path);
    const contexts = { ...pullRequestContexts(this.#paths), inputs };
    const jobs: Job[] = [];
    for (const [id, definition] of Object.entries(file?.jobs ?? {})) {
      if (!file || !holds(definition.if, contexts)) continue;
      for (const matrix of matrixRows(evaluate(definition.strategy.matrix, contexts))) {
        if (this.#stepsLeft-- <= 0) return jobs;
        const row = { ...contexts, matrix };
        const called = calledPath(definition);
        const callee = called && callers.length < MAX_DEPTH ? await this.workflow(called) : undefined;
        if (called && callee) {
          const given = evaluate({ ...defaultsOf(callee.on.workflow_call?.inputs), ...definition.with }, row);
          jobs.push(...(await this.jobs(called, given, [...callers, id])));
        } else {
          jobs.push({ path, id: [...callers, id].join(' / '), ...(await this.#job(file, definition, row)) });
        }
      }
    }
    return jobs;
  }

  async #job(file: WorkflowFile, definition: JobDefinition, row: Contexts): Promise<Omit<Job, 'path' | 'id'>> {
    const env = { ...valuesOf(file.env, row), ...valuesOf(definition.env, row) };
    const services = Object.entries(definition.services).map(([name, service]) => {
      const [image = '', ...ports] = [service.image, ...service.ports].map((text) =>
        evaluateText(text, { ...row, env }),
      );
      return [name, { image, ports, env: valuesOf(service.env, { ...row, env }) }] as const;
    });
    // A port that Docker would choose is the service's own here.
    const samePorts = services.map(([name, { ports }]) => [
      name,
      {
        ports: Object.fromEntries(
          ports.map((port) => [Number.parseInt(`${port}`, 10), Number.parseInt(`${port}`, 10)]),
        ),
      },
    ]);
    const contexts = { ...row, env, job: { status: 'success', services: Object.fromEntries(samePorts) } };
    const defaults = { ...file.defaults?.run, ...definition.defaults?.run };
    const runsOn = evaluate(definition['runs-on'], row);
    return {
      name: `${file.name ?? ''} ${definition.name ?? ''}`.trim(),
      runsOn: runsOn instanceof Unknown ? '' : JSON.stringify(runsOn ?? ''),
      calls: definition.uses,
      deploys: definition.environment !== undefined,
      mayFail: mayFail(definition, row),
      env,
      services: Object.fromEntries(services.filter(([, { image }]) => image !== '')),
      steps: await this.#steps(
        definition.steps.map((step) => ({ ...defaults, ...step })),
        contexts,
        0,
      ),
    };
  }

  async #steps(definitions: readonly StepDefinition[], outer: Contexts & { env: Values }, depth: number) {
    const steps: Step[] = [];
    for (const definition of definitions) {
      if (this.#stepsLeft-- <= 0) break;
      const env = valuesOf(definition.env, outer);
      const contexts = { ...outer, env: { ...outer.env, ...env } };
      if (!holds(definition.if, contexts)) continue;
      const [action, ref] = definition.uses?.split('@') ?? [];
      const step: Step = {
        name: stepName(definition),
        action: action?.toLowerCase(),
        ref,
        with: valuesOf(definition.with, contexts),
        script: definition.run === undefined ? undefined : evaluateText(definition.run, contexts),
        shell: `${evaluateText(definition.shell, contexts)}`,
        folder: evaluateText(definition['working-directory'], contexts),
        env,
        mayFail: mayFail(definition, contexts),
        isForSomeRows: /\bmatrix\./.test(`${definition.if}`),
      };
      const local = action?.startsWith('./') && depth < MAX_DEPTH ? await this.#action(action) : undefined;
      if (!action || local?.runs.using !== 'composite') {
        steps.push(step);
        continue;
      }
      const inputs = { ...valuesOf(defaultsOf(local.inputs), contexts), ...step.with };
      const folder = posix.join(this.#paths.workspace, action);
      const github = Object.assign({}, outer.github, { action_path: folder });
      for (const inner of await this.#steps(local.runs.steps, { ...contexts, inputs, github }, depth + 1)) {
        const own = `${inner.script}`.includes('GITHUB_ACTION_PATH') && { GITHUB_ACTION_PATH: folder };
        steps.push({
          ...inner,
          env: { ...env, ...own, ...inner.env },
          mayFail: step.mayFail || inner.mayFail,
          isForSomeRows: step.isForSomeRows,
        });
      }
    }
    return steps;
  }
}
