import { type SharedBudget } from './../agent/budget.js';
import { type RunRequestInput } from './../contract/request.js';
import { type RunResult } from './../contract/result.js';
import { type Host } from './../tasks/host.js';
/**
 * Carries a request through its task to a result. Failures are results too. It rejects only for a host with a journal:
 * when the run is abandoned, or when publishing should be tried again. Without `sharedBudget`, the month's spend is read
 * from our comments.
 */
export declare function executeRun(input: RunRequestInput, host: Host, sharedBudget?: SharedBudget): Promise<RunResult>;
