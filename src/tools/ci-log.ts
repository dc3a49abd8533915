import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { ToolRefusal } from '../agent/toolbox.ts';
import { asData } from '../agent/untrusted.ts';
import type { CiLog } from './context.ts';
import { defineTool } from './tool.ts';

const PAGE_LINES = 200;

export const ciLog = defineTool({
  name: 'ci_log',
  group: 'ci',
  description: "Page through a failed CI job's log, or search it.",
  input: z.object({
    job: z.string().default(''),
    query: z.string().optional().describe('Text; * and | work'),
    start_line: z.int().nonnegative().default(1),
  }),
  isIndependent: () => true,
  async run({ job, query, start_line: from }, { ciLogs = [], signal }) {
    const log = chooseLog(ciLogs, job);
    const { pageLog, searchLog } = await import('../logs/browse.ts');
    const source = createReadStream(log.file, { signal });
    const passage = await (query ? searchLog(source, { query, from }) : pageLog(source, { from, count: PAGE_LINES }));
    const nextLine = passage.nextLine ?? (query ? undefined : from + PAGE_LINES);
    const lines = [
      'matches' in passage
        ? `${passage.matches} of ${passage.totalLines} lines match.`
        : `${passage.totalLines} lines.`,
      passage.text && asData(`CI log of ${log.job}`, log.redact?.(passage.text) ?? passage.text),
      nextLine !== undefined && nextLine <= passage.totalLines && `[More from start_line ${nextLine}]`,
    ];
    return { ok: true, text: lines.filter(Boolean).join('\n') };
  },
});

/** By its name, or by any part of it that no other job has. */
function chooseLog(logs: readonly CiLog[], name: string): CiLog {
  if (logs.length === 0) throw new ToolRefusal('This task has no CI logs. Run the failing command instead.');
  const similar = logs.filter(({ job }) => job.toLowerCase().includes(name.toLowerCase()));
  const log = logs.find(({ job }) => job === name) ?? (similar.length === 1 ? similar[0] : undefined);
  if (log) return log;
  throw new ToolRefusal(`Set job to one of:\n${asData('CI job names', logs.map(({ job }) => job).join('\n'))}`);
}
