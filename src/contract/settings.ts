import { z } from 'zod';

export const taskNameSchema = z.enum([
  'fix',
  'ask',
  'plan',
  'review',
  'verify',
  'investigate',
  'reproduce',
  'setup',
  'prompt',
]);
export const modelApiSchema = z.enum(['responses', 'messages', 'chat']);
export const permissionModeSchema = z.enum(['read-only', 'workspace-write', 'full-access']);
export const sandboxModeSchema = z.enum(['offline', 'allow-list', 'public']);
export const approvalPolicySchema = z.enum(['never', 'on-request', 'always']);
export const effortSchema = z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']);
export const toolGroupSchema = z.enum(['shell', 'files', 'patch', 'tests', 'git', 'github', 'ci']);

/** People write one item without brackets. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));

const command = z.string().trim().min(1);
const count = z.int().nonnegative();

const serviceSchema = z.strictObject({
  start: command.describe('Starts the service. It may stay in the foreground.'),
  ready: command.optional().describe('Succeeds once the service answers.'),
});

const dollars = z.number().nonnegative();

const priceSchema = z.strictObject({
  input: dollars,
  cachedInput: dollars.optional().describe('As `input` when absent.'),
  cacheWrite: dollars.optional().describe('A quarter more than `input` when absent.'),
  output: dollars,
  contextWindow: z.int().positive().optional(),
});

export const pricesSchema = z.record(z.string(), priceSchema);

const mcpServerSchema = z.strictObject({
  command: command.describe('Starts the server, which speaks on standard input and output.'),
  tools: listOf(z.string().trim().min(1)).describe('The only tools of the server that the model may call.'),
});

const modelName = z.string().trim().min(1);

export const limitsSchema = z.strictObject({
  usd: z.number().positive().default(5).describe('Dollars that one run may spend.'),
  usdPerThread: z.number().positive().default(20).describe('Dollars for all runs on an issue and its pull request.'),
  usdPerMonth: z
    .number()
    .positive()
    .optional()
    .describe('Dollars for all runs on the repository in a UTC month. No limit when absent.'),
  turns: z.int().positive().default(100).describe('Model calls in one run.'),
  minutes: z.number().positive().max(1440).default(45).describe('Minutes that one run may work.'),
  tokens: z.int().positive().default(5_000_000).describe("Tokens in one run, when the model's price is unknown."),
});

export const settingsSchema = z.strictObject({
  extends: z
    .string()
    .trim()
    .regex(/^[\w-]+\/(?!\.\.?$)[\w.-]+$/, 'Name one repository as OWNER/NAME, such as acme/.github')
    .optional()
    .describe('A repository of the same owner, whose settings, instructions and commands lie beneath these.'),
  model: modelName.optional().describe("The model's name at the endpoint. Follows from the key when absent."),
  models: z
    .partialRecord(taskNameSchema, modelName)
    .default({})
    .describe('Another model for a task, such as `review`.'),
  modelApi: modelApiSchema.optional().describe('The API to speak. Follows from the model and the key when absent.'),
  prices: pricesSchema
    .default({})
    .describe('Dollars for a million tokens, by model. On a server, only the operator sets prices.'),
  effort: effortSchema.default('medium').describe('How hard the model reasons.'),
  instructions: z.string().default('').describe('Standing instructions for the model, beside `AGENTS.md`.'),
  setup: listOf(command).optional().describe('Commands that install dependencies. Detected when absent.'),
  test: command.optional().describe('Runs the test files put in place of `{files}`. Detected when absent.'),
  checks: listOf(command).optional().describe('Commands that a change must not break. Detected when absent.'),
  format: listOf(command)
    .optional()
    .describe("Commands that format the model's files, put in place of `{files}`. Detected when absent."),
  services: z.record(z.string(), serviceSchema).default({}).describe('What the tests need running, by name.'),
  env: z
    .record(z.string().regex(/^[A-Za-z_]\w*$/), z.union([z.string(), z.number(), z.boolean()]).pipe(z.coerce.string()))
    .default({})
    .describe('Variables for every command. The model can read them.'),
  sandboxMode: sandboxModeSchema.default('allow-list').describe('What commands may reach after setup.'),
  network: z
    .strictObject({
      allow: listOf(z.string().min(1)).default([]).describe('Hosts, `*.domain` patterns and `localhost:PORT` entries.'),
    })
    .prefault({}),
  approvalPolicy: approvalPolicySchema.default('never').describe('When the run asks a person.'),
  allowedTools: listOf(toolGroupSchema).default(toolGroupSchema.options).describe('Tools that the model may use.'),
  mcp: z
    .record(z.string().regex(/^[\w-]{1,24}$/), mcpServerSchema)
    .default({})
    .describe('MCP servers by name, each with its `command` and the `tools` to offer.'),
  protectedPaths: listOf(z.string().min(1)).default(['.github/**']).describe('Globs that a change must leave alone.'),
  limits: limitsSchema.prefault({}),
  commits: z
    .strictObject({
      signed: z.boolean().default(false).describe('Commit through the API, so that GitHub signs.'),
      signOff: z.boolean().default(false).describe('Add a `Signed-off-by` line to each commit.'),
    })
    .prefault({}),
  pullRequests: z
    .strictObject({
      base: z
        .string()
        .min(1)
        .optional()
        .describe('The branch that pull requests target. The default branch when absent.'),
      branchPrefix: z
        .string()
        .regex(/^\w[\w./-]*$/)
        .default('agent/')
        .describe("What our branches' names start with."),
      labels: listOf(z.string().min(1)).default([]).describe('Labels for each pull request.'),
      reviewers: listOf(z.string().min(1))
        .default([])
        .describe('People, and teams as `org/team`, to ask for a review.'),
    })
    .prefault({}),
  ci: z
    .strictObject({
      investigate: z.boolean().default(true).describe('Diagnose failed CI runs without being asked.'),
      rerun: z.boolean().default(true).describe('Re-run failed jobs once when the cause may be passing.'),
      fix: z.enum(['never', 'own', 'all']).default('own').describe('Whose pull requests are repaired unasked.'),
      maxAttempts: count.default(3).describe('Automatic repairs of one pull request.'),
      maxPerDay: count.default(20).describe('Automatic investigations in 24 hours.'),
      branches: listOf(z.string().trim().min(1))
        .optional()
        .describe('Globs of the branches whose failures become issues. The default branch when absent.'),
      bots: listOf(z.string().trim().min(1))
        .default([])
        .describe('Dependency bots whose failing pull requests are diagnosed and repaired.'),
    })
    .prefault({}),
  review: z
    .strictObject({
      auto: z.enum(['never', 'agents', 'all']).default('never').describe('Whose pull requests are reviewed unasked.'),
      maxFindings: z.int().positive().default(8).describe('Findings in one review.'),
      ignore: listOf(z.string().trim().min(1)).default([]).describe('Globs that a review skips.'),
    })
    .prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;
/** The settings of one run, whose model has been chosen. */
export type RunSettings = Settings & { model: string };
export type ModelApi = z.infer<typeof modelApiSchema>;
export type Prices = z.infer<typeof pricesSchema>;
export type Price = z.infer<typeof priceSchema>;
export type McpServer = z.infer<typeof mcpServerSchema>;
export type Limits = z.infer<typeof limitsSchema>;
export type PermissionMode = z.infer<typeof permissionModeSchema>;
export type SandboxMode = z.infer<typeof sandboxModeSchema>;
export type Effort = z.infer<typeof effortSchema>;
export type ToolGroup = z.infer<typeof toolGroupSchema>;
