// Values are numbers and text alone, which both databases keep alike: times as ISO 8601, structures as JSON.
import type { Generated, Kysely } from 'kysely';
import type { RunStatus } from '../contract/api.ts';
import type { DocumentKey } from './types.ts';

export interface Tables {
  runs: {
    sequence: Generated<number>;
    id: string;
    thread_id: string;
    project_id: string | null;
    group_name: string;
    /** The folder that it changes in place. */
    writes_in: string | null;
    /** The run's place in the rotation among groups. */
    turn: number;
    submission: string;
    status: RunStatus;
    progress: string;
    revision: number;
    created_at: string;
    finished_at: string | null;
  };
  run_search: {
    run_sequence: number;
    words: string;
    /** Null until the run has ended, and empty if it ended with none. */
    verdict: string | null;
  };
  events: { run_id: string; id: number; type: string; json: string };
  documents: { run_id: string; name: DocumentKey; json: string };
  deliveries: {
    sequence: Generated<number>;
    id: string;
    name: string;
    key: string;
    /** Null once the delivery has been handled. */
    payload: string | null;
    attempts: number;
    received_at: string;
  };
  spend: {
    day: string;
    group_name: string;
    cost_usd: number;
    input_tokens: number;
    cached_tokens: number;
    output_tokens: number;
  };
  outcomes: { run_id: string; group_name: string; finished_at: string; verdict: string | null };
  /** The pull requests that runs have opened. */
  pulls: {
    group_name: string;
    number: number;
    state: 'open' | 'closed' | 'merged';
    opened_at: string;
    /** When GitHub was last asked about it. */
    checked_at: string;
  };
  secrets: { name: string; value: string };
}

export type Database = Kysely<Tables>;

export const UNFINISHED = ['queued', 'running', 'waiting'] as const;
