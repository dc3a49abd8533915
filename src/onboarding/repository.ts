import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { UserError } from '../contract/errors.ts';
import type { Machine } from '../contract/machine.ts';
import type { Repository } from '../contract/request.ts';
import type { RepoFiles } from '../ecosystems/types.ts';
import { listLocalFiles, originUrl } from '../git/local.ts';
import { repositoryRoot } from '../git/repository-root.ts';
import { filesInFolder } from '../settings/trusted-files.ts';

export interface Origin {
  serverUrl: string;
  repository: Repository;
}

/** A person's own repository as it is on disk, uncommitted files included. */
export interface LocalRepository {
  root: string;
  files: RepoFiles;
  origin: Origin | undefined;
}

/** Reads a remote in any of git's spellings, and leaves out any credential in it. */
export function parseOrigin(remote: string): Origin | undefined {
  const url = URL.parse(remote.includes('://') ? remote : `ssh://${remote.replace(':', '/')}`);
  const [, owner, name] = /^\/+([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(url?.pathname ?? '') ?? [];
  if (!url?.host || !remote.includes(':') || !owner || !name) return undefined;
  if (/^https?:$/.test(url.protocol)) return { serverUrl: url.origin, repository: { owner, name } };
  // People with two accounts name the host `github.com-work` or `github-work` in their SSH configuration.
  const isGitHubCom = /^(ssh\.)?github(\.com)?(-[\w-]+)?$/i.test(url.hostname);
  return { serverUrl: `https://${isGitHubCom ? 'github.com' : url.hostname}`, repository: { owner, name } };
}

export async function openLocalRepository(workdir: string, machine: Machine): Promise<LocalRepository> {
  const folder = resolve(workdir);
  await stat(folder).catch(() => {
    throw new UserError(`The folder ${folder} does not exist. Check the path.`);
  });
  const root = repositoryRoot(folder);
  if (!root) throw new UserError(`${folder} is not in a git repository. Run this in a clone, or give --workdir.`);
  const [paths, remote] = await Promise.all([listLocalFiles(root, machine), originUrl(root, machine)]);
  return { root, files: { paths, read: filesInFolder(root).read }, origin: remote ? parseOrigin(remote) : undefined };
}

/** For `extends`, which is relative to the repository that a folder was cloned from. */
export function requireOrigin(origin: Origin | undefined): Origin {
  if (origin) return origin;
  throw new UserError('The folder has no remote "origin" on GitHub to say whose repository it is. Add one.');
}

/** A page of the repository's settings: its address where that is known, and otherwise the way there. */
function settingsPage(origin: Origin | undefined, path: string, menu: string): string {
  if (!origin) return `Settings → ${menu}`;
  return `${origin.serverUrl}/${origin.repository.owner}/${origin.repository.name}/settings/${path}`;
}

export const addTheKey = (origin: Origin | undefined): string =>
  `Add the model's key as the secret ANTHROPIC_API_KEY or OPENAI_API_KEY at ${settingsPage(origin, 'secrets/actions', 'Secrets and variables → Actions')}`;

export const letActionsOpenPulls = (origin: Origin | undefined): string =>
  `Tick "Allow GitHub Actions to create and approve pull requests" at ${settingsPage(origin, 'actions', 'Actions → General')}`;
