import { parseDocument } from 'yaml';
import { z } from 'zod';
import type { RepoFiles } from '../ecosystems/types.ts';

const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const CI_EVENTS = ['pull_request', 'push', 'merge_group'];

/** `read-all`, `write-all`, or a level for each scope. */
const permissionsSchema = z.union([z.string(), z.record(z.string(), z.string())]).optional();
const mapSchema = z.record(z.string(), z.unknown()).catch({});
const stepSchema = z.object({ uses: z.string().default(''), with: mapSchema });
const jobSchema = z.object({ permissions: permissionsSchema, steps: z.array(stepSchema).optional() });
const workflowSchema = z.object({
  name: z.coerce.string().optional(),
  on: z.union([
    z.record(z.string(), z.unknown()),
    z.union([z.string(), z.array(z.string())]).transform((on) => Object.fromEntries([on].flat().map((e) => [e, null]))),
  ]),
  permissions: permissionsSchema,
  jobs: z.record(z.string(), jobSchema),
});
const watchSchema = z.object({ workflows: z.union([z.string(), z.array(z.coerce.string())]) });

export type Purpose = 'commands' | 'ci' | 'verify' | 'review' | 'chore' | 'prompt';

/** One step that runs Pullwright. */
export interface Use {
  purpose: Purpose;
  /** Its job's. Absent where the repository's default applies. */
  permissions: z.infer<typeof permissionsSchema>;
  /** It brings a token, so the job's permissions do not bind it. */
  ownToken: boolean;
  hasKey: boolean;
}

export interface Workflow {
  path: string;
  /** What `workflow_run` knows it by. */
  name: string;
  /** It works on the code of pull requests or of pushes to branches, and is not ours. */
  isCi: boolean;
  /** The names under `workflow_run`. */
  watches: string[];
  uses: Use[];
}

function purposeOf(on: Record<string, unknown>, inputs: Record<string, unknown>): Purpose {
  if (inputs.prompt || inputs['prompt-file']) return 'prompt';
  const [command] = /(?<=^\s*(\/agent\s+)?)\w+/.exec(String(inputs.command ?? '').toLowerCase()) ?? [];
  if (command === 'verify' || command === 'review') return command;
  if ('issue_comment' in on || 'issues' in on) return 'commands';
  if ('workflow_run' in on || 'check_run' in on) return 'ci';
  return command ? 'chore' : 'review';
}

function runsOnCommits(event: string, filters: unknown): boolean {
  const keys = Object.keys(mapSchema.parse(filters));
  const tagsOnly = keys.some((key) => key.startsWith('tags')) && !keys.some((key) => key.startsWith('branches'));
  return CI_EVENTS.includes(event) && !tagsOnly;
}

/** Labellers and release drafters run on commits too, but run no script and check no pull request out. */
function worksOnCode({ steps }: z.infer<typeof jobSchema>, on: Record<string, unknown>): boolean {
  const callsAWorkflow = steps === undefined;
  const checksOut = (uses: string) => 'pull_request' in on && uses.startsWith('actions/checkout@');
  return callsAWorkflow || steps.some(({ uses }) => uses === '' || checksOut(uses));
}

/** Undefined for a file that GitHub would not run either. */
export function parseWorkflow(path: string, text: string): Workflow | undefined {
  const document = parseDocument(text);
  let values: unknown;
  try {
    values = document.errors.length === 0 && document.toJS();
  } catch {
    return undefined;
  }
  const { data: workflow } = workflowSchema.safeParse(values);
  if (!workflow) return undefined;
  const { on } = workflow;
  const uses = Object.values(workflow.jobs).flatMap((job) =>
    (job.steps ?? [])
      .filter((step) => /pullwright[^/]*(@|$)/i.test(step.uses))
      .map((step) => ({
        purpose: purposeOf(on, step.with),
        permissions: job.permissions ?? workflow.permissions,
        ownToken: !/^$|github\.token|secrets\.GITHUB_TOKEN\b/i.test(String(step.with['github-token'] ?? '')),
        hasKey: Boolean(step.with['openai-api-key']),
      })),
  );
  const jobs = Object.values(workflow.jobs);
  const hasOwnWork = uses.length < jobs.length && jobs.some((job) => worksOnCode(job, on));
  return {
    path,
    name: workflow.name ?? path,
    isCi: hasOwnWork && Object.entries(on).some(([event, filters]) => runsOnCommits(event, filters)),
    watches: [watchSchema.safeParse(on.workflow_run).data?.workflows ?? []].flat(),
    uses,
  };
}

export async function readWorkflows(files: RepoFiles): Promise<{ workflows: Workflow[]; unreadable: string[] }> {
  const workflows: Workflow[] = [];
  const unreadable: string[] = [];
  for (const path of files.paths.filter((path) => WORKFLOW_PATH.test(path)).sort()) {
    const text = await files.read(path);
    if (text === undefined) continue;
    const workflow = parseWorkflow(path, text);
    if (workflow) workflows.push(workflow);
    else unreadable.push(path);
  }
  return { workflows, unreadable };
}

/** `workflow_run` reads a name as a filter pattern, and `C++` is not a valid one. */
export const asWatched = (name: string): string => name.replace(/[*?+[\]\\]|^!/g, '\\$&');
