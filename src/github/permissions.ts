import { z } from 'zod';
import type { GitHub } from './client.ts';
import { unlessMissing } from './errors.ts';

const permissionSchema = z.enum(['admin', 'write', 'read', 'none']).catch('none');

/** GitHub reports the maintain role as `write`, and triage as `read`. */
export type Permission = z.infer<typeof permissionSchema>;

async function permissionOf(github: GitHub, username: string): Promise<Permission> {
  const lookup = github.octokit.rest.repos.getCollaboratorPermissionLevel({ ...github.repo, username });
  return permissionSchema.parse((await unlessMissing(lookup))?.data.permission);
}

export async function canWrite(github: GitHub, username: string): Promise<boolean> {
  const permission = await permissionOf(github, username);
  return permission === 'admin' || permission === 'write';
}
