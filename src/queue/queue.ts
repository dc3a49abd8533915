import type { Transaction } from 'kysely';

export const QUEUE_NAMES = ['runs', 'deliveries'] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

/** A pointer to a stored run or delivery. */
export interface Job {
  queueName: QueueName;
  id: string;
  /** Jobs with one key go one at a time, in the order they were added, whatever their priority. */
  key: string;
  /** Higher goes first. */
  priority: number;
  group?: string;
}

/** One process's hold on a job. Once it has lapsed, its methods leave the job alone. */
export interface Claim {
  id: string;
  /** False when the hold has lapsed. */
  renew(): Promise<boolean>;
  complete(): Promise<void>;
  /** Gives the job back. It keeps its place at the head of its key. */
  release(delayMs: number): Promise<void>;
}

/** Hands out each job at least once. Whoever takes one counts its attempts, and decides when to give up. */
export interface Queue {
  /** How long a claim holds without being renewed. */
  readonly leaseMs: number;
  /** Takes effect with the transaction that stores the job's subject. */
  add<Tables>(job: Job, transaction: Transaction<Tables>): Promise<void>;
  /** Passes over groups that have `groupLimit` jobs claimed. */
  claim(queueName: QueueName, groupLimit?: number): Promise<Claim | undefined>;
  /** Resolves when another `claim` is worth making. */
  pause(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}
