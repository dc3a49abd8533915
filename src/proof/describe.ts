import type { Probe, Proof, ProofStep, TestSummary } from '../contract/proof.ts';
import { counted, labelOf, placeOf, quoted } from './wording.ts';

const MAX_LISTED = 20;
const MAX_COMMAND = 300;
const MAX_EXCERPTS = 2;
const MAX_NAMED = 8;

const STAGES: Record<ProofStep['stage'] | Probe['stage'], string> = {
  setup: 'setup',
  'build-at-base': 'build without the change',
  before: 'tests without the change',
  build: 'build with the change',
  after: 'tests with the change',
  'check-at-base': 'check without the change',
  check: 'check with the change',
  'old-tests': 'old tests with the change',
  'edited-tests': 'edited tests without the change',
  mutant: 'tests with the new code spoiled',
};

const TEST_GROUPS = {
  broken: 'do not pass with the change',
  fixed: 'went from failing to passing',
  stillPassing: 'still pass',
  changed: 'changed their expectation',
  adapted: 'adapted their fakes or data',
  removed: 'removed',
  passAnyway: 'new, and pass without the fix too',
  alreadyFailing: 'already failed',
  flaky: 'flaky',
  notRun: 'not run',
} satisfies Record<Exclude<keyof TestSummary, 'removedFor'>, string>;

const ANSWERS_TO_THE_GUARD = {
  model: 'say why, and a person will decide',
  person: 'a writer can comment "/agent accept REASON" on the pull request',
};

export interface StepRow extends Omit<ProofStep, 'stage'> {
  stage: keyof typeof STAGES;
  label: string;
  /** Such as `failed twice (exit 1)`. */
  outcome: string;
}

export interface TestRow {
  group: keyof typeof TEST_GROUPS;
  label: string;
  count: number;
  /** The first few. A test's message says how it broke. */
  named: { label: string; message: string | undefined }[];
}

/** What became of the tests, as every form of the receipt shows it. */
export function testRows({ tests }: Pick<Proof, 'tests'>): TestRow[] {
  if (!tests) return [];
  return (Object.keys(TEST_GROUPS) as TestRow['group'][]).flatMap((group) => {
    const { count, tests: some } = group === 'stillPassing' ? { count: tests[group], tests: [] } : tests[group];
    const named = some
      .slice(0, MAX_NAMED)
      .map((test) => ({ label: labelOf(test), message: group === 'broken' ? test.message : undefined }));
    const label =
      group === 'removed' ? `removed, as ${quoted(tests.removedFor ?? 'a writer')} asked` : TEST_GROUPS[group];
    return count > 0 ? { group, label, count, named } : [];
  });
}

export function hunkTally({ tried, skipped, unnoticed }: NonNullable<Proof['hunks']>): string {
  const noticed = `Source hunks were reverted one at a time, and a test or check noticed ${tried - unnoticed.length} of ${tried}.`;
  return [tried > 0 && noticed, skipped > 0 && `${counted(skipped, 'hunk')} could not be tried in the time.`]
    .filter(Boolean)
    .join(' ');
}

/** The steps in reading order, with a repeat folded into the run that it repeats. */
export function stepRows({ steps, probes = [] }: Pick<Proof, 'steps' | 'probes'>): StepRow[] {
  const order = Object.keys(STAGES);
  const sorted = [...steps, ...probes].sort((one, other) => order.indexOf(one.stage) - order.indexOf(other.stage));
  const alike = Map.groupBy(sorted, ({ stage, command, result, exitCode }) =>
    [stage, result, exitCode, command].join(),
  );
  return [...alike.values()].flatMap(([step, ...repeats]) => {
    if (!step) return [];
    const times = ['', ' twice'][repeats.length] ?? ` ${repeats.length + 1} times`;
    const exit = step.exitCode === null ? '' : ` (exit ${step.exitCode}${step.exitCodeOnly ? ', no test report' : ''})`;
    return { ...step, label: STAGES[step.stage], outcome: `${step.result.replace('-', ' ')}${times}${exit}` };
  });
}

export const shortCommand = (command: string): string =>
  command.length > MAX_COMMAND ? `${command.slice(0, MAX_COMMAND).toWellFormed()}…` : command;

/** What ran and what to do next, as plain text for the model or a terminal. */
export function describeProof(proof: Proof, reader: keyof typeof ANSWERS_TO_THE_GUARD = 'model'): string {
  const rows = stepRows(proof);
  const { hunks } = proof;
  const next = nextStep(proof, reader);
  return [
    `${proof.verdict}: ${proof.reason}`,
    ...testRows(proof).flatMap(describeTests),
    ...listed(rows.map(({ label, outcome, command }) => `${label}: ${outcome}: ${shortCommand(command)}`)),
    ...listed(proof.guard.map((finding) => `guard (${finding.rule}) ${placeOf(finding)}: ${finding.detail}`)),
    ...listed(proof.notes.map((note) => `note: ${note}`)),
    ...listed(hunks?.unnoticed.map((place) => `no test notices ${placeOf(place)}`) ?? []),
    ...(hunks?.skipped ? [`- ${counted(hunks.skipped, 'hunk')} not tried in the time`] : []),
    ...telling(proof, rows).map(({ label, excerpt }) => `\nOutput of the ${label}:\n${excerpt.trimEnd()}\n`),
    ...(next ? [`Next: ${next}`] : []),
  ]
    .join('\n')
    .trimEnd();
}

function describeTests({ label, count, named }: TestRow): string[] {
  const more = named.length > 0 && count > named.length ? [`and ${count - named.length} more`] : [];
  const lines = named.map(
    (test) => quoted(test.label) + (test.message ? `: ${test.message.trim().replaceAll('\n', '\n      ')}` : ''),
  );
  return [`- ${label}: ${count}`, ...[...lines, ...more].map((line) => `    ${line}`)];
}

function listed(items: readonly string[]): string[] {
  const rest = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  return [...items.slice(0, MAX_LISTED), ...rest].map((item) => `- ${item}`);
}

const failsAtHead = ({ stage, result }: Pick<StepRow, 'stage' | 'result'>) =>
  ['setup', 'build', 'after', 'check'].includes(stage) && result !== 'passed';

/** Output costs tokens, so only what explains an `unproven` is shown. */
function telling({ verdict, guard }: Proof, rows: readonly StepRow[]): StepRow[] {
  if (verdict !== 'unproven') return [];
  if (guard.length > 0) return rows.filter((row) => row.stage === 'old-tests' && row.result !== 'passed').slice(0, 1);
  const shown = rows.some(failsAtHead) ? rows.filter(failsAtHead) : rows.filter(({ result }) => result !== 'passed');
  const isOld = (row: StepRow) =>
    Number(
      rows.some(
        ({ stage, command, result }) => stage === 'check-at-base' && command === row.command && result !== 'passed',
      ),
    );
  return shown
    .filter(({ excerpt }) => excerpt !== '')
    .sort((one, other) => isOld(one) - isOld(other))
    .slice(0, MAX_EXCERPTS);
}

function nextStep(
  { verdict, guard, steps, tests }: Proof,
  reader: keyof typeof ANSWERS_TO_THE_GUARD,
): string | undefined {
  if (verdict === 'proven') return undefined;
  const showTheFix = 'If the change alters behaviour, add a test that fails without it.';
  if (verdict === 'checked') return showTheFix;
  if (guard.length > 0) return `Undo what the guard found. If it is really needed, ${ANSWERS_TO_THE_GUARD[reader]}.`;
  if (tests?.broken.count || steps.some(failsAtHead)) {
    return 'Mend what fails with the change. The proof runs on a clean copy: edits to ignored files or installed dependencies do not count.';
  }
  if (steps.some(({ stage, result }) => stage === 'before' && result !== 'passed')) {
    return 'Make the test fail promptly, and the same way every time, without the change.';
  }
  return `${showTheFix} It must be one that the repository's test runner finds.`;
}
