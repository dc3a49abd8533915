import { z } from 'zod';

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

export const limitsSchema = z.strictObject({
  usd: z.number().positive().default(5).describe('Dollars that one run may spend.'),
  usdPerThread: z.number().positive().default(20).describe('Dollars for all runs on an issue and its pull request.'),
  turns: z.int().positive().default(100).describe('Model calls in one run.'),
  minutes: z.number().positive().max(1440).default(45).describe('Minutes that one run may work.'),
  tokens: z.int().positive().default(5_000_000).describe("Tokens in one run, when the model's price is unknown."),
});

export const settingsSchema = z.strictObject({
  model: z.string().min(1).default('gpt-6.1-sol').describe("The model's name at the endpoint."),
  effort: effortSchema.default('medium').describe('How hard the model reasons.'),
  instructions: z.string().default('').describe('Standing instructions for the model, beside `AGENTS.md`.'),
  setup: listOf(command).optional().describe('Commands that install dependencies. Detected when absent.'),
  test: command.optional().describe('Runs the test files put in place of `{files}`. Detected when absent.'),
  checks: listOf(command).optional().describe('Commands that a change must not break. Detected when absent.'),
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
  protectedPaths: listOf(z.string().min(1)).default(['.github/**']).describe('Globs that a change must leave alone.'),
  limits: limitsSchema.prefault({}),
  commits: z
    .strictObject({ signed: z.boolean().default(false).describe('Commit through the API, so that GitHub signs.') })
    .prefault({}),
  ci: z
    .strictObject({
      investigate: z.boolean().default(true).describe('Diagnose failed CI runs without being asked.'),
      rerun: z.boolean().default(true).describe('Re-run failed jobs once when the cause may be passing.'),
      fix: z.enum(['never', 'own', 'all']).default('own').describe('Whose pull requests are repaired unasked.'),
      maxAttempts: count.default(3).describe('Automatic repairs of one pull request.'),
      maxPerDay: count.default(20).describe('Automatic investigations in 24 hours.'),
    })
    .prefault({}),
  review: z
    .strictObject({
      auto: z.enum(['never', 'agents', 'all']).default('never').describe('Whose pull requests are reviewed unasked.'),
      maxFindings: z.int().positive().default(8).describe('Findings in one review.'),
    })
    .prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Limits = z.infer<typeof limitsSchema>;
export type PermissionMode = z.infer<typeof permissionModeSchema>;
export type SandboxMode = z.infer<typeof sandboxModeSchema>;
export type Effort = z.infer<typeof effortSchema>;
export type ToolGroup = z.infer<typeof toolGroupSchema>;
