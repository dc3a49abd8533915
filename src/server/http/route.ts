import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ProblemDetails } from '../../contract/api.ts';

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  /** The `:name` parts of the path, decoded. */
  params: Record<string, string | undefined>;
}

export interface Route {
  method: 'GET' | 'POST';
  /** As `URLPattern` reads it, such as `/runs/:id`. */
  path: string;
  handle(exchange: Exchange): Promise<void> | void;
}

/** Thrown by a route, and answered as problem JSON. */
export class Problem extends Error {
  override name = 'Problem';
  readonly status: number;
  readonly extra: { errors?: ProblemDetails['errors']; headers?: Record<string, string> };

  constructor(status: number, detail: string, extra: Problem['extra'] = {}) {
    super(detail);
    this.status = status;
    this.extra = extra;
  }
}

export function send(response: ServerResponse, status: number, mediaType: string, body: string): void {
  response.writeHead(status, { 'content-type': mediaType, 'content-length': Buffer.byteLength(body) }).end(body);
}

export const sendJson = (response: ServerResponse, status: number, value: unknown): void =>
  send(response, status, 'application/json', JSON.stringify(value));

/** Refuses a body over the limit with 413, without holding it. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const tooLarge = () => new Problem(413, `The body is larger than the limit of ${maxBytes} bytes.`);
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let bytes = 0;
  // The socket must outlive the loop, or the refusal could not be sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
