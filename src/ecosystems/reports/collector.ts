// Runs in the sandbox after a command, and gives what its runners reported. Parsing here keeps a huge or hostile
// report away from the host, which checks the little that it gets.
import { execFileSync } from 'node:child_process';
import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type JUnitCase, readJUnit } from './junit.ts';
import { readTap } from './tap.ts';
import { MAX_MESSAGE_CHARS, type ReportLine, type TapDialect, type TestReport, type TestResult } from './types.ts';

export interface CollectorInput {
  /** Where the hooks are. */
  folder: string;
  /** The tracked files of the tree under test, where it is known. */
  paths: readonly string[];
  outputPath: string;
  junitPaths: readonly string[];
}

export interface CollectorOutput {
  report?: TestReport;
  /** Tracked files that the command wrote, with their object ids now. A deleted one has none. */
  touched: { path: string; id?: string }[];
}

const MAX_REPORT_BYTES = 64 * 2 ** 20;
/** Under what one reply from the sandbox may hold. */
const MAX_RESULT_CHARS = 15 * 2 ** 20;
const MAX_TOUCHED = 1000;
const NOT_SEARCHED = /^(\.git|node_modules|\.venv|\.tox|\.nox|incremental|\.fingerprint)$/;
const UNREADABLE: TestReport = { tests: [], complete: false };

declare const input: CollectorInput;
declare const env: Record<string, string>;

const root = realpathSync('.');
const startedAt = statSync(join(input.folder, 'started')).mtimeMs;

const statOf = (path: string) => {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
};

function readReport(path: string, parse: (text: string) => TestReport): TestReport {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MAX_REPORT_BYTES) return UNREADABLE;
  try {
    return parse(readFileSync(path, 'utf8'));
  } catch {
    return UNREADABLE;
  }
}

function fromHook(text: string): TestReport {
  const lines = text
    .split('\n')
    .slice(0, -1)
    .map((line): ReportLine => JSON.parse(line));
  const header = lines.find((line): line is { dialect: TapDialect; file?: string } => 'dialect' in line);
  if (header) {
    const { tests, complete } = readTap(lines.map((line) => ('tap' in line ? line.tap : '')).join(''), header.dialect);
    // A runner kills a file at its time limit, and the stream says nothing of the tests that were left.
    const isCut = header.file && !complete && tests.length > 0 && tests.every(({ name }) => name);
    const rest: TestResult[] = isCut ? [{ name: '', status: 'unfinished' }] : [];
    return { tests: [...tests, ...rest].map((test) => ({ ...test, file: header.file })), complete };
  }
  const results = lines.filter((line) => 'status' in line);
  const finished = results.filter(({ status }) => status !== 'unfinished');
  if (lines.some((line) => 'end' in line)) return { tests: finished, complete: true };
  const idOf = ({ file, name }: TestResult) => `${file}\0${name}`;
  const done = Map.groupBy(finished, idOf);
  const unfinished = results.filter((result) => result.status === 'unfinished' && !done.get(idOf(result))?.pop());
  return { tests: [...finished, ...unfinished], complete: false };
}

function* newXmlFiles(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !NOT_SEARCHED.test(entry.name)) {
      try {
        yield* newXmlFiles(path);
      } catch {
        // A test has left a folder that cannot be read.
      }
    } else if (entry.name.endsWith('.xml') && entry.isFile() && statSync(path).mtimeMs >= startedAt) yield path;
  }
}

const byStem = Map.groupBy(input.paths, (path) => basename(path).replace(/\.\w+$/, ''));

/** JUnit names a class. Its file is the one on that path, in the module that the report lies in. */
function locate({ className, ...test }: JUnitCase, reportPath: string): TestResult {
  const [outer = '', ...inner] = className.split('$');
  const name = [...inner, test.name].join(' > ');
  const wanted = outer.replaceAll('.', '/');
  const shared = (path: string) => [...path].findIndex((char, index) => char !== reportPath[index]);
  const [file = test.file] = (byStem.get(basename(wanted)) ?? [])
    .filter((path) => `/${path}`.includes(`/${wanted}.`))
    .sort((one, other) => shared(other) - shared(one));
  const isNamedByFile = file !== undefined && file !== test.file;
  return { ...test, file, name: isNamedByFile || !className ? name : `${className} > ${test.name}` };
}

function startOf(path: string, maxBytes: number): string {
  const file = openSync(path, 'r');
  const bytes = Buffer.alloc(Math.min(maxBytes, statSync(path).size));
  readSync(file, bytes);
  closeSync(file);
  return bytes.toString();
}

function allReports(): TestReport[] {
  const folder = join(input.folder, 'reports');
  const fromJUnit = (path: string) =>
    readReport(path, (xml) => ({ tests: readJUnit(xml).map((test) => locate(test, path)), complete: true }));
  const hooked = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name))
    .map((path) => (path.endsWith('.xml') ? fromJUnit(path) : readReport(path, fromHook)));
  const written = [...newXmlFiles('.')].sort();
  const known = written.filter((path) => input.junitPaths.some((pattern) => new RegExp(pattern).test(path)));
  if (hooked.length + known.length > 0) return [...hooked, ...known.map(fromJUnit)];

  // A runner that we have no hook for may still write one of the two common formats.
  const others = written.filter((path) => /^[^>]*>?\s*<testsuites?\b|^<testsuites?\b/.test(startOf(path, 1024)));
  if (others.length > 0) return others.map(fromJUnit);
  const output = statOf(input.outputPath) ? startOf(input.outputPath, MAX_REPORT_BYTES) : '';
  const isTap = /^(TAP version \d+|1\.\.\d+)$/m.test(output) && /^(not )?ok\b/m.test(output);
  return isTap
    ? output
        .split(/^(?=TAP version)/m)
        .filter((part) => /^(not )?ok\b/m.test(part))
        .map((part) => readTap(part, 'tests'))
    : [];
}

function tidy({ file, name, status, message }: TestResult): TestResult {
  const path = file && relative(root, isAbsolute(file) ? file : join(root, file));
  const short = message && stripVTControlCharacters(message).replaceAll(`${root}/`, '').slice(0, MAX_MESSAGE_CHARS);
  return {
    file: path && !path.startsWith('..') ? path : undefined,
    name: name.replaceAll(`${root}/`, ''),
    status,
    message: short,
  };
}

function wentSinceStart(path: string): boolean {
  const folder = statOf(dirname(path));
  return folder ? folder.mtimeMs >= startedAt : wentSinceStart(dirname(path));
}

function touchedFiles(): CollectorOutput['touched'] {
  const touched = input.paths
    .map((path) => ({ path, stats: statOf(path) }))
    .filter(({ path, stats }) => (stats ? stats.isFile() && stats.ctimeMs >= startedAt : wentSinceStart(path)))
    .slice(0, MAX_TOUCHED);
  const present = touched.filter(({ stats }) => stats).map(({ path }) => path);
  // Git applies the repository's rules on line endings.
  const ids =
    present.length > 0
      ? execFileSync('git', ['hash-object', '--', ...present], { encoding: 'utf8', env, stdio: 'pipe' }).split('\n')
      : [];
  return touched.map(({ path }) => ({ path, id: ids[present.indexOf(path)] }));
}

const reports = allReports();
const report = {
  tests: reports.flatMap(({ tests }) => tests).map(tidy),
  complete: reports.every(({ complete }) => complete),
};
const fits = JSON.stringify(report).length <= MAX_RESULT_CHARS;
rmSync(input.folder, { recursive: true, force: true });

export default {
  ...(reports.length > 0 && { report: fits ? report : UNREADABLE }),
  touched: touchedFiles(),
} satisfies CollectorOutput;
