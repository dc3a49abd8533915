// A reporter for each runner, with only as much of the runner's types as it reads.
import type { EventEmitter } from 'node:events';
import type { TestResult } from '../../reports/types.ts';
import { isNested, markNested, ReportWriter } from '../../reports/writer.ts';

type Status = TestResult['status'];

const STATUSES: Record<string, Status> = { passed: 'passed', pass: 'passed', failed: 'failed', fail: 'failed' };
const statusOf = (word = ''): Status => STATUSES[word] ?? 'skipped';
const fullName = (titles: readonly string[]) => titles.filter(Boolean).join(' > ');

interface JestFile {
  testFilePath: string;
  testExecError?: { message: string };
  testResults: { ancestorTitles: string[]; title: string; status: string; failureMessages: string[] }[];
}

export const jestReporter = (report: ReportWriter) =>
  class {
    onTestResult(_test: unknown, { testFilePath: file, testExecError, testResults }: JestFile) {
      if (testExecError) report.add({ file, name: '', status: 'unloaded', message: testExecError.message });
      for (const { ancestorTitles, title, status, failureMessages } of testResults) {
        const name = fullName([...ancestorTitles, title]);
        report.add({ file, name, status: statusOf(status), message: failureMessages[0] });
      }
    }

    onRunComplete() {
      report.end();
    }
  };

interface VitestTask {
  name: string;
  filepath?: string;
  tasks?: VitestTask[];
  result?: { state: string; errors?: { name?: string; message?: string }[] };
}

export function vitestReporter(report: ReportWriter) {
  let ended = false;

  function add({ tasks, result }: VitestTask, file: string | undefined, titles: string[]) {
    const [error] = result?.errors ?? [];
    const test = { file, name: fullName(titles), message: error && `${error.name}: ${error.message}` };
    if (!tasks) report.add({ ...test, status: statusOf(result?.state) });
    else if (error) report.add({ ...test, status: titles.length === 0 && tasks.length === 0 ? 'unloaded' : 'failed' });
    for (const task of tasks ?? []) add(task, file, [...titles, task.name]);
  }

  return class {
    onInit({ config }: { config: { bail?: number } }) {
      config.bail = 0;
    }

    /** Up to version 3. */
    onFinished(files: VitestTask[] = []) {
      if (ended) return;
      ended = true;
      for (const file of files) add(file, file.filepath, []);
      report.end();
    }

    onTestRunEnd(modules: { task: VitestTask }[]) {
      this.onFinished(modules.map(({ task }) => task));
    }
  };
}

interface JasmineResult {
  description: string;
  status: string;
  failedExpectations: { message: string }[];
}

export function jasmineReporter(report: ReportWriter) {
  const suites: string[] = [];
  const nameOf = ({ description }: JasmineResult) => fullName([...suites, description]);
  return {
    suiteStarted: ({ description }: JasmineResult) => suites.push(description),
    suiteDone: () => suites.pop(),
    specStarted: (spec: JasmineResult) => report.add({ name: nameOf(spec), status: 'unfinished' }),
    specDone: (spec: JasmineResult) =>
      report.add({ name: nameOf(spec), status: statusOf(spec.status), message: spec.failedExpectations[0]?.message }),
    jasmineDone: () => report.end(),
  };
}

interface MochaTest {
  file?: string;
  type?: string;
  state?: string;
  titlePath?(): string[];
  fullTitle(): string;
  parent?: { eachTest?(visit: (test: MochaTest) => void): void };
}

interface Mocha {
  suite: EventEmitter;
  bail(): Mocha;
  loadFiles(): void;
  loadFilesAsync?(): Promise<void>;
  run(): EventEmitter;
}

export function watchMocha({ prototype }: { prototype: Mocha }): void {
  const { loadFiles, loadFilesAsync, run } = prototype;
  const reports = new WeakMap<Mocha, ReportWriter>();
  let loading: string | undefined;

  function reportOf(mocha: Mocha) {
    if (!isNested()) {
      markNested();
      reports.set(mocha, new ReportWriter());
      mocha.suite.on('pre-require', (_context, file) => {
        loading = file;
      });
    }
    return reports.get(mocha);
  }

  const failToLoad = (report: ReportWriter | undefined, error: unknown): never => {
    report?.add({ file: loading, name: '', status: 'unloaded', message: String(error) });
    throw error;
  };

  prototype.bail = function () {
    return this;
  };
  prototype.loadFiles = function (...args) {
    const report = reportOf(this);
    try {
      loadFiles.apply(this, args);
    } catch (error) {
      failToLoad(report, error);
    }
  };
  if (loadFilesAsync) {
    prototype.loadFilesAsync = function (...args) {
      const report = reportOf(this);
      return loadFilesAsync.apply(this, args).catch((error) => failToLoad(report, error));
    };
  }
  prototype.run = function (...args) {
    const report = reportOf(this);
    const runner = run.apply(this, args);
    const add = (status: Status) => (test: MochaTest, error?: unknown) => {
      const name = fullName(test.titlePath?.() ?? [test.fullTitle()]);
      report?.add({ file: test.file, name, status, message: error ? String(error) : undefined });
    };
    const failedHooks: [MochaTest, unknown][] = [];
    runner.on('test', add('unfinished')).on('pass', add('passed')).on('pending', add('skipped'));
    runner.on('fail', (test: MochaTest, error) => {
      add('failed')(test, error);
      if (test.type === 'hook') failedHooks.push([test, error]);
    });
    return runner.prependListener('end', () => {
      // Mocha says nothing of the tests that a failed hook kept from running.
      for (const [hook, error] of failedHooks)
        hook.parent?.eachTest?.((test) => test.state || add('failed')(test, error));
      report?.end();
    });
  };
}

interface TapeTest extends EventEmitter {
  name: string;
  _skip?: boolean;
  run(): void;
}

export function watchTape({ prototype }: { prototype: TapeTest }): void {
  const { run } = prototype;
  let report: ReportWriter | undefined;
  let running = 0;
  prototype.run = function () {
    if (!isNested()) {
      markNested();
      report = new ReportWriter();
      process.prependListener('exit', () => running === 0 && report?.end());
    }
    const { name } = this;
    let message: string | undefined;
    running++;
    report?.add({ name, status: 'unfinished' });
    this.on('result', (result) => {
      if (result.ok === false && !result.todo) message ??= `${result.name}: ${result.error ?? ''}`;
    });
    this.prependOnceListener('end', () => {
      running--;
      report?.add({ name, message, status: this._skip ? 'skipped' : message ? 'failed' : 'passed' });
    });
    run.call(this);
  };
}
