import type { GuardFinding, Proof } from '../contract/proof.ts';
import type { TestResult } from '../ecosystems/reports/types.ts';
import type { Project, TestTarget } from '../ecosystems/types.ts';
import type { Mirror } from '../git/mirror.ts';
import { type Change, readTexts } from './change.ts';
import type { Declarations } from './guard/declared.ts';
import type { Inspection } from './guard/guard.ts';
import type { NewCode } from './new-code.ts';
import { isFailing, labelOf, testsOf } from './results.ts';
import type { CommandRun } from './run-command.ts';
import type { TestPart } from './test-part.ts';
import type { Trial } from './trial.ts';
import { quoted, quotedList } from './wording.ts';

/** Linux takes no argument over 128 KiB, and a shell line is one argument. */
const FILES_PER_COMMAND = 500;
const ENDINGS = { passed: 'passes', failed: 'fails', 'timed-out': 'times out', killed: 'is killed' };

export type Ruling = Pick<Proof, 'verdict' | 'reason'>;

/** What is known of a change without running it, and the trial that runs it. */
export interface Case {
  trial: Trial;
  mirror: Mirror;
  /** With the roles that were observed. */
  project: Project;
  change: Change;
  testPart: TestPart;
  newCode: NewCode;
  guard: Inspection;
  declared: Declarations;
  checks: readonly string[];
  /** Those of the checks that the change was made to repair. */
  requiredChecks: readonly string[];
  docsOnly: boolean;
}

/** What the runs have shown of single tests. */
export interface Observations
  extends Record<
    'fixed' | 'broken' | 'changed' | 'adapted' | 'passAnyway' | 'alreadyFailing' | 'flaky' | 'notRun',
    Omit<TestResult, 'status'>[]
  > {
  stillPassing: TestResult[];
  findings: GuardFinding[];
}

export const unproven = (reason: string): Ruling => ({ verdict: 'unproven', reason });

export const testList = (tests: readonly Omit<TestResult, 'status'>[]): string =>
  quotedList([...new Set(tests.map((test) => test.name || labelOf(test)))]);

/** Such as "`npm test` fails on `adds`". */
export function ending(run: CommandRun): string {
  const failing = testsOf([run]).filter(isFailing);
  return `${quoted(run.command)} ${ENDINGS[run.result]}${failing.length > 0 ? ` on ${testList(failing)}` : ''}`;
}

export function commandsFor(project: Project, targets: readonly TestTarget[]): string[] {
  const batches = Map.groupBy(targets, (_, index) => Math.floor(index / FILES_PER_COMMAND));
  return [...new Set([...batches.values()].flatMap((batch) => project.testCommands(batch)))];
}

/** The commands that run those of these files that the tree has. */
export async function commandsForFiles({ mirror, project }: Case, tree: string, paths: Iterable<string>) {
  const texts = await readTexts(mirror, tree, [...paths]);
  return commandsFor(
    project,
    [...texts].map(([path, text]) => ({ path, text })),
  );
}

/** A check may need what an earlier one built, so those run too. */
export const upToLast = (checks: readonly string[], wanted: readonly string[]): string[] =>
  checks.slice(0, checks.findLastIndex((check) => wanted.includes(check)) + 1);

/** The time after which a command counts as hung, given runs that did the same work or more. */
export const limitAfter = (runs: readonly CommandRun[], slackMs = 30_000): (() => number) => {
  const ended = runs.filter(({ result }) => result !== 'timed-out');
  return () => slackMs + 3 * Math.max(0, ...ended.map(({ durationMs }) => durationMs));
};
