import { z } from 'zod';
import { queueEntryOf, UNPROVEN_ERROR } from '../../ci/results.ts';
import { bumpsPackages } from '../../ci/watched.ts';
import { messageOf, UserError } from '../../contract/errors.ts';
import { proofSchema } from '../../contract/proof.ts';
import type { GitHubOrigin, PullSubject } from '../../contract/request.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { getPull } from '../../github/pulls.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { paragraphs, receiptOf } from '../report/parts.ts';
import { verdictLine } from '../report/receipt.ts';
import { mergeBaseWith, pullRange } from '../review/pull-range.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { CheckoutChoice } from '../session/checkout.ts';
import type { Report, Task } from '../task.ts';
import { type Acceptance, acceptanceLine, findAcceptance } from './accept.ts';
import { writeCheck } from './check.ts';
import { proveOnCleanSetup } from './proving.ts';

const ACCEPT = 'a writer who has read the change can pass this commit with `/agent accept REASON`';

const conclusion = z.object({
  head: z.string(),
  proof: proofSchema,
  /** With `queued`, the head is the merge queue's commit for it. */
  pull: z.object({ number: z.int(), fork: z.boolean(), state: z.enum(['open', 'closed', 'queued']) }).optional(),
});

type Conclusion = z.infer<typeof conclusion>;

interface Target extends Omit<Conclusion, 'proof'> {
  base: CheckoutChoice;
}

async function askedTarget(run: Run, subject: PullSubject): Promise<Target> {
  const { pull, code, head, base } = await pullRange(run, subject);
  const { number, fork, state } = pull;
  return { head, base: { ...code, commit: base, head }, pull: { number, fork, state } };
}

/** A job's result is shown on the commit that started it, so it never judges a later one. Git is all that it needs. */
async function jobTarget(run: Run, { subject, range }: GitHubOrigin): Promise<Target> {
  const { mirror } = hostedOf(run);
  const isBump = subject.kind === 'pull' && bumpsPackages(run.settings.ci, subject.author);
  const between = async (target: string, revision: string, ref: string, pull: Target['pull']) => {
    const head = await mirror.fetch(revision, { signal: run.signal });
    return {
      head,
      pull,
      base: { mirror, ref, head, fork: pull?.fork || isBump, commit: await mergeBaseWith(run, head, target) },
    };
  };
  if (subject.kind === 'pull') {
    const { number, fork, baseRef, headSha } = subject;
    return between(`refs/heads/${baseRef}`, headSha, `refs/pull/${number}/head`, { number, fork, state: 'open' });
  }
  if (!range || subject.kind === 'issue') {
    throw new UserError('"verify" needs a change to prove. Run it on a pull request or in a merge queue.');
  }
  const number = queueEntryOf(subject.branch)?.number;
  return between(range.base, range.head, 'merge queue', number ? { number, fork: false, state: 'queued' } : undefined);
}

/** Read after the proof, so that a writer who accepts while it runs is heard. */
async function acceptanceOf(run: Run, { head, proof, pull }: Conclusion): Promise<Acceptance | undefined> {
  if (proof.verdict !== 'unproven' || !pull) return undefined;
  const { github } = hostedOf(run);
  try {
    // A push takes a pull request out of the queue, so its head is still the one that was queued.
    const commit = pull.state === 'queued' ? (await getPull(github, pull.number)).headSha : head;
    return await findAcceptance(github, pull.number, commit);
  } catch (error) {
    if (!(error instanceof GitHubRefusal)) throw error;
    run.emit('run.notice', { text: `This job cannot see an \`/agent accept\`. ${error.message}` });
    return undefined;
  }
}

function adviceOf({ proof, pull }: Conclusion, acceptance: Acceptance | undefined): string {
  if (pull?.state === 'closed')
    return 'The pull request is closed, so this is for its last commit, and no check run was made.';
  if (acceptance) return acceptanceLine(acceptance);
  if (proof.verdict === 'unproven') return pull ? `Mend that and push, or ${ACCEPT}.` : 'Mend that and push.';
  if (proof.hunks?.unnoticed.length) return 'Read the places listed below first: no test notices them.';
  return proof.verdict === 'proven'
    ? 'Read the tests first: the proof shows that they pass, not that they are the right ones.'
    : 'If the change alters behaviour, ask for a test that fails without it.';
}

/** In a job of its own, nobody asked, the token may only read, and the job's colour is the result. */
async function publish(run: Run, verified: Conclusion): Promise<Report> {
  const { github } = hostedOf(run);
  const { head, proof, pull } = verified;
  const acceptance = await acceptanceOf(run, verified);
  const lead = paragraphs(verdictLine(proof), adviceOf(verified, acceptance));
  const receipt = receiptOf(proof, { links: github.links, commit: head });
  const report = run.redact(paragraphs(lead, receipt));
  const result: Report = { status: 'succeeded', summary: proof.reason, nextActions: [], proof, report };
  const passes = proof.verdict !== 'unproven' || acceptance !== undefined;

  const verdictAsStatus: Report = passes
    ? result
    : {
        ...result,
        status: 'failed',
        error: `${UNPROVEN_ERROR} ${proof.reason}${pull ? ` Mend that, or ${ACCEPT}.` : ''}`,
      };
  if (run.request.automatic) return verdictAsStatus;
  try {
    const check = { head, proof, report, acceptedBy: acceptance?.by, detailsUrl: hostedOf(run).runUrl };
    const published = await publisherOf(run).write(async () => {
      if (pull?.state !== 'closed') await writeCheck(github, { ...check, offerFix: !passes && pull?.fork === false });
      return result;
    });
    return published ?? verdictAsStatus;
  } catch (cause) {
    if (isWorthRetrying(run, cause)) throw cause;
    const error = `The check run could not be made. ${messageOf(cause)}`;
    return { ...result, status: 'failed', error, report: paragraphs(`❌ ${safeMarkdown(error)}`, lead, receipt) };
  }
}

export const verifyOnGitHub = (origin: GitHubOrigin): Task<Conclusion> => ({
  conclusion,
  async work(run) {
    const { subject } = origin;
    const asked = subject.kind === 'pull' && !run.request.automatic;
    const { base, ...target } = await (asked ? askedTarget(run, subject) : jobTarget(run, origin));
    return { ...target, proof: await proveOnCleanSetup(run, base, target.head) };
  },
  publish,
});
