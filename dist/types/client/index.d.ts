export type { ArtifactKind, MonthlyUsage, NewRun, ProblemDetails, RunPage, RunQuery, RunStatus, RunView, Spend, UsageReport, } from './../contract/api.js';
export type { RunEvent } from './../contract/events.js';
export { ApiError, type Client, type ClientOptions, createClient } from './client.js';
