import { relative, sep } from 'node:path';
import type { FolderOrigin } from '../contract/request.ts';
import { repositoryRoot } from '../git/repository-root.ts';
import { folderReader } from '../settings/folder-reader.ts';
import type { TrustedReader } from '../settings/load.ts';
import type { Host } from '../tasks/host.ts';
import type { Surroundings } from './surroundings.ts';

export function inFolder({ workdir, branch }: FolderOrigin, host: Host): Surroundings {
  const root = repositoryRoot(workdir) ?? workdir;
  const read = host.trustedFiles ?? folderReader(root, host.machine.hiddenPaths);
  const steps = branch === undefined ? relative(root, workdir).split(sep).filter(Boolean) : [];

  /** Below a repository's top, settings still come from the top, and every `AGENTS.md` on the way down applies. */
  const readTrusted: TrustedReader = async (path) => {
    if (!path.endsWith('AGENTS.md')) return read(path);
    if (path !== 'AGENTS.md') return read([...steps, path].join('/'));
    const paths = [path, ...steps.map((_, depth) => [...steps.slice(0, depth + 1), path].join('/'))];
    return (await Promise.all(paths.map(read))).filter(Boolean).join('\n\n') || undefined;
  };

  return { enter: async () => ({ readTrusted, approver: host.approver }), announce: async () => {}, close() {} };
}
