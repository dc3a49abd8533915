import { stripVTControlCharacters } from 'node:util';
import type { RunEvent } from '../contract/events.ts';
import { defuseRunnerCommands } from '../github/text/defuse.ts';
import { describeEvent } from '../tasks/report/progress.ts';

const OUTPUT_LINES = 4;
const OUTPUT_WIDTH = 160;

/** Untrusted text, made unable to steer a terminal or a workflow runner. */
export const printable = (text: string): string =>
  defuseRunnerCommands(stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, ''));

export interface TerminalLine {
  text: string;
  tone: 'step' | 'detail' | 'speech' | 'warning';
}

function lastLines(output: string): string {
  const lines = output.trimEnd().split('\n').slice(-OUTPUT_LINES);
  return lines.map((line) => `    ${line.slice(0, OUTPUT_WIDTH)}`).join('\n');
}

function lineOf(event: RunEvent): TerminalLine | undefined {
  const { type, data } = event;
  // Verify calls no model, so it has none to name.
  if (type === 'agent.started' && data.task !== 'verify')
    return { tone: 'detail', text: `Using ${data.model} (${data.permissionMode})` };
  if (type === 'run.notice') return { tone: 'warning', text: `! ${data.text}` };
  if (type === 'agent.message') return data.phase === 'commentary' ? { tone: 'speech', text: data.text } : undefined;
  if (type === 'tool.completed') {
    // A test run has a line of its own, and its output ends in a path that only the sandbox has.
    const worthShowing = data.ok ? ['exec_command', 'write_stdin'].includes(data.name) : data.name !== 'run_tests';
    return worthShowing ? { tone: 'detail', text: lastLines(data.output) } : undefined;
  }
  const line = describeEvent(event);
  return line && { tone: 'step', text: `• ${line.text}${line.subject ? `  ${line.subject}` : ''}` };
}

/** What a terminal or a job's log shows of an event. */
export function terminalLine(event: RunEvent): TerminalLine | undefined {
  const line = lineOf(event);
  return line && { ...line, text: printable(line.text) };
}
