import { posix } from 'node:path';
import type { ProofStep } from '../contract/proof.ts';
import type { Project, TestReport, TestTarget } from '../ecosystems/types.ts';
import { distil } from '../logs/distil.ts';
import { type Exit, type Output, type Sandbox, SandboxRefusal } from '../sandbox/types.ts';

const MAX_OUTPUT_BYTES = 16 * 2 ** 20;
const MAX_TEST_FILE_BYTES = 4 * 2 ** 20;
const EXCERPT_TOKENS = { passed: 300, failed: 1200 };
/** How a shell reports `timeout`, SIGKILL and SIGTERM. */
const SHELL_ENDINGS: Record<number, ProofStep['result']> = {
  0: 'passed',
  124: 'timed-out',
  137: 'killed',
  143: 'killed',
};

export interface TestRun extends Omit<ProofStep, 'stage'> {
  /** Where commands in the same sandbox can read the whole output. */
  outputPath: string;
  report: TestReport;
}

interface Place {
  sandbox: Sandbox;
  project: Project;
  signal: AbortSignal;
  /** For each command. */
  timeoutMs?: number | undefined;
}

interface TestRequest extends Place {
  /** Without any, the project's checks run. */
  files?: readonly string[];
  /** What decides which packages are built and checked. The files, when absent. */
  changedPaths?: readonly string[];
}

/**
 * Builds, then runs these test files as the proof would. A build is among the results only when it fails, and then
 * it is the only one. There are none when no command is known. A missing file rejects with `SandboxRefusal`.
 */
export async function runTests({ files = [], changedPaths = files, ...place }: TestRequest): Promise<TestRun[]> {
  const { sandbox, project, signal } = place;
  const targets = await Promise.all(files.map((file) => readTarget(sandbox, file)));
  const commands = targets.length > 0 ? project.testCommands(targets) : project.checks(changedPaths);
  if (commands.length === 0) return [];
  const failedBuild = await build(place, changedPaths);
  signal.throwIfAborted();
  if (failedBuild) return [failedBuild];
  const runs: TestRun[] = [];
  for (const command of commands) {
    runs.push(await runCommand(place, command));
    signal.throwIfAborted();
  }
  return runs;
}

/** Rebuilds generated output, and gives the command that failed, if one did. */
export async function build(place: Place, changedPaths: readonly string[]): Promise<TestRun | undefined> {
  for (const command of place.project.build(changedPaths)) {
    const run = await runCommand(place, command);
    if (run.result !== 'passed') return run;
  }
  return undefined;
}

export async function runCommand({ sandbox, project, signal, timeoutMs }: Place, command: string): Promise<TestRun> {
  const { output, ...exit } = await sandbox.run({ cmd: command, signal, timeoutMs });
  const result = resultOf(exit);
  const text = await wholeText(sandbox, output);
  const tokens = EXCERPT_TOKENS[result === 'passed' ? 'passed' : 'failed'];
  return {
    command,
    result,
    exitCode: exit.code,
    durationMs: exit.durationMs,
    excerpt: (await distil(text, { tokens, lineNumbers: false })).excerpt,
    outputPath: output.path,
    report: project.readReport(text),
  };
}

function resultOf({ ending, code }: Exit): ProofStep['result'] {
  if (ending === 'timed-out') return 'timed-out';
  if (ending !== 'exited' || code === null) return 'killed';
  return SHELL_ENDINGS[code] ?? 'failed';
}

/** The names of failing tests may be anywhere, and the summary is at the end. */
async function wholeText(sandbox: Sandbox, { head, tail, bytes, path }: Output): Promise<string> {
  if (tail === '') return head;
  try {
    const { content } = await sandbox.readFile(path, { maxBytes: MAX_OUTPUT_BYTES });
    const text = new TextDecoder().decode(content);
    return content.length < bytes ? `${text}\n${tail}` : text;
  } catch (error) {
    // The command may have deleted the file, or brought the sandbox down.
    if (error instanceof SandboxRefusal) return `${head}\n${tail}`;
    throw error;
  }
}

async function readTarget(sandbox: Sandbox, file: string): Promise<TestTarget> {
  const absolute = posix.resolve(sandbox.root, file);
  const { content } = await sandbox.readFile(absolute, { maxBytes: MAX_TEST_FILE_BYTES });
  return { path: posix.relative(sandbox.root, absolute), text: new TextDecoder().decode(content) };
}
