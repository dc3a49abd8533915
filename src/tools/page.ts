import { loadTokenizer } from '../model/tokens.ts';

export const PAGE_TOKENS = 8000;

/** The leading rows that fit one answer, and always one, so that paging advances. */
export async function pageOf(rows: readonly string[]): Promise<readonly string[]> {
  if (Buffer.byteLength(rows.join('\n')) <= PAGE_TOKENS) return rows;
  const { count } = await loadTokenizer();
  let left = PAGE_TOKENS;
  const firstLeftOut = rows.findIndex((row) => {
    left -= count(`${row}\n`);
    return left < 0;
  });
  return firstLeftOut < 0 ? rows : rows.slice(0, Math.max(firstLeftOut, 1));
}
