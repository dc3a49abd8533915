import { anySignal } from '../contract/stop.ts';
import { OBJECT_ID } from '../contract/stored-change.ts';
import { type Connection, callRemote, lookup, RemoteUnavailable } from './remote.ts';

export interface Push {
  commit: string;
  branch: string;
  /** Replaces the branch, but only while it is at this commit (null: while it is absent). Otherwise fast-forwards. */
  lease?: string | null;
  signal?: AbortSignal;
}

export type PushResult =
  { kind: 'pushed' } | { kind: 'moved' | 'workflow-permission' | 'signature-required' | 'refused'; message: string };

const UNKNOWN = 'It is not known whether the push arrived.';

/** GitHub gives its reasons only as text. */
const REFUSALS = [
  ['workflow-permission', /refusing to allow .* to create or update workflow/],
  ['signature-required', /must have (verified|valid) signatures/i],
  [
    'moved',
    /\[rejected\] \((non-fast-forward|fetch first|stale info)\)|is at \w+ but expected|reference already exists/,
  ],
] as const;

export async function push(connection: Connection, { commit, branch, lease, signal }: Push): Promise<PushResult> {
  const ref = `refs/heads/${branch}`;
  // An empty source would delete the branch, and a leading plus would force it.
  if (!OBJECT_ID.test(commit)) throw new Error(`"${commit}" is not a commit's id.`);
  const flags = ['--porcelain', ...(lease === undefined ? [] : [`--force-with-lease=${ref}:${lease ?? ''}`])];
  // The answer can be lost after the branch has moved.
  const hasArrived = async (deadline?: AbortSignal) => {
    try {
      return (await lookup(connection, ref, anySignal(signal, deadline))) === commit;
    } catch (error) {
      if (deadline?.aborted) throw new RemoteUnavailable(`${UNKNOWN} The run was stopped before an answer came.`);
      if (!(error instanceof RemoteUnavailable)) throw error;
      throw new RemoteUnavailable(`${UNKNOWN} ${error.message}`);
    }
  };
  const refs = [`${commit}:${ref}`];
  const { code, stdout, stderr } = await callRemote(connection, 'push', { flags, refs, signal, hasArrived });
  if (code === 0) return { kind: 'pushed' };
  const verdict = /^!\t.*\t(.*)$/m.exec(stdout.toString())?.[1];
  const details = stderr.split('\n').filter((line) => !/^(hint:|error: failed to push|remote:\s*$)/.test(line));
  const message = [verdict, ...details.map((line) => line.trimEnd())].filter(Boolean).join('\n');
  return { kind: REFUSALS.find(([, pattern]) => pattern.test(message))?.[0] ?? 'refused', message };
}
