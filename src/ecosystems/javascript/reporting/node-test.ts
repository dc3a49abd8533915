// Node's runner takes reporters only as options, and ours would clash with a script's own. So its events are read
// where they are emitted, in the process that runs the tests: there they also precede a hang.
import { EventEmitter } from 'node:events';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import type { TestResult } from '../../reports/types.ts';
import { isNested, markNested, ReportWriter } from '../../reports/writer.ts';

interface TestEvent {
  name: string;
  nesting: number;
  file?: string;
  skip?: unknown;
  todo?: unknown;
  details?: { type?: string; error?: Error & { failureType?: string } };
}

/** A script that asserts at its top level is a test. Any other error there means that it did not load. */
const failedFile = (file: string, error: unknown): TestResult => ({
  file,
  name: '',
  status: error instanceof Error && error.name === 'AssertionError' ? 'failed' : 'unloaded',
  message: String(error),
});

export function watchNodeTest(program: string): void {
  const isCommand = process.execArgv.includes('--test');
  const isChild = Boolean(process.env.NODE_TEST_CONTEXT);
  const options = `${process.execArgv.join(' ')} ${process.env.NODE_OPTIONS}`;
  // Each file then reports from its own process.
  if (isCommand && !isChild && !/test-isolation[= ]none/.test(options)) {
    new ReportWriter().end();
    return;
  }

  let report: ReportWriter | undefined;
  const open = () => {
    markNested();
    report ??= new ReportWriter();
    return report;
  };
  let owner: object | undefined;
  /** The process runs other files: as the command, or as a program that calls `run()`. */
  let runsFiles = isCommand && !isChild;
  const [running, reported]: [string[], string[]] = [[], []];

  function record(type: string, { name, nesting, file = program, skip, todo, details }: TestEvent) {
    const test = (suites: string[]) => {
      suites.splice(nesting, suites.length, name);
      return { file: runsFiles ? file : program, name: suites.join(' > ') };
    };
    const error = details?.error;
    runsFiles ||= type === 'test:enqueue' && file !== program && resolve(name) === file;
    if (type === 'test:plan' && nesting === 0) open().end();
    else if (type === 'test:dequeue') open().add({ ...test(running), status: 'unfinished' });
    else if (type === 'test:start') test(reported);
    else if (type !== 'test:pass' && type !== 'test:fail') return;
    else if (resolve(name) === file)
      open().add(error ? failedFile(file, error.cause ?? error) : { file, name: '', status: 'passed' });
    else if (details?.type === 'suite' && (!error || error.failureType === 'subtestsFailed')) return;
    else if (skip || todo) open().add({ ...test(reported), status: 'skipped' });
    else if (error) open().add({ ...test(reported), status: 'failed', message: String(error.cause ?? error) });
    else open().add({ ...test(reported), status: 'passed' });
  }

  Object.defineProperty(Readable.prototype, 'emit', {
    configurable: true,
    writable: true,
    value(this: Readable, ...event: [string, TestEvent]) {
      if (!owner && this.constructor?.name === 'TestsStream' && (report || !isNested())) owner = this;
      if (owner === this && event[0].startsWith?.('test:')) record(...event);
      return EventEmitter.prototype.emit.apply(this, event);
    },
  });

  if (!isChild && !isCommand) return;
  open();
  let uncaught: unknown;
  process.on('uncaughtExceptionMonitor', (error) => {
    uncaught = error;
  });
  process.on('exit', (code) => {
    if (running.length > 0) return;
    // A runner that we do not know, such as uvu, catches its tests' errors and sets the exit code.
    const byExitCode: TestResult = { file: program, name: '', status: code === 0 ? 'passed' : 'failed' };
    if (isChild) open().add(code === 0 || uncaught === undefined ? byExitCode : failedFile(program, uncaught));
    open().end();
  });
}
