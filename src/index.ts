export { executeRun } from './runs/execute.ts';
export type { Host } from './tasks/host.ts';
