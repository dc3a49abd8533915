export type { ArtifactKind, NewRun, ProblemDetails, RunPage, RunQuery, RunStatus, RunView, Spend, } from './../contract/api.js';
export type { RunEvent } from './../contract/events.js';
export { ApiError, type Client, type ClientOptions, createClient } from './client.js';
