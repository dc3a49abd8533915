// What runs are searched by. It is a narrow table of its own, so that a search does not read every request.
import { sql } from 'kysely';
import type { RunRequest } from '../contract/request.ts';
import type { Database, Tables } from './tables.ts';
import type { StoredRun } from './types.ts';

const SEARCHED_TASK_LENGTH = 2000;

/** Done here, since each database folds case in its own way, and PostgreSQL stores no NUL. */
const normalise = (text: string): string =>
  text
    .toWellFormed()
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cc}/gu, ' ');

function wordsOf(origin: RunRequest['origin']): (string | undefined)[] {
  if (origin.kind === 'folder') return [origin.branch];
  const { subject } = origin;
  return subject.kind === 'repository' ? [subject.branch] : [`#${subject.number}`, subject.title];
}

export async function indexRuns(db: Database, runs: readonly StoredRun[]): Promise<void> {
  const rows = runs.map(({ sequence, id, group, projectId, request, result }): Tables['run_search'] => {
    const { task, actor, origin, text } = request;
    const words = [id, group, projectId, task, actor, ...wordsOf(origin), text.slice(0, SEARCHED_TASK_LENGTH)];
    return {
      run_sequence: sequence,
      words: normalise(words.join(' ')),
      verdict: result ? (result.verdict ?? '') : null,
    };
  });
  await db
    .insertInto('run_search')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column('run_sequence')
        .doUpdateSet(({ ref }) => ({ verdict: ref('excluded.verdict') }))
        .where('run_search.verdict', 'is', null),
    )
    .execute();
}

/** One condition for each word of a search. No character is special. */
export const conditionsOf = (search: string) =>
  (normalise(search).match(/\S+/g) ?? []).map(
    (word) => sql<boolean>`words like ${`%${word.replace(/[!%_]/g, '!$&')}%`} escape '!'`,
  );
