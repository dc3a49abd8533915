import { createReadStream } from 'node:fs';
import { asData } from '../agent/untrusted.ts';
import { isFailure, listJobs } from '../github/actions.ts';
import { clip } from '../logs/clean.ts';
import { failedStep } from '../logs/clues.ts';
import { secretsIn } from '../logs/secrets.ts';
import type { CiLog } from '../tools/context.ts';
import { commandOf, failedStepOf, findStep, type StepCommand } from '../workflows/failed-step.ts';
import { readWorkflow, type WorkflowStep } from '../workflows/outline.ts';
import { type CiContext, hasLog, type Reading, readCheck } from './reading.ts';
import { type Check, type CiResult, type CiState, isVerifyJob, resultsOf, stateOf, statusOf } from './results.ts';

const MAX_CHECKS = 40;
const MAX_FAILURES = 5;
const MAX_ANNOTATION_CHARACTERS = 4000;
const OUR_ACTION = /^[\w.-]+\/pullwright[@/]/i;

export const LOG_NOTES = {
  read: undefined,
  cut: 'Only the first 256 MiB of the log were read.',
  empty: 'The log is empty.',
  binary: 'The log is not text.',
  expired: 'The log has expired.',
  missing: 'There is no log.',
} satisfies Record<Reading['log'], string | undefined>;

/** Checks that fail alike. */
export interface Failure {
  fingerprint: string;
  /** The one that speaks for the others. */
  lead: Reading;
  readings: Reading[];
  step: StepCommand;
}

export interface Evidence {
  state: CiState;
  failures: Failure[];
  /** One block of data a failure, for the model. */
  blocks: string[];
  ciLogs: CiLog[];
}

type Located = { check: Check; step?: WorkflowStep };

async function failedChecksOf(context: CiContext, commit: string, result: CiResult): Promise<Located[]> {
  if (result.kind !== 'workflow_run') return [{ check: result }];
  const { github, mirror } = context;
  const jobs = (await listJobs(github, result.run.id, result.run.attempt)).filter((job) => isFailure(job.conclusion));
  if (jobs.length === 0) return [{ check: result }];
  const workflow = await readWorkflow(await mirror.files(commit), result.run.path);
  const located: Located[] = [];
  for (const job of jobs) {
    const step = findStep(workflow, job);
    const mayBeOurs = !step?.script && located.length < MAX_CHECKS;
    const isOurs = mayBeOurs && (OUR_ACTION.test(step?.uses ?? '') || (await isVerifyJob(github, job)));
    if (!isOurs) located.push({ check: { ...result, job }, step });
  }
  return located;
}

async function stepOf(reading: Reading, step: WorkflowStep | undefined): Promise<StepCommand> {
  const { check, file } = reading;
  if (check.kind === 'status') return { whyNot: "the project's checks show no failure that the base lacks" };
  if (check.kind === 'check_run') return { whyNot: 'the check belongs to another CI system' };
  if (!check.job) return { whyNot: 'the workflow failed before any job did, as it does when its file is invalid' };
  const logged =
    hasLog(reading) && step?.script?.includes('${{') ? await failedStep(createReadStream(file)) : undefined;
  return commandOf(step, check.job, logged?.script);
}

/** The sandbox is Linux, so a job that ran there is the best one to repeat. */
const ranOnLinux = ({ check }: Reading) =>
  check.kind === 'workflow_run' && Boolean(check.job?.labels.some((label) => /ubuntu|linux/i.test(label)));

async function groupFailures(context: CiContext, located: readonly Located[]): Promise<Failure[]> {
  const failures = new Map<string, Failure>();
  for (const { check, step } of located) {
    const reading = await readCheck(context, check);
    const known = failures.get(reading.fingerprint);
    const readings = [...(known?.readings ?? []), reading];
    const speaker =
      known && (ranOnLinux(known.lead) || !ranOnLinux(reading))
        ? known
        : { lead: reading, step: await stepOf(reading, step) };
    failures.set(reading.fingerprint, { ...speaker, fingerprint: reading.fingerprint, readings });
  }
  return [...failures.values()].sort((a, b) => b.readings.length - a.readings.length);
}

/** Two workflows can have a job of the same name. */
const logName = ({ check, name }: Reading) => (check.kind === 'workflow_run' ? `${check.run.name} / ${name}` : name);

function describeFailure({ lead, readings, step }: Failure): string {
  const stepName = lead.check.kind === 'workflow_run' && failedStepOf(lead.check.job);
  const annotations = hasLog(lead) && clip(lead.annotations.join('\n'), MAX_ANNOTATION_CHARACTERS);
  const lines = [
    `Failed: ${readings.map(logName).join(', ')}`,
    stepName && `Step: ${stepName}`,
    'command' in step && `Command: ${step.command}`,
    LOG_NOTES[lead.log],
    lead.excerpt,
    annotations && `Annotations:\n${annotations}`,
  ];
  return lines.filter(Boolean).join('\n');
}

/** Reads what fails on a fetched commit: everything, unless `results` are named. What the logs leak is masked. */
export async function gatherEvidence(
  context: CiContext,
  commit: string,
  results?: readonly CiResult[],
): Promise<Evidence> {
  const all = results ?? (await resultsOf(context.github, commit));
  const red = all.filter((result) => isFailure(statusOf(result).conclusion));
  if (red.length > 0) context.emit('run.progress', { text: 'Reading the failed checks' });
  const located = (await Promise.all(red.map((result) => failedChecksOf(context, commit, result)))).flat();
  const groups = await groupFailures(context, located.slice(0, MAX_CHECKS));
  const failures = groups.slice(0, MAX_FAILURES);
  const leftOut = located.length - failures.flatMap(({ readings }) => readings).length;
  if (leftOut > 0)
    context.emit('run.notice', { text: `Of ${located.length} failed checks, ${leftOut} were left out.` });

  const learnSecrets = (text: string) => secretsIn(text).forEach(context.addSecret);
  const redact = (text: string) => {
    learnSecrets(text);
    return context.redact(text);
  };
  // Comments quote the key lines, which the excerpt need not hold.
  for (const { text } of failures.flatMap(({ lead }) => lead.keyLines)) learnSecrets(text);
  return {
    state: failures.length > 0 ? 'failing' : stateOf(all.filter((result) => !red.includes(result))),
    failures,
    blocks: failures.map((failure) => asData(`CI failure ${failure.fingerprint}`, redact(describeFailure(failure)))),
    ciLogs: groups.flatMap(({ readings }) =>
      readings.map((reading) => ({ job: logName(reading), file: reading.file, redact })),
    ),
  };
}
