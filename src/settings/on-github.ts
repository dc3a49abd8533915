// Settings, instructions and commands as GitHub's API gives them, with no clone.
import { z } from 'zod';
import type { Repository } from '../contract/request.ts';
import type { Settings } from '../contract/settings.ts';
import { connect, type GitHub, type GitHubAccess } from '../github/client.ts';
import { GitHubRefusal, hasStatus, unlessMissing } from '../github/errors.ts';
import { getRepository, readFileAt } from '../github/repository.ts';
import { type Layer, loadLayers, mergeLayers, type Parents } from './load.ts';
import type { TrustedFiles } from './trusted-files.ts';

const folderSchema = z.array(z.object({ path: z.string(), type: z.string().optional() })).catch([]);
const parentSchema = z.object({ private: z.boolean(), owner: z.object({ login: z.string() }) });

/** The files on the default branch. */
export function filesOnGitHub(github: GitHub): TrustedFiles {
  async function list(path: string): Promise<string[]> {
    const response = await unlessMissing(github.octokit.rest.repos.getContent({ ...github.repo, path }));
    const entries = folderSchema.parse(response?.data);
    return (await Promise.all(entries.map(async ({ path, type }) => (type === 'dir' ? list(path) : path)))).flat();
  }
  return { list, read: (path) => readFileAt(github, path) };
}

/** Undefined where the repository is missing or the token may not see it, which GitHub does not tell apart. */
async function describe({ octokit, repo }: GitHub) {
  try {
    return parentSchema.parse((await octokit.rest.repos.get(repo)).data);
  } catch (error) {
    if (hasStatus(error, 403, 404, 451)) return undefined;
    throw error;
  }
}

const ONLY_PUBLIC = 'A public repository cannot extend a private one, whose text would show in its comments and logs.';
const NEEDS_TOKEN =
  "It does not exist, or the token may not read it. A workflow's own token reads no other private repository: pass an App's token that covers both.";

async function openParent(github: GitHub, fullName: string): ReturnType<Parents['open']> {
  const { access, signal, retryPolicy } = github;
  const { owner } = github.repository;
  const [namedOwner = '', name = ''] = fullName.split('/');
  const isOurs = (login: string) => login.toLowerCase() === owner.toLowerCase();
  if (!isOurs(namedOwner)) return { refusal: `Only a repository of ${owner} can be extended.` };
  const isPublic = async () => !(await getRepository(github)).private;

  let parent = connect(access, { owner, name }, signal, retryPolicy);
  try {
    let found = await describe(parent);
    if (!found) {
      if (await isPublic()) return { refusal: `It does not exist, or it is private. ${ONLY_PUBLIC}` };
      const token: typeof access.token = (options) => access.token({ ...options, toRead: name });
      parent = connect({ ...access, token }, { owner, name }, signal, retryPolicy);
      found = await describe(parent);
    }
    if (!found) return { refusal: NEEDS_TOKEN };
    // GitHub redirects from the old name of a repository that was given away.
    if (!isOurs(found.owner.login)) return { refusal: `It now belongs to ${found.owner.login}.` };
    return found.private && (await isPublic()) ? { refusal: ONLY_PUBLIC } : filesOnGitHub(parent);
  } catch (error) {
    const isRefusal = error instanceof GitHubRefusal && ['not_found', 'permission'].includes(error.reason);
    if (isRefusal) return { refusal: error.message };
    throw error;
  }
}

const parentsOf = (github: GitHub): Parents => ({
  child: `${github.repository.owner}/${github.repository.name}`,
  open: (fullName) => openParent(github, fullName),
});

export const parentsOnGitHub = (access: GitHubAccess, child: Repository, signal?: AbortSignal): Parents =>
  parentsOf(connect(access, child, signal));

/** `files` are the repository's own, for a caller that has fetched them already. */
export function layersOnGitHub(github: GitHub, files = filesOnGitHub(github)): Promise<Layer[]> {
  const implicit = github.access.ownerDefaults ? `${github.repository.owner}/.github` : undefined;
  return loadLayers(files, async () => parentsOf(github), implicit);
}

export const settingsOnGitHub = async (github: GitHub): Promise<Settings> => mergeLayers(await layersOnGitHub(github));
