// A run's own subprocess: it holds no database connection and no App key, and asks the server for what it needs.

import { setTimeout as sleep } from 'node:timers/promises';
import type { SharedBudget } from '../../agent/budget.ts';
import { parseTranscript, type Transcript } from '../../agent/transcript.ts';
import type { ApprovalDecision, ApprovalRequest } from '../../contract/approval.ts';
import type { RunEvent } from '../../contract/events.ts';
import type { GitHubAccess } from '../../contract/github-access.ts';
import type { RunRequest } from '../../contract/request.ts';
import type { RunResult } from '../../contract/result.ts';
import { unlessAborted } from '../../contract/turns.ts';
import { executeRun } from '../../runs/execute.ts';
import type { DocumentKey } from '../../store/types.ts';
import type { Host, Journal } from '../../tasks/host.ts';
import { type PackedError, packError } from '../subprocess/channel.ts';
import { type LoadDocument, loadWhole, splitDocument } from './documents.ts';

/** Few enough that the server stores them without a pause. */
const EVENTS_A_WRITE = 200;
const BUDGET_RETRY_MS = 500;

/** The parts of a `Host` that are plain data. */
export interface RunInput {
  request: RunRequest;
  host: Omit<Host, 'events' | 'signal' | 'github' | 'journal'>;
  github: Omit<GitHubAccess, 'token'> | undefined;
  journal: Omit<Journal, 'conclusion' | 'saveConclusion'>;
}

export interface ServerCallbacks extends Pick<GitHubAccess, 'token'> {
  addEvents(events: RunEvent[]): Promise<void>;
  decisionOn(question: ApprovalRequest): Promise<ApprovalDecision>;
  latestWithTranscript(threadId: string): Promise<string | undefined>;
  loadDocument: LoadDocument;
  saveDocumentPart(key: DocumentKey, text: string): Promise<unknown>;
  saveConclusion(conclusion: unknown, transcript: unknown): Promise<void>;
  reserveFunds(usd: number, usdPerMonth: number | undefined): Promise<'busy' | { refusal?: string }>;
  logBug(error: PackedError): Promise<void>;
}

export async function executeForServer(
  { request, host, github, journal }: RunInput,
  server: ServerCallbacks,
  signal: AbortSignal,
): Promise<{ result: RunResult; transcript: unknown }> {
  const events = new EventBuffer(server.addEvents);
  const sharedBudget: SharedBudget = async ({ reserveUsd, usdPerMonth }, until) => {
    // The run's own last call is counted by storing its event.
    for (await events.stored(); ; await sleep(BUDGET_RETRY_MS, undefined, { signal: until })) {
      const answer = await server.reserveFunds(reserveUsd, usdPerMonth);
      if (answer !== 'busy') return answer.refusal;
    }
  };
  // Stored only with the conclusion or the result, so that a restart begins where this attempt did.
  let transcript: Transcript | undefined;
  let storedTranscript: Transcript | undefined;
  const splitTranscript = async () => {
    if (transcript === storedTranscript) return undefined;
    storedTranscript = transcript;
    return splitDocument('transcript', transcript, server.saveDocumentPart);
  };
  const loadTranscript = async (threadId: string) => {
    const runId = await server.latestWithTranscript(threadId);
    return runId ? parseTranscript(await loadWhole(runId, 'transcript', server.loadDocument)) : undefined;
  };
  try {
    const result = await executeRun(
      request,
      {
        ...host,
        signal,
        github: github && { ...github, token: server.token },
        journal: {
          ...journal,
          conclusion: await loadWhole(request.id, 'conclusion', server.loadDocument),
          async saveConclusion(conclusion) {
            await events.stored();
            const split = await splitDocument('conclusion', conclusion, server.saveDocumentPart);
            await server.saveConclusion(split, await splitTranscript());
          },
        },
        events(event) {
          // The store writes the last event itself, together with the result.
          if (event.type !== 'agent.finished') events.add(event);
        },
        approver: (question, until) => unlessAborted(server.decisionOn(question), until),
        threads: {
          load: async (threadId) => transcript ?? loadTranscript(threadId),
          save: async (_threadId, saved) => {
            transcript = saved;
          },
        },
        onBug: (error) => void server.logBug(packError(error)),
      },
      sharedBudget,
    );
    return { result, transcript: await splitTranscript() };
  } finally {
    await events.stored();
  }
}

/** Events wait here, one write at a time, so that a flood of them fills this process and not the server. */
class EventBuffer {
  readonly #write: ServerCallbacks['addEvents'];
  readonly #waiting: RunEvent[] = [];
  #writing: Promise<void> | undefined;

  constructor(write: ServerCallbacks['addEvents']) {
    this.#write = write;
  }

  add(event: RunEvent): void {
    this.#waiting.push(event);
    this.#writing ??= this.#drain();
  }

  async stored(): Promise<void> {
    await this.#writing;
  }

  async #drain(): Promise<void> {
    // A write fails only once the run is lost, which aborts its signal.
    while (this.#waiting.length > 0) await this.#write(this.#waiting.splice(0, EVENTS_A_WRITE)).catch(() => {});
    this.#writing = undefined;
  }
}
