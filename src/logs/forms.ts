/** How strongly a line, read by itself, says that something failed. */
export const Signal = { none: 0, hint: 1, error: 2, exception: 3, failure: 4 } as const;
export type Signal = (typeof Signal)[keyof typeof Signal];

/** One expression from a table whose keys only say who prints each form. */
function anyOf(forms: Record<string, RegExp>, flags = '') {
  const sources = Object.values(forms).map(({ source }) => source);
  return new RegExp(sources.join('|'), flags);
}

/** The lines with which the usual tools begin to report one failure. */
const FAILURE = anyOf({
  'go test, Jest, Vitest, pytest, Cargo, Gradle, ScalaTest': /(?:^|[\s[*])(?:FAIL|FAILED|FAILURES?)(?:$|[\s:\]!])/,
  'TAP, Bats': /^\s*not ok\b/,
  'Mocha, RSpec, PHPUnit, ExUnit, Minitest': /^\s*\d+\)(?: |$)|^\s*(?:Failures?|Fail(?:ing|ed) (?:tests|examples)):/,
  'node --test, Jest, Ava, xcpretty, Pester': /^\s*(?:[✕✖✗✘×❌⨯]|●(?! Console)|\[-\]) /,
  'pytest, Cargo': /^_{3,} .+ _{3,}$|^---- \S+ stdout ----$/,
  unittest: /^ERROR: \w+ \(/,
  'dotnet test': /^\s*Failed \S+ \[/,
  'Surefire, CTest, Busted': /<<< ERROR!|\*\*\*(?:Failed|Exception|Timeout)|^\[ +ERROR +\] /,
  'GCC, Clang, tsc, rustc, MSBuild, javac, mypy, GHC': /(?:^|[:)-] )(?:fatal )?error(?:\[\w+\]| [A-Z]+\d+)?:/,
  'Maven, sbt, Kotlin': /^(?:\[(?:error|ERROR)\]|e:) \S+\.\w+: ?[[(]?\d/,
  'ESLint, Stylelint': /^\s*\d+:\d+\s+(?:error|✖)\s/,
  'Go, Ruff, Flake8, Pylint, RuboCop': /^\S+\.\w+:\d+:\d+: (?![Ww]arning|note)/,
  'testthat, clojure.test, EUnit, Test::More':
    /^\W*(?:\d+\. )?(?:Failure|Error)(?: \(.*\))?: .*(?:──|\(@)|^ERROR in \(|\*failed\*|^#\s+Failed test/,
  'webpack, TSLint, Dart': /^ERROR in \S*[./]|^ERROR: \S+\.\w+[[:]\d|^\s*error [•-] /,
  'ShellCheck, markdownlint, Biome':
    /^In \S+ line \d+:$|^\S+\.md:\d+\S* (?:error )?MD\d|^\S+ (?:lint\/\S+|format|parse) .*━━/,
  'Black, Ruff, rustfmt': /^[Ww]ould reformat|^Diff in \S/,
  'pre-commit': /\.{4}Failed$/,
  linkers: /undefined reference to|^Undefined symbols for/,
  'CMake, TeX': /^CMake Error|^! [A-Z]/,
  crashes: /^panic: |Segmentation fault|Fatal (?:Python )?error|core dumped|ERROR: \w+Sanitizer/,
});

const EXCEPTION = anyOf({
  'most languages': /(?:Error|Exception)(?: \[\w+\])?: /,
  'Python, pytest': /^Traceback \(|^E {2,}\S/,
  'Elixir, Rust': /^\s*\*\* \(|panicked at/,
  'Ruby, R, PHP': /\([\w:]+Error\)$|^Error in .* : |\bParse error: /,
  'git, apt, pip, Docker, Maven': /^(?:fatal|E|ERROR): |^\[ERROR\] Failed to execute goal/,
  shells: /: (?:command )?not found$/,
  'Actions annotations': /^##\[error\]/,
});

const ERROR = anyOf(
  {
    words: /\b(?:errors?|err|fail(?:s|ed|ing|ures?)?|fatal|panic|abort(?:ed|ing)?|crash(?:ed)?|killed|exception)\b/,
    refusals:
      /\b(?:cannot|can't|could ?not|couldn't|unable to|denied|refused|not (?:found|installed|allowed)|no such)\b/,
    faults: /\b(?:undefined|unresolved|unexpected|invalid|missing|mismatch|timed out|conflict|vulnerabilit)/,
    resources: /no space left|out of memory|rate limit|too many requests|bad gateway|service unavailable/,
    network: /connection reset|temporary failure|is unreachable|i\/o timeout|handshake timeout|hung up/,
    'Node.js network codes': /\b(?:etimedout|econnreset|eai_again|enotfound|enospc)\b/,
    comparisons: /\b(?:expected|assertion|actual|received)\b/,
  },
  'i',
);

const HINT = anyOf({
  warnings: /\b(?:[Ww]arning|WARN(?:ING)?)\b/,
  places: /\.\w{1,5}(?::| ?\()\d+|\bline \d+/,
  diffs: /^(?:[-+]{3} |@@ |diff )/,
  carets: /^[\s|]*[~^]+$/,
});

/** Lines that report success or progress, whatever alarming words a test's or a file's name holds. */
const ROUTINE = anyOf({
  marks: /^\s*(?:\[\w+\]\s*)?(?:[✓✔√]|ok\b|=== (?:RUN|PAUSE|CONT)|\[\+\]|\[\s+OK\s+\]|\[ RUN|# Subtest)/,
  results: /(?:^|[\s[])(?:PASS(?:ED)?|SKIP(?:PED)?|XFAIL)(?:$|[\s:\]])|\.\.\. ?(?:ok|skipped|ignored)\b|\bpassed \(/,
  'pre-commit, CTest': /\.{4} *(?:\(no files to check\))?(?:Passed|Skipped)\b/,
  downloads: /^\s*(?:\[\w+\]\s*)?(?:Download(?:ing|ed)|Fetching|Installing|Compiling|Collecting|Unpacking|Get:\d+) /,
  progress: /^(?:remote: )?[A-Z][a-z]+ [a-z]+: +\d+% |^Progress[: ]|^\s*\d+K [. ]{10}|^[\da-f]{12}: [A-Z]/,
  packages: /^(?:Setting up|Preparing to unpack|Selecting previously|Requirement already)/,
  'pnpm, uv': /^\s*\+ [@\w][\w./-]*(?: |==)\d+\.\d\S*$/,
  Prettier: /\dms \(unchanged\)$/,
});

/** Mentions of failure that report none: `0 failed`, `errors: 0`, `-Wno-error`, `src/error.c`. */
const HARMLESS =
  /\b(?:0|no) (?:errors?|fail\w*)|\b(?:errors?|fail\w*)[:=]? ?0\b|[-/_.](?:errors?|fail\w*|exception)\b|\b(?:errors?|fail\w*)[-/_.]\w/gi;

/** ESLint and Stylelint put their cross before a count of mere warnings too. */
const ONLY_WARNINGS = /^\s*✖ \d+ problems? \(0 errors/;

export const isRoutine = (text: string) => ROUTINE.test(text);

export function signalOf(text: string): Signal {
  if (FAILURE.test(text)) return ONLY_WARNINGS.test(text) ? Signal.hint : Signal.failure;
  if (EXCEPTION.test(text)) return Signal.exception;
  if (ERROR.test(text) && ERROR.test(text.replace(HARMLESS, ' '))) return Signal.error;
  return HINT.test(text) ? Signal.hint : Signal.none;
}

/** What a line shares with the others of its kind: a failure's mark, such as `FAIL`, or else its shape. */
export function formOf(text: string, signal: Signal): string {
  const mark = signal === Signal.failure ? FAILURE.exec(text)?.[0] : undefined;
  if (mark !== undefined)
    return mark
      .replace(/[\p{L}\p{N}]*[\p{Ll}\p{N}].*/u, '')
      .replace(/(.)\1+/g, '$1')
      .trim();
  const words = text.slice(0, 120).trimStart().split(/\s+/, 3);
  return words.map((word) => (/[\d/]/.test(word) ? '0' : word)).join(' ');
}

const COUNT = anyOf({
  'most runners': /\b\d+ (?:passed|failed|passing|failing|failures?|errors?|problems?|examples|tests?)\b/,
  'node --test': /^[#ℹ] (?:tests|pass|fail) \d/,
  'PHPUnit, Surefire, dotnet test': /\b(?:Tests(?: run)?|Failures|Failed): +\d/,
});

/** What a line of counts has no use for, unlike a failure that merely mentions one: `FAIL a.js > finds 2 errors`. */
const FAILURE_DETAILS = /::|\s[>›]\s|\.[a-z]+:\d|^\s*(?:\d+\)|[●✕]|not ok)|(?:Error|Exception): /;

/** A runner's count of its results. */
export const isSummary = (text: string) => COUNT.test(text) && !FAILURE_DETAILS.test(text);

/** A build tool passing on the news that what it ran has failed. */
export const RELAYED = anyOf({
  'make, Ninja, Rake': /^g?make(?:\[\d+\])?: (?:\*\*\* \[|Leaving)|^ninja: build stopped|^rake aborted!/,
  'npm, pnpm':
    /ELIFECYCLE|^npm (?:ERR!|error)(?:$| +(?:errno \d|Exit status|Failed at|This is probably|A complete log|\S+\.log$))/,
  Yarn: /^error Command failed with exit code|^info Visit https/,
  'Cargo, just': /^error: (?:could not compile|test failed, to rerun|Recipe `.*` failed)/,
  Gradle: /^FAILURE: Build failed|^BUILD FAILED/,
});

/** A CI system's own statement that a step failed. It says where to look, and nothing about why. */
export const STEP_FAILED = anyOf({
  'GitHub Actions': /^##\[error\](?:Process completed with exit code|The (?:operation was cancel|process .* failed))/,
  'a lost runner': /^##\[error\]The runner has received a shutdown signal/,
  'Travis CI': /" (?:failed and )?exited with [1-9]\d*(?: during \w*)?\.$/,
  'Travis CI limits': /^No output has been received in the last|^The job exceeded the maximum/,
  GitLab: /^ERROR: Job failed/,
  CircleCI: /^Exited with code (?:exit status )?[1-9]/,
  Buildkite: /The command exited with status [1-9]/,
  'Azure Pipelines': /^##\[error\]\w+ exited with code/,
});

export const STEP_PASSED = /" exited with 0\.$/;
