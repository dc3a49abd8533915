// What the settings `ci.branches` and `ci.bots` take in.
import picomatch from 'picomatch';
import type { Settings } from '../contract/settings.ts';

export const DEPENDABOT = 'dependabot[bot]';

export function watchesBranch({ branches }: Settings['ci'], defaultBranch: string, branch: string): boolean {
  if (!branches) return branch === defaultBranch;
  const wanted = branches.filter((glob) => !glob.startsWith('!'));
  const ignore = branches.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  return wanted.length > 0 && picomatch(wanted, { dot: true, ignore })(branch);
}

/** People leave `[bot]` off. A name that has it never stands for a person's account. */
const isAmong = (names: readonly string[], login: string) =>
  names
    .map((name) => name.toLowerCase().replace(/^@/, ''))
    .some((name) => [name, `${name}[bot]`].includes(login.toLowerCase()));

export const watchesBot = ({ bots }: Settings['ci'], login: string): boolean => isAmong(bots, login);

/** A bumped package is a stranger's code, whether or not the bot's failures are watched. */
export const bumpsPackages = ({ bots }: Settings['ci'], login: string): boolean =>
  isAmong([DEPENDABOT, 'renovate[bot]', ...bots], login);
