import type { EventData, RunEvent } from '../../contract/events.ts';

/** One line of a run's progress. `subject` is a command or a path, to be set as code. Both parts are untrusted. */
export interface ProgressLine {
  text: string;
  subject?: string;
}

const SUBJECT_LENGTH = 160;

const STAGES = {
  before: 'Without the change',
  after: 'With the change',
  check: 'Check',
  'check-at-base': 'Check without the change',
  setup: 'Setup',
  build: 'Build',
  'build-at-base': 'Build without the change',
  model: 'Tests',
} satisfies Record<EventData<'test.completed'>['stage'], string>;

const DECISIONS = { approved: 'Approved', denied: 'Denied', expired: 'Nobody approved in time' };

/** What each tool is said to be doing, and the argument that names its subject. */
const TOOLS: Record<string, [text: string, argument?: string]> = {
  exec_command: ['Running', 'cmd'],
  write_stdin: ['Waiting for a command'],
  read_file: ['Reading', 'path'],
  apply_patch: ['Applying a patch'],
  run_tests: ['Running tests', 'files'],
  git: ['Running git', 'args'],
  github_read: ['Reading from GitHub'],
  ci_log: ['Reading the CI log'],
  submit: ['Submitting', 'title'],
  add_finding: ['Noting a finding in', 'path'],
  reply: ['Answering a review thread'],
};

function firstLine(text: string): string {
  const [line = '', more] = text.trim().split('\n', 2);
  return more === undefined && line.length <= SUBJECT_LENGTH ? line : `${line.slice(0, SUBJECT_LENGTH)}…`;
}

function describeCall({ name, arguments: json }: EventData<'tool.requested'>): ProgressLine {
  if (!Object.hasOwn(TOOLS, name)) return { text: 'Calling', subject: firstLine(name) };
  const [text = '', argument = ''] = TOOLS[name] ?? [];
  try {
    const words: unknown[] = [JSON.parse(json)[argument]].flat();
    return words.every((word) => typeof word === 'string') ? { text, subject: firstLine(words.join(' ')) } : { text };
  } catch {
    return { text };
  }
}

/** The wording that the terminal, the job's log and the status comment share. */
export function describeEvent({ type, data }: RunEvent): ProgressLine | undefined {
  switch (type) {
    case 'run.progress':
      return { text: data.text };
    case 'tool.requested':
      return describeCall(data);
    case 'file.changed':
      return { text: { added: 'Added', modified: 'Edited', deleted: 'Deleted' }[data.change], subject: data.path };
    case 'test.completed':
      return { text: `${STAGES[data.stage]}: ${data.result}`, subject: firstLine(data.command) };
    case 'proof.completed':
      return { text: `Verdict: ${data.verdict}` };
    case 'model.retrying':
      return { text: `Retrying the model in ${Math.ceil(data.delayMs / 1000)} s:`, subject: firstLine(data.reason) };
    case 'context.compacted':
      return { text: `Summarised the conversation from ${data.tokensBefore} to ${data.tokensAfter} tokens` };
    case 'approval.answered':
      return { text: DECISIONS[data.decision] };
    default:
      return undefined;
  }
}
