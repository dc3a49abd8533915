/** How strongly a line, read by itself, says that something failed. */
export const Signal = { none: 0, hint: 1, error: 2, failure: 3 } as const;
export type Signal = (typeof Signal)[keyof typeof Signal];

const anyOf = (forms: Record<string, RegExp>, flags = '') =>
  new RegExp(
    Object.values(forms)
      .map(({ source }) => source)
      .join('|'),
    flags,
  );

/** The lines with which the usual tools begin to report one failure. */
const FAILURE = anyOf({
  'go test, Jest, Vitest, unittest, pytest, CTest, Gradle': /(?:^|[\s[*])(?:FAIL|FAILED|FAILURES?)(?:$|[\s:\]!])/,
  'TAP, node --test, Bats': /^\s*not ok\b/,
  'Mocha, RSpec, PHPUnit, ExUnit, Minitest':
    /^\s*\d+\)(?: |$)|^\s*(?:Failures?|Failing tests|Failed tests):|^\s*\d+ failing/,
  'marks of Jest, Vitest, Ava, xcpretty and Pester': /^\s*(?:[●✕✖✗✘×❌⨯]|\[-\]) /,
  'pytest details': /^E {2,}\S|^_{3,} .+ _{3,}$/,
  'GCC, Clang, tsc, rustc, MSBuild, javac, mypy, GHC': /(?:^|[:)-] )(?:fatal )?error(?:\[\w+\]| [A-Z]+\d+)?:/,
  ESLint: /^\s*\d+:\d+\s+error\s/,
  'Go, Ruff, Flake8, RuboCop': /^\S+\.\w+:\d+:\d+: (?!warning|note|Warning)/,
  exceptions: /(?:Error|Exception)(?: \[\w+\])?: |^Traceback \(|^\s*\*\* \(/,
  crashes: /^panic: |panicked at|Segmentation fault|Fatal (?:Python )?error|core dumped|Sanitizer:/,
  'Actions annotations': /^##\[error\]/,
});

const ERROR = anyOf(
  {
    words: /\b(?:errors?|err!|fail(?:s|ed|ing|ures?)?|fatal|panic|abort(?:ed|ing)?|crash(?:ed)?|killed|exception)\b/,
    refusals:
      /\b(?:cannot|can't|could ?not|couldn't|unable to|denied|refused|not (?:found|installed|allowed)|no such)\b/,
    faults: /\b(?:undefined reference|unresolved|unexpected|invalid|missing|mismatch|timed out|conflict|vulnerabilit)/,
    comparisons: /\b(?:expected|assertion|actual|received)\b/,
  },
  'i',
);

const HINT = anyOf({
  warnings: /\b(?:[Ww]arning|WARN(?:ING)?)\b/,
  places: /\.\w{1,5}[:(]\d+|, line \d+/,
  diffs: /^(?:[-+]{3} |@@ |diff )/,
  carets: /^[\s|]*[~^]+$/,
});

/** Lines that report success or progress, whatever alarming words a test's or a file's name holds. */
const ROUTINE = anyOf({
  passes:
    /^\s*(?:\[\w+\]\s*)?(?:[✓✔√]|ok\b|PASS\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT)|\[\+\]|\[\s+OK\s+\]|\[ RUN)/,
  results: /\b(?:PASS(?:ED)?|SKIP(?:PED)?|XFAIL)\b|\.\.\. ?(?:ok|skipped|ignored)\b|\bpassed \(/,
  downloads: /^\s*(?:\[\w+\]\s*)?(?:Download(?:ing|ed)|Fetching|Installing|Compiling|Collecting|Unpacking|Get:\d+) /,
  packages: /^(?:Setting up|Preparing to unpack|Selecting previously|Requirement already|remote: \w+ objects)/,
});

/** Mentions of failure that report none: `0 failed`, `errors: 0`, `-Werror`, `src/error.c`. */
const HARMLESS =
  /\b(?:0|no) (?:errors?|fail\w*)|\b(?:errors?|fail\w*)[:=]? ?0\b|[-/_.](?:errors?|fail\w*|exception)\b|\b(?:errors?|fail\w*)[-/_.]\w/gi;

export function signalOf(text: string): Signal {
  if (ROUTINE.test(text)) return Signal.none;
  if (FAILURE.test(text)) return Signal.failure;
  if (ERROR.test(text) && ERROR.test(text.replace(HARMLESS, ' '))) return Signal.error;
  return HINT.test(text) ? Signal.hint : Signal.none;
}

export const isRoutine = (text: string) => ROUTINE.test(text);

/** A CI system's own statement that a step failed. It says where to look, and nothing about why. */
export const STEP_FAILED = anyOf({
  'GitHub Actions':
    /^(?:##)?\[error\](?:Process completed with exit code|The (?:operation was cancel|process .* failed))/,
  'Travis CI':
    /^The command .*exited with [1-9]|^No output has been received in the last|^The job exceeded the maximum/,
  GitLab: /^ERROR: Job failed/,
  'CircleCI, Buildkite, Azure':
    /^Exited with code (?:exit status )?[1-9]|The command exited with status [1-9]|^##\[error\]\w+ exited with/,
});

export const STEP_PASSED = /^The command .*exited with 0\.$/;
