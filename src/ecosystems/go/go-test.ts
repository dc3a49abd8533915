// Stands in for `go test` in the sandbox. It asks for Go's own events, reports them, and prints what Go would have.
import { spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { TestResult } from '../reports/types.ts';
import { markNested, ReportWriter } from '../reports/writer.ts';

interface Event {
  Action?: string;
  Package?: string;
  ImportPath?: string;
  FailedBuild?: string;
  Test?: string;
  Output?: string;
}

interface Package {
  /** Each test file, with the functions that it declares. */
  files: Map<string, Set<string>>;
  /** The output of each test that has not ended. */
  running: Map<string, string>;
  /** The parallel tests that wait for their turn. */
  paused: Set<string>;
  ranTests: boolean;
  /** Go names the test in which a panic rose, but not for one in another goroutine, an exit or a timeout. */
  crash?: 'unexplained' | 'explained';
}

const STATUSES: Record<string, TestResult['status']> = { pass: 'passed', fail: 'failed', skip: 'skipped' };

const [go = 'go', , ...args] = process.argv.slice(2);
const hasFlag = (name: string) => args.some((arg) => new RegExp(`^--?${name}(=true)?$`).test(arg));
const report = new ReportWriter();
markNested();

const modules = spawnSync(go, ['list', '-m', '-f', '{{.Path}}\t{{.Dir}}'], { encoding: 'utf8' })
  .stdout.split('\n')
  .map((line) => line.split('\t'))
  .sort(([one = ''], [other = '']) => other.length - one.length);
const packages = new Map<string, Package>();
const buildOutput = new Map<string | undefined, string>();

function packageAt(path: string): Package {
  const known = packages.get(path);
  if (known) return known;
  const [module = path, root = '.'] = modules.find(([name]) => `${path}/`.startsWith(`${name}/`)) ?? [];
  const folder = join(root, path.slice(module.length));
  const functionsIn = (file: string) => new Set(readFileSync(file, 'utf8').match(/(?<=^func )[\p{L}\d_]+/gmu));
  const files = readdirSync(folder)
    .filter((name) => name.endsWith('_test.go'))
    .map((name) => [join(folder, name), functionsIn(join(folder, name))] as const);
  const found: Package = { files: new Map(files), running: new Map(), paused: new Set(), ranTests: false };
  packages.set(path, found);
  return found;
}

const printsAll = hasFlag('json') || hasFlag('v');
const print = (text = '') => printsAll || process.stdout.write(text);

function add({ files, running }: Package, name: string, status: TestResult['status']) {
  const [file] = [...files].find(([, functions]) => functions.has(name.split('/')[0] ?? '')) ?? [];
  const output = running.get(name) ?? '';
  if (status === 'failed') print(output);
  const message = status === 'failed' ? output.replace(/^\s*--- FAIL.*\n/gm, '').trim() : undefined;
  report.add({ file, name, status, message });
  if (status !== 'unfinished') running.delete(name);
}

function read({ Action = '', Package: path, ImportPath, FailedBuild, Test: name, Output = '' }: Event) {
  if (Action === 'build-output') buildOutput.set(ImportPath, (buildOutput.get(ImportPath) ?? '') + Output);
  if (path && /^(panic|fatal error): /.test(Output)) packageAt(path).crash ??= 'unexplained';
  if (!path || (Action === 'output' && !name)) return print(Output === 'PASS\n' ? '' : Output);
  const tests = packageAt(path);
  const status = STATUSES[Action];
  if (name === undefined) {
    if (Action !== 'fail') return;
    const suspects = tests.crash === 'explained' ? [] : [...tests.running.keys()];
    for (const suspect of suspects) if (!tests.paused.has(suspect)) add(tests, suspect, 'failed');
    const message = buildOutput.get(FailedBuild);
    for (const file of tests.ranTests ? [] : tests.files.keys())
      report.add({ file, name: '', status: 'unloaded', message });
  } else if (Action === 'run') {
    tests.ranTests = true;
    tests.running.set(name, '');
    add(tests, name, 'unfinished');
  } else if (status) {
    if (status === 'failed' && tests.crash) tests.crash = 'explained';
    add(tests, name, status);
  } else if (Action === 'pause') tests.paused.add(name);
  else if (Action === 'cont') tests.paused.delete(name);
  else if (!tests.running.has(name)) print(Output);
  else if (!Output.startsWith('=== ')) tests.running.set(name, tests.running.get(name) + Output);
}

// The count turns off cached results. After an early stop, the other tests would stay unknown.
const child = spawn(go, ['test', '-json', '-count=1', ...args.filter((arg) => !/^--?failfast$/.test(arg))], {
  stdio: ['inherit', 'pipe', 'inherit'],
});
createInterface(child.stdout).on('line', (line) => {
  const event: Event = line.startsWith('{"') ? JSON.parse(line) : { Output: `${line}\n` };
  if (printsAll) process.stdout.write(hasFlag('json') ? `${line}\n` : (event.Output ?? ''));
  read(event);
});
child.on('close', (code) => {
  // A crash takes the package's remaining tests with it.
  const hasCrashed = [...packages.values()].some(({ crash, running }) => crash || running.size > 0);
  if (code === 0 || (code !== null && !hasCrashed)) report.end();
  process.exitCode = code ?? 1;
});
