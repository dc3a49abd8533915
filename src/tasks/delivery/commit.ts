// The message and the author of our commits.
import type { Person } from '../../git/history.ts';
import type { GitHub } from '../../github/client.ts';
import { safeLine } from '../../github/text/line.ts';
import type { Run } from '../run.ts';
import type { Work } from '../session/work.ts';

const SUBJECT_LENGTH = 100;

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
export const isOurMessage = (message: string): boolean => verdictIn(message) !== undefined;

/** The verdict in the message of a commit that `/agent reproduce` made. */
export const REPRODUCED = 'reproduced';

export const reproductionMessage = (run: Run, title: string): string =>
  withTrailers(run, titleOf(run, title), REPRODUCED);

export const verdictIn = (message: string): string | undefined =>
  /^Requested-by: .*\r?\nVerdict: (\w+)\r?$/m.exec(message)?.[1];

export async function identityOn(github: GitHub): Promise<Person> {
  const login = await github.login();
  return { name: login, email: `${login}@users.noreply.${new URL(github.access.serverUrl).hostname}` };
}
