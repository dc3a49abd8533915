// Which of our pull requests were merged. The App hears it by webhook; this finds what no webhook told.
import { DAY_MS } from '../store/spend.ts';
import type { Context } from './context.ts';

/** A round a minute keeps well inside a token's hourly requests. */
const PULLS_A_ROUND = 5;

/** Asks GitHub about each open one once a day. */
export async function checkOpenPulls({ store, app, config }: Context): Promise<void> {
  if (!app && !config.github) return;
  for (let count = 0; count < PULLS_A_ROUND; count++) {
    const due = await store.usage.takeUncheckedPull(new Date(Date.now() - DAY_MS).toISOString());
    if (!due) return;
    const [owner = '', name = ''] = due.repository.split('/');
    const access = app ? await app.accessTo({ owner, name }) : config.github;
    if (!access) return;
    const [{ connect }, { getPull }] = await Promise.all([import('../github/client.ts'), import('../github/pulls.ts')]);
    const { merged, state } = await getPull(connect(access, { owner, name }, AbortSignal.timeout(10_000)), due.number);
    await store.usage.setPullState(due.repository, due.number, merged ? 'merged' : state);
  }
}
