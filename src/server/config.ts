import { availableParallelism } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import type { Environment } from '../contract/machine.ts';
import { modelAccessFrom } from '../contract/model-access.ts';
import type { OperatorPolicy } from '../contract/policy.ts';
import { pricesSchema, sandboxModeSchema } from '../contract/settings.ts';
import type { GitHubAccess } from '../github/client.ts';
import { knownSecrets } from '../runs/known-secrets.ts';
import { parseRegistryCredentials } from '../settings/registry-credentials.ts';

const text = z.string().optional();
const amount = z.coerce.number('must be a number').positive('must be above zero');
const count = amount.int('must be a whole number');
const list = z.string().transform((value) => value.split(/[\s,]+/).filter(Boolean));
const flag = z.stringbool('must be true or false').default(false);
const prices = z.string().transform((yaml, context) => {
  const document = parseDocument(yaml);
  const { data } = pricesSchema.safeParse(document.errors.length === 0 && document.toJSON());
  if (!data) context.addIssue('must look like {some-model: {input: 1.25, output: 10}}');
  return data;
});
const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http or https address' });

/** As in `200, acme=1000`. An amount with no name is for every other owner, and is kept under `*`. */
const amountsByOwner = z.string().transform((value, { issues }) => {
  const entries = (
    value
      .toLowerCase()
      .replace(/\s*=\s*/g, '=')
      .match(/[^\s,]+/g) ?? []
  ).map((entry) => {
    const [, owner = '*', usd] = /^(?:@?([\w-]+|\*)=)?([\d.]+)$/.exec(entry) ?? [];
    return [owner, Number(usd)] as const;
  });
  const amounts = new Map(entries);
  // In "acme=1,500" the comma could separate thousands or entries.
  if (amounts.size < entries.length || !entries.every(([, usd]) => usd > 0) || /\d,\d/.test(value)) {
    const message = 'must be like "200, acme=1000": each owner once, with dollars above zero and no commas inside them';
    issues.push({ code: 'custom', message, input: value });
  }
  return amounts;
});

/** Every variable that the server reads, but for the App's own. */
export const variablesSchema = z.object({
  HOST: z.string().default('localhost'),
  PORT: z.coerce.number('must be a number').int().min(0).max(65_535).optional(),
  LOG_LEVEL: z.enum(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']).default('info'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  OPENAI_API_KEY: text,
  OPENAI_BASE_URL: webAddress.optional(),
  ANTHROPIC_API_KEY: text,
  ANTHROPIC_BASE_URL: webAddress.optional(),
  PULLWRIGHT_MODEL_API: text,
  GITHUB_TOKEN: text,
  PULLWRIGHT_API_TOKEN: text,
  PULLWRIGHT_METRICS_TOKEN: text,
  PULLWRIGHT_DATA_DIR: text,
  PULLWRIGHT_PUBLIC_URL: webAddress.optional(),
  PULLWRIGHT_WORKDIR_ROOTS: z
    .string()
    .transform((value) => value.split(new RegExp(`[,\n${delimiter}]`)).flatMap((root) => root.trim() || []))
    .refine((roots) => roots.every(isAbsolute), 'must list absolute paths')
    .default([]),
  PULLWRIGHT_CONCURRENCY: z.coerce.number('must be a number').int().min(0).default(4),
  PULLWRIGHT_CONCURRENCY_PER_REPOSITORY: count.default(3),
  PULLWRIGHT_MAX_QUEUED: count.default(1000),
  PULLWRIGHT_MAX_STREAMS: count.default(1000),
  PULLWRIGHT_REQUESTS_PER_MINUTE: count.default(6000),
  PULLWRIGHT_MODELS: list.optional(),
  PULLWRIGHT_PRICES: prices.optional(),
  PULLWRIGHT_USD_PER_DAY: amount.optional(),
  PULLWRIGHT_USD_PER_MONTH: amount.optional(),
  PULLWRIGHT_USD_PER_OWNER_MONTH: amountsByOwner.prefault(''),
  PULLWRIGHT_USD_PER_RUN: amount.optional(),
  PULLWRIGHT_USD_PER_THREAD: amount.optional(),
  PULLWRIGHT_MINUTES_PER_RUN: amount.optional(),
  PULLWRIGHT_TURNS_PER_RUN: count.optional(),
  PULLWRIGHT_TOKENS_PER_RUN: count.optional(),
  PULLWRIGHT_INSTALLATIONS: list.optional(),
  PULLWRIGHT_SANDBOX_MODE: sandboxModeSchema.optional(),
  PULLWRIGHT_PRIVATE_HOSTS: list.default([]),
  PULLWRIGHT_ALLOW_FULL_ACCESS: flag,
  PULLWRIGHT_REGISTRY_ENV: text,
  PULLWRIGHT_REGISTRY_FILES: text,
  PULLWRIGHT_PUBLIC_RUN_LINKS: flag,
  PULLWRIGHT_LINK_HOURS: amount.default(168),
  PULLWRIGHT_APPROVAL_MINUTES: amount.max(1440).default(10),
  PULLWRIGHT_RETENTION_DAYS: amount.max(36_500).default(30),
  PULLWRIGHT_DISK_GB_PER_RUN: amount.default(20),
  PULLWRIGHT_CPUS_PER_RUN: count.default(Math.max(2, Math.ceil(availableParallelism() / 2))),
  PULLWRIGHT_CACHE_GB: amount.default(20),
  PULLWRIGHT_DRAIN_SECONDS: z.coerce.number('must be a number').min(0).max(86_400).default(300),
  PULLWRIGHT_POLL_SECONDS: amount.optional(),
});

export type Config = ReturnType<typeof readConfig>;

function readVariables(env: Environment) {
  // Compose files and templates leave unset variables empty.
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const { data, error } = variablesSchema.safeParse(Object.fromEntries(given));
  if (data) return data;
  throw new UserError(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}.`).join('\n'));
}

function secretsIn(env: Environment): string[] {
  const names = [
    'GITHUB_TOKEN',
    'PULLWRIGHT_API_TOKEN',
    'PULLWRIGHT_METRICS_TOKEN',
    'WEBHOOK_SECRET',
    'PRIVATE_KEY',
    'PGPASSWORD',
  ];
  const password = URL.parse(env.DATABASE_URL ?? '')?.password;
  return [...names.map((name) => env[name]), env.DATABASE_URL, password].flatMap((value) => value?.trim() || []);
}

/** `stateFolder` holds the data folder unless the operator names another. */
export function readConfig(env: Environment, stateFolder: string, github?: GitHubAccess) {
  const variables = readVariables(env);
  const policy: OperatorPolicy = {
    models: variables.PULLWRIGHT_MODELS,
    prices: variables.PULLWRIGHT_PRICES,
    limits: {
      usd: variables.PULLWRIGHT_USD_PER_RUN,
      usdPerThread: variables.PULLWRIGHT_USD_PER_THREAD,
      usdPerMonth: variables.PULLWRIGHT_USD_PER_MONTH,
      minutes: variables.PULLWRIGHT_MINUTES_PER_RUN,
      turns: variables.PULLWRIGHT_TURNS_PER_RUN,
      tokens: variables.PULLWRIGHT_TOKENS_PER_RUN,
    },
    sandboxMode: variables.PULLWRIGHT_SANDBOX_MODE,
    allowFullAccess: variables.PULLWRIGHT_ALLOW_FULL_ACCESS,
    privateHosts: variables.PULLWRIGHT_PRIVATE_HOSTS,
  };
  const registryCredentials = parseRegistryCredentials(
    variables.PULLWRIGHT_REGISTRY_ENV,
    variables.PULLWRIGHT_REGISTRY_FILES,
  );
  const model = modelAccessFrom(env);
  return {
    env,
    policy,
    registryCredentials,
    secrets: knownSecrets({ model, registryCredentials, secrets: secretsIn(env) }),
    host: variables.HOST,
    port: variables.PORT,
    logLevel: variables.LOG_LEVEL,
    databaseUrl: variables.DATABASE_URL,
    dataDir: resolve(variables.PULLWRIGHT_DATA_DIR ?? join(stateFolder, 'server')),
    model,
    /** For the API's runs on a repository, where there is no App. */
    github,
    apiToken: variables.PULLWRIGHT_API_TOKEN,
    metricsToken: variables.PULLWRIGHT_METRICS_TOKEN,
    isApp: [env.APP_ID, env.PRIVATE_KEY, env.PRIVATE_KEY_PATH].some((value) => value?.trim()),
    /** Where people reach the server, with no slash at the end. */
    publicUrl: variables.PULLWRIGHT_PUBLIC_URL?.replace(/\/+$/, ''),
    /** Whether comments on public repositories link to the run page too. */
    publicRunLinks: variables.PULLWRIGHT_PUBLIC_RUN_LINKS,
    /** The accounts and installation ids that the App serves. All, when absent. */
    installations: variables.PULLWRIGHT_INSTALLATIONS,
    workdirRoots: variables.PULLWRIGHT_WORKDIR_ROOTS,
    concurrency: variables.PULLWRIGHT_CONCURRENCY,
    concurrencyPerGroup: variables.PULLWRIGHT_CONCURRENCY_PER_REPOSITORY,
    maxQueued: variables.PULLWRIGHT_MAX_QUEUED,
    maxStreams: variables.PULLWRIGHT_MAX_STREAMS,
    requestsPerMinute: variables.PULLWRIGHT_REQUESTS_PER_MINUTE,
    usdPerDay: variables.PULLWRIGHT_USD_PER_DAY,
    usdPerOwnerMonth: variables.PULLWRIGHT_USD_PER_OWNER_MONTH,
    diskBytesPerRun: variables.PULLWRIGHT_DISK_GB_PER_RUN * 1e9,
    cpusPerRun: variables.PULLWRIGHT_CPUS_PER_RUN,
    cacheBytes: variables.PULLWRIGHT_CACHE_GB * 1e9,
    linkMs: variables.PULLWRIGHT_LINK_HOURS * 3_600_000,
    approvalMs: variables.PULLWRIGHT_APPROVAL_MINUTES * 60_000,
    retentionMs: variables.PULLWRIGHT_RETENTION_DAYS * 86_400_000,
    drainMs: variables.PULLWRIGHT_DRAIN_SECONDS * 1000,
    pollMs: variables.PULLWRIGHT_POLL_SECONDS && variables.PULLWRIGHT_POLL_SECONDS * 1000,
  };
}
