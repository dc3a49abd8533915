// The run API from the other side. It needs only `fetch`.
import type {
  ArtifactKind,
  NewRun,
  ProblemDetails,
  RunPage,
  RunQuery,
  RunView,
  Spend,
  UsageReport,
} from '../contract/api.ts';
import type { RunEvent } from '../contract/events.ts';

const RECONNECT_MS = 500;
/** Two minutes of a server that cannot be reached. */
const MAX_RECONNECTS = 240;

/** The server's refusal. */
export class ApiError extends Error {
  override name = 'ApiError';
  readonly status: number;
  /** Absent when something in between, such as a proxy, answered. */
  readonly problem: ProblemDetails | undefined;

  constructor(status: number, problem?: ProblemDetails) {
    super(problem?.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.problem = problem;
  }
}

export interface ClientOptions {
  url: string;
  /** The API token, or a run's link token. */
  token: string;
}

interface Call {
  body?: object;
  query?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

type Abortable = Pick<Call, 'signal'>;

/** The `data` of each server-sent event. Ours is always one line. */
async function* dataOf(body: NonNullable<Response['body']>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    let unfinished = '';
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = (unfinished + read.value).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (line.startsWith('data:')) yield line.slice('data:'.length);
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Whether asking again later may succeed. */
export const isTransient = (error: unknown) =>
  !(error instanceof ApiError) || error.status === 429 || error.status >= 500;

export function createClient({ url, token }: ClientOptions) {
  async function call(path: string, { body, query = {}, headers, signal }: Call = {}): Promise<Response> {
    const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
    const response = await fetch(`${url.replace(/\/$/, '')}/agent${path}${search.size > 0 ? `?${search}` : ''}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }), ...headers },
      body: body && JSON.stringify(body),
      signal,
    });
    if (response.ok) return response;
    throw new ApiError(response.status, (await response.json().catch(() => undefined)) as ProblemDetails | undefined);
  }

  const json = async <Answer>(path: string, options?: Call) => (await (await call(path, options)).json()) as Answer;
  const runPath = (id: string) => `/runs/${encodeURIComponent(id)}`;
  const getRun = (id: string, { signal }: Abortable = {}) => json<RunView>(runPath(id), { signal });

  /** Each event once and in order, to the run's end. A broken connection is resumed where it broke. */
  async function* events(id: string, options: { after?: number; signal?: AbortSignal } = {}): AsyncGenerator<RunEvent> {
    const { signal } = options;
    let { after = 0 } = options;
    for (let failures = 0; ; await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS))) {
      try {
        const { body, status } = await call(`${runPath(id)}/events`, { query: { after }, signal });
        if (status === 204 || !body) return;
        failures = 0;
        for await (const data of dataOf(body)) {
          const event: RunEvent = JSON.parse(data);
          after = event.id;
          yield event;
          if (event.type === 'agent.finished') return;
        }
      } catch (error) {
        if (signal?.aborted || !isTransient(error) || ++failures > MAX_RECONNECTS) throw error;
      }
    }
  }

  return {
    /** With a key, the call can be repeated and still makes one run. */
    createRun: (run: NewRun, { idempotencyKey }: { idempotencyKey?: string } = {}) =>
      json<RunView>('/runs', { body: run, headers: idempotencyKey ? { 'idempotency-key': idempotencyKey } : {} }),
    getRun,
    listRuns: (query: RunQuery = {}, { signal }: Abortable = {}) => json<RunPage>('/runs', { query, signal }),
    cancelRun: (id: string, by: { actor?: string } = {}) => json<RunView>(`${runPath(id)}/cancel`, { body: by }),
    answerApproval: (id: string, approvalId: string, answer: { decision: 'approved' | 'denied'; actor?: string }) =>
      json<RunView>(`${runPath(id)}/approvals/${encodeURIComponent(approvalId)}`, { body: answer }),
    getArtifact: async (id: string, kind: ArtifactKind) => (await call(`${runPath(id)}/artifacts/${kind}`)).text(),
    getSpend: (query: { days?: number } = {}, { signal }: Abortable = {}) => json<Spend>('/spend', { query, signal }),
    getUsage: (query: { months?: number } = {}, { signal }: Abortable = {}) =>
      json<UsageReport>('/usage', { query, signal }),
    events,
    /** The run, once it has ended. */
    async waitForRun(id: string, options: { signal?: AbortSignal } = {}): Promise<RunView> {
      for await (const _event of events(id, options));
      return getRun(id);
    },
  };
}

export type Client = ReturnType<typeof createClient>;
