import type { ApprovalRequest } from '../contract/approval.ts';
import type { RunEvent } from '../contract/events.ts';
import type { RunRequest } from '../contract/request.ts';
import type { GitHub } from '../github/client.ts';
import { type Comment, createComment, deleteComment, editComment, ensureComment } from '../github/comments.ts';
import { addLabels } from '../github/issues.ts';
import { codeBlock, inlineCode } from '../github/text/format.ts';
import { safeMarkdown } from '../github/text/safe.ts';
import { DEFAULT_POLL_MS, type Host } from '../tasks/host.ts';
import { paragraphs } from '../tasks/report/parts.ts';
import { describeEvent } from '../tasks/report/progress.ts';
import type { Report } from '../tasks/task.ts';
import { askForAnswer, QUESTION_LABEL, type Question, questionOf } from '../tasks/thread/question.ts';
import {
  MAX_NOTES_LENGTH,
  type RunRecord,
  recordOf,
  standingKey,
  totalUsd,
  usageOf,
  withinDay,
} from '../tasks/thread/record.ts';
import { footerOf } from './footer.ts';
import type { EventRecorder } from './recorder.ts';

const RECENT_STEPS = 6;
/** Two minutes, at the usual 15 seconds a poll: well before others would take the run for dead. */
const POLLS_BETWEEN_UPDATES = 8;
/** Whoever asked is still watching, so the first steps show at the next poll. */
const PROMPT_UPDATES = 4;

const ACTIVITIES = {
  fix: 'Working on a change',
  ask: 'Looking into the question',
  plan: 'Drawing up a plan',
  review: 'Reviewing',
  verify: 'Verifying',
  investigate: 'Investigating the failure',
  reproduce: 'Writing a test that shows the problem',
  setup: 'Trying the setup',
  prompt: 'Working',
} satisfies Record<RunRequest['task'], string>;

export interface StatusTarget {
  github: GitHub;
  number: number;
  key: string;
  /** The comment as an earlier run with the same key left it. */
  previous: Comment | undefined;
  state: 'waiting' | 'running';
}

/** A run's one comment. It shows progress, and its marker is the run's record in the thread. */
export class StatusComment {
  id: number | undefined;
  readonly #target: StatusTarget;
  readonly #request: RunRequest;
  readonly #host: Pick<Host, 'pollMs' | 'runUrl'>;
  readonly #recorder: EventRecorder;
  readonly #steps: string[] = [];
  readonly #openedAt = new Date().toISOString();
  #state: RunRecord['state'];
  #banner: string | undefined;
  #ending: Pick<Report, 'report' | 'comment' | 'notes' | 'taskState' | 'proof'> | undefined;
  #hasNews = false;
  #promptUpdates = PROMPT_UPDATES;
  #pendingWrites = 0;
  #aliveAt = 0;
  #writing: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    target: StatusTarget,
    request: RunRequest,
    host: Pick<Host, 'pollMs' | 'runUrl'>,
    recorder: EventRecorder,
  ) {
    this.#target = target;
    this.#request = request;
    this.#host = host;
    this.#recorder = recorder;
    this.#state = target.state;
  }

  async open(): Promise<void> {
    await this.#write();
    this.#recorder.listen((event) => this.#note(event));
    this.#scheduleUpdate();
  }

  showWaiting(earlier: Comment): Promise<void> {
    return this.#show(`**Waiting** for [an earlier run](${earlier.url}) to end.`);
  }

  showRunning(): Promise<void> {
    this.#state = 'running';
    return this.#show(undefined);
  }

  showCancelled(): Promise<void> {
    return this.#show('⏹️ **Cancelled.** Saving any work. If this comment stays as it is, none was saved.');
  }

  showApproval({ action, reason, hosts, write }: ApprovalRequest): Promise<void> {
    const grants = [...hosts.map((host) => `reach ${inlineCode(host)}`), ...(write ? ['write to the workspace'] : [])];
    const parts = [
      '**Waiting for approval.** A writer can comment `/agent approve` or `/agent deny` within ten minutes.',
      grants.length > 0 && `This one call would be allowed to ${grants.join(' and ')}.`,
      reason && `The agent's reason: ${inlineCode(reason.slice(0, 500))}`,
      codeBlock(action),
    ];
    return this.#show(parts.filter(Boolean).join('\n\n'));
  }

  finish(report: Report): Promise<void> {
    this.close();
    this.#state = 'done';
    this.#ending = report;
    const { key, previous } = this.#target;
    const question = key !== standingKey(this.#request.task) && questionOf(this.#request, report);
    if (question) return this.#inOrder(() => this.#replaceWith(question));
    const leavesNoTrace = report.silent && this.#recorder.usage.turns === 0;
    const canGoBack = !previous || recordOf(previous)?.state === 'done';
    return leavesNoTrace && canGoBack ? this.#inOrder(() => this.#goBack()) : this.#write();
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  /**
   * An edit costs a request here, and one in each run that polls the thread. All runs edit at the same moments of the
   * clock, so one poll sees all their edits, however many they are.
   */
  #scheduleUpdate(): void {
    const pollMs = this.#host.pollMs ?? DEFAULT_POLL_MS;
    const periodMs = POLLS_BETWEEN_UPDATES * pollMs;
    const dueAt = (Math.floor(Date.now() / periodMs) + 1) * periodMs;
    const update = () => {
      // The second holds after a write that failed, or that a rate limit delayed.
      const isDue = Date.now() >= dueAt || Date.now() - this.#aliveAt > 2 * periodMs;
      const isPrompt = this.#hasNews && this.#promptUpdates-- > 0;
      if ((isDue || isPrompt) && this.#pendingWrites === 0) void this.#writeIfPossible();
      this.#scheduleUpdate();
    };
    this.#timer = setTimeout(update, Math.min(pollMs, dueAt - Date.now())).unref();
  }

  #note(event: RunEvent): void {
    const line = describeEvent(event);
    if (!line) return;
    this.#steps.push(`${safeMarkdown(line.text).trim()} ${line.subject ? inlineCode(line.subject) : ''}`.trim());
    this.#steps.splice(0, this.#steps.length - RECENT_STEPS);
    this.#hasNews = true;
  }

  #show(banner: string | undefined): Promise<void> {
    this.#banner = banner;
    return this.#ending ? Promise.resolve() : this.#writeIfPossible();
  }

  #body(postscript?: string): string {
    const footer = footerOf(this.#recorder, this.#host);
    if (this.#ending) return paragraphs(this.#ending.comment ?? this.#ending.report, postscript, footer);
    const banner = this.#banner ?? `**${ACTIVITIES[this.#request.task]}…** Comment \`/agent stop\` to end the run.`;
    return [banner, this.#steps.map((step) => `- ${step}`).join('\n'), footer].filter(Boolean).join('\n\n');
  }

  #record(): RunRecord {
    const { id: runId, task, automatic } = this.#request;
    const previous = recordOf(this.#target.previous);
    const isRestart = previous?.runId === runId;
    // A restarted run's own spend comes back through its journal.
    const inherited = previous && (isRestart ? previous.earlierCostUsd : totalUsd(previous));
    const notes = this.#ending?.notes ?? previous?.notes;
    return {
      runId,
      task,
      state: this.#state,
      aliveAt: new Date().toISOString(),
      costUsd: this.#recorder.usage.costUsd ?? 0,
      earlierCostUsd: inherited ?? 0,
      earlierMonths: previous && (isRestart ? previous.earlierMonths : usageOf(previous)),
      turns: this.#recorder.usage.turns,
      verdict: this.#ending?.proof?.verdict,
      automaticAt: withinDay([...(previous?.automaticAt ?? []), ...(automatic && !isRestart ? [this.#openedAt] : [])]),
      notes: notes && this.#recorder.redact(notes).slice(0, MAX_NOTES_LENGTH),
      memo: this.#ending?.taskState ?? previous?.memo,
    };
  }

  /** Progress is a courtesy: losing one update must not end the run. */
  #writeIfPossible(): Promise<void> {
    return this.#write().catch(() => {});
  }

  /** An edit tells nobody, so a question is posted as a new comment, which takes over the run's record. */
  async #replaceWith(question: Question): Promise<void> {
    const { github, number } = this.#target;
    const { redact } = this.#recorder;
    // Without the label a workflow misses a plain answer, and the comment says what to do then.
    await addLabels(github, number, [QUESTION_LABEL]).catch(() => {});
    await ensureComment(github, number, {
      key: `question:${this.#request.id}`,
      data: { ...this.#record(), question: { ...question, text: redact(question.text) } },
      body: redact(this.#body(askForAnswer(this.#request))),
    });
    if (this.id !== undefined) await deleteComment(github, this.id);
  }

  async #goBack(): Promise<void> {
    const { github, previous } = this.#target;
    if (this.id === undefined) return;
    if (previous?.marker) await editComment(github, this.id, { ...previous.marker, body: previous.body });
    else await deleteComment(github, this.id);
  }

  #write(): Promise<void> {
    this.#hasNews = false;
    return this.#inOrder(async () => {
      const { github, number, key, previous } = this.#target;
      const content = { key, data: this.#record(), body: this.#recorder.redact(this.#body()) };
      const id = this.id ?? previous?.id;
      const edited = id === undefined ? undefined : await editComment(github, id, content);
      // Only this run writes a command's comment. Another may have made a shared one since it was looked for.
      const create = key === standingKey(this.#request.task) ? ensureComment : createComment;
      this.id = (edited ?? (await create(github, number, content))).id;
      this.#aliveAt = Date.parse(content.data.aliveAt);
    });
  }

  /** One at a time, so that late progress cannot overwrite the result. */
  #inOrder(write: () => Promise<void>): Promise<void> {
    this.#pendingWrites++;
    const written = this.#writing.then(write).finally(() => this.#pendingWrites--);
    this.#writing = written.catch(() => {});
    return written;
  }
}
