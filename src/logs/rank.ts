import { Signal } from './forms.ts';
import { type Entry, primeSuspect, suspectSteps } from './scan.ts';

// Each guess at where the explanation lies spreads a fixed share of belief over the lines, so a thousand errors
// weigh no more together than one does alone. docs/performance.md says how the figures were chosen.

const END_OF_STEP = { share: 1, reach: 25 };
const START_OF_STEP = { share: 0.05, reach: 10 };

/** The lines below or above a signal. Belief fades over `reach` lines, and faster the more often the form was seen. */
const AROUND_SIGNALS = [
  { signal: Signal.failure, side: 'below', share: 2, reach: 40, fatigue: 1.5 },
  { signal: Signal.failure, side: 'below', share: 0.3, reach: 6, fatigue: 1 },
  { signal: Signal.failure, side: 'above', share: 0.6, reach: 15, fatigue: 1.5 },
  { signal: Signal.exception, side: 'below', share: 0.4, reach: 24, fatigue: 1 },
  { signal: Signal.exception, side: 'above', share: 0.2, reach: 24, fatigue: 1 },
  { signal: Signal.error, side: 'below', share: 0.3, reach: 6, fatigue: 1 },
  { signal: Signal.error, side: 'above', share: 0.15, reach: 6, fatigue: 1 },
  { signal: Signal.hint, side: 'below', share: 0.1, reach: 5, fatigue: 1 },
] as const;

const STEP_WEIGHT = { primeSuspect: 1, otherSuspect: 0.3, noneFailed: 0.15, earlier: 0.02, passedOrLater: 0.005 };
const ROLE_WEIGHT = { command: 1, settings: 0.1, exit: 1, routine: 0.1, summary: 2, output: 1 };
/** A guess with less support than this, such as errors seen only in steps that passed, forfeits part of its share. */
const MIN_SUPPORT = 3;
/** What is left of a report's pull after a line of routine progress. */
const PAST_ROUTINE = 0.1;
const SAID_ELSEWHERE = Math.log(0.05);
/** Shorter lines, such as a closing brace, mean something only where they stand. */
const MIN_SAYING = 13;

function stepWeights(entries: readonly Entry[]): Float64Array {
  const suspects = suspectSteps(entries);
  const isSuspect = new Set(suspects);
  const prime = primeSuspect(suspects);
  const last = suspects.at(-1);
  return new Float64Array(entries.length).map((_, index) => {
    const { step } = entries[index] as Entry;
    if (isSuspect.has(step)) return step === prime ? STEP_WEIGHT.primeSuspect : STEP_WEIGHT.otherSuspect;
    if (!last || last.outcome === 'unknown' || last.outcome === 'passed') return STEP_WEIGHT.noneFailed;
    return step.outcome === 'passed' || step.start > last.end ? STEP_WEIGHT.passedOrLater : STEP_WEIGHT.earlier;
  });
}

/** How many lines of the same form and signal came before each entry in its step. */
function timesSeen(entries: readonly Entry[]): Uint32Array {
  const seen = new Map<string, number[]>();
  return new Uint32Array(entries.length).map((_, index) => {
    const { step, form, signal } = entries[index] as Entry;
    if (step !== entries[index - 1]?.step) seen.clear();
    const counts = seen.get(form) ?? [];
    const times = counts[signal] ?? 0;
    counts[signal] = times + 1;
    seen.set(form, counts);
    return times;
  });
}

function likelihoods(entries: readonly Entry[], seen: Uint32Array): Float64Array {
  const weights = stepWeights(entries);
  const total = new Float64Array(entries.length);
  const guess = new Float64Array(entries.length);
  function believe(share: number, side: 'below' | 'above', pull: (entry: Entry, index: number) => number) {
    let support = 0;
    for (let turn = 0; turn < entries.length; turn++) {
      const index = side === 'below' ? turn : entries.length - 1 - turn;
      guess[index] = pull(entries[index] as Entry, index) * (weights[index] as number);
      support += guess[index] as number;
    }
    const scale = share / Math.max(support, MIN_SUPPORT);
    for (let index = 0; index < total.length; index++) (total[index] as number) += (guess[index] as number) * scale;
  }

  const suspects = suspectSteps(entries);
  let next = 0;
  believe(END_OF_STEP.share, 'below', ({ position }) => {
    while (next < suspects.length - 1 && (suspects[next]?.end ?? 0) < position) next++;
    return 1 / (1 + Math.abs((suspects[next]?.end ?? 0) - position) / END_OF_STEP.reach) ** 2;
  });
  believe(START_OF_STEP.share, 'below', ({ step, position }) =>
    Math.exp((step.start - position) / START_OF_STEP.reach),
  );
  for (const { signal, side, share, reach, fatigue } of AROUND_SIGNALS) {
    const fading = Math.exp(-1 / reach);
    let pull = 0;
    let previous: Entry | undefined;
    believe(share, side, (entry, index) => {
      if (entry.step !== previous?.step) pull = 0;
      else {
        const distance = Math.abs(entry.position - previous.position);
        pull *= entry.role === 'routine' ? PAST_ROUTINE : distance === 1 ? fading : fading ** distance;
      }
      if (entry.signal === signal) pull = Math.max(pull, (1 + (seen[index] as number)) ** -fatigue);
      previous = entry;
      return pull;
    });
  }
  return total;
}

/** An estimate is enough to rank by, and spares the tokenizer all but the chosen lines. */
const roughTokens = (text: string) => Math.min(text.trim().length, 280) / 3.3 + 3;

/** The entries' indexes, best first: by how likely each is to explain the failure, for the tokens that it takes. */
export function rank(entries: readonly Entry[]): number[] {
  const seen = timesSeen(entries);
  const alone = likelihoods(entries, seen).map((likelihood, index) => {
    const { role, text } = entries[index] as Entry;
    const novelty = (1 + (seen[index] as number)) ** -0.2;
    return Math.log((likelihood * ROLE_WEIGHT[role] * novelty) / roughTokens(text));
  });
  // Neighbours share their worth, so that blocks come whole.
  const worth = alone.map((own, index) => own / 2 + ((alone[index - 1] ?? own) + (alone[index + 1] ?? own)) / 4);
  const byWorth = (a: number, b: number) => (worth[b] as number) - (worth[a] as number);
  const order = entries.map((_, index) => index).sort(byWorth);
  const said = new Set<string>();
  for (const index of order) {
    const saying = (entries[index] as Entry).text.trim();
    if (said.has(saying)) (worth[index] as number) += SAID_ELSEWHERE;
    else if (saying.length >= MIN_SAYING) said.add(saying);
  }
  return order.sort(byWorth);
}
