import { UserError } from '../../contract/errors.ts';
import type { Repository } from '../../contract/request.ts';

export type AllowList = (repository: Repository, installationId: number) => boolean;

const ENTRY = /^[\w.-]+(?:\/[\w.-]+)?$/;

/** Entries are accounts, `owner/name` repositories and installation ids. With no list, every installation is allowed. */
export function parseAllowList(written: readonly string[] | undefined): AllowList {
  if (!written) return () => true;
  const entries = written.map((entry) => entry.toLowerCase().replace(/^@|\/\*?$/g, ''));
  const wrong = entries.find((entry) => !ENTRY.test(entry));
  if (wrong !== undefined) {
    throw new UserError(
      `PULLWRIGHT_INSTALLATIONS has the entry "${wrong}". List accounts, owner/name repositories or installation ids, with commas between.`,
    );
  }
  // A number is always an id: anyone could open an account with that number for a name.
  const ids = new Set(entries.filter((entry) => /^\d+$/.test(entry)));
  const names = new Set(entries.filter((entry) => !ids.has(entry)));
  return ({ owner, name }, installationId) =>
    ids.has(String(installationId)) || names.has(owner.toLowerCase()) || names.has(`${owner}/${name}`.toLowerCase());
}
