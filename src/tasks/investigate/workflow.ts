import { parseDocument } from 'yaml';
import { z } from 'zod';
import type { RepoFiles } from '../../ecosystems/types.ts';

const LOCAL_CALL = /^\.\/(\.github\/workflows\/[^/]+)$/;

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
/** A whole mapping can be one expression, which only GitHub can read. */
const envSchema = z.record(z.string(), scalar.catch('')).catch({});
const runOptions = { shell: z.string().optional(), 'working-directory': scalar.optional() };
const scope = { env: envSchema, defaults: z.object({ run: z.object(runOptions).optional() }).optional() };

const stepSchema = z.object({
  name: scalar.optional(),
  run: scalar.optional(),
  uses: z.string().optional(),
  env: envSchema,
  ...runOptions,
});
const jobSchema = z.object({
  name: scalar.optional(),
  uses: z.string().optional(),
  environment: z.unknown().optional(),
  steps: z.array(stepSchema).default([]),
  ...scope,
});
const workflowSchema = z.object({ jobs: z.record(z.string(), jobSchema), ...scope });

/** A step, with what it inherits from its job and workflow. Any text in it may hold `${{ }}` expressions. */
export interface WorkflowStep {
  /** The names that GitHub shows for the job and the step. */
  job: string;
  name: string;
  uses: string | undefined;
  script: string | undefined;
  shell: string | undefined;
  folder: string | undefined;
  env: Record<string, string>;
}

/** A workflow with those of the same repository that it calls. */
export interface Workflow {
  steps: WorkflowStep[];
  hasEnvironment: boolean;
  /** False when a part is missing, invalid or in another repository. */
  complete: boolean;
}

function parse(text: string | undefined) {
  const document = parseDocument(text ?? '');
  try {
    return document.errors.length > 0 ? undefined : workflowSchema.safeParse(document.toJS()).data;
  } catch {
    // An alias that leads nowhere, or that expands without end.
    return undefined;
  }
}

export async function readWorkflow(files: RepoFiles, path: string): Promise<Workflow> {
  const workflow: Workflow = { steps: [], hasEnvironment: false, complete: true };
  // A required workflow's path ends in the ref that it came from.
  const paths = new Set([path.replace(/@.*/, '')]);
  for (const next of paths) {
    const file = parse(await files.read(next));
    if (!file) workflow.complete = false;
    for (const [id, job] of Object.entries(file?.jobs ?? {})) {
      const called = job.uses && LOCAL_CALL.exec(job.uses)?.[1];
      if (called) paths.add(called);
      else if (job.uses) workflow.complete = false;
      if (job.environment !== undefined) workflow.hasEnvironment = true;
      for (const step of job.steps) {
        const options = { ...file?.defaults?.run, ...job.defaults?.run, ...step };
        workflow.steps.push({
          job: job.name ?? id,
          name: step.name ?? `Run ${step.uses ?? step.run?.trim().split('\n')[0]}`,
          uses: step.uses,
          script: step.run?.trim(),
          shell: options.shell,
          folder: options['working-directory'],
          env: { ...file?.env, ...job.env, ...step.env },
        });
      }
    }
  }
  return workflow;
}
