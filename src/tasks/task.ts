import type { z } from 'zod';
import type { RunResult } from '../contract/result.ts';
import type { Run } from './run.ts';

/** How a task ended. The run adds its notices, time and cost. */
export interface Report extends Omit<RunResult, 'usage' | 'durationMs'> {
  /** The status comment's last text, where it should be shorter than `report`. */
  comment?: string;
  /** What the run learned and tried, kept in the status comment for later runs. */
  notes?: string;
  /** Anything else of the task's own to keep there. */
  taskState?: unknown;
  /** The run has no news, so a standing comment goes back to what it was. */
  silent?: boolean;
}

/** Work and publishing are apart, so that a stored conclusion can be published again without the model. */
export interface Task<Conclusion> {
  conclusion: z.ZodType<Conclusion>;
  work(run: Run): Promise<Conclusion>;
  /** Safe to repeat, and runs after a cancel too. Writes nothing to GitHub in a dry run. */
  publish(run: Run, conclusion: Conclusion): Promise<Report>;
}
