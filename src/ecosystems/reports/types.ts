/** `unloaded` stands for a whole file, and `unfinished` for a test or a file that began in a run that was cut short. */
export const TEST_STATUSES = ['passed', 'failed', 'skipped', 'unloaded', 'unfinished'] as const;

export interface TestResult {
  /** From the top of the repository. Absent where the runner does not say. */
  file?: string | undefined;
  /** With its suites. Empty for a file that is one test, or that did not load. */
  name: string;
  status: (typeof TEST_STATUSES)[number];
  /** The start of the runner's account of a failure. */
  message?: string | undefined;
}

/** What the runners behind one command said. */
export interface TestReport {
  tests: TestResult[];
  /** False when a report was cut short, malformed or too large. */
  complete: boolean;
}

/** A hook's report is a file of these, one a line. Paths in it are absolute. */
export type ReportLine = TestResult | { tap: string } | { dialect: TapDialect; file?: string } | { end: true };

/** What a TAP stream's points are: tests, tests with a prefix that varies, or assertions within subtests. */
export type TapDialect = 'tests' | 'prefixed-tests' | 'assertions';

/** How a language's runners are made to report, whatever script or tool starts them. */
export interface Reporting {
  /** Written to a scratch folder, which `start` and `stop` know as `$hooks`. Its `bin` comes first on `PATH`. */
  files?: Readonly<Record<string, string>>;
  /** Shell lines for before and after the command. What `start` exports reaches the command. */
  start?: string;
  stop?: string;
  /** Where the build tools write JUnit reports by themselves, as a pattern for a path. */
  junitPaths?: RegExp;
  /** Matches a simple command that must leave a report. */
  runs: RegExp;
}

/** Set for whatever a runner starts, so that a test of a test runner reports nothing. */
export const IN_RUNNER = 'PULLWRIGHT_IN_RUNNER';
/** Set for a run of a few files, which no coverage threshold can be asked of. */
export const FEW_FILES = 'PULLWRIGHT_FEW_FILES';
/** Set where the proxy would refuse every host. Tests then run without its variables, which some of them read. */
export const NO_HOSTS = 'PULLWRIGHT_NO_HOSTS';
export const MAX_MESSAGE_CHARS = 600;
