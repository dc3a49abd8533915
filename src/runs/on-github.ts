import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type Approver, oneQuestionAtATime } from '../contract/approval.ts';
import { UserError } from '../contract/errors.ts';
import type { GitHubOrigin, RunRequest } from '../contract/request.ts';
import { openMirror } from '../git/mirror.ts';
import { connect, type GitHub } from '../github/client.ts';
import { type Comment, findComment, react } from '../github/comments.ts';
import { getRepository } from '../github/repository.ts';
import { layersOnGitHub } from '../settings/on-github.ts';
import { filesInTree } from '../settings/trusted-files.ts';
import { needsModel } from '../tasks/choose.ts';
import { DEFAULT_POLL_MS, type Host, RunAbandoned } from '../tasks/host.ts';
import type { HostedRepository } from '../tasks/run.ts';
import { spentByOthers, standingKey } from '../tasks/thread/record.ts';
import { threadOf } from '../tasks/thread/thread.ts';
import { CommentControl } from './comment-control.ts';
import type { OriginAdapter } from './origin.ts';
import type { EventRecorder } from './recorder.ts';
import { StatusComment } from './status-comment.ts';

export interface GitHubRun {
  request: RunRequest;
  origin: GitHubOrigin;
  host: Pick<
    Host,
    'github' | 'machine' | 'folders' | 'approver' | 'commentControl' | 'pollMs' | 'runUrl' | 'workflowRunId'
  >;
  recorder: EventRecorder;
  scratch: string;
  signal: AbortSignal;
  stop(reason: Error): void;
}

/**
 * A command gets a status comment of its own. Runs that nobody asked for, and every diagnosis, share one standing
 * comment a task. An automatic `verify` has none, since its token may be read-only.
 */
function statusKeyOf({ id, task, automatic, dryRun }: RunRequest): string | undefined {
  if (dryRun || (automatic && task === 'verify')) return undefined;
  return automatic || task === 'investigate' ? standingKey(task) : `run:${id}`;
}

export function onGitHub({ request, origin, host, recorder, scratch, signal, stop }: GitHubRun): OriginAdapter {
  const access = host.github;
  if (!access) throw new UserError('There is no GitHub token. Set GITHUB_TOKEN, or configure the App.');
  const { pollMs = DEFAULT_POLL_MS, runUrl, workflowRunId } = host;
  const closed = new AbortController();
  const until = AbortSignal.any([signal, closed.signal]);
  // The signal only ends waits: a cancelled run must still publish its work.
  const github = connect(
    { ...access, token: async (options) => recorder.addSecret(await access.token(options)) },
    origin.repository,
    undefined,
    { stop: until, onWait: (text) => recorder.emit('run.notice', { text }) },
  );
  const { subject } = origin;
  const thread = threadOf(github, subject);
  let status: StatusComment | undefined;
  let previous: Comment | undefined;
  let control: CommentControl | undefined;

  async function openStatus(number: number, key: string): Promise<void> {
    // The status comment needs the same permission, and reports its lack.
    if (!request.automatic) await react(github, origin.comment ?? { kind: 'subject', number }, 'eyes').catch(() => {});
    const open = async (found: Comment | undefined, state: 'waiting' | 'running') => {
      previous = found;
      const opened = new StatusComment({ github, number, key, previous, state }, request, host, recorder);
      await opened.open();
      status = opened;
      return opened;
    };
    // A runner allows seven seconds, which may be too few to save the work as well.
    const showCancelled = () => signal.reason instanceof RunAbandoned || status?.showCancelled();
    signal.addEventListener('abort', showCancelled, { signal: closed.signal });
    if (!host.commentControl) return void (await open(await findComment(github, number, key), 'running'));

    control = new CommentControl({ ...host.commentControl, github, thread, request, pollMs, signal: until, stop });
    void control.watch();
    if (key !== standingKey(request.task)) {
      return control.waitForTurn(await open(await findComment(github, number, key), 'waiting'));
    }
    const giveUp = () => {
      status?.close();
      status = undefined;
    };
    return control.claimTurn({ number, key }, { claim: (found) => open(found, 'running'), giveUp });
  }

  async function openRepository(): Promise<HostedRepository> {
    const info = await getRepository(github);
    const mirror = await openMirror({
      path: join(host.folders?.mirrors ?? scratch, mirrorName(github)),
      machine: host.machine,
      remote: {
        url: github.links.clone,
        token: github.access.token,
        retryDelayMs: github.access.retryDelayMs,
        stop: signal,
      },
    });
    const defaultHead = await mirror.fetch(`refs/heads/${info.defaultBranch}`, { signal });
    return { ...info, github, mirror, defaultHead, thread, previous, pollMs, runUrl, workflowRunId };
  }

  return {
    async open() {
      const key = statusKeyOf(request);
      if (key && subject.kind !== 'repository') await openStatus(subject.number, key);
      recorder.emit('run.progress', { text: 'Fetching the repository' });
      // A run with no model spends nothing, and its token may be unable to read comments.
      const [hosted, comments] = await Promise.all([openRepository(), needsModel(request) ? thread.comments() : []]);
      const files = filesInTree(await hosted.mirror.files(hosted.defaultHead));
      const layers = await layersOnGitHub(github, files);
      const threadSpentUsd = spentByOthers(comments, request.id);
      const approver = status ? approverThrough(status, control, host.approver) : host.approver;
      return { hosted, readTrusted: files.read, layers, threadSpentUsd, approver };
    },
    announce: async (report) => status?.finish(report),
    close() {
      closed.abort();
      status?.close();
    },
  };
}

const mirrorName = ({ links }: GitHub) =>
  `${createHash('sha256').update(links.clone.toLowerCase()).digest('hex').slice(0, 32)}.git`;

/** Shows each question in the status comment while it waits for an answer. */
function approverThrough(status: StatusComment, control?: CommentControl, ofHost?: Approver): Approver | undefined {
  const decide: Approver | undefined = ofHost
    ? async (question, signal) => (await Promise.all([ofHost(question, signal), status.showApproval(question)]))[0]
    : control && ((question, signal) => control.decide(() => status.showApproval(question), signal));
  if (!decide) return undefined;
  return oneQuestionAtATime(async (question, signal) => {
    const decision = await decide(question, signal);
    await status.showRunning();
    return decision;
  });
}
