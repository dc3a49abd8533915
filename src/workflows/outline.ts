import type { RepoFiles } from '../ecosystems/types.ts';
import { calledPath, parseWorkflow, stepName } from './parse.ts';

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

/** A workflow as it is written, with those of the same repository that it calls. */
export interface Workflow {
  steps: WorkflowStep[];
  hasEnvironment: boolean;
  /** False when a part is missing, invalid or in another repository. */
  complete: boolean;
}

export async function readWorkflow(files: RepoFiles, path: string): Promise<Workflow> {
  const workflow: Workflow = { steps: [], hasEnvironment: false, complete: true };
  // A required workflow's path ends in the ref that it came from.
  const paths = new Set([path.replace(/@.*/, '')]);
  for (const next of paths) {
    const file = parseWorkflow(await files.read(next));
    if (!file) workflow.complete = false;
    for (const [id, job] of Object.entries(file?.jobs ?? {})) {
      const called = calledPath(job);
      if (called) paths.add(called);
      else if (job.uses) workflow.complete = false;
      if (job.environment !== undefined) workflow.hasEnvironment = true;
      for (const step of job.steps) {
        const options = { ...file?.defaults?.run, ...job.defaults?.run, ...step };
        const env = Object.entries({ ...file?.env, ...job.env, ...step.env });
        workflow.steps.push({
          job: `${job.name ?? id}`,
          name: stepName(step),
          uses: step.uses,
          script: step.run?.toString().trim(),
          shell: options.shell?.toString(),
          folder: options['working-directory']?.toString(),
          env: Object.fromEntries(env.map(([name, value]) => [name, `${value}`])),
        });
      }
    }
  }
  return workflow;
}
