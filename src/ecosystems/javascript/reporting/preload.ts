// Loaded into every Node process of a test command. It finds out which runner the process is, if any, and joins it.
import { realpathSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { FEW_FILES, type TapDialect } from '../../reports/types.ts';
import { isNested, markNested, ReportWriter } from '../../reports/writer.ts';
import { watchNodeTest } from './node-test.ts';
import { jasmineReporter, jestReporter, vitestReporter, watchMocha, watchTape } from './reporters.ts';

const RUNS_NO_TEST = /^(-v|--version|-h|--help|--listTests|--showConfig|--clearCache|init|list|bench|reset-cache)$/;
const fewFiles = Boolean(process.env[FEW_FILES]);
const args = process.argv.slice(2);

/** Swaps the options that match `dropped`, and a number after one, for others. */
function replaceOptions(dropped: RegExp, added: readonly string[]): void {
  const kept = args.filter(
    (arg, index) => !dropped.test(arg) && !(/^\d+$/.test(arg) && dropped.test(args[index - 1] ?? '')),
  );
  const end = kept.includes('--') ? kept.indexOf('--') : kept.length;
  process.argv.splice(2, args.length, ...kept.slice(0, end), ...added, ...kept.slice(end));
}

/** A runner has read its options when it loads the reporter. Tests in its process must not find ours among them. */
function useReporter(create: (report: ReportWriter) => unknown, file: string): string {
  const reporter = create(new ReportWriter());
  Object.defineProperty(globalThis, Symbol.for('pullwright.reporter'), {
    get() {
      const ours = fewFiles ? args.indexOf('--runTestsByPath') : -1;
      process.argv.splice(2, Infinity, ...(ours < 0 ? args : args.slice(0, ours)));
      return reporter;
    },
  });
  markNested();
  return join(__dirname, file);
}

/** A reporter on the command line replaces the usual one, whose output is still wanted. */
const withDefault = (option: string, reporter: string) =>
  [...(args.some((arg) => arg.startsWith(option)) ? [] : ['default']), reporter].map((name) => `${option}=${name}`);

function copyTap(dialect: TapDialect, file?: string): void {
  const report = new ReportWriter();
  markNested();
  report.write({ dialect, file });
  const write = process.stdout.write;
  process.stdout.write = function (this: unknown, ...written: unknown[]) {
    report.write({ tap: String(written[0]) });
    return Reflect.apply(write, this, written);
  };
}

/** By the path of the program. No runner stops at its first failure, since the rest would stay unknown. */
const PROGRAMS: [RegExp, () => void][] = [
  [
    /\/(jest(-cli)?\/bin\/jest|react-scripts\/scripts\/test)\.js$/,
    () =>
      replaceOptions(fewFiles ? /^(-b|--(bail|coverage|collectCoverage))(=|$)/ : /^(-b|--bail)(=|$)/, [
        '--bail=0',
        ...(fewFiles ? ['--coverage=false'] : []),
        ...withDefault('--reporters', useReporter(jestReporter, 'jest.cjs')),
      ]),
  ],
  [
    /\/vitest\/vitest\.mjs$/,
    () =>
      replaceOptions(fewFiles ? /^--(bail|coverage(\.enabled)?)(=|$)/ : /^--bail(=|$)/, [
        ...(fewFiles ? ['--coverage.enabled=false'] : []),
        ...withDefault('--reporter', useReporter(vitestReporter, 'vitest.mjs')),
      ]),
  ],
  [
    /\/jasmine\/bin\/jasmine\.js$/,
    () => {
      // In parallel, Jasmine refuses a reporter from a helper.
      replaceOptions(/^--(fail-fast|parallel)(=|$)/, [`--helper=${useReporter(jasmineReporter, 'jasmine.cjs')}`]);
    },
  ],
  [
    /\/ava\/(entrypoints\/)?cli\.m?js$/,
    () => {
      replaceOptions(/^(-t|--tap|--fail-fast)$/, ['--tap', '--no-fail-fast']);
      copyTap('prefixed-tests');
    },
  ],
  [
    /\/(c8|nyc)\/bin\/\1\.js$/,
    () => {
      const others = args.filter((arg) => !/^--(check-coverage|100)$/.test(arg));
      if (fewFiles) process.argv.splice(2, args.length, '--check-coverage=false', ...others);
    },
  ],
];

/** By the path of a module. These runners are also used as libraries. */
const MODULES: [RegExp, (exports: never) => void][] = [
  [/\/mocha\/lib\/mocha\.c?js$/, watchMocha],
  [/\/tape\/lib\/test\.js$/, watchTape],
];

function watchModules(): void {
  const prototype = Module.prototype as Module & { load(path: string): void };
  const { load } = prototype;
  prototype.load = function (path) {
    load.call(this, path);
    MODULES.find(([pattern]) => pattern.test(path))?.[1](this.exports as never);
  };
}

function programPath(): string {
  const [, path = ''] = process.argv;
  try {
    return realpathSync(path);
  } catch {
    // Yarn keeps programs inside archives.
    return path;
  }
}

if (isMainThread && !isNested()) {
  const program = programPath();
  const attach = PROGRAMS.find(([pattern]) => pattern.test(program))?.[1];
  if (process.env.TAP_CHILD_ID) copyTap('assertions', program);
  else if (attach && !args.some((arg) => RUNS_NO_TEST.test(arg))) attach();
  else {
    watchModules();
    watchNodeTest(program);
  }
}
