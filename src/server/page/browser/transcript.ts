import type { EventData, RunEvent } from '../../../contract/events.ts';
import { describeEvent } from '../../../tasks/report/progress.ts';
import { patchLines } from './diff.ts';
import { type Child, element, fill, folded } from './dom.ts';
import { duration, type Tone } from './format.ts';
import { prose } from './prose.ts';

const COMMANDS = ['exec_command', 'write_stdin', 'run_tests', 'git'];
/** Longer output stays folded, so that the thread of the work can be followed. */
const MAX_OPEN_LINES = 12;

/** The run's events as a timeline. A call and its result share one entry. */
export class Transcript {
  readonly element = element('ol', 'timeline');
  readonly #calls = new Map<string, { entry: HTMLElement; output: HTMLElement; state: HTMLElement }>();
  #files: { entry: HTMLElement; heading: HTMLElement; list: HTMLElement } | undefined;

  add(event: RunEvent): void {
    const { type, data } = event;
    if (type === 'tool.requested') this.#open(data, wordsOf(event));
    else if (type === 'file.changed') this.#addFile(wordsOf(event));
    else if (type === 'tool.completed') this.#close(data);
    // After a restart, the calls of the attempt that died never complete.
    else if (type === 'agent.started' || type === 'agent.finished') this.#giveUpOnCalls();
    else this.element.append(...entriesOf(event));
  }

  #open(call: EventData<'tool.requested'>, words: Child[]): void {
    const [output, state] = [element('pre', 'output'), element('span', 'took', 'pending')];
    const entry = element('li', 'live', folded([...words, state], element('div', 'exchange', inputOf(call), output)));
    this.#calls.set(call.callId, { entry: this.element.appendChild(entry), output, state });
  }

  #close({ callId, name, ok, output, durationMs }: EventData<'tool.completed'>): void {
    const call = this.#calls.get(callId);
    if (!call) return;
    this.#calls.delete(callId);
    call.entry.className = ok ? 'call' : 'bad';
    fill(call.state, `${ok ? '' : 'failed · '}${duration(durationMs)}`);
    fill(call.output, output);
    const isWorthShowing = (COMMANDS.includes(name) || !ok) && output.split('\n').length <= MAX_OPEN_LINES;
    if (isWorthShowing) call.entry.querySelector('details')?.setAttribute('open', '');
  }

  /** Files that changed together share one entry, since a formatter can touch hundreds. */
  #addFile(words: Child[]): void {
    const row = folded(words, false);
    if (this.#files?.entry !== this.element.lastElementChild) {
      const entry = this.element.appendChild(element('li', 'quiet', row));
      this.#files = { entry, heading: element('span', 'subject'), list: element('div', 'paths') };
      return;
    }
    const { entry, heading, list } = this.#files;
    if (!list.hasChildNodes()) fill(entry, folded([heading], fill(list, ...entry.children)));
    list.append(row);
    fill(heading, `Changed ${list.childElementCount} files`);
  }

  #giveUpOnCalls(): void {
    for (const { entry, state } of this.#calls.values()) {
      entry.className = 'quiet';
      fill(state, 'cut off');
    }
    this.#calls.clear();
  }
}

function wordsOf(event: RunEvent): Child[] {
  const line = describeEvent(event);
  // The entry outlasts the command, so it cannot say "Running".
  const isCommand = event.type === 'tool.requested' && event.data.name === 'exec_command';
  return line
    ? [
        element('span', 'verb', isCommand ? 'Command' : line.text),
        line.subject && element('code', 'subject', line.subject),
      ]
    : [];
}

function entriesOf(event: RunEvent): HTMLElement[] {
  const { type, data } = event;
  const words = wordsOf(event);
  const entry = (tone: Tone | 'speech', content: HTMLElement) => [element('li', tone, content)];
  switch (type) {
    case 'agent.message':
      return entry('speech', prose(data.text));
    case 'test.completed': {
      // The model's own run has its call's entry.
      if (data.stage === 'model') return [];
      const output = data.excerpt && element('pre', 'output', data.excerpt.trimEnd());
      const took = element('span', 'took', duration(data.durationMs));
      return entry(data.result === 'passed' ? 'good' : 'bad', folded([...words, took], output));
    }
    case 'proof.completed':
      return entry(data.verdict === 'unproven' ? 'warn' : 'good', folded(words, false));
    case 'run.notice':
      return entry('warn', prose(data.text));
    case 'approval.requested':
      return entry(
        'warn',
        folded([element('span', 'subject', 'Asked for approval')], element('pre', 'output', data.action)),
      );
    default:
      return words.length > 0 ? entry('quiet', folded(words, false)) : [];
  }
}

/** What the model sent, whole: the row above it shows only a first line. */
function inputOf({ name, arguments: json }: EventData<'tool.requested'>): HTMLElement {
  const { cmd, input } = fieldsOf(json);
  if (name === 'exec_command' && typeof cmd === 'string') return element('pre', 'input', `$ ${cmd}`);
  if (name === 'apply_patch' && typeof input === 'string') return patchLines(input);
  const fields = Object.entries(fieldsOf(json)).filter(([, value]) => value !== null);
  const lines = fields.map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  return element('pre', 'input', lines.join('\n') || json);
}

function fieldsOf(json: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {};
  }
}
