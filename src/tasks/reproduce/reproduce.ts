import { z } from 'zod';
import type { ToolResult } from '../../agent/toolbox.ts';
import { asData } from '../../agent/untrusted.ts';
import type { IssueSubject } from '../../contract/request.ts';
import { codeBlock, details, inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { counted } from '../../proof/wording.ts';
import { SandboxRefusal } from '../../sandbox/types.ts';
import type { Submission } from '../../tools/context.ts';
import { reproductionMessage } from '../delivery/commit.ts';
import { describeTitles, recentTitles, withStyledTitles } from '../delivery/conventions.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { findStartingPoint, ownBranch, startingPointSchema } from '../fix/starting-point.ts';
import { answerReport, endingLine, foldedPatch, modelText, paragraphs, reportOf } from '../report/parts.ts';
import { hostedOf, type Run } from '../run.ts';
import { discardsChange, patchOf } from '../session/change.ts';
import { withCheckout } from '../session/checkout.ts';
import { formatChange } from '../session/format.ts';
import { ACCEPTED, withSession } from '../session/session.ts';
import { workSchema } from '../session/work.ts';
import type { Report, Task } from '../task.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import { confirm, type Finding, findingSchema } from './confirm.ts';
import instructions from './reproduce.md';

const MAX_SHOWN_FAILURES = 5;
const MAX_UNFOLDED_PATCH_LENGTH = 6000;

const conclusion = z.object({ start: startingPointSchema, work: workSchema, finding: findingSchema.optional() });

type Conclusion = z.infer<typeof conclusion>;

/** Writes a test that shows the issue, and puts it on the issue's branch for a later fix to pass. */
export const reproduce = (issue: IssueSubject): Task<Conclusion> => ({
  conclusion,
  work: (run) => writeTest(run, issue),
  publish: (run, concluded) => publish(run, issue, concluded),
});

async function writeTest(run: Run, issue: IssueSubject): Promise<Conclusion> {
  const { mirror } = hostedOf(run);
  const wanted = { branch: ownBranch(run, `issue-${issue.number}`), base: undefined };
  const [{ pull: _, ...start }, background] = await Promise.all([
    findStartingPoint(run, wanted, await mirror.branches(run.signal)),
    readBackground(run, issue),
  ]);
  const titles = await recentTitles(run, start.mergeBase);
  const task = [instructions.trim(), describeTitles(titles), askedBy(run)];
  const ref = start.commit === start.mergeBase ? start.baseBranch : start.branch;

  return withCheckout(run, { mirror, commit: start.commit, ref, recipeCommit: start.mergeBase }, async (checkout) => {
    const { workspace } = checkout;
    const testbed = await workspace.testbed();
    if (!testbed) throw new Error('A checkout has no testbed.');
    const findings = new Map<string, Finding>();
    const news: string[] = [];
    const examine = async (tree: string, signal: AbortSignal) => {
      run.emit('run.progress', { text: 'Running the test' });
      const finding = findings.get(tree) ?? (await confirm(testbed, { tree, mergeBase: start.mergeBase }, signal));
      findings.set(tree, finding);
      return finding;
    };

    // A later fix may not touch the test, so it could not mend its format.
    const formattedTree = async (signal: AbortSignal) => {
      const tree = await workspace.captureTree();
      const options = { workspace, testbed, format: run.settings.format, emit: run.emit, signal };
      const told = findings.has(tree) ? undefined : await formatChange(tree, options);
      news.push(...(told ? [told] : []));
      return told ? workspace.captureTree() : tree;
    };

    async function submit({ outcome }: Submission, signal: AbortSignal): Promise<ToolResult> {
      if (outcome !== 'changed') return ACCEPTED;
      try {
        const tree = await formattedTree(signal);
        const isRepeat = findings.has(tree);
        const finding = await examine(tree, signal);
        if (finding.kind === 'confirmed') return { ...ACCEPTED, text: 'Confirmed: it fails on an assertion.' };
        const text = paragraphs(`Not confirmed. ${finding.reason}`, finding.output && asData('output', finding.output));
        return { ok: false, text, endsTurn: isRepeat };
      } catch (error) {
        if (error instanceof SandboxRefusal && !signal.aborted) return { ok: false, text: error.message };
        throw error;
      }
    }

    const tools = { submit, takeNews: () => news.splice(0) };
    const answer = await withSession(run, checkout, { tools }, (say) => say(task, background));
    // The work is kept whatever becomes of the formatting.
    const tree = await formattedTree(run.signal).catch(() => workspace.captureTree());
    if (tree === (await mirror.treeOf(start.commit))) {
      return { start, work: answer.outcome === 'changed' ? { ...answer, outcome: 'cannot_reproduce' } : answer };
    }
    const work = { ...withStyledTitles(titles, answer), patch: await patchOf(mirror, start.commit, tree) };
    if (discardsChange(answer) || answer.status !== 'succeeded' || answer.outcome === 'blocked') {
      return { start, work: { ...work, outcome: answer.outcome === 'changed' ? undefined : answer.outcome } };
    }
    const finding = await examine(tree, run.signal);
    return { start, finding, work: { ...work, change: await mirror.exportChange(start.commit, tree) } };
  });
}

async function publish(run: Run, issue: IssueSubject, { start, work, finding }: Conclusion): Promise<Report> {
  const { change, patch = '' } = work;
  if (!finding || !change) return answerReport(work);
  if (finding.kind !== 'confirmed') {
    const ended = {
      ...work,
      outcome: finding.kind === 'passes' ? ('cannot_reproduce' as const) : ('blocked' as const),
    };
    const text = paragraphs(
      `${endingLine(ended)} ${safeMarkdown(run.redact(finding.reason))}`,
      finding.output && codeBlock(finding.output, 'text'),
      details('What the model said of its test', modelText(work.summary)),
      foldedPatch(work.patch, 'The test that was tried'),
    );
    return reportOf(ended, text);
  }

  const message = reproductionMessage(run, work.title || `Reproduce: ${issue.title}`);
  const { branch, replaces } = start;
  const outcome = await publisherOf(run).push({ change, message, branch, replaces, mayMerge: start.baseBranch });
  const { failures, commands } = finding;
  const shown = failures.slice(0, MAX_SHOWN_FAILURES).map(({ test, message }) => `${test}\n${message}`.trim());
  const describe = (fate: string) =>
    paragraphs(
      `✅ **Reproduced:** ${counted(failures.length, 'new test')} failed on an assertion, twice, on ${inlineCode(start.commit.slice(0, 7))}.`,
      fate,
      modelText(work.summary),
      codeBlock(shown.join('\n\n'), 'text'),
      patch && patch.length <= MAX_UNFOLDED_PATCH_LENGTH
        ? codeBlock(patch, 'diff')
        : foldedPatch(work.patch, 'The test'),
      details('Run it', codeBlock(commands.join('\n'), 'sh')),
    );
  const changed = { ...work, outcome: 'changed' as const };
  if (!outcome) return reportOf(changed, describe('**Dry run:** nothing was published.'));
  if (outcome.kind === 'withheld') {
    const error = `The test was not pushed. ${outcome.why}`;
    return { ...reportOf(changed, describe(`❌ ${error}`)), status: 'failed', error };
  }
  const link = `[${inlineCode(outcome.branch)}](${hostedOf(run).github.links.branch(outcome.branch)})`;
  const fate =
    outcome.kind === 'pushed'
      ? `The test is on ${link}. Check that it asks for the right thing, then comment \`/agent fix\`: the fix must pass it unchanged.`
      : `Someone else has pushed to ${inlineCode(branch)}, so the test is on ${link}. Merge it from there before you ask for a fix.`;
  return { ...reportOf(changed, describe(fate)), branch: outcome.branch };
}
