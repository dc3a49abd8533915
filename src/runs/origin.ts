import { relative } from 'node:path';
import type { Approver } from '../contract/approval.ts';
import type { FolderOrigin } from '../contract/request.ts';
import { repositoryRoot } from '../git/repository-root.ts';
import { loadLayers } from '../settings/load.ts';
import { filesInFolder } from '../settings/trusted-files.ts';
import type { Host } from '../tasks/host.ts';
import type { HostedRepository, Run } from '../tasks/run.ts';
import type { Report } from '../tasks/task.ts';

/** The part of a run that depends on where its request came from: a folder, or GitHub. */
export interface OriginAdapter {
  /** Announces the run, waits for its turn, and finds what it works on. */
  open(): Promise<
    Pick<Run, 'readTrusted' | 'layers' | 'subfolder'> & {
      hosted?: HostedRepository;
      threadSpentUsd?: number;
      approver?: Approver;
    }
  >;
  /** Tells whoever asked how the run ended. Called even when `open` failed. */
  announce(report: Report): Promise<void>;
  close(): void;
}

type FolderHost = Pick<Host, 'trustedFiles' | 'listTrustedFiles' | 'remoteOf' | 'approver' | 'machine' | 'signal'>;

/** Below a repository's top, settings still come from the top. */
export function inFolder({ workdir, branch }: FolderOrigin, host: FolderHost): OriginAdapter {
  const { trustedFiles: read, listTrustedFiles: list = async () => [], remoteOf, approver } = host;
  const root = repositoryRoot(workdir) ?? workdir;
  const files = read ? { read, list } : filesInFolder(root, host.machine.hiddenPaths);
  const subfolder = branch === undefined ? relative(root, workdir) : undefined;
  const findParents =
    remoteOf &&
    (async () => {
      const { access, repository } = await remoteOf(root);
      return (await import('../settings/on-github.ts')).parentsOnGitHub(access, repository, host.signal);
    });
  return {
    open: async () => ({ readTrusted: files.read, layers: await loadLayers(files, findParents), subfolder, approver }),
    announce: async () => {},
    close() {},
  };
}
