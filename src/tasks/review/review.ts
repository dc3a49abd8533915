import { z } from 'zod';
import { asData } from '../../agent/untrusted.ts';
import type { PullSubject, Repository } from '../../contract/request.ts';
import { detectProject } from '../../ecosystems/detect.ts';
import type { PathChange } from '../../git/read.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { getIssue } from '../../github/issues.ts';
import { dropHiddenAlphabets } from '../../github/text/invisible.ts';
import { visibleText } from '../../github/text/visible.ts';
import { pathsOf } from '../../proof/change.ts';
import { counted, quotedList } from '../../proof/wording.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import { withCheckout } from '../session/checkout.ts';
import { type WorkingCopy, withSession } from '../session/session.ts';
import { sayForJson } from '../session/structured.ts';
import type { Task } from '../task.ts';
import { askedBy, readBackground, subjectAsData, wasSeen } from '../thread/discussion.ts';
import { threadNumber } from '../thread/names.ts';
import { type Conclusion, conclusionSchema } from './conclusion.ts';
import { type Finding, Findings, findingSchema, linesOf } from './findings.ts';
import { type History, readHistory, reviewedTree } from './history.ts';
import { Rulings } from './mended.ts';
import { publishReview } from './publish.ts';
import { type PullRange, pullRange } from './pull-range.ts';
import instructions from './refute.md';
import { ignoredBy, namedIn, type Selection, selectDiff } from './selection.ts';

const MAX_NAMED_FILES = 50;
const MAX_ISSUES = 3;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s{1,9}(?:([\w.-]+\/[\w.-]+)?#|https?:\/\/[^/\s]+\/([\w.-]+\/[\w.-]+)\/issues\/)(\d{1,9})\b/gi;

interface Scope {
  range: PullRange;
  /** Of the whole pull request. */
  changes: PathChange[];
  history: History;
  selection: Selection;
  since: string | undefined;
}

type Judgement = Pick<Conclusion, 'answer' | 'finished' | 'findings' | 'mended' | 'refuted' | 'overCap'>;

const NOTHING_FOUND: Judgement = { finished: true, findings: [], mended: [], refuted: 0, overCap: 0 };

/** Finds defects in a pull request, has them challenged, and posts those that stand. */
export const review = (subject: PullSubject): Task<Conclusion> => ({
  conclusion: conclusionSchema,

  async work(run) {
    const scope = await findScope(run, subject);
    const { range, history, selection, since } = scope;
    const closed = range.pull.state === 'closed';
    const wanted = selection.paths.length + selection.skipped.tooLarge.length > 0 && !(closed && run.request.automatic);
    const judgement = wanted ? await judge(run, subject, scope) : NOTHING_FOUND;
    const unanswered = history.open.filter(({ comments }) => comments.length === 1);
    return {
      ...judgement,
      checkpoint: { pull: subject.number, head: range.head, base: range.base, at: new Date().toISOString() },
      since,
      closed,
      stillOpen: unanswered.filter(({ id }) => !judgement.mended.some(({ threadId }) => threadId === id)).length,
      filesRead: selection.paths.length,
      skipped: selection.skipped,
    };
  },

  publish: publishReview,
});

async function findScope(run: Run, subject: PullSubject): Promise<Scope> {
  const { mirror } = hostedOf(run);
  const [range, history] = await Promise.all([pullRange(run, subject), readHistory(run, subject.number)]);
  const { head, base } = range;
  const hint = run.request.text;
  const changes = await mirror.changes(base, head);
  const asksAgain = hint !== '' && (history.last?.head === head || pathsOf(changes).some(namedIn(hint)));
  const last = asksAgain ? undefined : history.last;
  const reviewed = last && (await reviewedTree(mirror, last, range, run.signal));
  const { roleOf } = await detectProject(await mirror.files(head), run.settings);
  const { ignore } = run.settings.review;
  const selection = await selectDiff({ mirror, from: reviewed ?? base, head, base, roleOf, hint, ignore });
  return { range, changes, history, selection, since: reviewed && last?.head };
}

function describeScope({ selection: { skipped }, since, history }: Scope): string[] {
  const unshown = [...skipped.tooLarge, ...skipped.generated, ...skipped.binary, ...skipped.ignored];
  return [
    "In the diff, a number is a line's place at HEAD. `git diff origin/base HEAD -- PATH` shows all that the pull request does to a file.",
    since ? 'The diff holds only what is new since the last review. Review that, and whatever it affects.' : '',
    unshown.length > 0
      ? `Left out as too large, generated, binary or ignored: ${counted(unshown.length, 'file')}.\n${asData('their names', quotedList(unshown, MAX_NAMED_FILES))}`
      : '',
    history.raised ? 'Raise nothing that has been raised before, whether it is open, resolved or declined.' : '',
  ];
}

const isFinished = ({ status, outcome }: Answer) =>
  status === 'succeeded' && outcome !== 'blocked' && outcome !== 'needs_information';

async function judge(run: Run, subject: PullSubject, scope: Scope): Promise<Judgement> {
  const { range, changes, history, selection } = scope;
  const { code, base, head } = range;
  const { mirror } = code;
  const [discussion, issues] = await Promise.all([
    // What the author's runs told themselves would only lead the reviewer.
    readBackground(run, subject, { earlierRuns: false }),
    readIssues(run, subject),
  ]);
  const diff = asData('the diff', dropHiddenAlphabets(selection.text));
  const background = { ...discussion, blocks: [...issues, ...discussion.blocks, history.raised, diff] };
  // Nothing can have mended a finding that was made on this very commit.
  const rulings = new Rulings(history.open.filter(({ commit }) => commit !== head));
  const task = [instructions.trim(), ...describeScope(scope), rulings.describe(), askedBy(run)];
  const isIgnored = ignoredBy(run.settings.review.ignore, run.request.text);

  return withCheckout(run, { ...code, readOnly: true, remoteBranches: { base } }, async (workingCopy) => {
    const { root } = workingCopy.workspace.sandbox;
    const findings = new Findings({ mirror, base, head, changes, root, earlier: history.traces, isIgnored });
    const tools = { addFinding: findings.add.bind(findings), reply: rulings.take };
    const answer = await withSession(run, workingCopy, { fresh: true, tools }, async (say) => {
      const first = await say(task, background);
      const owed = isFinished(first) ? rulings.owed(selection.text) : [];
      if (owed.length > 0) {
        await say([
          `The lines of these findings were rewritten: ${owed.join(', ')}. Call reply for each, with resolve true only if it is mended, and end your turn.`,
        ]);
      }
      return first;
    });
    const mended = rulings.mended();
    const unconfirmed = { ...NOTHING_FOUND, answer, finished: false, findings: findings.all };
    if (!isFinished(answer)) return unconfirmed;
    if (findings.all.length === 0) return { ...NOTHING_FOUND, answer, mended };

    run.emit('run.progress', { text: `Trying to refute ${counted(findings.all.length, 'finding')}` });
    const context = [...issues, await subjectAsData(subject), history.raised];
    const { answer: second, survivors } = await refute(run, workingCopy, findings.all, context);
    if (!survivors) {
      const { status, outcome, error } = second;
      return { ...unconfirmed, answer: { ...answer, status, outcome, error } };
    }
    const kept = survivors.slice(0, run.settings.review.maxFindings);
    const refuted = findings.all.length - survivors.length;
    return { answer, finished: true, findings: kept, mended, refuted, overCap: survivors.length - kept.length };
  });
}

/** The issues of this repository that the pull request says it closes, or that its branch is named for. */
export function issueNumbers(subject: PullSubject, { owner, name }: Repository): number[] {
  const here = `${owner}/${name}`.toLowerCase();
  const named = [...visibleText(subject.body).matchAll(CLOSING)]
    .filter(([, short, long]) => (short ?? long ?? here).toLowerCase() === here)
    .map((match) => Number(match[3]));
  const numbers = new Set([threadNumber(subject), ...named]);
  return [...numbers].filter((number) => number !== subject.number).slice(0, MAX_ISSUES);
}

/** What was asked for, as data for the model. */
async function readIssues(run: Run, subject: PullSubject): Promise<string[]> {
  const { github } = hostedOf(run);
  const unread = (number: number, why: string) => {
    run.emit('run.notice', { text: `Issue #${number} was not read. ${why}` });
    return '';
  };
  const blocks = issueNumbers(subject, github.repository).map(async (number) => {
    try {
      const issue = await getIssue(github, number);
      if (!run.request.automatic && !wasSeen(run, issue)) return unread(number, 'It changed after the request.');
      return await subjectAsData({ ...issue, kind: 'issue' });
    } catch (error) {
      if (error instanceof GitHubRefusal) return unread(number, error.message);
      throw error;
    }
  });
  return (await Promise.all(blocks)).filter(Boolean);
}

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
async function refute(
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
