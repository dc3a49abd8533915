import type { Emit } from '../contract/events.ts';
import type { Proof } from '../contract/proof.ts';
import type { Project } from '../ecosystems/types.ts';
import type { Replacement } from '../git/write.ts';
import { SetupFailure } from '../workspace/setup.ts';
import type { Testbed } from '../workspace/types.ts';
import { type Change, type ChangedFile, readChange } from './change.ts';
import { readTestFile } from './guard/test-file.ts';
import { applyHunks, type Hunk, parseDiff, reverseHunk, splitLines } from './hunks.ts';
import { idOf, isFailing, testsOf } from './results.ts';
import { type CommandContext, type CommandRun, onTree, runCommand } from './run-command.ts';
import { belongsToTests } from './test-part.ts';
import { counted } from './wording.ts';

const MIN_COMMAND_MS = 10_000;
/** Where workflows and the settings of editors and bots live, which no test is expected to notice. */
const HIDDEN = /(^|\/)\./;

interface Search {
  testbed: Testbed;
  emit: Emit;
  proof: Proof;
  extraChecks: readonly string[];
  timeLimitMs: number;
  signal: AbortSignal;
}

interface SourceHunk {
  file: ChangedFile;
  hunk: Hunk;
}

/** Reverts each source hunk in turn, and runs what passed at the head. Undefined when that could tell nothing. */
export async function findUnnoticedHunks({
  testbed,
  emit,
  proof,
  extraChecks,
  timeLimitMs,
  signal,
}: Search): Promise<Proof['hunks']> {
  const { mirror } = testbed;
  const change = await readChange(mirror, proof.base, proof.tree);
  const witnesses = witnessesIn(proof, [...testbed.project.checks(change.paths), ...extraChecks]);
  if (witnesses.length === 0) return undefined;
  const hunks = await sourceHunks(testbed, change);
  if (hunks.length === 0) return undefined;

  // Reverting the only hunk gives the tree on which the tests were seen to fail.
  const isWholeFix = change.files.every(
    (file) => file === hunks[0]?.file || belongsToTests(testbed.project, file.path),
  );
  if (
    hunks.length === 1 &&
    isWholeFix &&
    proof.verdict === 'proven' &&
    proof.steps.some(({ stage, result }) => stage === 'before' && result === 'failed')
  ) {
    return { tried: 1, skipped: 0, unnoticed: [] };
  }

  emit('run.progress', { text: `Reverting ${counted(hunks.length, 'hunk')} to see which the tests notice` });
  const bounded = AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(timeLimitMs))]);
  const failedAlready = new Set(proof.tests?.alreadyFailing.tests.map(idOf));
  const brokenAnyway = proof.steps.filter(({ stage }) => stage === 'build').map(({ command }) => command);
  const isUnnoticed = async (context: CommandContext, ...failedBuilds: CommandRun[]) => {
    if (failedBuilds.some(({ command }) => !brokenAnyway.includes(command))) return false;
    for (const { command, result, ...options } of witnesses) {
      const run = await runCommand(context, command, options);
      const failsAnew = testsOf([run]).some((test) => isFailing(test) && !failedAlready.has(idOf(test)));
      if (run.result !== 'passed' && (run.result !== result || failsAnew || !run.report?.complete)) return false;
    }
    return true;
  };
  let tried = 0;
  const unnoticed = [];
  try {
    for (const hunk of hunks) {
      const tree = await mirror.buildTree(change.tree, [reverted(hunk)]);
      bounded.throwIfAborted();
      const target = { tree, changedPaths: change.paths, signal: bounded };
      if (await onTree(testbed, target, isUnnoticed)) unnoticed.push(placeAtHead(hunk));
      tried++;
    }
  } catch (error) {
    signal.throwIfAborted();
    if (!bounded.aborted && !(error instanceof SetupFailure)) throw error;
  }
  return { tried, skipped: hunks.length - tried, unnoticed };
}

/** The change's tests, then the checks. A red one counts where we know all that fails in it. A hang is noticed. */
function witnessesIn({ verdict, guard, steps, tests }: Proof, checks: readonly string[]) {
  const atHead = steps.filter(({ stage }) => stage === 'after' || stage === 'check');
  const isBroken = steps.some(({ stage, result }) => (stage === 'build' || stage === 'after') && result !== 'passed');
  if (tests?.broken.count || (isBroken && verdict === 'unproven' && guard.length === 0)) return [];
  const { count = 0, tests: named = [] } = tests?.alreadyFailing ?? {};
  const knowsFailures = count > 0 && count === named.length && tests?.notRun.count === 0;
  const usable = atHead
    .filter(
      ({ result, exitCodeOnly }) => result === 'passed' || (result === 'failed' && !exitCodeOnly && knowsFailures),
    )
    .sort((one, other) => one.stage.localeCompare(other.stage));
  return [...new Map(usable.map((step) => [step.command, step])).values()].map(({ command, result, durationMs }) => ({
    command,
    result,
    fewFiles: !checks.includes(command),
    timeoutMs: Math.ceil(Math.max(MIN_COMMAND_MS, 10 * durationMs)),
  }));
}

/** Code comes first, and one hunk of every file before a second of any, so that a short budget covers the breadth. */
async function sourceHunks({ mirror, project }: Testbed, change: Change): Promise<SourceHunk[]> {
  const { text, truncated } = await mirror.diff(change.baseTree, change.tree, { context: 0 });
  const diffs = parseDiff(text, { truncated });
  const hunksByPath = new Map(diffs.map(({ oldPath, newPath, hunks }) => [newPath ?? oldPath, hunks]));
  const isCode = ({ path }: ChangedFile) => project.testSyntax(path) !== undefined;
  const sources = change.files
    .filter((file) => isCode(file) || !HIDDEN.test(file.path))
    .filter((file) => project.roleOf(file.path) === 'source' && !project.isManifest(file.path) && isPlainText(file));
  const found = [];
  for (const file of sources) {
    const hunks = (hunksByPath.get(file.path) ?? []).filter(await changesCode(project, file));
    found.push(...hunks.map((hunk, turn) => ({ file, hunk, turn })));
  }
  return found.sort((one, other) => Number(isCode(other.file)) - Number(isCode(one.file)) || one.turn - other.turn);
}

/** Anything else would not survive being written back as text. */
function isPlainText({ before, after, oldText, newText }: ChangedFile): boolean {
  const survives = (text: string | undefined) => text !== undefined && !text.includes('\uFFFD');
  const regular = [before, after].every((entry) => !entry || entry.mode.startsWith('100'));
  return regular && (!before || survives(oldText)) && (!after || survives(newText));
}

async function changesCode(project: Project, { oldPath, path, oldText = '', newText = '' }: ChangedFile) {
  const codeLines = async (name: string, text: string) => {
    const lines = splitLines(await withOnlyCode(project, name, text)).map((line) => line.trimEnd());
    return (start: number, count: number) =>
      lines
        .slice(start - 1, start - 1 + count)
        .filter(Boolean)
        .join('\n');
  };
  const [oldCode, newCode] = [await codeLines(oldPath, oldText), await codeLines(path, newText)];
  return (hunk: Hunk) => oldCode(hunk.oldStart, hunk.oldLines) !== newCode(hunk.newStart, hunk.newLines);
}

/** Blanks comments and inline tests, and keeps every line in its place. */
async function withOnlyCode(project: Project, path: string, text: string): Promise<string> {
  const file = await readTestFile(project, path, text, { inline: true });
  if (!file) return text;
  const ofTests = new Set(file.testCode.flatMap((node) => node.leaves()));
  const code = file.root.leaves().filter((leaf) => !ofTests.has(leaf));
  const blank = (start = 0, end?: number) => text.slice(start, end).replace(/\S/g, ' ');
  return (
    code.map((leaf, index) => blank(code[index - 1]?.end, leaf.start) + leaf.text).join('') + blank(code.at(-1)?.end)
  );
}

function reverted({ file: { path, before, after, newText = '' }, hunk }: SourceHunk): Replacement {
  if (!before || !after) return { path, entry: before };
  return { path, content: applyHunks(newText, [reverseHunk(hunk)]), mode: after.mode };
}

function placeAtHead({ file, hunk }: SourceHunk) {
  const line = Math.max(hunk.newStart, 1);
  return { path: file.path, line, endLine: line + Math.max(hunk.newLines, 1) - 1 };
}
