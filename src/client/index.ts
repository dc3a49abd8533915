export type {
  ArtifactKind,
  NewRun,
  ProblemDetails,
  RunPage,
  RunQuery,
  RunStatus,
  RunView,
  Spend,
} from '../contract/api.ts';
export type { RunEvent } from '../contract/events.ts';
export { ApiError, type Client, type ClientOptions, createClient } from './client.ts';
