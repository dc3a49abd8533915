import { createReadStream } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Emit } from '../contract/events.ts';
import type { Mirror } from '../git/mirror.ts';
import { saveJobLog } from '../github/actions.ts';
import { type Annotation, listAnnotations } from '../github/checks.ts';
import type { GitHub } from '../github/client.ts';
import { unlessMissing } from '../github/errors.ts';
import { cleanLine, disarm } from '../logs/clean.ts';
import { type InfrastructureClue, infrastructureClue } from '../logs/clues.ts';
import { type Distilled, distil } from '../logs/distil.ts';
import { fingerprint } from '../logs/fingerprint.ts';
import { BINARY } from '../logs/scan.ts';
import { failedStepOf } from '../workflows/failed-step.ts';
import { type Check, statusOf } from './results.ts';

export const EXCERPT_TOKENS = 3000;
const MAX_LOG_BYTES = 256 * 2 ** 20;
const MAX_ANNOTATIONS = 50;
/** The runner annotates every failed step so. */
const EXIT_ANNOTATION = /^Process completed with exit code/;

/** What reading and repeating CI needs of a run. */
export interface CiContext {
  github: GitHub;
  mirror: Mirror;
  /** A private folder for the logs. */
  scratch: string;
  signal: AbortSignal;
  /** The run's time limit, and the signal that it is reached. */
  minutes: number;
  deadline: AbortSignal;
  emit: Emit;
  redact(text: string): string;
  addSecret(secret: string): void;
}

/** What a failed check says about itself. All of its text is untrusted. */
export interface Reading extends Distilled {
  check: Check;
  id: number;
  name: string;
  url: string;
  log: 'read' | 'cut' | 'empty' | 'binary' | 'expired' | 'missing';
  /** On the host: the log, or else the output and annotations that stand in for it. */
  file: string;
  /** As `path:line: message`. */
  annotations: string[];
  fingerprint: string;
}

export const hasLog = ({ log }: Reading): boolean => log === 'read' || log === 'cut';

/** A runner that is lost writes no more to its log, so only an annotation tells. */
export function clueIn(reading: Reading): InfrastructureClue['kind'] | undefined {
  const keyLines = reading.annotations.map((text) => ({ number: 0, text }));
  return (infrastructureClue(reading) ?? infrastructureClue({ keyLines }))?.kind;
}

function describeAnnotation({ path, line, title, message }: Annotation): string {
  const place = path === '.github' ? '' : `${path}:${line}: `;
  return `${place}error: ${[title, message].filter(Boolean).join(': ')}`;
}

async function annotationsOf(github: GitHub, id: number): Promise<string[]> {
  const all = (await unlessMissing(listAnnotations(github, id))) ?? [];
  const telling = all.filter(({ level, message }) => level === 'failure' && !EXIT_ANNOTATION.test(message));
  return telling.slice(0, MAX_ANNOTATIONS).map(describeAnnotation);
}

const looksBinary = ({ keyLines, failures }: Distilled) => keyLines.length === 0 && failures.includes(BINARY);

export async function readCheck({ github, scratch, signal }: CiContext, check: Check): Promise<Reading> {
  const job = check.kind === 'workflow_run' ? check.job : undefined;
  const { id, name, url } = job ?? statusOf(check);
  const file = join(await mkdtemp(join(scratch, 'log-')), 'log');
  const read = () => distil(createReadStream(file, { signal }), { tokens: EXCERPT_TOKENS });
  const [annotations, saved] = await Promise.all([
    job || check.kind === 'check_run' ? annotationsOf(github, id) : [],
    job ? saveJobLog(github, id, file, MAX_LOG_BYTES) : ({ kind: 'missing' } as const),
  ]);

  let distilled = saved.kind === 'saved' ? await read() : undefined;
  let log: Reading['log'] = saved.kind !== 'saved' ? saved.kind : saved.truncated ? 'cut' : 'read';
  if (distilled?.excerpt === '') log = 'empty';
  else if (distilled && looksBinary(distilled)) log = 'binary';
  if (!distilled || log === 'empty' || log === 'binary') {
    const output = check.kind === 'check_run' ? [check.check.title, check.check.summary, check.check.text] : [];
    await writeFile(file, [...output, ...annotations].filter(Boolean).join('\n'));
    distilled = await read();
  }
  // A status has a one-line description, which says that it failed and not why.
  if (check.kind === 'status') distilled = { ...distilled, excerpt: disarm(cleanLine(check.check.title)) };
  // Failures that say nothing are told apart by where they happened, less a matrix's values.
  const place = [statusOf(check).name, failedStepOf(job) ?? name.replace(/ \(.*/, '')];
  const failures = distilled.failures.length > 0 ? distilled.failures : place;
  return { ...distilled, check, id, name, url, log, file, annotations, fingerprint: fingerprint({ failures }) };
}
