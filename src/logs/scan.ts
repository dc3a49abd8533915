import { cleanLine } from './clean.ts';
import { formOf, isRoutine, isSummary, Signal, STEP_FAILED, STEP_PASSED, signalOf } from './forms.ts';
import type { NumberedLine } from './lines.ts';

export interface Step {
  /** The position of its first entry, and of its last so far. */
  start: number;
  end: number;
  /** An action that fails says so in an error annotation alone, but a step may also print one and pass. */
  outcome: 'failed' | 'annotated' | 'passed' | 'unknown';
}

/** A line that is not blank, standing also for the identical ones that follow it directly. */
export interface Entry extends NumberedLine {
  lastNumber: number;
  repeats: number;
  /** Its place among all entries, including those since dropped. */
  position: number;
  blanksBefore: number;
  step: Step;
  /** The first three are the CI system's own words: a step's command, the settings echoed under it, and its exit. */
  role: 'command' | 'settings' | 'exit' | 'routine' | 'summary' | 'output';
  signal: Signal;
  form: string;
}

const STEP_START = /^(?:##\[group\]Run |##\[section\]Starting: |Post job cleanup\.$|Cleaning up orphan processes$)/;
/** Travis CI and GitLab mark a step invisibly, then echo its command after a `$`. */
const STEP_MARKER = /travis_time:start:|section_start:\d+:/;
export const BINARY = '[binary data]';

function isBinary(text: string, afterBinary: boolean): boolean {
  if (!text.includes('\uFFFD')) return afterBinary && text.length < 10;
  return afterBinary || text.replaceAll('\uFFFD', '').length < text.length * 0.7;
}

/** Follows a log's structure, one raw line at a time. */
export class Scanner {
  #step: Step = { start: 0, end: 0, outcome: 'unknown' };
  #last: Entry | undefined;
  #afterMarker = false;
  #inSettings = false;

  /** Gives nothing for a blank line or a repeat. */
  read({ number, text: raw }: NumberedLine): Entry | undefined {
    const last = this.#last;
    const cleaned = cleanLine(raw);
    const text = isBinary(cleaned, last?.text === BINARY) ? BINARY : cleaned;
    this.#afterMarker ||= STEP_MARKER.test(raw);
    if (text === '##[endgroup]') this.#inSettings = false;
    if (text === '' || text === '##[endgroup]') return undefined;

    const blanksBefore = number - (last?.lastNumber ?? 0) - 1;
    if (blanksBefore === 0 && last?.text === text) {
      last.lastNumber = number;
      last.repeats++;
      return undefined;
    }
    const position = (last?.position ?? -1) + 1;
    const role = this.#follow(text, position);
    const signal = role === 'output' || role === 'summary' ? signalOf(text) : Signal.none;
    const form = formOf(text, signal);
    const step = this.#step;
    this.#last = { number, text, lastNumber: number, repeats: 1, position, blanksBefore, step, role, signal, form };
    return this.#last;
  }

  #follow(text: string, position: number): Entry['role'] {
    const starts = (this.#afterMarker && text.startsWith('$ ')) || STEP_START.test(text);
    this.#afterMarker = false;
    if (starts || this.#last?.role === 'exit') {
      this.#step = { start: position, end: position, outcome: 'unknown' };
      this.#inSettings = text.startsWith('##[group]');
    }
    this.#step.end = position;
    if (starts) return 'command';
    if (STEP_PASSED.test(text)) {
      this.#step.outcome = 'passed';
      return 'exit';
    }
    if (STEP_FAILED.test(text)) {
      this.#step.outcome = 'failed';
      return 'exit';
    }
    if (text.startsWith('##[error]')) this.#step.outcome = 'annotated';
    if (this.#inSettings) return 'settings';
    if (isRoutine(text)) return 'routine';
    return isSummary(text) ? 'summary' : 'output';
  }
}

/** The steps that may have failed, in order. Where the log names none, as in a test run's output, its last step. */
export function suspectSteps(entries: readonly Entry[]): Step[] {
  const steps = new Set<Step>();
  for (const { step } of entries) if (step.outcome === 'failed' || step.outcome === 'annotated') steps.add(step);
  return steps.size > 0 ? [...steps] : entries.slice(-1).map(({ step }) => step);
}

export const primeSuspect = (suspects: Step[]) => suspects.find(({ outcome }) => outcome === 'failed') ?? suspects[0];
