import type { CiVerdict } from '../../contract/result.ts';
import { inlineCode } from '../../github/text/format.ts';
import type { InfrastructureClue } from '../../logs/clues.ts';
import type { Reproduction } from './experiment.ts';
import type { Sighting } from './history.ts';

/** All that the host found out about one failure. */
export interface Observations {
  /** The same check on the base commit. */
  base?: Sighting;
  /** The same check on the same commit. */
  repeat?: Sighting;
  whyNoRepeat?: string;
  reproduction: Reproduction;
  clue?: InfrastructureClue['kind'];
}

const failsAlike = (sighting: Sighting | undefined) => sighting?.result === 'same' || sighting?.result === 'same-step';

/** An experiment outweighs a log's wording, and one failure in CI alone blames nobody. */
export function judge({ base, repeat, reproduction, clue }: Observations): CiVerdict {
  if (repeat?.result === 'passed' || reproduction.kind === 'unsteady') return clue ? 'infrastructure' : 'flaky';
  const atBase = reproduction.kind === 'reproduced' ? reproduction.atBase : undefined;
  if (atBase === 'passes') return 'caused_by_change';
  // An outage outlasts a re-run, but each attempt starts with as much memory as the base had.
  if (clue && !(clue === 'memory' && base?.result === 'passed' && failsAlike(repeat))) return 'infrastructure';
  if (atBase === 'same' || base?.result === 'same') return 'already_failing';
  if (atBase === 'other') return 'caused_by_change';
  if (base?.result === 'same-step') return 'already_failing';
  return base?.result === 'passed' && (atBase === 'unknown' || failsAlike(repeat)) ? 'caused_by_change' : 'unknown';
}

/** Most urgent first. */
export const BY_URGENCY: readonly CiVerdict[] = [
  'caused_by_change',
  'unknown',
  'already_failing',
  'infrastructure',
  'flaky',
];

const SIGHTINGS = {
  passed: 'passed',
  same: 'failed in the same way',
  'same-step': 'failed at the same step',
  other: 'failed in another way',
} satisfies Record<Sighting['result'], string>;

const CLUES = {
  runner_lost: 'a lost runner',
  disk: 'a full disk',
  memory: 'a lack of memory',
  rate_limit: 'a rate limit',
  registry: 'an error from a remote service',
  network: 'the network',
} satisfies Record<InfrastructureClue['kind'], string>;

function describeReproduction(reproduction: Reproduction, base: string): string {
  switch (reproduction.kind) {
    case 'not-run':
      return `It was not repeated in the sandbox: ${reproduction.why}.`;
    case 'passes':
      return 'In the sandbox the step passes.';
    case 'differs':
      return 'In the sandbox the step fails in another way, which shows nothing.';
    case 'unsteady':
      return 'In the sandbox the step failed, and then passed, on the same commit.';
    case 'reproduced': {
      const atBase = {
        passes: `, and passes on ${base}`,
        same: `, and in the same way on ${base}`,
        other: `. On ${base} it fails too, but without this failure`,
        unknown: '',
      };
      return `In the sandbox the step fails twice${atBase[reproduction.atBase]}.`;
    }
  }
}

/** The evidence, as sentences of Markdown. Of a log's words, none get in. */
export function describeObservations(seen: Observations, baseCommit: string | undefined): string[] {
  const { base, repeat, whyNoRepeat, reproduction, clue } = seen;
  const name = `the base commit ${inlineCode(baseCommit?.slice(0, 7) ?? '')}`;
  const sentences = [
    clue && `The lines that explain the failure name ${CLUES[clue]}.`,
    repeat ? `Another attempt on the same commit [${SIGHTINGS[repeat.result]}](${repeat.url}).` : whyNoRepeat,
    describeReproduction(reproduction, name),
    base
      ? `In CI it [${SIGHTINGS[base.result]}](${base.url}) on ${name}.`
      : baseCommit && `CI has no result for it on ${name}.`,
  ];
  return sentences.flatMap((sentence) => sentence || []);
}
