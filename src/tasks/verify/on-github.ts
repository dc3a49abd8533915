import { z } from 'zod';
import { messageOf, UserError } from '../../contract/errors.ts';
import { proofSchema } from '../../contract/proof.ts';
import type { GitHubOrigin } from '../../contract/request.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { getPull } from '../../github/pulls.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { paragraphs, receiptOf } from '../report/parts.ts';
import { verdictLine } from '../report/receipt.ts';
import { pullRange } from '../review/pull-range.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { CheckoutChoice } from '../session/checkout.ts';
import type { Report, Task } from '../task.ts';
import { type Acceptance, acceptanceLine, findAcceptance } from './accept.ts';
import { UNPROVEN_ERROR, writeCheck } from './check.ts';
import { proveOnCleanSetup } from './proving.ts';

const QUEUE_BRANCH = /^(?:refs\/heads\/)?gh-readonly-queue\/.+\/pr-(\d+)-[0-9a-f]+$/;
const ACCEPT = 'a writer who has read the change can pass this commit with `/agent accept REASON`';

/** The pull request whose head a writer may have accepted. In a merge queue, that is not the commit under test. */
const pullSchema = z.object({ number: z.int(), head: z.string(), fork: z.boolean(), closed: z.boolean() });
const conclusion = z.object({ head: z.string(), proof: proofSchema, pull: pullSchema.optional() });

type Conclusion = z.infer<typeof conclusion>;

interface Target extends Omit<Conclusion, 'proof'> {
  base: CheckoutChoice;
}

async function findTarget(run: Run, { subject, range }: GitHubOrigin): Promise<Target> {
  const { github, mirror } = hostedOf(run);
  const { signal } = run;
  if (subject.kind === 'pull') {
    // A job's result is shown on the commit that started it, so it must not judge a later one.
    const { pull, code, head, base } = await pullRange(run, subject, { pinned: run.request.automatic });
    const { number, fork, state } = pull;
    return { head, base: { ...code, commit: base }, pull: { number, head, fork, closed: state === 'closed' } };
  }
  if (!range || subject.kind === 'issue') {
    throw new UserError('"verify" needs a change to prove. Run it on a pull request or in a merge queue.');
  }
  const [head, target] = [await mirror.fetch(range.head, { signal }), await mirror.fetch(range.base, { signal })];
  const commit = (await mirror.mergeBase(head, target, signal)) ?? target;
  const number = Number(QUEUE_BRANCH.exec(subject.branch ?? '')?.[1]);
  const queued = number ? await getPull(github, number) : undefined;
  const pull = queued && { number, head: queued.headSha, fork: queued.fork, closed: false };
  return { head, pull, base: { mirror, commit, ref: 'merge queue', fork: pull?.fork } };
}

/** Read after the proof, so that a writer who accepts while it runs is heard. */
async function acceptanceOf(run: Run, { proof, pull }: Conclusion): Promise<Acceptance | undefined> {
  if (proof.verdict !== 'unproven' || !pull) return undefined;
  try {
    return await findAcceptance(hostedOf(run).github, pull.number, pull.head);
  } catch (error) {
    if (!(error instanceof GitHubRefusal)) throw error;
    run.emit('run.notice', { text: `An acceptance could not be looked for. ${error.message}` });
    return undefined;
  }
}

function adviceOf({ proof, pull }: Conclusion, acceptance: Acceptance | undefined): string {
  if (pull?.closed) return 'The pull request is closed, so this is for its last commit, and no check run was made.';
  if (pull && acceptance) return acceptanceLine(acceptance, pull.head);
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

  if (run.request.automatic || run.request.dryRun) {
    const error = `${UNPROVEN_ERROR} ${proof.reason}${pull ? ` Mend that, or ${ACCEPT}.` : ''}`;
    return passes ? result : { ...result, status: 'failed', error };
  }
  if (pull?.closed) return result;
  try {
    const check = { head, proof, report, acceptedBy: acceptance?.by, detailsUrl: run.host.runUrl };
    await writeCheck(github, { ...check, offerFix: !passes && pull?.fork === false });
    return result;
  } catch (cause) {
    if (isWorthRetrying(run.host, cause)) throw cause;
    const error = `The check run could not be made. ${messageOf(cause)}`;
    return { ...result, status: 'failed', error, report: paragraphs(`❌ ${safeMarkdown(error)}`, lead, receipt) };
  }
}

export const verifyOnGitHub = (origin: GitHubOrigin): Task<Conclusion> => ({
  conclusion,
  async work(run) {
    const { base, ...target } = await findTarget(run, origin);
    return { ...target, proof: await proveOnCleanSetup(run, base, target.head) };
  },
  publish,
});
