import { asData } from '../../agent/untrusted.ts';
import type { PullSubject } from '../../contract/request.ts';
import { detectProject } from '../../ecosystems/detect.ts';
import type { PathChange } from '../../git/read.ts';
import { dropHiddenAlphabets } from '../../github/text/invisible.ts';
import { pathsOf } from '../../proof/change.ts';
import { counted, quotedList } from '../../proof/wording.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import { withCheckout } from '../session/checkout.ts';
import { withSession } from '../session/session.ts';
import type { Task } from '../task.ts';
import { askedBy, readBackground, subjectAsData } from '../thread/discussion.ts';
import { type Conclusion, conclusionSchema } from './conclusion.ts';
import { Findings } from './findings.ts';
import { type History, readHistory, reviewedTree } from './history.ts';
import { readIssues } from './issues.ts';
import { publishReview } from './publish.ts';
import { type PullRange, pullRange } from './pull-range.ts';
import { chooseReading, namedIn, type Reading } from './reading.ts';
import { refute } from './refute.ts';
import instructions from './review.md';

const MAX_NAMED_FILES = 50;

interface Scope {
  range: PullRange;
  /** Of the whole pull request. */
  changes: PathChange[];
  history: History;
  reading: Reading;
  since: string | undefined;
}

type Judgement = Pick<Conclusion, 'answer' | 'finished' | 'findings' | 'refuted' | 'overCap'>;

const NOTHING_FOUND: Judgement = { finished: true, findings: [], refuted: 0, overCap: 0 };

/** Finds defects in a pull request, has them challenged, and posts those that stand. */
export const review = (subject: PullSubject): Task<Conclusion> => ({
  conclusion: conclusionSchema,

  async work(run) {
    const scope = await findScope(run, subject);
    const { range, history, reading, since } = scope;
    const closed = range.pull.state === 'closed';
    const wanted = reading.files + reading.skipped.tooLarge.length > 0 && !(closed && run.request.automatic);
    return {
      ...(wanted ? await judge(run, subject, scope) : NOTHING_FOUND),
      checkpoint: { pull: subject.number, head: range.head, base: range.base, at: new Date().toISOString() },
      since,
      closed,
      stillOpen: history.open,
      filesRead: reading.files,
      skipped: reading.skipped,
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
  const reading = await chooseReading({ mirror, from: reviewed ?? base, head, base, roleOf, hint });
  return { range, changes, history, reading, since: reviewed && last?.head };
}

function describeScope({ reading: { skipped }, since, history }: Scope): string[] {
  const unshown = [...skipped.tooLarge, ...skipped.generated, ...skipped.binary];
  return [
    "In the diff, a number is a line's place at HEAD. `git diff origin/base HEAD -- PATH` shows all that the pull request does to a file.",
    since ? 'The diff holds only what is new since the last review. Review that, and whatever it affects.' : '',
    unshown.length > 0
      ? `Left out as too large, generated or binary: ${counted(unshown.length, 'file')}.\n${asData('their names', quotedList(unshown, MAX_NAMED_FILES))}`
      : '',
    history.raised ? 'Raise nothing that has been raised before, whether it is open, resolved or declined.' : '',
  ];
}

const isFinished = ({ status, outcome }: Answer) =>
  status === 'succeeded' && outcome !== 'blocked' && outcome !== 'needs_information';

async function judge(run: Run, subject: PullSubject, scope: Scope): Promise<Judgement> {
  const { range, changes, history, reading } = scope;
  const { code, base, head } = range;
  const { mirror } = code;
  const [discussion, issues] = await Promise.all([
    // What the author's runs told themselves would only lead the reviewer.
    readBackground(run, subject, { earlierRuns: false }),
    readIssues(run, subject),
  ]);
  const diff = asData('the diff', dropHiddenAlphabets(reading.text));
  const background = { ...discussion, blocks: [...issues, ...discussion.blocks, history.raised, diff] };
  const task = [instructions.trim(), ...describeScope(scope), askedBy(run)];

  return withCheckout(run, { ...code, readOnly: true, remoteBranches: { base } }, async (place) => {
    const { root } = place.workspace.sandbox;
    const findings = new Findings({ mirror, base, head, changes, root, earlier: history.traces });
    const tools = { addFinding: findings.add.bind(findings) };
    const answer = await withSession(run, place, { fresh: true, tools }, (say) => say(task, background));
    const unconfirmed = { ...NOTHING_FOUND, answer, finished: false, findings: findings.all };
    if (!isFinished(answer)) return unconfirmed;
    if (findings.all.length === 0) return { ...NOTHING_FOUND, answer };

    run.emit('run.progress', { text: `Trying to refute ${counted(findings.all.length, 'finding')}` });
    const context = [...issues, await subjectAsData(subject), history.raised];
    const { answer: second, survivors } = await refute(run, place, findings.all, context);
    if (!survivors) {
      const { status, outcome, error } = second;
      return { ...unconfirmed, answer: { ...answer, status, outcome, error } };
    }
    const kept = survivors.slice(0, run.settings.review.maxFindings);
    const refuted = findings.all.length - survivors.length;
    return { answer, finished: true, findings: kept, refuted, overCap: survivors.length - kept.length };
  });
}
