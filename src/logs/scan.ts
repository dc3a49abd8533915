import { cleanLine } from './clean.ts';
import { isRoutine, Signal, STEP_FAILED, STEP_PASSED, signalOf } from './forms.ts';
import type { NumberedLine } from './lines.ts';

export interface Step {
  /** The position of its first entry, and of its last so far. */
  start: number;
  end: number;
  outcome: 'failed' | 'passed' | 'unknown';
}

/** A line that is not blank, standing also for the identical ones that follow it directly. */
export interface Entry extends NumberedLine {
  /** Its place among all entries, including those since dropped. */
  position: number;
  repeats: number;
  blanksBefore: number;
  signal: Signal;
  routine: boolean;
  step: Step;
  /** The runner's own words: a step's command, the settings echoed under it, or its exit. */
  role: 'output' | 'command' | 'settings' | 'exit';
}

const STEP_START = /^(?:##\[group\]Run |##\[section\]Starting: |Post job cleanup\.$|Cleaning up orphan processes$)/;
const TIMED_STEP_START = /travis_time:start:|section_start:\d+:/;

/** Follows a log's structure, one raw line at a time. */
export class Scanner {
  #step: Step = { start: 0, end: 0, outcome: 'unknown' };
  #last: Entry | undefined;
  #blanks = 0;
  #inSettings = false;
  #startPending = false;

  /** Gives nothing for a blank line or a repeat. */
  read({ number, text: raw }: NumberedLine): Entry | undefined {
    const text = cleanLine(raw);
    this.#startPending ||= TIMED_STEP_START.test(raw);
    if (text === '##[endgroup]') this.#inSettings = false;
    if (text === '' || text === '##[endgroup]') {
      this.#blanks++;
      return undefined;
    }
    if (this.#blanks === 0 && this.#last?.text === text) {
      this.#last.repeats++;
      return undefined;
    }
    const position = (this.#last?.position ?? -1) + 1;
    const role = this.#follow(text, position);
    const signal = role === 'output' ? signalOf(text) : Signal.none;
    const routine = signal === Signal.none && isRoutine(text);
    const blanksBefore = this.#blanks;
    this.#blanks = 0;
    this.#last = { number, text, position, repeats: 1, blanksBefore, signal, routine, step: this.#step, role };
    return this.#last;
  }

  #follow(text: string, position: number): Entry['role'] {
    const starts = this.#startPending || STEP_START.test(text);
    if (starts || this.#step.outcome !== 'unknown') this.#step = { start: position, end: position, outcome: 'unknown' };
    this.#step.end = position;
    this.#startPending = false;
    if (STEP_FAILED.test(text)) {
      this.#step.outcome = 'failed';
      return 'exit';
    }
    if (STEP_PASSED.test(text)) {
      this.#step.outcome = 'passed';
      return 'exit';
    }
    if (!starts) return this.#inSettings ? 'settings' : 'output';
    this.#inSettings = text.startsWith('##[group]');
    return 'command';
  }
}
