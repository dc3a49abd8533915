import { z } from 'zod';
import { asData } from '../../agent/untrusted.ts';
import { type Evidence, LOG_NOTES } from '../../ci/evidence.ts';
import { hasLog } from '../../ci/reading.ts';
import { sourceOf } from '../../ci/results.ts';
import { describeObservations } from '../../ci/verdict.ts';
import { ciVerdictSchema } from '../../contract/result.ts';
import type { RepoFiles } from '../../ecosystems/types.ts';
import { placesIn, type SourceLine } from '../../logs/clues.ts';
import { hostedOf, type Run } from '../run.ts';
import { type Answer, answerSchema } from '../session/answer.ts';
import { type Background, type WorkingCopy, withSession } from '../session/session.ts';
import { askedBy } from '../thread/discussion.ts';
import instructions from './diagnose.md';
import type { TriageContext, Triaged } from './triage.ts';

const MAX_DIFF_BYTES = 24_000;
const MAX_LOG_LINES = 8;
const MAX_PLACES = 3;

/** One failure as it is reported, with secrets masked. Only `evidence` is Markdown; the other text is untrusted. */
const failureSchema = z.object({
  fingerprint: z.string(),
  source: z.string(),
  verdict: ciVerdictSchema,
  evidence: z.array(z.string()),
  checks: z.array(z.object({ name: z.string(), url: z.string() })),
  /** Numbered where they come from a log. */
  lines: z.array(z.object({ number: z.int().optional(), text: z.string() })),
  command: z.string().optional(),
  places: z.array(z.object({ path: z.string(), line: z.int() })),
  culprits: z.array(z.object({ id: z.string(), subject: z.string(), author: z.string() })),
});

export const diagnosisSchema = z.object({
  /** The most urgent first. */
  failures: z.tuple([failureSchema], failureSchema),
  /** Its title is the cause, and its summary the suggested change. */
  answer: answerSchema,
});

export type ReportedFailure = z.infer<typeof failureSchema>;
export type Diagnosis = z.infer<typeof diagnosisSchema>;

export interface DiagnosisContext extends TriageContext {
  evidence: Evidence;
  background: Background;
}

const STATUS_NOTE = "A commit status has no log, so the project's checks stood in for its step.";

const NO_ANSWER: Answer = { status: 'succeeded', outcome: 'answered', title: '', summary: '', nextActions: [] };

function evidenceFor({ failure, observations }: Triaged, { scope, comparison }: TriageContext): string[] {
  const isMerge = comparison.tested !== scope.code.commit && observations.reproduction.kind !== 'not-run';
  const { check, log } = failure.lead;
  const logNote = { workflow_run: LOG_NOTES[log], check_run: undefined, status: STATUS_NOTE }[check.kind];
  const standIn = !hasLog(failure.lead) && failure.lead.annotations.length > 0 ? ' Its annotations stand in.' : '';
  return [
    ...(logNote ? [logNote + standIn] : []),
    ...describeObservations(observations, comparison.base),
    ...(isMerge ? ['The sandbox tested the merge with that commit, as CI did.'] : []),
  ];
}

/** What the model is told of these failures: the logs as data, then the host's own findings. */
export function describeFailures({ redact }: Run, triaged: readonly Triaged[], context: DiagnosisContext): string[] {
  const { evidence } = context;
  return triaged.flatMap((each) => {
    const { failure, verdict, culprits } = each;
    const culprit = culprits.length === 1 ? ` Bisecting names the commit ${culprits[0]?.id}.` : '';
    const findings = evidenceFor(each, context)
      .join(' ')
      .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1');
    const { reproduction } = each.observations;
    const isSilent = reproduction.kind === 'reproduced' && failure.lead.keyLines.length === 0;
    return [
      evidence.blocks[evidence.failures.indexOf(failure)] ?? '',
      isSilent
        ? asData('the failure in the sandbox', redact(`$ ${reproduction.command}\n${reproduction.failure.excerpt}`))
        : '',
      `The host's verdict on ${failure.fingerprint}: ${verdict}. ${findings}${culprit}`,
    ];
  });
}

/** The clone has too little history to show it. */
async function suspectDiff(run: Run, { culprits }: Triaged, { comparison }: TriageContext): Promise<string> {
  const from = culprits[0]?.parents[0] ?? comparison.base;
  const to = culprits.at(-1)?.id ?? comparison.tested;
  if (from === undefined) return '';
  const { text, truncated } = await hostedOf(run).mirror.diff(from, to, { maxBytes: MAX_DIFF_BYTES });
  return asData(`the change since ${from.slice(0, 7)}${truncated ? ', cut short' : ''}`, text);
}

/** An outage's own line says it all, and a status that the sandbox cannot repeat leaves nothing to read. */
const needsExplaining = ({ verdict, failure, observations }: Triaged) =>
  verdict !== 'infrastructure' &&
  (failure.lead.check.kind !== 'status' || observations.reproduction.kind === 'reproduced');

async function explain(
  run: Run,
  workingCopy: WorkingCopy,
  triaged: readonly [Triaged, ...Triaged[]],
  context: DiagnosisContext,
) {
  if (run.request.automatic && !triaged.some(needsExplaining)) return NO_ANSWER;
  const { evidence, background, scope } = context;
  const task = [
    await suspectDiff(run, triaged[0], context),
    ...describeFailures(run, triaged, context),
    instructions.trim(),
    askedBy(run),
  ];
  const options = { fresh: scope.kind !== 'pull', tools: { ciLogs: evidence.ciLogs } };
  return maskAnswer(await withSession(run, workingCopy, options, (say) => say(task, background)), run);
}

/** Before Markdown's escapes can hide a secret from the run's own masking. */
export const maskAnswer = <Said extends Answer>(answer: Said, { redact }: Run): Said => ({
  ...answer,
  title: redact(answer.title),
  summary: redact(answer.summary),
  nextActions: answer.nextActions.map(redact),
  notes: answer.notes && redact(answer.notes),
});

async function report(run: Run, triaged: Triaged, said: string, context: DiagnosisContext): Promise<ReportedFailure> {
  const { failure, verdict, observations, culprits } = triaged;
  const { lead, readings, step, fingerprint } = failure;
  const { reproduction } = observations;
  const { redact } = run;
  // Where CI left nothing to quote, the sandbox's output does.
  const local = lead.keyLines.length === 0 && reproduction.kind === 'reproduced' ? reproduction.failure : undefined;
  const quoted = local ?? lead;
  const lines = quoted.keyLines.toSorted((a, b) => a.number - b.number).slice(0, MAX_LOG_LINES);
  const named = [said, ...lead.annotations].flatMap((excerpt) => placesIn({ keyLines: [], excerpt }));
  const command = 'command' in reproduction ? reproduction.command : 'command' in step ? step.command : undefined;
  return {
    fingerprint,
    source: sourceOf(lead.check),
    verdict,
    evidence: evidenceFor(triaged, context),
    checks: readings.map(({ name, url }) => ({ name: redact(name), url })),
    lines: lines.map(({ number, text }) => ({
      number: hasLog(lead) && !local ? number : undefined,
      text: redact(text),
    })),
    command: command && redact(command),
    places: await realPlaces(await hostedOf(run).mirror.files(context.scope.code.commit), [
      ...named,
      ...placesIn(quoted),
    ]),
    culprits: culprits.map(({ id, message, author }) => ({
      id,
      subject: message.split('\n')[0] ?? '',
      author: author.name,
    })),
  };
}

/** Lets the model explain what the host has triaged. */
export async function diagnose(
  run: Run,
  workingCopy: WorkingCopy,
  triaged: readonly [Triaged, ...Triaged[]],
  context: DiagnosisContext,
): Promise<Diagnosis> {
  const answer = await explain(run, workingCopy, triaged, context);
  const [first, ...others] = triaged;
  const failures = await Promise.all([
    report(run, first, `${answer.title}\n${answer.summary}`, context),
    ...others.map((other) => report(run, other, '', context)),
  ]);
  return { failures, answer: answer.outcome === 'changed' ? { ...answer, outcome: 'answered' } : answer };
}

/** A log names a file from wherever its tool ran: with folders that the repository lacks, or without some that it has. */
function lookUp(paths: readonly string[], named: string): string | undefined {
  if (paths.includes(named)) return named;
  const [only, another] = paths.filter((path) => path.endsWith(`/${named}`));
  if (only) return another ? undefined : only;
  return paths.filter((path) => named.endsWith(`/${path}`)).sort((a, b) => b.length - a.length)[0];
}

/** The first few of the places that exist in the repository. */
async function realPlaces(files: RepoFiles, named: readonly SourceLine[]): Promise<SourceLine[]> {
  const places = new Map<string, SourceLine>();
  for (const { line, path: name } of named) {
    const path = lookUp(files.paths, name);
    const text = path && (await files.read(path));
    if (path && text && line <= text.split('\n').length) places.set(`${path}:${line}`, { path, line });
    if (places.size === MAX_PLACES) break;
  }
  return [...places.values()];
}
