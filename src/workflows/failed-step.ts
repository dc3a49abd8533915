import { inFolder } from '../ecosystems/commands.ts';
import { isFailure, type Job } from '../github/actions.ts';
import { shellQuote } from '../sandbox/shell.ts';
import type { Workflow, WorkflowStep } from './outline.ts';

const EXPRESSION = /\$\{\{[\s\S]*?\}\}/;
/** All that a log may put in the place of an expression: words that no shell takes for syntax. */
const PLAIN_VALUE = /^[\w.,:=/@+ -]*$/;
const SIMPLE_LINE = /^[^\n;|#&]*$/;
const MAX_SCRIPT_LENGTH = 8000;
const SHELLS: Record<string, string> = { default: 'bash -e', bash: 'bash -eo pipefail', sh: 'sh -e' };

/** A shell line that repeats a failed step from the repository's root, or why there is none. */
export type StepCommand = { command: string } | { whyNot: string };

export const failedStepOf = (job: Job | undefined): string | undefined =>
  job?.steps.find(({ conclusion }) => isFailure(conclusion))?.name;

/** What stands for each expression where `text` is `template` as GitHub expanded it. */
function valuesIn(template: string, text: string): string[] | undefined {
  const [first = '', ...pieces] = template.split(EXPRESSION);
  if (!text.startsWith(first)) return undefined;
  const values: string[] = [];
  let position = first.length;
  for (const [index, piece] of pieces.entries()) {
    const start = index === pieces.length - 1 ? text.length - piece.length : text.indexOf(piece, position);
    if (start < position || !text.startsWith(piece, start)) return undefined;
    values.push(text.slice(position, start));
    position = start + piece.length;
  }
  return position === text.length ? values : undefined;
}

/** The step of the workflow file that a job failed in, unless several that differ could be meant. */
export function findStep({ steps }: Workflow, job: Job): WorkflowStep | undefined {
  const name = failedStepOf(job);
  const named = steps.filter((step) => name !== undefined && valuesIn(step.name, name));
  // A called workflow's job is shown as "caller / job", and a matrix adds its values in parentheses.
  const names = [job.name, job.name.split(' / ').at(-1) ?? ''].flatMap((each) => [each, each.replace(/ \(.*/, '')]);
  const inJob = named.filter((step) => names.some((each) => valuesIn(step.job, each)));
  const exact = inJob.filter((step) => step.name === name);
  const [step, ...others] = [exact, inJob, named].find((candidates) => candidates.length > 0) ?? [];
  return others.every(({ script, folder }) => script === step?.script && folder === step?.folder) ? step : undefined;
}

function expand(script: string, logged: string | undefined): string | undefined {
  if (!EXPRESSION.test(script)) return script;
  const tidy = (text: string) => text.replace(/(?<![ \t])[ \t]+$/gm, '').trim();
  const values = logged === undefined ? undefined : valuesIn(tidy(script), tidy(logged));
  return logged && values?.every((value) => PLAIN_VALUE.test(value)) ? tidy(logged) : undefined;
}

/** The command comes from the workflow file. The log, which any test can write to, only fills in its expressions. */
export function commandOf(step: WorkflowStep | undefined, job: Job, logged: string | undefined): StepCommand {
  if (!step) return { whyNot: 'no step of the workflow file matches the failure' };
  if (!step.script) return { whyNot: 'the step is an action, not a command' };
  const isWindows = job.labels.some((label) => /windows/i.test(label));
  const shell = SHELLS[step.shell ?? 'default'];
  const isSimple = SIMPLE_LINE.test(step.script);
  if (!shell || (isWindows && !step.shell && !isSimple)) return { whyNot: 'the step is not written for bash or sh' };
  if (step.script.length > MAX_SCRIPT_LENGTH) return { whyNot: "the step's script is too long" };
  const script = expand(step.script, logged);
  if (script === undefined || EXPRESSION.test(step.folder ?? '')) {
    return { whyNot: 'the step needs a value that only GitHub has' };
  }
  const variables = Object.entries(step.env)
    .filter(([name, value]) => /^[A-Za-z_]\w*$/.test(name) && !EXPRESSION.test(value))
    .map(([name, value]) => `${name}=${shellQuote(value)}`);
  const line = isSimple ? script : `${shell} -c ${shellQuote(script)}`;
  const command = variables.length > 0 ? `export ${variables.join(' ')} && ${line}` : line;
  return { command: inFolder(step.folder ?? '', command) };
}
