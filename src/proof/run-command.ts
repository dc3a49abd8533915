// The one way in which the host runs a project's command: for the proof, the hunks, CI's failures and the model.
import type { ProofStep } from '../contract/proof.ts';
import { attachHooks } from '../ecosystems/reports/hooks.ts';
import type { TestReport } from '../ecosystems/reports/types.ts';
import type { Project } from '../ecosystems/types.ts';
import { type Entry, GITLINK_MODE } from '../git/read.ts';
import { distil } from '../logs/distil.ts';
import { type Exit, type Output, type Sandbox, SandboxRefusal } from '../sandbox/types.ts';
import type { Testbed } from '../workspace/types.ts';
import { isFailing } from './results.ts';

const MAX_OUTPUT_BYTES = 16 * 2 ** 20;
const EXCERPT_TOKENS = { passed: 300, failed: 1200 };
/** How a shell reports `timeout`, SIGKILL and SIGTERM. */
const SHELL_ENDINGS: Record<number, ProofStep['result']> = {
  0: 'passed',
  124: 'timed-out',
  137: 'killed',
  143: 'killed',
};
/** With no host allowed there is no proxy to see a request, and the name fails to resolve. */
const UNRESOLVED_HOST =
  /(?<=(?:ENOTFOUND|EAI_AGAIN|resolve host:?|lookup|UnknownHostException:|Failed to resolve) '?)[\w-]+(?:\.[\w-]+)+/g;
export const COMMAND_NOT_RUNNABLE = [126, 127];

export interface CommandRun extends Omit<ProofStep, 'stage'> {
  /** Where commands in the same sandbox can read the whole output. */
  outputPath: string;
  /** Undefined for a command that is judged by its exit code alone. */
  report: TestReport | undefined;
  /** Tracked files that it left changed. */
  modified: string[];
  blockedHosts: string[];
}

export interface CommandContext {
  sandbox: Sandbox;
  project: Project;
  signal: AbortSignal;
  /** The tracked files, where the sandbox holds a known tree. */
  entries?: ReadonlyMap<string, Entry>;
}

export interface CommandOptions {
  /** A limit that depends on another run may come late. It still counts from the start. */
  timeoutMs?: number | Promise<number | undefined> | undefined;
  /** A run of a few files, of which no coverage can be asked. */
  fewFiles?: boolean;
}

/** Runs `use` in a fresh sandbox on `tree`, after rebuilding what the changed paths affect. */
export function onTree<Result>(
  testbed: Testbed,
  { tree, changedPaths, signal }: { tree: string; changedPaths: readonly string[]; signal: AbortSignal },
  use: (context: CommandContext, ...failedBuilds: CommandRun[]) => Promise<Result>,
): Promise<Result> {
  return testbed.withTree(
    tree,
    async (sandbox) => {
      const context = { sandbox, project: testbed.project, signal, entries: await testbed.mirror.entries(tree) };
      return use(context, ...(await build(context, changedPaths)));
    },
    signal,
  );
}

/** Rebuilds generated output, and gives the commands that failed. A workflow's steps need not depend on each other. */
export async function build(context: CommandContext, changedPaths: readonly string[], options?: CommandOptions) {
  const runs: CommandRun[] = [];
  for (const command of context.project.build(changedPaths)) runs.push(await runCommand(context, command, options));
  return runs.filter(({ result }) => result !== 'passed');
}

/** A command passes only when its exit code and its report both say so. Rejects on an abort. */
export async function runCommand(
  { sandbox, project, signal, entries }: CommandContext,
  command: string,
  { timeoutMs, fewFiles = false }: CommandOptions = {},
): Promise<CommandRun> {
  const { hooks, expected } = project.reportingFor(command);
  const attached = await attachHooks(sandbox, hooks, { fewFiles, signal });
  using overdue = timeLimit(timeoutMs);
  const cmd = attached.wrap(command);
  const { output, ...exit } = await sandbox.run({ cmd, signal: AbortSignal.any([signal, overdue.signal]) });
  signal.throwIfAborted();
  const ending = overdue.signal.aborted && exit.code === null ? 'timed-out' : resultOf(exit);

  const paths = [...(entries ?? [])].filter(([, { mode }]) => mode !== GITLINK_MODE).map(([path]) => path);
  const collected = await attached.collect({ paths, outputPath: output.path });
  const report = collected.report ?? (expected ? { tests: [], complete: false } : undefined);
  const dissent = ending === 'passed' && report ? dissentIn(report) : undefined;
  const result = dissent ? 'failed' : ending;
  const tokens = EXCERPT_TOKENS[result === 'passed' ? 'passed' : 'failed'];
  const { excerpt } = await distil(await wholeText(sandbox, output), { tokens, lineNumbers: false, roughly: true });
  return {
    command,
    result,
    exitCode: exit.code,
    durationMs: exit.durationMs,
    excerpt: dissent ? `${excerpt.trimEnd()}\n[It exited with 0, but ${dissent}.]`.trimStart() : excerpt,
    outputPath: output.path,
    report,
    modified: collected.touched.filter(({ path, id }) => entries?.get(path)?.id !== id).map(({ path }) => path),
    blockedHosts: [
      ...new Set([
        ...sandbox.takeBlockedHosts(),
        ...(result === 'passed' ? [] : (excerpt.match(UNRESOLVED_HOST) ?? [])),
      ]),
    ],
  };
}

function timeLimit(limit: CommandOptions['timeoutMs']) {
  const controller = new AbortController();
  const started = performance.now();
  let timer: NodeJS.Timeout | undefined;
  let over = false;
  void Promise.resolve(limit).then((ms) => {
    if (ms !== undefined && !over) timer = setTimeout(() => controller.abort(), started + ms - performance.now());
  });
  return {
    signal: controller.signal,
    [Symbol.dispose]() {
      over = true;
      clearTimeout(timer);
    },
  };
}

function resultOf({ ending, code }: Exit): ProofStep['result'] {
  if (ending !== 'exited' || code === null) return 'killed';
  return SHELL_ENDINGS[code] ?? 'failed';
}

function dissentIn({ tests, complete }: TestReport): string | undefined {
  if (tests.some(isFailing)) return 'its report has tests that did not pass';
  return complete ? undefined : 'its report is missing, cut short or malformed';
}

/** A failure may be anywhere, and the summary is at the end. */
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
