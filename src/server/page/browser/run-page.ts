import { ApiError, type Client } from '../../../client/client.ts';
import type { ArtifactKind, RunView } from '../../../contract/api.ts';
import type { RunEvent } from '../../../contract/events.ts';
import type { Proof } from '../../../contract/proof.ts';
import type { Usage } from '../../../contract/usage.ts';
import { diffCard } from './diff.ts';
import { button, card, element, fill } from './dom.ts';
import { badge, isLive, moment, standingOf, timeTaken, titleOf, whereOf } from './format.ts';
import { receiptCard } from './receipt.ts';
import { factsCard, usageCard } from './run-facts.ts';
import { approvalCard, resultCard } from './run-result.ts';
import { Transcript } from './transcript.ts';

const ACTOR = 'run page';
const REFRESH_MS = 2000;
/** A reader this close to the end is following the run, and is kept there. */
const FOLLOW_PX = 120;

/** One run, live until it ends. The events fill the transcript and the charts; the rest comes from the run's record. */
export class RunPage {
  readonly #client: Client;
  readonly #mayControl: boolean;
  readonly #transcript = new Transcript();
  readonly #turns: Usage[] = [];
  readonly #heading = element('header', 'heading');
  readonly #clock = element('span', '');
  readonly #results = element('div', 'results');
  readonly #side = element('aside', 'side');
  #run: RunView;
  #total: Usage | undefined;
  #model: string | undefined;
  #frame = 0;

  constructor(run: RunView, client: Client, mayControl: boolean) {
    this.#run = run;
    this.#client = client;
    this.#mayControl = mayControl;
  }

  /** Resolves when the run has ended and all of it is shown. */
  async show(main: HTMLElement): Promise<void> {
    const { task } = this.#run;
    const request = task && task !== titleOf(this.#run) && element('p', 'request', task);
    const work = element('div', 'work', card('Transcript', undefined, request, this.#transcript.element));
    fill(main, this.#heading, element('div', 'run', this.#results, work, this.#side));
    this.#drawState();
    this.#drawSide();
    await Promise.all([this.#followEvents(), this.#followState()]);
  }

  async #followEvents(): Promise<void> {
    for await (const event of this.#client.events(this.#run.id)) this.#hear(event);
  }

  #hear(event: RunEvent): void {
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
    if (event.type === 'agent.started') this.#model = event.data.model;
    if (event.type === 'model.responded') {
      this.#turns.push(event.data.usage);
      this.#total = event.data.total;
    }
  }

  async #followState(): Promise<void> {
    const stateOf = ({ status, approval }: RunView) => `${status} ${approval?.id}`;
    while (isLive(this.#run)) {
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      const before = stateOf(this.#run);
      this.#run = await this.#client.getRun(this.#run.id).catch((error) => {
        // A passing fault is made good next time, and the stream reports one that lasts.
        if (error instanceof ApiError && (error.status === 401 || error.status === 404)) throw error;
        return this.#run;
      });
      fill(this.#clock, timeTaken(this.#run));
      // Left alone otherwise, so that no button is replaced under a finger.
      if (stateOf(this.#run) !== before) this.#drawState();
    }
    this.#drawSide();
    await this.#drawResults();
  }

  #drawState(): void {
    const [run, client] = [this.#run, this.#client];
    const { id, approval } = run;
    const standing = standingOf(run);
    document.title = `${standing.word} · ${titleOf(run)}`;
    const stop =
      this.#mayControl && isLive(run) && button('Stop run', 'small', () => client.cancelRun(id, { actor: ACTOR }));
    const who = element(
      'span',
      '',
      `${run.kind} by ${run.actor} · ${moment(run.createdAt)} · `,
      fill(this.#clock, timeTaken(run)),
    );
    fill(
      this.#heading,
      element('p', 'where', whereOf(run)),
      element('h1', '', titleOf(run)),
      element('div', 'actions', badge(standing), who, stop),
    );
    const answer = (decision: 'approved' | 'denied') =>
      client.answerApproval(id, approval?.id ?? '', { decision, actor: ACTOR });
    fill(this.#results, approval && approvalCard(approval, this.#mayControl ? answer : undefined));
  }

  #drawSide(): void {
    const total = (isLive(this.#run) && this.#total) || this.#run.usage;
    fill(this.#side, usageCard(total, this.#turns), factsCard(this.#run, this.#model));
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
