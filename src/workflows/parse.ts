import { parseAction as readActionTokens } from '@actions/workflow-parser/actions/action-parser';
import type { TemplateToken } from '@actions/workflow-parser/templates/tokens/template-token';
import * as token from '@actions/workflow-parser/templates/tokens/type-guards';
import { NoOperationTraceWriter } from '@actions/workflow-parser/templates/trace-writer';
import { parseWorkflow as readWorkflowTokens } from '@actions/workflow-parser/workflows/workflow-parser';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import type { RepoFiles } from '../ecosystems/types.ts';

const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const LOCAL_CALL = /^\.\/(\.github\/workflows\/[^/]+)$/;
const MAX_FILE_CHARACTERS = 2 ** 20;

/** A value with `${{ }}` in it. As a string, it is what was written. */
export class Expression {
  /** One expression for the whole value. */
  readonly code: string;
  readonly #written: string;

  constructor(code: string, written = `$\{{ ${code} }}`) {
    this.code = code;
    this.#written = written;
  }

  toString(): string {
    return this.#written;
  }
}

const text = z.union([z.instanceof(Expression), z.string(), z.number(), z.boolean()]);
/** A whole mapping can be one expression, and is then taken as empty. */
const mapOf = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value).catch({});
const texts = mapOf(text.catch(''));
const inputs = mapOf(z.object({ default: text.optional() }).catch({}));
const runOptions = { shell: text.optional(), 'working-directory': text.optional() };
const conditional = { name: text.optional(), if: text.optional(), 'continue-on-error': text.optional() };
/** `read-all`, `write-all`, or a level for each scope. */
const permissions = z.union([z.string(), z.record(z.string(), z.string())]).optional();
const scope = { env: texts, permissions, defaults: z.object({ run: z.object(runOptions).optional() }).optional() };
const call = { uses: z.coerce.string().optional(), with: texts };

const stepSchema = z.object({ ...conditional, ...call, ...runOptions, run: text.optional(), env: texts });
const jobSchema = z.object({
  ...conditional,
  ...call,
  ...scope,
  'runs-on': z.unknown().optional(),
  environment: z.unknown().optional(),
  strategy: z.object({ matrix: z.unknown().optional() }).catch({}),
  services: mapOf(
    z
      .object({ image: text, env: texts, ports: z.array(text).catch([]) })
      .or(text.transform((image) => ({ image, env: {}, ports: [] }))),
  ),
  steps: z.array(stepSchema).default([]),
});
const names = z.union([z.string(), z.array(z.string())]).transform((value) => [value].flat());
const list = names.optional().catch(undefined);
const triggerSchema = z
  .object({
    types: list,
    branches: list,
    'branches-ignore': list,
    tags: list,
    'tags-ignore': list,
    paths: list,
    workflows: list,
    inputs,
  })
  .catch({ inputs: {} });
const workflowSchema = z.object({
  ...scope,
  name: z.coerce.string().optional(),
  on: z.preprocess(
    (on) => (names.safeParse(on).success ? Object.fromEntries(names.parse(on).map((event) => [event, {}])) : on),
    mapOf(triggerSchema),
  ),
  jobs: z.record(z.string(), jobSchema),
});
const actionSchema = z.object({
  inputs,
  runs: z.object({ using: z.string(), steps: z.array(stepSchema).default([]) }),
});

export type Text = z.infer<typeof text>;
export type StepDefinition = z.infer<typeof stepSchema>;
export type JobDefinition = z.infer<typeof jobSchema>;
export type Trigger = z.infer<typeof triggerSchema>;
export type WorkflowFile = z.infer<typeof workflowSchema>;
export type ActionFile = z.infer<typeof actionSchema>;

function plainValue(node: TemplateToken): unknown {
  if (token.isMapping(node))
    return Object.fromEntries([...node].map(({ key, value }) => [`${key}`, plainValue(value)]));
  if (token.isSequence(node)) return [...node].map(plainValue);
  if (token.isBasicExpression(node)) return new Expression(node.expression, node.originalExpressions && node.source);
  return token.isString(node) || token.isNumber(node) || token.isBoolean(node) ? node.value : undefined;
}

/** The parser's complaints are not fatal: GitHub adds keys before the parser knows them. */
function parse<File>(source: string | undefined, read: typeof readWorkflowTokens, schema: z.ZodType<File>) {
  if (source === undefined || source.length > MAX_FILE_CHARACTERS) return undefined;
  let content: string;
  try {
    // Given YAML, the parser expands aliases without a limit, and neither folds nor unindents a text with an expression.
    content = JSON.stringify(parseYaml(source, { logLevel: 'error' }));
  } catch {
    return undefined;
  }
  const { value } = read({ name: '', content }, new NoOperationTraceWriter());
  return value && schema.safeParse(plainValue(value)).data;
}

/** Undefined for a file that is missing, or that GitHub would not run either. */
export const parseWorkflow = (source: string | undefined) => parse(source, readWorkflowTokens, workflowSchema);

export const parseAction = (source: string | undefined) => parse(source, readActionTokens, actionSchema);

export const workflowPaths = ({ paths }: RepoFiles): string[] =>
  paths.filter((path) => WORKFLOW_PATH.test(path)).sort();

/** The path of the workflow that a job calls, if that is in the same repository. */
export const calledPath = ({ uses = '' }: JobDefinition): string | undefined => LOCAL_CALL.exec(uses)?.[1];

/** The name that GitHub shows for a step, with its expressions as they were written. */
export const stepName = ({ name, uses, run }: StepDefinition): string =>
  `${name ?? `Run ${uses ?? `${run}`.trim().split('\n')[0]}`}`;

export const isForTagsOnly = (trigger: Trigger): boolean =>
  Boolean(trigger.tags ?? trigger['tags-ignore']) && !(trigger.branches ?? trigger['branches-ignore']);
