export type {
  ArtifactKind,
  MonthlyUsage,
  NewRun,
  ProblemDetails,
  RunPage,
  RunQuery,
  RunStatus,
  RunView,
  Spend,
  UsageReport,
} from '../contract/api.ts';
export type { RunEvent } from '../contract/events.ts';
export { ApiError, type Client, type ClientOptions, createClient } from './client.ts';
