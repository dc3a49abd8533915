import type { CiVerdict } from '../contract/result.ts';
import { inlineCode } from '../github/text/format.ts';
import type { InfrastructureClue } from '../logs/clues.ts';
import { counted } from '../proof/wording.ts';
import type { Overlap } from './compare.ts';
import type { OtherRun } from './history.ts';
import type { Reproduction } from './reproduce.ts';

/** All that the host found out about one failure. */
export interface Observations {
  /** The same check on the base commit. */
  base?: OtherRun;
  /** The same check on the same commit. */
  repeat?: OtherRun;
  whyNoRepeat?: string;
  reproduction: Reproduction;
  clue?: InfrastructureClue['kind'];
  /** The run had no secrets and a read-only token, unlike the base's. */
  wasRestricted?: boolean;
}

const failsAlike = (sighting: OtherRun | undefined) => sighting?.result === 'same' || sighting?.result === 'same-step';

/**
 * An experiment outweighs a log's wording, and one failure in CI alone blames nobody. The sandbox clears a change only
 * by the tests that CI names: a step can fail there at both ends for reasons of its own.
 */
export function judge({ base, repeat, reproduction, clue, wasRestricted }: Observations): CiVerdict {
  const isSameTests = 'overlap' in reproduction && reproduction.overlap.isSameTests;
  const isUnsteady = reproduction.kind === 'unsteady';
  if (repeat?.result === 'passed' || (isUnsteady && isSameTests)) return clue ? 'infrastructure' : 'flaky';
  const atBase = reproduction.kind === 'reproduced' ? reproduction.atBase : undefined;
  if (atBase === 'passes') return 'caused_by_change';
  // An outage outlasts a re-run, but each attempt starts with as much memory as the base had.
  if (clue && !(clue === 'memory' && base?.result === 'passed' && failsAlike(repeat))) return 'infrastructure';
  if ((atBase === 'same' && isSameTests) || base?.result === 'same') return 'already_failing';
  if (atBase === 'other') return 'caused_by_change';
  if (base?.result === 'same-step') return 'already_failing';
  if (base?.result !== 'passed' || atBase === 'same' || isUnsteady) return 'unknown';
  return atBase === 'unknown' || (failsAlike(repeat) && !wasRestricted) ? 'caused_by_change' : 'unknown';
}

/** Most urgent first. */
export const BY_URGENCY: readonly CiVerdict[] = [
  'caused_by_change',
  'unknown',
  'already_failing',
  'infrastructure',
  'flaky',
];

const OTHER_RUNS = {
  passed: 'passed',
  same: 'failed in the same way',
  'same-step': 'failed at the same step',
  other: 'failed in another way',
} satisfies Record<OtherRun['result'], string>;

const CLUES = {
  runner_lost: 'a lost runner',
  disk: 'a full disk',
  memory: 'a lack of memory',
  rate_limit: 'a rate limit',
  registry: 'an error from a remote service',
  network: 'the network',
} satisfies Record<InfrastructureClue['kind'], string>;

const subjectOf = ({ tests, isSameTests }: Overlap) =>
  isSameTests ? `what failed in CI (${counted(tests.length, 'test')})` : 'the step';

const NOT_SAME_TESTS = "No test results tie that to all of CI's failure, so it does not clear the change.";

function describeReproduction(reproduction: Reproduction, base: string): string {
  switch (reproduction.kind) {
    case 'not-run':
      return `It was not repeated in the sandbox: ${reproduction.why}.`;
    case 'passes':
      return 'In the sandbox the step passes.';
    case 'differs':
      return 'In the sandbox the step fails in another way, which shows nothing.';
    case 'unsteady': {
      const { overlap } = reproduction;
      const seen = `In the sandbox ${subjectOf(overlap)} failed, and then passed, on the same commit.`;
      return overlap.isSameTests ? seen : `${seen} ${NOT_SAME_TESTS}`;
    }
    case 'reproduced': {
      const { overlap } = reproduction;
      const atBase = {
        passes: `, and passes on ${base}`,
        same: `, and in the same way on ${base}`,
        other: `. On ${base} the step fails too, but without this failure`,
        unknown: '',
      };
      const seen = `In the sandbox ${subjectOf(overlap)} fails twice${atBase[reproduction.atBase]}.`;
      return reproduction.atBase === 'same' && !overlap.isSameTests ? `${seen} ${NOT_SAME_TESTS}` : seen;
    }
  }
}

const RESTRICTED =
  "GitHub gives a fork's or Dependabot's run none of the repository's secrets and a read-only token, which can itself fail a job.";

/** The evidence, as sentences of Markdown. Of a log's words, none get in. */
export function describeObservations(seen: Observations, baseCommit: string | undefined): string[] {
  const { base, repeat, whyNoRepeat, reproduction, clue, wasRestricted } = seen;
  const name = `the base commit ${inlineCode(baseCommit?.slice(0, 7) ?? '')}`;
  const sentences = [
    clue && `The lines that explain the failure name ${CLUES[clue]}.`,
    repeat ? `Another attempt on the same commit [${OTHER_RUNS[repeat.result]}](${repeat.url}).` : whyNoRepeat,
    describeReproduction(reproduction, name),
    wasRestricted && reproduction.kind !== 'reproduced' && RESTRICTED,
    base
      ? `In CI it [${OTHER_RUNS[base.result]}](${base.url}) on ${name}.`
      : baseCommit && `CI has no result for it on ${name}.`,
  ];
  return sentences.flatMap((sentence) => sentence || []);
}
