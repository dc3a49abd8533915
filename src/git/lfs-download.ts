import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Environment } from '../contract/machine.ts';
import { HttpClient } from '../sandbox/http-client.ts';
import type { NetworkPolicy } from '../sandbox/types.ts';

const MEDIA_TYPE = 'application/vnd.git-lfs+json';
/** GitHub refuses a larger batch. */
const BATCH_SIZE = 100;
const MAX_ANSWER_BYTES = 4 * 2 ** 20;
const AT_ONCE = 8;
const MAX_REDIRECTS = 4;
const MAX_ATTEMPTS = 3;
const TIMEOUT_MS = 10 * 60_000;

const answerSchema = z.object({
  objects: z.array(
    z.object({
      oid: z.string(),
      actions: z
        .object({
          download: z.object({ href: z.string(), header: z.record(z.string(), z.string()).nullish() }).nullish(),
        })
        .nullish(),
    }),
  ),
});

export interface LfsObject {
  oid: string;
  size: number;
}

export interface LfsServer {
  endpoint: URL;
  /** Goes to the endpoint's own origin and nowhere else. */
  token: string | undefined;
  policy: NetworkPolicy;
  env: Environment;
  retryDelayMs: number | undefined;
}

interface Download {
  save(object: LfsObject, content: Readable): Promise<void>;
  /** Gets why an object could not be had, by its id. */
  problems: Map<string, unknown>;
  signal: AbortSignal;
}

class BadStatus extends Error {
  readonly passing: boolean;

  constructor(status = 0) {
    super(`the server answered ${status}`);
    this.passing = status === 429 || (status >= 500 && status <= 504);
  }
}

const isPassing = (error: unknown) =>
  error instanceof BadStatus ? error.passing : error instanceof Error && 'code' in error && error.code === 'ECONNRESET';

/** Git LFS's batch API, with its basic transfer. `absent` tells what is still wanted. */
export async function downloadLfsObjects(server: LfsServer, absent: () => LfsObject[], download: Download) {
  const { endpoint, token, policy, retryDelayMs = 1000 } = server;
  const { save, problems } = download;
  const signal = AbortSignal.any([download.signal, AbortSignal.timeout(TIMEOUT_MS)]);
  const client = new HttpClient(server.env);

  async function send(start: URL, given: Record<string, string>, body?: string): Promise<IncomingMessage> {
    for (let url = start, hops = 0; ; hops++) {
      const headers = {
        'user-agent': 'pullwright',
        ...(token && url.origin === endpoint.origin && { authorization: `Basic ${btoa(`x-access-token:${token}`)}` }),
        ...(url.origin === start.origin && given),
      };
      const response = await client.send(url, policy, { method: body ? 'POST' : 'GET', headers, body, signal });
      if (response.statusCode === 200) return response.on('error', () => {});
      response.destroy();
      if (!response.headers.location || hops === MAX_REDIRECTS) throw new BadStatus(response.statusCode);
      url = new URL(response.headers.location, url);
    }
  }

  async function fetchBatch(objects: LfsObject[]) {
    const body = JSON.stringify({ operation: 'download', transfers: ['basic'], objects });
    const response = await send(endpoint, { accept: MEDIA_TYPE, 'content-type': MEDIA_TYPE }, body);
    const answer = answerSchema.safeParse(await json(atMost(MAX_ANSWER_BYTES, response)).catch(() => undefined));
    if (!answer.success) throw new Error('the server does not speak Git LFS');
    const queue = objects.values();
    const work = async () => {
      for (const object of queue) {
        const action = answer.data.objects.find(({ oid }) => oid === object.oid)?.actions?.download;
        try {
          if (!action) throw new Error('the server does not have it');
          await save(object, await send(new URL(action.href, endpoint), action.header ?? {}));
        } catch (error) {
          problems.set(object.oid, error);
        }
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  for (let attempt = 1; ; attempt++) {
    const objects = [...new Map(absent().map(({ oid, size }) => [oid, { oid, size }])).values()];
    for (let start = 0; start < objects.length; start += BATCH_SIZE) {
      const batch = objects.slice(start, start + BATCH_SIZE);
      await fetchBatch(batch).catch((error: unknown) => {
        for (const { oid } of batch) problems.set(oid, error);
      });
    }
    download.signal.throwIfAborted();
    if (attempt === MAX_ATTEMPTS || !absent().some(({ oid }) => isPassing(problems.get(oid)))) return;
    await sleep(retryDelayMs * attempt, undefined, { signal: download.signal });
  }
}

async function* atMost(bytes: number, chunks: AsyncIterable<Buffer>) {
  let total = 0;
  for await (const chunk of chunks) {
    total += chunk.length;
    if (total > bytes) return;
    yield chunk;
  }
}
