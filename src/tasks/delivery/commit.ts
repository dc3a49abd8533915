import type { Person } from '../../git/history.ts';
import { GITLINK_MODE } from '../../git/read.ts';
import type { GitHub } from '../../github/client.ts';
import { createSignedCommit, type FileChange } from '../../github/commits.ts';
import { safeLine } from '../../github/text/line.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Work } from '../session/work.ts';

const SUBJECT_LENGTH = 100;

export interface CommitPlan {
  tree: string;
  parents: readonly [string, ...string[]];
  message: string;
}

export const titleOf = (run: Run, words: string): string => safeLine(run.redact(words), SUBJECT_LENGTH);

/** The host writes the message: of the model's words, only a defused title gets in. */
export const commitMessage = (run: Run, work: Work, fallbackTitle: string): string =>
  withTrailers(run, titleOf(run, work.commitTitle || work.title || fallbackTitle), work.proof?.verdict);

/** A DCO check wants the line to name the commit's author. */
export const signedOff = ({ settings }: Run, message: string, { name, email }: Person): string =>
  settings.commits.signOff ? `${message}\nSigned-off-by: ${name} <${email}>` : message;

export const withTrailers = (run: Run, subject: string, verdict = 'unproven'): string =>
  `${subject}\n\nRequested-by: ${safeLine(run.request.actor)}\nVerdict: ${verdict}`;

/** Goes by the trailers, which outlast a rebase, a squash and a change of account. */
export const isOurMessage = (message: string): boolean => /^Requested-by: .*\r?\nVerdict: \w+\r?$/m.test(message);

export async function identityOn(github: GitHub): Promise<Person> {
  const login = await github.login();
  return { name: login, email: `${login}@users.noreply.${new URL(github.access.serverUrl).hostname}` };
}

export async function commitThroughApi(run: Run, { tree, parents, message }: CommitPlan) {
  const { github, mirror } = hostedOf(run);
  const changes: FileChange[] = [];
  for (const { path, before, after } of await mirror.changes(parents[0], tree, { renames: false })) {
    const content = after && after.mode !== GITLINK_MODE ? await mirror.readBlob(after.id) : undefined;
    if (!after) changes.push({ path, mode: before?.mode, deleted: true });
    else changes.push({ path, mode: after.mode, ...(content ? { content } : { sha: after.id }) });
  }
  const commit = await createSignedCommit(github, {
    message,
    parents,
    changes,
    reword: (author) => signedOff(run, message, author),
  });
  if (commit.tree !== tree) throw new Error(`GitHub built the tree ${commit.tree}, and ${tree} was proven.`);
  return commit;
}
