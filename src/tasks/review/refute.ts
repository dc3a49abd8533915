import { z } from 'zod';
import { asData } from '../../agent/untrusted.ts';
import type { Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import { type WorkingCopy, withSession } from '../session/session.ts';
import { sayForJson } from '../session/structured.ts';
import { type Finding, findingSchema, linesOf } from './findings.ts';
import instructions from './refute.md';

const rulingSchema = z.object({
  evidence: z.string(),
  stands: z.boolean(),
  severity: findingSchema.shape.severity.optional().describe('Where you would rate it otherwise'),
  keep_suggestion: z.boolean().optional(),
});

const SEVERITIES = findingSchema.shape.severity.options;

function describe(finding: Finding, index: number): string {
  const { severity, title, body, suggestion, place } = finding;
  const where = `${linesOf(finding)}${place === 'base' ? ', which the change deletes' : ''}`;
  const replacement = suggestion === undefined ? '' : `\nSuggested in place of those lines:\n${suggestion}`;
  return asData(`finding ${index + 1}`, `${where} (${severity}): ${title}\n${body}${replacement}`);
}

/**
 * Hands the findings to a reader who has not seen how they were reached. The survivors come gravest first, and are
 * undefined when that reader did not finish.
 */
export async function refute(
  run: Run,
  workingCopy: WorkingCopy,
  findings: readonly Finding[],
  context: readonly string[],
): Promise<{ answer: Answer; survivors: Finding[] | undefined }> {
  // One required key a finding, so that none can be passed over.
  const schema = z.object(Object.fromEntries(findings.map((_, index) => [index + 1, rulingSchema])));
  const background = { blocks: [...context, ...findings.map(describe)], attachments: [] };
  const answer = await withSession(run, workingCopy, { fresh: true }, (say) =>
    sayForJson(say, instructions.trim(), background, z.toJSONSchema(schema, { io: 'input', reused: 'ref' })),
  );
  if (answer.status !== 'succeeded' || answer.error) return { answer, survivors: undefined };

  const rulings = schema.parse(JSON.parse(answer.summary));
  const survivors = findings.flatMap((finding, index) => {
    const { stands, severity = finding.severity, keep_suggestion = true } = rulings[index + 1] ?? {};
    return stands ? { ...finding, severity, suggestion: keep_suggestion ? finding.suggestion : undefined } : [];
  });
  survivors.sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  return { answer, survivors };
}
