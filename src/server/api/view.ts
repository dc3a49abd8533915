import { type ArtifactKind, artifactKindSchema, type RunView } from '../../contract/api.ts';
import { openQuestionsOf, type StoredRun } from '../../store/types.ts';
import { gitHubUrlsOf } from '../app/config.ts';
import type { Config } from '../config.ts';

export const MEDIA_TYPES: Record<ArtifactKind, string> = {
  patch: 'text/x-diff',
  receipt: 'application/json',
  report: 'text/markdown',
  transcript: 'application/json',
  'pull-request': 'application/json',
};

export const pathOfRun = (id: string): string => `/agent/runs/${encodeURIComponent(id)}`;

export const artifactsOf = ({ result, documents }: StoredRun): ArtifactKind[] =>
  artifactKindSchema.options.filter((kind) =>
    kind === 'pull-request' ? result?.pullRequest : result && documents.includes(kind),
  );

function originOf(
  { request: { origin } }: StoredRun,
  { env }: Config,
): Pick<RunView, 'workdir' | 'repository' | 'branch' | 'subject'> {
  if (origin.kind === 'folder') return { workdir: origin.workdir, branch: origin.branch };
  const { subject } = origin;
  const repository = `${origin.repository.owner}/${origin.repository.name}`;
  if (subject.kind === 'repository') return { repository, branch: subject.branch };
  const { kind, number, title } = subject;
  const url = `${gitHubUrlsOf(env).serverUrl}/${repository}/${kind === 'pull' ? 'pull' : 'issues'}/${number}`;
  return { repository, subject: { kind, number, title, url } };
}

export function viewOf(run: StoredRun, config: Config): RunView {
  const { id, status, projectId, createdAt, startedAt, finishedAt, restarts, audit, usage, request, result } = run;
  const origin = originOf(run, config);
  return {
    id,
    threadId: request.threadId,
    status,
    kind: request.task,
    task: request.text,
    actor: request.actor,
    projectId,
    ...origin,
    branch: result?.branch ?? origin.branch,
    permissionMode: request.overrides.permissionMode ?? 'workspace-write',
    createdAt,
    startedAt,
    finishedAt,
    restarts,
    approval: openQuestionsOf(run)[0],
    audit,
    outcome: result?.outcome,
    verdict: result?.verdict,
    summary: result?.summary,
    error: result?.error,
    findings: result?.findings,
    pullRequest: result?.pullRequest,
    artifacts: artifactsOf(run).map((kind) => ({
      kind,
      mediaType: MEDIA_TYPES[kind],
      url: `${pathOfRun(id)}/artifacts/${kind}`,
    })),
    nextActions: result?.nextActions ?? [],
    usage,
  };
}
