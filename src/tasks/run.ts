import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Budget } from '../agent/budget.ts';
import type { CiContext } from '../ci/reading.ts';
import { UserError } from '../contract/errors.ts';
import type { Emit } from '../contract/events.ts';
import type { Environment } from '../contract/machine.ts';
import type { RunRequest } from '../contract/request.ts';
import type { PermissionMode, RunSettings } from '../contract/settings.ts';
import type { Mirror } from '../git/mirror.ts';
import type { GitHub } from '../github/client.ts';
import type { Comment } from '../github/comments.ts';
import type { RepositoryInfo } from '../github/repository.ts';
import type { Layer } from '../settings/load.ts';
import type { TrustedReader } from '../settings/trusted-files.ts';
import type { Host } from './host.ts';
import type { Thread } from './thread/thread.ts';

/** The repository on GitHub that a run works for. */
export interface HostedRepository extends RepositoryInfo, Pick<Host, 'runUrl' | 'workflowRunId'> {
  /** How often GitHub is asked about something that the run waits for. */
  pollMs: number;
  github: GitHub;
  mirror: Mirror;
  defaultHead: string;
  thread: Thread;
  /** The run's status comment as an earlier run, or an earlier attempt at this one, left it. */
  previous?: Comment;
}

/** What a workspace needs of the host. */
export interface WorkspaceHost extends Pick<Host, 'machine' | 'policy' | 'registryCredentials'> {
  /** Where finished setups outlive the run. */
  setupsFolder?: string;
}

/** What a session with the model needs of the host. */
export interface AgentHost extends Pick<Host, 'model' | 'threads' | 'approver'> {
  env: Environment;
}

/** One execution of a task, with its settings resolved. */
export interface Run {
  readonly request: RunRequest;
  readonly workspaceHost: WorkspaceHost;
  readonly agentHost: AgentHost;
  readonly settings: RunSettings;
  readonly permissionMode: PermissionMode;
  readonly signal: AbortSignal;
  readonly emit: Emit;
  readonly budget: Budget;
  readonly readTrusted: TrustedReader;
  /** The repository and those that it extends, for their instructions. */
  readonly layers: readonly Layer[];
  /** Where a caller's own folder lies in its repository, when that is not the top. */
  readonly subfolder?: string;
  /** Absent for a caller's own folder. */
  readonly hosted: HostedRepository | undefined;
  /** A private folder that is removed when the run ends. */
  readonly scratch: string;
  /** Another attempt will follow one that rejects. */
  readonly willRetry: boolean;
  /** Hears of errors that no person can mend. */
  onBug(error: unknown): void;
  /** Masks every secret that the run has handled. */
  redact(text: string): string;
  /** Masks one more from now on, such as a password that a log gave away. */
  addSecret(secret: string): void;
}

export function hostedOf({ hosted, request }: Run): HostedRepository {
  if (!hosted) throw new UserError(`"${request.task}" needs a repository on GitHub.`);
  return hosted;
}

export function ciContextOf(run: Run): CiContext {
  const { github, mirror } = hostedOf(run);
  const { scratch, signal, emit, redact, addSecret, settings, budget } = run;
  const time = { minutes: settings.limits.minutes, deadline: budget.deadline };
  return { github, mirror, scratch, signal, emit, redact, addSecret, ...time };
}

export const newFolder = (run: Run, name: string): Promise<string> => mkdtemp(join(run.scratch, `${name}-`));

/** Whether a fault in publishing should be left for the next attempt. */
export const isWorthRetrying = ({ willRetry }: Pick<Run, 'willRetry'>, error: unknown): boolean =>
  willRetry && !(error instanceof UserError);
