import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import {
  newRunSchema,
  problemSchema,
  runPageSchema,
  runSchema,
  spendSchema,
  usageReportSchema,
} from '../../contract/api.ts';
import { runEventSchema } from '../../contract/events.ts';
import type { Operation } from './operation.ts';

const NAMED = {
  NewRun: newRunSchema,
  Run: runSchema,
  RunPage: runPageSchema,
  RunEvent: runEventSchema,
  Spend: spendSchema,
  UsageReport: usageReportSchema,
  Problem: problemSchema,
};

/** As input, which leaves answers open to the fields that later releases add. */
function jsonSchemaOf(schema: z.ZodType) {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

function contentOf(content: Record<string, z.ZodType>) {
  const entries = Object.entries(content).map(([mediaType, schema]) => {
    const name = Object.entries(NAMED).find(([, named]) => named === schema)?.[0];
    return [mediaType, { schema: name ? { $ref: `#/components/schemas/${name}` } : jsonSchemaOf(schema) }];
  });
  return Object.fromEntries(entries);
}

const parametersIn = (place: string, schema: z.ZodObject | undefined) =>
  Object.entries(schema?.shape ?? {}).map(([name, field]) => ({ name, in: place, schema: jsonSchemaOf(field) }));

function describe({ name, summary, path, body, query, headers, answers, problems = [] }: Operation) {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const refusals = [400, 401, 403, 429, 503, ...(inPath.length > 0 ? [404] : []), ...(body ? [413] : []), ...problems];
  const response = (status: number, content: Record<string, z.ZodType>) => [
    status,
    { description: STATUS_CODES[status], content: contentOf(content) },
  ];
  return {
    operationId: name,
    summary,
    parameters: [...inPath, ...parametersIn('query', query), ...parametersIn('header', headers)],
    requestBody: body && { required: !body.safeParse({}).success, content: contentOf({ 'application/json': body }) },
    responses: Object.fromEntries([
      response(answers.status, answers.content),
      ...refusals.map((status) => response(status, { 'application/problem+json': problemSchema })),
    ]),
  };
}

export function openApiDocument(operations: readonly Operation[]): object {
  const paths: Record<string, object> = {};
  for (const operation of operations) {
    const path = operation.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(operation) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Pullwright run API', version: manifest.version },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(Object.entries(NAMED).map(([name, schema]) => [name, jsonSchemaOf(schema)])),
    },
  };
}
