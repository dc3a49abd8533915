import { messageOf, UserError } from '../../contract/errors.ts';

export interface Finding {
  topic: string;
  /** `warning` is something that runs can live with; `skipped` is something that could not be looked at. */
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  text: string;
  remedy?: string;
}

export type Findings = AsyncGenerator<Finding, void>;

export const ok = (topic: string, text: string): Finding => ({ topic, status: 'ok', text });

const withRemedy =
  (status: Finding['status']) =>
  (topic: string, text: string, remedy: string): Finding => ({ topic, status, text, remedy });

export const warning = withRemedy('warning');
export const failed = withRemedy('failed');
export const skipped = withRemedy('skipped');

/** A `UserError` names its own remedy. */
export const failedWith = (topic: string, error: unknown): Finding => ({
  topic,
  status: 'failed',
  text: messageOf(error),
  remedy:
    error instanceof UserError ? undefined : 'Check the network and the disk, and try again. If it lasts, report it.',
});
