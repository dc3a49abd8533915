// Stands in the sandbox between Cargo and each test program, and rustdoc. Libtest has no stable format for machines,
// but its log file holds one result a line, whatever `--quiet` says and whatever the tests print.
import { execFileSync, spawn } from 'node:child_process';
import { constants, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { TestResult } from '../reports/types.ts';
import { markNested, ReportWriter } from '../reports/writer.ts';

const POLL_MS = 20;
const MAX_OUTPUT_CHARS = 2 ** 24;
const STATUSES: Record<string, TestResult['status']> = { ok: 'passed', failed: 'failed', ignored: 'skipped' };

const [kind, program = '', ...given] = process.argv.slice(2);
const report = new ReportWriter();
markNested();

/** The compiler lists a program's files beside it, the crate's root first, from the top of the workspace. */
function sourceFiles(): string[] {
  const listing = existsSync(`${program}.d`) ? readFileSync(`${program}.d`, 'utf8') : '';
  const paths =
    listing
      .split('\n', 1)[0]
      ?.split(/(?<!\\) /)
      .slice(1)
      .map((path) => path.replaceAll('\\ ', ' ')) ?? [];
  const isTop = (folder: string) => {
    const root = resolve(folder, paths[0] ?? '');
    return folder === '/' || (root.startsWith(process.cwd()) && existsSync(root));
  };
  let top = process.cwd();
  while (!isTop(top)) top = dirname(top);
  return paths.map((path) => resolve(top, path));
}

const files = new Set(kind === 'rustdoc' ? [] : sourceFiles());
const [crateRoot] = files;

function testOf(name: string): Pick<TestResult, 'file' | 'name'> {
  const [, path, item] = /^(.+?) - (.*?) ?\(line \d+\)/.exec(name) ?? [];
  if (path) return { file: resolve(path), name: `${item} (doctest)`.trim() };
  const modules = name.split('::').slice(0, -1);
  const candidates = modules
    .map((_, depth) => join(dirname(crateRoot ?? '.'), ...modules.slice(0, modules.length - depth)))
    .flatMap((module) => [`${module}.rs`, `${module}/mod.rs`]);
  return { file: candidates.find((candidate) => files.has(candidate)) ?? crateRoot, name };
}

/** A pipe, since rustdoc opens the log anew for each group of tests. */
function openLog(): { path: string; take(): string } {
  const path = join(__dirname, `log-${process.pid}`);
  execFileSync('mkfifo', [path]);
  const pipe = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  const buffer = Buffer.alloc(2 ** 20);
  return {
    path,
    take() {
      try {
        return buffer.toString('utf8', 0, readSync(pipe, buffer));
      } catch {
        return '';
      }
    },
  };
}

/** A program with a harness of its own is one test, and its exit code is the result. */
const hasLibtest = kind === 'rustdoc' || readFileSync(program).includes('RUST_TEST_THREADS');
const log = openLog();
let args = given;
if (kind === 'rustdoc') {
  args = given.filter((arg, index) => ![arg, given[index - 1]].some((each) => /^--(test-)?runtool$/.test(each ?? '')));
  args.push('--test-args', `--logfile=${log.path}`);
} else if (hasLibtest) {
  args = [`--logfile=${log.path}`, ...given];
  const filters = given.filter((arg) => !/^(-q|--quiet)$/.test(arg));
  const listing = execFileSync(program, ['--list', ...filters], { encoding: 'utf8', maxBuffer: MAX_OUTPUT_CHARS });
  for (const name of listing.match(/^.+(?=: test$)/gm) ?? []) report.add({ ...testOf(name), status: 'unfinished' });
}

let [logged, output] = ['', ''];
const failed: string[] = [];

/** A reason may stand between the status and the name, and take several lines. */
function readLog(isLast: boolean) {
  const records = (logged + log.take()).split(/^(?=(?:ok|failed|ignored)[ :])/m);
  logged = isLast || /^ok .*\n$/.test(records.at(-1) ?? '') ? '' : (records.pop() ?? '');
  for (const record of records) {
    const [, word = '', rest = ''] = /^(\w+):? ([\s\S]*)\n$/.exec(record) ?? [];
    const name = /\S+ - .*\(line \d+\)|\S+$/.exec(rest)?.[0];
    const status = STATUSES[word];
    if (name && status === 'failed') failed.push(name);
    else if (name && status) report.add({ ...testOf(name), status });
  }
}

const child = spawn(program, args, { stdio: ['inherit', 'pipe', 'pipe'] });
const timer = setInterval(readLog, POLL_MS, false);
child.stdout.on('data', (chunk) => {
  output = (output + chunk).slice(-MAX_OUTPUT_CHARS);
  process.stdout.write(chunk);
});
child.stderr.on('data', (chunk) => process.stderr.write(String(chunk).replace(/^warning: `--logfile`.*\n/m, '')));
// What a test left running may hold the pipes open.
child.on('exit', () => setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), 1000).unref());
child.on('close', (code) => {
  clearInterval(timer);
  readLog(true);
  for (const name of failed) {
    const message = output.split(`---- ${name} stdout ----\n`)[1]?.split(/\n(?:----|note: run with|failures:)/)[0];
    report.add({ ...testOf(name), status: 'failed', message: message?.replace(/ \(\d+\)/, '').trim() });
  }
  if (!hasLibtest) report.add({ file: crateRoot, name: '', status: code === 0 ? 'passed' : 'failed' });
  if (!hasLibtest || /^test result: /m.test(output)) report.end();
  process.exitCode = code ?? 101;
});
