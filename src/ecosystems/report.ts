import { stripVTControlCharacters } from 'node:util';
import type { ReportPatterns } from './ecosystem.ts';
import type { TestReport } from './types.ts';

/** Runners say what matters early in a line, and the cut keeps every pattern quick on any output. */
const LINE_CHARS = 500;

export function readReport(runners: readonly ReportPatterns[], output: string): TestReport {
  const lines = output.split('\n').map((line) => stripVTControlCharacters(line.slice(0, LINE_CHARS)).trim());
  const says = (pattern: RegExp | undefined) => pattern !== undefined && lines.some((line) => pattern.test(line));
  const namePatterns = runners.flatMap((runner) => runner.failedTest);
  const names = lines.flatMap((line) => namePatterns.flatMap((pattern) => pattern.exec(line)?.groups?.name ?? []));
  const failedToLoad = runners.some((runner) => says(runner.failedToLoad));
  const ranSomething = names.length > 0 || runners.some((runner) => says(runner.ranSomething));
  return {
    failedTests: [...new Set(names)],
    failedToLoad,
    ranNothing: !failedToLoad && !ranSomething && runners.some((runner) => says(runner.ranNothing)),
  };
}
