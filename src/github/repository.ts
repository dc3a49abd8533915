import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import type { GitHub } from './client.ts';
import { hasStatus, mustExist, unlessMissing } from './errors.ts';

export interface RepositoryInfo {
  defaultBranch: string;
  private: boolean;
}

const repositorySchema = z.object({ default_branch: z.string(), private: z.boolean() });
const fileSchema = z.object({ type: z.literal('file'), encoding: z.string(), content: z.string() });
const refSchema = z.object({ object: z.object({ sha: z.string() }) });

export async function getRepository({ octokit, repo }: GitHub): Promise<RepositoryInfo> {
  const { data } = await mustExist(`the repository ${repo.owner}/${repo.repo}`, octokit.rest.repos.get(repo));
  const raw = repositorySchema.parse(data);
  return { defaultBranch: raw.default_branch, private: raw.private };
}

/** A file's text at a ref, by default on the default branch. Undefined where there is no such file. */
export async function readFileAt({ octokit, repo }: GitHub, path: string, ref?: string): Promise<string | undefined> {
  const response = await unlessMissing(octokit.rest.repos.getContent({ ...repo, path, ref }));
  const { data: file } = fileSchema.safeParse(response?.data);
  if (!file) return undefined;
  if (file.encoding !== 'base64')
    throw new UserError(`${path} is larger than 1 MB, the most that is read. Shorten it.`);
  return new TextDecoder().decode(Buffer.from(file.content, 'base64'));
}

/** Undefined where there is no such branch, as in an empty repository. */
export async function branchHead({ octokit, repo }: GitHub, branch: string): Promise<string | undefined> {
  try {
    return refSchema.parse((await octokit.rest.git.getRef({ ...repo, ref: `heads/${branch}` })).data).object.sha;
  } catch (error) {
    if (hasStatus(error, 404, 409)) return undefined;
    throw error;
  }
}
