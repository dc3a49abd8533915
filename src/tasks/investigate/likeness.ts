import { posix } from 'node:path';
import { placesIn } from '../../logs/clues.ts';
import type { Distilled } from '../../logs/distil.ts';
import { fingerprint } from '../../logs/fingerprint.ts';

export type Symptoms = Pick<Distilled, 'failures' | 'keyLines' | 'excerpt'> & { failedTests?: readonly string[] };

/** Later ones are often warnings and shared helpers, which any run names. */
const TELLING_PLACES = 3;

const marksOf = ({ failures }: Symptoms) => new Set(failures.map((line) => fingerprint({ failures: [line] })));

const placesOf = (symptoms: Symptoms) =>
  new Set(
    placesIn(symptoms)
      .slice(0, TELLING_PLACES)
      .map(({ path, line }) => `${posix.basename(path)}:${line}`),
  );

/** For two runs of one command in one kind of place: whether `other` has everything that is wrong in `failure`. */
export function covers(other: Symptoms, failure: Symptoms): boolean {
  // An excerpt may hold only some of the failures, and the runner's list holds them all.
  if (other.failedTests?.length && failure.failedTests?.length) {
    return new Set(failure.failedTests).isSubsetOf(new Set(other.failedTests));
  }
  return marksOf(failure).isSubsetOf(marksOf(other));
}

/** For CI and the sandbox, where a runner may word its report differently: a failure or a line of code in common. */
export const resembles = (one: Symptoms, other: Symptoms): boolean =>
  !marksOf(one).isDisjointFrom(marksOf(other)) || !placesOf(one).isDisjointFrom(placesOf(other));
