import type { z } from 'zod';
import type { Exchange, Route } from '../http/route.ts';
import type { Authorizer } from './authorizer.ts';
import { parseInput, readJson } from './input.ts';

/** A route of the API, described once for both checking its input and the OpenAPI document. */
export interface Operation<
  Body extends z.ZodObject = z.ZodObject,
  Query extends z.ZodObject = z.ZodObject,
  Headers extends z.ZodObject = z.ZodObject,
> extends Pick<Route, 'method' | 'path'> {
  name: string;
  summary: string;
  /** A run's link may call it for that run. */
  openToLinks?(params: Exchange['params']): boolean;
  body?: Body;
  query?: Query;
  headers?: Headers;
  answers: { status: number; content: Record<string, z.ZodType> };
  /** Beside those that any route can have. */
  problems?: number[];
  handle(exchange: Exchange & { body: z.infer<Body>; query: z.infer<Query>; headers: z.infer<Headers> }): Promise<void>;
}

export const operation = <Body extends z.ZodObject, Query extends z.ZodObject, Headers extends z.ZodObject>(
  described: Operation<Body, Query, Headers>,
): Operation => described;

export function routeOf(operation: Operation, authorizer: Authorizer): Route {
  const { method, path, body, query, headers } = operation;
  return {
    method,
    path,
    async handle(exchange) {
      const { request, url } = exchange;
      authorizer.authorize(exchange, { openToLinks: operation.openToLinks?.(exchange.params) });
      const sent = Object.keys(headers?.shape ?? {}).map((name) => [
        name,
        request.headers[name.toLowerCase()] || undefined,
      ]);
      await operation.handle({
        ...exchange,
        headers: headers ? parseInput(headers, Object.fromEntries(sent)) : {},
        query: query ? parseInput(query, Object.fromEntries([...url.searchParams].filter(([, value]) => value))) : {},
        body: body ? parseInput(body, await readJson(request)) : {},
      });
    },
  };
}
