import { z } from 'zod';
import type { GitHub } from './client.ts';
import { mustExist } from './errors.ts';
import { fitBody } from './text/fit.ts';
import { createOnce } from './transport.ts';

const ANNOTATIONS_PER_REQUEST = 50;
const OUTPUT_BYTES = 65_535;
const TITLE_LIMIT = 255;
/** 64 KB, at three bytes to a character at worst. */
const MESSAGE_LIMIT = 21_000;

export interface Annotation {
  path: string;
  line: number;
  endLine?: number;
  level: 'notice' | 'warning' | 'failure';
  title?: string;
  message: string;
}

export interface CheckRun {
  id: number;
  name: string;
  headSha: string;
  status: string;
  conclusion: string | undefined;
  url: string;
  detailsUrl: string | undefined;
  externalId: string | undefined;
  /** The slug of the App that made it: `github-actions` for a workflow's job. */
  app: string | undefined;
  title: string;
  summary: string;
  text: string;
  annotationCount: number;
}

export interface CheckReport {
  name: string;
  headSha: string;
  /** Finds the check run again, as a marker finds a comment. */
  externalId: string;
  /** Completes the check run. Without one it is in progress. */
  conclusion?: 'success' | 'failure' | 'neutral' | 'cancelled' | 'action_required';
  title: string;
  summary: string;
  text?: string;
  detailsUrl?: string;
  /** All of them so far: those that the check run already has are not sent again. */
  annotations?: readonly Annotation[];
  /** GitHub takes three, with a label and an identifier of 20 characters and a description of 40. */
  buttons?: readonly { label: string; description: string; identifier: string }[];
}

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);
const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');

const checkRunSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    head_sha: z.string(),
    status: z.string(),
    conclusion: optionalText,
    html_url: text,
    details_url: optionalText,
    external_id: optionalText,
    app: z.object({ slug: optionalText }).nullish(),
    output: z.object({ title: text, summary: text, text, annotations_count: z.int() }),
  })
  .transform(
    ({ id, name, status, conclusion, output: { annotations_count, ...output }, ...raw }): CheckRun => ({
      id,
      name,
      status,
      conclusion,
      headSha: raw.head_sha,
      url: raw.html_url,
      detailsUrl: raw.details_url,
      externalId: raw.external_id,
      app: raw.app?.slug,
      ...output,
      annotationCount: annotations_count,
    }),
  );

const annotationSchema = z
  .object({
    path: z.string(),
    start_line: z.int(),
    end_line: z.int(),
    annotation_level: z.enum(['notice', 'warning', 'failure']).catch('notice'),
    title: optionalText,
    message: text,
  })
  .transform(
    ({ start_line, end_line, annotation_level, ...rest }): Annotation => ({
      ...rest,
      line: start_line,
      endLine: end_line,
      level: annotation_level,
    }),
  );

export async function getCheckRun({ octokit, repo }: GitHub, id: number): Promise<CheckRun> {
  const { data } = await mustExist(`the check run ${id}`, octokit.rest.checks.get({ ...repo, check_run_id: id }));
  return checkRunSchema.parse(data);
}

/** The latest check run of each name, or with `all` the earlier ones too. */
export async function listCheckRuns(
  { octokit, repo }: GitHub,
  ref: string,
  { name, all }: { name?: string; all?: boolean } = {},
): Promise<CheckRun[]> {
  const parameters = { ...repo, ref, check_name: name, filter: all ? ('all' as const) : undefined, per_page: 100 };
  return z.array(checkRunSchema).parse(await octokit.paginate(octokit.rest.checks.listForRef, parameters));
}

/** A workflow job's id is also the id of its check run. */
export async function listAnnotations({ octokit, repo }: GitHub, checkRunId: number): Promise<Annotation[]> {
  const parameters = { ...repo, check_run_id: checkRunId, per_page: 100 };
  return z.array(annotationSchema).parse(await octokit.paginate(octokit.rest.checks.listAnnotations, parameters));
}

/** Leaves exactly one check run with this name and external id on the commit, saying what the report says. */
export async function ensureCheckRun(github: GitHub, report: CheckReport): Promise<CheckRun> {
  const { checks } = github.octokit.rest;
  const { annotations = [] } = report;
  const output = {
    title: report.title.slice(0, TITLE_LIMIT),
    summary: fitBytes(report.summary),
    text: report.text && fitBytes(report.text),
  };
  const fields = {
    ...github.repo,
    name: report.name,
    external_id: report.externalId,
    details_url: report.detailsUrl,
    status: report.conclusion ? ('completed' as const) : ('in_progress' as const),
    conclusion: report.conclusion,
    actions: [...(report.buttons ?? [])],
  };
  const find = async () =>
    (await listCheckRuns(github, report.headSha, { name: report.name, all: true })).find(
      (run) => run.externalId === report.externalId,
    );

  const existing = await find();
  const create = async () =>
    checkRunSchema.parse((await checks.create({ ...fields, head_sha: report.headSha, output })).data);
  let run = existing ?? (await createOnce(github, { create, find }));
  if (!existing && annotations.length === 0) return run;

  // An update appends its annotations, so after a fault the count tells whether it arrived.
  for (
    let sent = run.annotationCount, first = true;
    first || sent < annotations.length;
    sent += ANNOTATIONS_PER_REQUEST, first = false
  ) {
    const batch = annotations.slice(sent, sent + ANNOTATIONS_PER_REQUEST).map(fromAnnotation);
    const parameters = { ...fields, check_run_id: run.id, output: { ...output, annotations: batch } };
    run = await createOnce(github, {
      create: async () => checkRunSchema.parse((await checks.update(parameters)).data),
      async find() {
        const current = await getCheckRun(github, parameters.check_run_id);
        return current.annotationCount > sent ? current : undefined;
      },
    });
  }
  return run;
}

function fromAnnotation({ path, line, endLine = line, level, title, message }: Annotation) {
  return {
    path,
    start_line: line,
    end_line: endLine,
    annotation_level: level,
    title: title?.slice(0, TITLE_LIMIT).toWellFormed(),
    message: message.slice(0, MESSAGE_LIMIT).toWellFormed(),
  };
}

/** A check run's limit is counted in bytes. */
function fitBytes(markdown: string): string {
  const fitted = fitBody(markdown, OUTPUT_BYTES);
  return Buffer.byteLength(fitted) <= OUTPUT_BYTES ? fitted : fitBody(markdown, Math.floor(OUTPUT_BYTES / 3));
}
