import { z } from 'zod';
import {
  type ArtifactKind,
  approvalAnswerSchema,
  cancellationSchema,
  nameSchema,
  newRunSchema,
  runPageSchema,
  runQuerySchema,
  runSchema,
  spendQuerySchema,
  spendSchema,
  usageQuerySchema,
  usageReportSchema,
} from '../../contract/api.ts';
import { runEventSchema } from '../../contract/events.ts';
import { usageCsv } from '../../contract/monthly-usage.ts';
import type { StoredRun } from '../../store/types.ts';
import type { ServerContext } from '../context.ts';
import { type Exchange, Problem, type Route, send, sendJson } from '../http/route.ts';
import { Authorizer } from './authorizer.ts';
import { createRun } from './create.ts';
import { openApiDocument } from './openapi.ts';
import { type Operation, operation, routeOf } from './operation.ts';
import { streamEvents } from './stream.ts';
import { artifactsOf, MEDIA_TYPES, pathOfRun, viewOf } from './view.ts';

const json = (status: number, schema: z.ZodType) => ({ status, content: { 'application/json': schema } });
const eventId = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1)
  .optional();

async function runAt({ store }: ServerContext, { id = '' }: Exchange['params']): Promise<StoredRun> {
  const run = await store.runs.get(id);
  if (!run) throw new Problem(404, 'There is no such run. It may have expired.');
  return run;
}

/** All but the transcript were masked when the run ended, and a patch must still apply. */
async function readArtifact(
  { store, subprocess, config }: ServerContext,
  { id: runId, result }: StoredRun,
  kind: ArtifactKind,
): Promise<string | undefined> {
  if (kind === 'pull-request') return JSON.stringify(result?.pullRequest);
  if (kind === 'transcript') {
    const loadDocument = store.runs.document.bind(store.runs);
    return subprocess.run('readTranscript', { runId, secrets: config.secrets }, { loadDocument });
  }
  const json = await store.runs.documentJson(runId, kind);
  return kind === 'receipt' ? json : json && JSON.parse(json);
}

const commands = (context: ServerContext): Operation[] => [
  operation({
    method: 'POST',
    path: '/agent/runs',
    name: 'createRun',
    summary: 'Start a run, or continue a thread',
    body: newRunSchema,
    headers: z.object({ 'Idempotency-Key': nameSchema.optional() }),
    answers: json(202, runSchema),
    problems: [422],
    async handle({ body, headers, response }) {
      const { run, created } = await createRun(context, body, headers['Idempotency-Key']);
      response.setHeader('location', pathOfRun(run.id));
      if (!created) response.setHeader('idempotent-replayed', 'true');
      sendJson(response, 202, viewOf(run, context.config));
    },
  }),
  operation({
    method: 'POST',
    path: '/agent/runs/:id/cancel',
    name: 'cancelRun',
    summary: 'Stop a run, which keeps its work. One that has ended stays as it is',
    body: cancellationSchema,
    answers: json(202, runSchema),
    async handle({ params, body: { actor }, response }) {
      const runId = params.id ?? '';
      if (await context.store.control.cancel(runId, actor)) context.log.info({ runId, actor }, 'run cancelled');
      sendJson(response, 202, viewOf(await runAt(context, params), context.config));
    },
  }),
  operation({
    method: 'POST',
    path: '/agent/runs/:id/approvals/:approvalId',
    name: 'answerApproval',
    summary: 'Answer the question of a waiting run',
    body: approvalAnswerSchema,
    answers: json(200, runSchema),
    problems: [409],
    async handle({ params, body: { decision, actor }, response }) {
      const { id: runId } = await runAt(context, params);
      if (!(await context.store.control.answer(runId, params.approvalId ?? '', decision, actor))) {
        throw new Problem(409, 'The run is not waiting on that question. It may have been answered, or have expired.');
      }
      context.log.info({ runId, actor, decision }, 'approval answered');
      sendJson(response, 200, viewOf(await runAt(context, params), context.config));
    },
  }),
];

const queries = (context: ServerContext, closing: AbortSignal): Operation[] => [
  operation({
    method: 'GET',
    path: '/agent/runs',
    name: 'listRuns',
    summary: 'List runs, newest first',
    query: runQuerySchema,
    answers: json(200, runPageSchema),
    async handle({ query, response }) {
      const { runs, nextCursor } = await context.store.runs.list(query);
      sendJson(response, 200, { runs: runs.map((run) => viewOf(run, context.config)), nextCursor });
    },
  }),
  operation({
    method: 'GET',
    path: '/agent/runs/:id',
    name: 'getRun',
    summary: 'Read a run',
    openToLinks: () => true,
    answers: json(200, runSchema),
    handle: async ({ params, response }) =>
      sendJson(response, 200, viewOf(await runAt(context, params), context.config)),
  }),
  operation({
    method: 'GET',
    path: '/agent/runs/:id/events',
    name: 'streamEvents',
    summary: "Follow a run's events to its end; 204 when none are left",
    openToLinks: () => true,
    query: z.strictObject({ after: eventId }),
    headers: z.object({ 'Last-Event-ID': eventId }),
    answers: { status: 200, content: { 'text/event-stream': runEventSchema } },
    async handle({ params, query, headers, response }) {
      const after = headers['Last-Event-ID'] ?? query.after ?? 0;
      await streamEvents(context, { run: await runAt(context, params), after, response }, closing);
    },
  }),
  operation({
    method: 'GET',
    path: '/agent/runs/:id/artifacts/:kind',
    name: 'getArtifact',
    summary: 'Fetch an artifact of a run that has ended',
    // A transcript holds the thread's earlier runs too.
    openToLinks: ({ kind }) => kind !== 'transcript',
    answers: {
      status: 200,
      content: { 'application/json': z.looseObject({}), 'text/x-diff': z.string(), 'text/markdown': z.string() },
    },
    async handle({ params, response }) {
      const run = await runAt(context, params);
      const kinds = artifactsOf(run);
      const kind = kinds.find((kind) => kind === params.kind);
      if (!kind) throw new Problem(404, `The run has no such artifact. It has: ${kinds.join(', ') || 'none'}.`);
      const artifact = await readArtifact(context, run, kind);
      if (artifact === undefined) throw new Problem(404, 'The run has just expired.');
      send(response, 200, `${MEDIA_TYPES[kind]}; charset=utf-8`, artifact);
    },
  }),
  operation({
    method: 'GET',
    path: '/agent/spend',
    name: 'getSpend',
    summary: 'Read what was spent, by day and by repository or folder',
    query: spendQuerySchema,
    answers: json(200, spendSchema),
    async handle({ query, response }) {
      const days = await context.store.spendOfLast(query.days);
      sendJson(response, 200, { usdPerDay: context.config.usdPerDay, days });
    },
  }),
  operation({
    method: 'GET',
    path: '/agent/usage',
    name: 'getUsage',
    summary: 'Read spend, verdicts and merged pull requests, by month and by repository or folder',
    query: usageQuerySchema,
    answers: { status: 200, content: { 'application/json': usageReportSchema, 'text/csv': z.string() } },
    async handle({ query, response }) {
      const rows = await context.store.usage.ofLast(query.months);
      if (query.format === 'csv') send(response, 200, 'text/csv; charset=utf-8', usageCsv(rows));
      else sendJson(response, 200, { rows });
    },
  }),
];

/** Event streams end when `closing` aborts. */
export function apiRoutes(context: ServerContext, closing: AbortSignal): Route[] {
  const authorizer = new Authorizer(context.config, context.runTokens);
  const operations = [...commands(context), ...queries(context, closing)];
  let document: object | undefined;
  return [
    ...operations.map((described) => routeOf(described, authorizer)),
    {
      method: 'GET',
      path: '/openapi.json',
      handle({ response }) {
        document ??= openApiDocument(operations);
        sendJson(response, 200, document);
      },
    },
  ];
}
