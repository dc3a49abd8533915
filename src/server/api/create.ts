import { createHash, randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { newRunSchema, RunView } from '../../contract/api.ts';
import { UserError } from '../../contract/errors.ts';
import { overridesSchema, type RunRequest, runRequestSchema } from '../../contract/request.ts';
import { repositoryRoot } from '../../git/repository-root.ts';
import { isWithin } from '../../sandbox/paths.ts';
import { checkOverrides } from '../../settings/resolve.ts';
import { groupOf, QueueFull } from '../../store/runs.ts';
import { capsOn } from '../caps.ts';
import type { ServerContext } from '../context.ts';
import { ForbiddenWorkdir, resolveWorkdir } from '../workdir.ts';
import { tooMany } from './authorizer.ts';
import { invalid } from './input.ts';
import { viewOf } from './view.ts';

type Asked = z.infer<typeof newRunSchema>;

const FULL_QUEUE_RETRY_MS = 30_000;
const STARTED_HERE =
  'The server was started inside workdir, so a run could write the .env that sets its limits. Give a branch, or start the server elsewhere.';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** The key decides the id, so the store's one rule against duplicates serves here too, in any process. */
const idFor = (key: string): string =>
  sha256(`run ${key}`).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');

/** Turns a `UserError` into a refusal that names the field. */
async function checking<Result>(field: string, status: number, check: () => Result | Promise<Result>) {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw invalid(field, error.message, error instanceof ForbiddenWorkdir ? 403 : status);
  }
}

async function originOf(context: ServerContext, asked: Asked): Promise<RunRequest['origin']> {
  const { workdir, repository, branch, permissionMode } = asked;
  if (workdir && repository) throw invalid('repository', 'Give workdir or repository, not both.');
  if (workdir) {
    const real = await checking('workdir', 400, () => resolveWorkdir(workdir, context));
    if (branch && !repositoryRoot(real))
      throw invalid('branch', `branch needs git, and ${workdir} is in no repository.`);
    if (!branch && permissionMode === 'workspace-write' && isWithin(process.cwd(), real)) {
      throw invalid('workdir', STARTED_HERE, 403);
    }
    return { kind: 'folder', workdir: real, branch };
  }
  const [owner, name] = repository?.split('/') ?? [];
  if (!owner || !name) throw invalid('workdir', 'Give workdir, repository, or the threadId of an earlier run.');
  const { app, config } = context;
  if (app) await checking('repository', 403, () => app.installationOf({ owner, name }));
  else if (!config.github) throw invalid('repository', 'repository needs a server with the App or GITHUB_TOKEN.', 403);
  return { kind: 'github', repository: { owner, name }, subject: { kind: 'repository', branch } };
}

/** A thread's later runs need not repeat where it works. */
function continuing(asked: Asked, previous: RunView | undefined): Asked {
  if (!previous) return asked;
  const { workdir, repository, branch, projectId } = previous;
  return { projectId, ...(!asked.workdir && !asked.repository && { workdir, repository, branch }), ...asked };
}

async function submit(context: ServerContext, id: string, given: Asked, fingerprint: string) {
  const { store, config, subprocess, log } = context;
  const { threadId = id, task: text, actor, outputSchema } = given;
  const overrides = overridesSchema.parse(given);
  for (const [field, value] of Object.entries(overrides)) {
    await checking(field, 403, () => checkOverrides({ [field]: value }, config.policy));
  }
  const [previous] = given.threadId ? (await store.runs.list({ threadId, limit: 1 })).runs : [];
  const asked = continuing(given, previous && viewOf(previous, config));
  const origin = await originOf(context, asked);
  if (previous && previous.group !== groupOf({ origin })) {
    throw invalid('threadId', `That thread works in ${previous.group}. Leave threadId out to start another.`);
  }
  if (outputSchema && origin.kind === 'github') throw invalid('outputSchema', 'outputSchema needs a workdir.');
  if (outputSchema) await checking('outputSchema', 400, () => subprocess.run('checkOutputSchema', outputSchema));
  const reached = await store.firstReached(capsOn(origin, config));
  if (reached) throw tooMany(reached.refusal, reached.renewsAt - Date.now());

  const { maxQueued } = config;
  const requestedAt = new Date().toISOString();
  const fields = { id, threadId, task: 'prompt', text, actor, requestedAt, origin, overrides, outputSchema };
  const request = runRequestSchema.parse(fields);
  const submitted = await store.runs
    .submit({ request, projectId: asked.projectId, fingerprint }, maxQueued)
    .catch((error) => {
      if (!(error instanceof QueueFull)) throw error;
      throw tooMany(`The queue is full: PULLWRIGHT_MAX_QUEUED is ${maxQueued}.`, FULL_QUEUE_RETRY_MS);
    });
  if (submitted.created) log.info({ runId: id, actor, group: submitted.run.group }, 'run asked for');
  return submitted;
}

/** A repeat gets the first run back, whatever has changed on the server since. */
export async function createRun(context: ServerContext, asked: Asked, idempotencyKey: string | undefined) {
  const id = idempotencyKey ? idFor(idempotencyKey) : randomUUID();
  const fingerprint = sha256(JSON.stringify(asked));
  const earlier = idempotencyKey ? await context.store.runs.get(id) : undefined;
  const submitted = earlier ? { run: earlier, created: false } : await submit(context, id, asked, fingerprint);
  if (submitted.run.fingerprint === fingerprint) return submitted;
  throw invalid('Idempotency-Key', 'This Idempotency-Key was used for another request. Choose a new one.', 422);
}
