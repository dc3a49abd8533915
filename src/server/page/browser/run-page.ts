import { type Client, isTransient } from '../../../client/client.ts';
import type { ArtifactKind, RunView } from '../../../contract/api.ts';
import type { RunEvent } from '../../../contract/events.ts';
import type { Proof } from '../../../contract/proof.ts';
import type { Usage } from '../../../contract/usage.ts';
import type { Connection } from './connection.ts';
import { diffCard } from './diff.ts';
import { button, card, element, fill, link } from './dom.ts';
import { badge, capitalised, dateTime, isLive, locationOf, statusLabel, timeTaken, titleOf } from './format.ts';
import { receiptCard } from './receipt.ts';
import { approvalCard, detailsCard, resultCard, usageCard } from './run-cards.ts';
import { Transcript } from './transcript.ts';

/** After these, the run's record is read without waiting for the next poll. */
const STATE_EVENTS: RunEvent['type'][] = ['agent.started', 'approval.requested', 'approval.answered', 'agent.finished'];
/** A reader this close to the end is following the run, and is kept there. */
const FOLLOW_PX = 120;

/** One run, live until it ends. The events fill the transcript and the charts; the rest comes from the run's record. */
export class RunPage {
  readonly #client: Client;
  readonly #connection: Connection;
  readonly #actor: string | undefined;
  readonly #transcript = new Transcript();
  readonly #turns: Usage[] = [];
  readonly #heading = element('header', 'heading');
  readonly #clock = element('span', '');
  readonly #question = element('div', 'question');
  readonly #results = element('div', 'results');
  readonly #side = element('aside', 'side');
  #run: RunView;
  #total: Usage | undefined;
  #model: string | undefined;
  #frame = 0;
  #shownState: string | undefined;
  #shownQuestion: string | undefined;
  #commandsSent = 0;

  /** `actor` is absent for a visitor who may only watch. */
  constructor(run: RunView, client: Client, connection: Connection, actor: string | undefined) {
    this.#run = run;
    this.#client = client;
    this.#connection = connection;
    this.#actor = actor;
  }

  /** Resolves when the run has ended and all of it is shown. */
  async show(main: HTMLElement): Promise<void> {
    const { task } = this.#run;
    const request = task && task !== titleOf(this.#run) && element('p', 'request', task);
    const work = element('div', 'work', card('Transcript', undefined, request, this.#transcript.element));
    fill(main, this.#heading, this.#question, element('div', 'run', this.#results, work, this.#side));
    this.#drawState();
    await Promise.all([this.#followEvents(), this.#connection.poll((signal) => this.#update(signal))]);
  }

  /** The stream is opened again after each lost connection, since a dead one may never close by itself. */
  async #followEvents(after = 0): Promise<void> {
    let last = after;
    try {
      for await (const event of this.#client.events(this.#run.id, { after, signal: this.#connection.lost })) {
        last = event.id;
        this.#onEvent(event);
      }
    } catch (error) {
      if (!isTransient(error)) throw error;
      await this.#followEvents(last);
    }
  }

  #onEvent(event: RunEvent): void {
    // Drawn once a frame, since a long run's past arrives all at once.
    if (this.#frame === 0) {
      const { scrollHeight } = document.documentElement;
      const isFollowing = isLive(this.#run) && scrollY > 0 && scrollY + innerHeight > scrollHeight - FOLLOW_PX;
      this.#frame = requestAnimationFrame(() => {
        this.#frame = 0;
        this.#drawSide();
        if (isFollowing) scrollBy(0, document.documentElement.scrollHeight - scrollHeight);
      });
    }
    this.#transcript.add(event);
    if (STATE_EVENTS.includes(event.type)) this.#connection.pollNow();
    if (event.type === 'agent.started') this.#model = event.data.model;
    if (event.type === 'model.responded') {
      this.#turns.push(event.data.usage);
      this.#total = event.data.total;
    }
  }

  /** Says whether there is more to come. */
  async #update(signal: AbortSignal): Promise<boolean> {
    if (isLive(this.#run)) {
      const commandsSent = this.#commandsSent;
      const run = await this.#client.getRun(this.#run.id, { signal });
      // It may be older than the answer to a command that was sent meanwhile.
      if (commandsSent !== this.#commandsSent) return true;
      this.#run = run;
      this.#drawState();
    }
    if (isLive(this.#run)) return true;
    await this.#drawResults();
    return false;
  }

  async #send(request: Promise<RunView>): Promise<void> {
    this.#run = await request.finally(() => this.#connection.pollNow());
    this.#commandsSent++;
    this.#drawState();
  }

  #drawState(): void {
    const [run, client, actor] = [this.#run, this.#client, this.#actor];
    const { id, status, approval, audit } = run;
    fill(this.#clock, timeTaken(run));
    // Left alone unless it has changed, so that no button is replaced under a finger.
    const state = [status, approval?.id, audit.length].join();
    if (state === this.#shownState) return;
    this.#shownState = state;

    const isStopping = isLive(run) && audit.some(({ action }) => action === 'cancelled');
    const label = isStopping ? ({ word: 'Stopping', tone: 'quiet' } as const) : statusLabel(run);
    document.title = `${label.word} · ${titleOf(run)}`;
    const mayStop = actor && isLive(run) && !isStopping;
    const stop = mayStop && button('Stop run', 'small end', () => this.#send(client.cancelRun(id, { actor })));
    const who = element('span', '', `${run.kind} by ${run.actor} · ${dateTime(run.createdAt)} · `, this.#clock);
    // Beside a new question, the last answer would read as the answer to that one.
    const latest = !approval && isLive(run) && audit.at(-1);
    const record = latest && element('span', 'record', `${capitalised(latest.action)} by ${latest.actor}`);
    fill(
      this.#heading,
      element('p', 'where', run.subject ? link(run.subject.url, '', locationOf(run)) : locationOf(run)),
      element('h1', '', titleOf(run)),
      element('div', 'actions', badge(label), who, record, stop),
    );
    this.#drawQuestion();
    this.#drawSide();
  }

  #drawQuestion(): void {
    const [{ id, approval }, actor] = [this.#run, this.#actor];
    if (approval?.id === this.#shownQuestion) return;
    this.#shownQuestion = approval?.id;
    if (!approval) return void fill(this.#question);
    const answer = (decision: 'approved' | 'denied') =>
      this.#send(this.#client.answerApproval(id, approval.id, { decision, actor }));
    fill(this.#question, approvalCard(approval, actor ? answer : undefined));
  }

  #drawSide(): void {
    const total = (isLive(this.#run) && this.#total) || this.#run.usage;
    fill(this.#side, usageCard(total, this.#turns), detailsCard(this.#run, this.#model));
  }

  async #drawResults(): Promise<void> {
    const { id, artifacts } = this.#run;
    const read = (wanted: ArtifactKind) =>
      artifacts.some(({ kind }) => kind === wanted) ? this.#client.getArtifact(id, wanted) : undefined;
    const [receipt, patch] = await Promise.all([read('receipt'), read('patch')]);
    const proof: Proof | undefined = receipt ? JSON.parse(receipt) : undefined;
    fill(
      this.#results,
      resultCard(this.#run, proof),
      proof && receiptCard(proof),
      patch && diffCard(patch, `${id}.patch`),
    );
  }
}
