import { quotedList } from '../../proof/wording.ts';
import type { Omission } from '../../workspace/types.ts';

const MAX_NAMED = 5;

const WHY: Record<Omission['reason'], string> = {
  ignored: 'ignored by git, or among the files that setup made',
  submodule: 'changes inside a submodule belong to its own repository',
  repository: 'a git repository inside this one',
  empty: 'git keeps no empty folder',
  large: 'untracked, and over 20 MiB',
};

/** One sentence for each reason, fit for the model and for the reader. */
export function describeOmissions(omissions: readonly Omission[]): string[] {
  return Array.from(
    Map.groupBy(omissions, ({ reason }) => reason),
    ([reason, group]) => {
      const paths = quotedList(
        group.map(({ path }) => path),
        MAX_NAMED,
      );
      return `Not part of the change: ${paths} (${WHY[reason]}).`;
    },
  );
}
