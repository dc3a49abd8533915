import type { RepoFiles } from '../ecosystems/types.ts';
import { isForTagsOnly, type JobDefinition, parseWorkflow as parseFile, workflowPaths } from '../workflows/parse.ts';

const CI_EVENTS = ['pull_request', 'push', 'merge_group'];

export type Purpose = 'commands' | 'ci' | 'verify' | 'review' | 'chore' | 'prompt';

/** One step, or one call of a shared workflow, that runs Pullwright. */
export interface Use {
  purpose: Purpose;
  /** Its `uses`. */
  address: string;
  /** What its job's `if` expects our branches to start with. Unknown where a shared workflow holds the `if`. */
  branchPrefixes: string[] | undefined;
  /** Its job's. Absent where the repository's default applies. */
  permissions: JobDefinition['permissions'];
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

const hearsOfCi = (on: Record<string, unknown>) => ['workflow_run', 'check_run', 'status'].some((event) => event in on);

function purposeOf(on: Record<string, unknown>, inputs: Record<string, unknown>): Purpose {
  if (inputs.prompt || inputs['prompt-file']) return 'prompt';
  const [command] = /(?<=^\s*(\/agent\s+)?)\w+/.exec(String(inputs.command ?? '').toLowerCase()) ?? [];
  if (command === 'verify' || command === 'review') return command;
  if ('issue_comment' in on || 'issues' in on || 'workflow_call' in on) return 'commands';
  if (hearsOfCi(on)) return 'ci';
  return command ? 'chore' : 'review';
}

/** Labellers and release drafters run on commits too, but run no script and check no pull request out. */
function worksOnCode({ steps, uses: called }: JobDefinition, on: Record<string, unknown>): boolean {
  const checksOut = (uses: string) => 'pull_request' in on && uses.startsWith('actions/checkout@');
  return called !== undefined || steps.some(({ uses }) => uses === undefined || checksOut(uses));
}

/** Not one that is negated, which keeps other branches out. */
const BRANCH_PREFIX = /(?<=(?<!!\s*)startsWith\(\s*github\.[\w.]*head[._]ref\s*,\s*')[^']*/gi;
const SHARED_WORKFLOW = /\/pullwright[^/]*\.ya?ml@/i;
const MODEL_ACCESS_INPUT = /api-key$|^openai-identity-provider-id$|^anthropic-federation-rule-id$/;

/** Undefined for a file that GitHub would not run either. */
export function parseWorkflow(path: string, text: string): Workflow | undefined {
  const workflow = parseFile(text);
  if (!workflow) return undefined;
  const { on } = workflow;
  const jobs = Object.values(workflow.jobs);
  const steps = jobs.flatMap((job) =>
    job.steps
      .filter((step) => /pullwright[^/]*(@|$)/i.test(step.uses ?? ''))
      .map((step) => ({
        purpose: purposeOf(on, step.with),
        address: step.uses ?? '',
        branchPrefixes: String(job.if).match(BRANCH_PREFIX) ?? [],
        permissions: job.permissions ?? workflow.permissions,
        ownToken: !/^$|github\.token|secrets\.GITHUB_TOKEN\b/i.test(String(step.with['github-token'] ?? '')),
        hasKey: Object.entries(step.with).some(([name, value]) => value && MODEL_ACCESS_INPUT.test(name)),
      })),
  );
  // The shared workflow holds the `if` and the key, out of sight from here.
  const callers = jobs.filter((job) => SHARED_WORKFLOW.test(job.uses ?? ''));
  const purposes = new Set<Purpose>([purposeOf(on, {}), ...(hearsOfCi(on) ? ['ci' as const] : [])]);
  const calls = callers.flatMap(({ uses: address = '', permissions = workflow.permissions }) =>
    [...purposes].map((purpose) => ({
      purpose,
      address,
      permissions,
      branchPrefixes: undefined,
      ownToken: false,
      hasKey: true,
    })),
  );
  const uses = [...steps, ...calls];
  const hasOwnWork = steps.length + callers.length < jobs.length && jobs.some((job) => worksOnCode(job, on));
  return {
    path,
    name: workflow.name ?? path,
    isCi:
      hasOwnWork && Object.entries(on).some(([event, trigger]) => CI_EVENTS.includes(event) && !isForTagsOnly(trigger)),
    watches: on.workflow_run?.workflows ?? [],
    uses,
  };
}

export async function readWorkflows(files: RepoFiles): Promise<{ workflows: Workflow[]; unreadable: string[] }> {
  const workflows: Workflow[] = [];
  const unreadable: string[] = [];
  for (const path of workflowPaths(files)) {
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
