import { messageOf } from '../../contract/errors.ts';
import { ensureReview, type Review } from '../../github/reviews.ts';
import { details } from '../../github/text/format.ts';
import { counted } from '../../proof/wording.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { endingLine, modelText, paragraphs } from '../report/parts.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Report } from '../task.ts';
import type { Conclusion } from './conclusion.ts';
import { type Finding, traceSchema } from './findings.ts';
import { FINDING_KEY, type ReviewRecord } from './history.ts';
import { closeMended } from './mended.ts';
import { detailOf, findingsInFull, inlineFinding, leadOf } from './render.ts';

const LEVELS = { high: 'failure', medium: 'warning', low: 'notice' } as const;

export async function publishReview(run: Run, conclusion: Conclusion): Promise<Report> {
  if (!conclusion.finished) return unfinishedReport(run, conclusion);
  const closing = publisherOf(run).write(() => closeMended(run, conclusion.checkpoint, conclusion.mended));
  const mended = await closing.catch((error: unknown) => {
    if (isWorthRetrying(run, error)) throw error;
    run.emit('run.notice', { text: `Not every mended finding was closed. ${messageOf(error)}` });
    return [];
  });
  return publishFindings(run, { ...conclusion, mended: mended ?? conclusion.mended });
}

async function publishFindings(run: Run, conclusion: Conclusion): Promise<Report> {
  const { links } = hostedOf(run).github;
  const { answer, findings, checkpoint, closed } = conclusion;
  const done = { status: 'succeeded' as const, outcome: 'answered' as const, nextActions: [] };
  if (closed && run.request.automatic) {
    const summary = 'The pull request was closed, so it was not reviewed.';
    return { ...done, summary, report: summary, silent: true };
  }

  const inFull = paragraphs(findingsInFull(findings, conclusion, links), detailOf(conclusion));
  const lead = leadOf(conclusion);
  const result = {
    ...done,
    summary: answer?.summary || lead,
    report: paragraphs(lead, inFull),
    findings: findings.filter(({ place }) => place !== 'base').map((finding) => annotationOf(run, finding)),
  };
  if (findings.length === 0) {
    // A push that brings nothing to read leaves the last result standing.
    return {
      ...result,
      taskState: checkpoint,
      silent: run.request.automatic && !answer && conclusion.since !== undefined,
    };
  }
  try {
    const review = await publisherOf(run).write(() => postReview(run, conclusion));
    return { ...result, taskState: checkpoint, comment: review && leadOf(conclusion, review.url) };
  } catch (cause) {
    if (isWorthRetrying(run, cause)) throw cause;
    const failure = { status: 'failed' as const, error: `The review could not be posted. ${messageOf(cause)}` };
    return { ...result, ...failure, report: paragraphs(endingLine(failure), lead, inFull) };
  }
}

/** Nothing unchallenged is posted as a review, and nothing that was paid for is lost. */
function unfinishedReport(run: Run, conclusion: Conclusion): Report {
  const { answer, findings } = conclusion;
  const { status = 'failed', outcome, error, summary = '' } = answer ?? {};
  const unconfirmed = findingsInFull(findings, conclusion, hostedOf(run).github.links);
  const report = paragraphs(
    endingLine({ status, outcome, error }),
    status === 'succeeded' && modelText(summary),
    'The review did not finish, so none was posted. Comment `/agent review` to start again.',
    unconfirmed && details(`${counted(findings.length, 'finding')} that no second pass confirmed`, unconfirmed),
    detailOf(conclusion),
  );
  return { status, outcome, error, summary, nextActions: [], report };
}

const annotationOf = ({ redact }: Run, { path, startLine, line, severity, title, body }: Finding) => ({
  path,
  line: startLine,
  endLine: line,
  level: LEVELS[severity],
  title: redact(title),
  message: redact(body),
});

async function postReview(run: Run, conclusion: Conclusion): Promise<Review> {
  const { github } = hostedOf(run);
  const { redact } = run;
  const { checkpoint, findings, closed } = conclusion;
  const data: ReviewRecord = {
    ...checkpoint,
    findings: findings.map((finding) => traceSchema.parse({ ...finding, title: redact(finding.title) })),
  };
  // A masked secret must not be written over the code.
  const applies = ({ suggestion = '' }: Finding) => !closed && redact(suggestion) === suggestion;

  function post(inline: readonly Finding[]) {
    const strays = findings.filter((finding) => !inline.includes(finding));
    const body = paragraphs(
      leadOf(conclusion),
      strays.length > 0 && inline.length > 0 && '**Outside the changed lines**',
      findingsInFull(strays, conclusion, github.links),
      detailOf(conclusion),
    );
    const comments = inline.map((finding) => {
      const { path, startLine, line } = finding;
      const marker = { key: FINDING_KEY, data: { index: findings.indexOf(finding) } };
      return { ...marker, path, startLine, line, body: redact(inlineFinding(finding, applies(finding))) };
    });
    const content = { key: `review:${run.request.id}`, data, body: redact(body) };
    return ensureReview(github, checkpoint.pull, { ...content, commit: checkpoint.head, comments });
  }

  const first = await post(findings.filter(({ place }) => place === 'inline'));
  // GitHub takes no comment on a file whose diff it finds too large to show.
  const posted = first.kind === 'posted' ? first : await post([]);
  if (posted.kind === 'bad_anchor') throw new Error(posted.detail);
  return posted.review;
}
