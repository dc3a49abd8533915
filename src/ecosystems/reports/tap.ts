import { Parser, type Result } from 'tap-parser';
import type { TapDialect, TestReport, TestResult } from './types.ts';

function resultOf(name: string, { ok, skip, todo, diag }: Result): TestResult {
  if (skip || todo) return { name, status: 'skipped' };
  return ok ? { name, status: 'passed' } : { name, status: 'failed', message: diag ? JSON.stringify(diag) : undefined };
}

export function readTap(text: string, dialect: TapDialect): TestReport {
  const tests: TestResult[] = [];
  const loose: Result[] = [];
  let complete = false;

  function listen(parser: Parser, suites: readonly string[]) {
    let subtest: Parser | undefined;
    parser.on('child', (child: Parser) => {
      subtest = child;
      listen(child, [...suites, child.name]);
    });
    parser.on('assert', (point: Result) => {
      const title = dialect === 'prefixed-tests' ? point.name.replace(/^.* › /, '') : point.name;
      const result = resultOf([...suites, title].join(' > '), point);
      const cause = subtest?.failures[0];
      if (typeof cause === 'object' && 'name' in cause) result.message = `${cause.name} ${JSON.stringify(cause.diag)}`;
      if (dialect !== 'assertions' || subtest || point.skip || point.todo) tests.push(result);
      else if (suites.length === 0) loose.push(point);
      subtest = undefined;
    });
  }

  const parser = new Parser();
  listen(parser, []);
  parser.on('complete', ({ plan, count, bailout }) => {
    // AVA reports a failed hook beside the tests that it planned.
    const surplus = count - ((plan.end ?? 0) - (plan.start ?? 0) + 1);
    complete =
      !bailout &&
      plan.start !== null &&
      surplus >= 0 &&
      surplus <= tests.filter(({ status }) => status === 'failed').length;
  });
  parser.end(text);
  // Assertions outside every subtest make the file itself a test.
  const whole = loose.find(({ ok }) => !ok) ?? loose[0];
  return { tests: whole ? [...tests, resultOf('', whole)] : tests, complete };
}
