import { RELAYED, Signal } from './forms.ts';
import { type Entry, primeSuspect, suspectSteps } from './scan.ts';

export interface Findings {
  command?: Entry;
  exit?: Entry;
  keyLines: Entry[];
  failures: Entry[];
}

const KEY_LINES = 5;
/** An error this many lines below a failure is taken for its message. */
const MESSAGE_REACH = 15;
/** Without a failure in a known form, only this many of the step's last errors, or of its last lines, name it. */
const LAST_ERRORS = 8;
const LAST_LINES = 3;
const NUMBERED = /^\s*\d+\)(?: |$)/;
const TITLE_LINES = 6;

function distinct(entries: Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ text }) => !seen.has(text.trim()) && seen.add(text.trim()));
}

/** Leaves out what any failure prints: counts, a build tool's last words, and headings such as `=== FAILURES ===`. */
function saysSomething({ role, text }: Entry): boolean {
  if (role !== 'output' || RELAYED.test(text)) return false;
  return NUMBERED.test(text) || /\p{L}/u.test(text.replace(/\bfail\w*(?: tests)?/gi, ''));
}

/** Mocha spreads a test's title over the lines below its number, and ends it with a colon. */
function titleOf(failure: Entry, output: Entry[]): Entry[] {
  if (!NUMBERED.test(failure.text) || failure.text.endsWith(':')) return [failure];
  const start = output.indexOf(failure);
  const lines = output.slice(start, start + TITLE_LINES);
  const end = lines.findIndex(({ text, signal }, index) => index > 0 && (text.endsWith(':') || signal > Signal.error));
  const title = lines.slice(0, end + 1);
  const isTitle = title.at(-1)?.text.endsWith(':') && title.slice(1).every(({ blanksBefore }) => blanksBefore === 0);
  return isTitle ? title : [failure];
}

/** Each failure, followed by the line below it that says best what went wrong. */
function withMessages(output: Entry[], failures: Set<Entry>): Entry[] {
  const reports: { failure: Entry; message?: Entry }[] = [];
  for (const entry of output) {
    const report = reports.at(-1);
    if (failures.has(entry)) reports.push({ failure: entry });
    else if (report && entry.position - report.failure.position <= MESSAGE_REACH) {
      if (entry.signal > (report.message?.signal ?? Signal.none)) report.message = entry;
    }
  }
  // Runners list a failure once as it happens and again with its message.
  const explained = reports.flatMap(({ failure, message }) => (message ? [failure, message] : []));
  return [...explained.slice(0, KEY_LINES - 1), ...failures];
}

/** Reads what the first step to fail says about itself. */
export function findingsIn(entries: readonly Entry[]): Findings {
  const suspect = primeSuspect(suspectSteps(entries));
  const own = entries.filter(({ step }) => step === suspect);
  const frame = { command: own.find(({ role }) => role === 'command'), exit: own.find(({ role }) => role === 'exit') };
  const output = own.filter(saysSomething);
  const having = (signal: Signal) => output.filter((entry) => entry.signal === signal);
  const named = having(Signal.failure);
  const exceptions = having(Signal.exception).slice(-LAST_ERRORS);
  if (named.length > 0) {
    const since = (named[0] as Entry).position - MESSAGE_REACH;
    const related = exceptions.filter(({ position }) => position >= since);
    const keyLines = distinct([...withMessages(output, new Set(named)), ...related]).slice(0, KEY_LINES);
    return { ...frame, keyLines, failures: distinct(named.flatMap((failure) => titleOf(failure, output))) };
  }
  const errors = having(Signal.error).slice(-LAST_ERRORS);
  const lastWords = output.slice(-LAST_LINES);
  const signalled = [...exceptions.toReversed(), ...errors, ...(suspect?.outcome === 'failed' ? lastWords : [])];
  const failures = exceptions.length > 0 ? exceptions : [...errors, ...lastWords];
  return { ...frame, keyLines: distinct(signalled).slice(0, KEY_LINES), failures: distinct(failures) };
}
