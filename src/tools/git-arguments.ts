import { ToolRefusal } from '../agent/toolbox.ts';

interface Subcommand {
  /** One-letter options that take no value, and those that take the rest of the word as one. */
  flags: string;
  valued: string;
  long: string;
  /** What its first argument must be. */
  verbs?: string;
  writes?: boolean;
}

const DIFF =
  'stat shortstat numstat name-only name-status summary patch no-patch unified word-diff diff-filter find-renames ' +
  'no-renames ignore-all-space ignore-space-change function-context check no-color relative';
const HISTORY =
  'oneline format pretty abbrev-commit date graph decorate all branches tags max-count skip since until after before ' +
  'author grep merges no-merges first-parent reverse follow left-right ancestry-path count';
const SEQUENCE = 'continue abort skip no-commit no-edit';

/** Nothing here runs a program of the caller's choice, edits configuration, writes a named file or uses the network. */
const SUBCOMMANDS = new Map<string, Subcommand>([
  ['status', { flags: 'sb', valued: 'u', long: 'short branch porcelain untracked-files ignored' }],
  ['diff', { flags: 'pswbWR', valued: 'UMSG', long: `${DIFF} cached staged merge-base exit-code quiet` }],
  ['log', { flags: 'pswi', valued: 'nUMSGL', long: `${DIFF} ${HISTORY}` }],
  ['show', { flags: 'psw', valued: 'UM', long: `${DIFF} ${HISTORY}` }],
  ['blame', { flags: 'wsle', valued: 'LMC', long: 'date porcelain' }],
  ['grep', { flags: 'nilLwvcEFPIhHo', valued: 'eABCm', long: 'line-number ignore-case count untracked cached' }],
  ['ls-files', { flags: 'comds', valued: '', long: 'cached others modified deleted exclude-standard' }],
  ['ls-tree', { flags: 'rdtl', valued: '', long: 'name-only' }],
  ['rev-parse', { flags: 'q', valued: '', long: 'verify short abbrev-ref show-toplevel' }],
  ['rev-list', { flags: '', valued: 'n', long: HISTORY }],
  ['merge-base', { flags: 'a', valued: '', long: 'is-ancestor' }],
  ['describe', { flags: '', valued: '', long: 'tags always contains abbrev' }],
  ['branch', { flags: 'arvdD', valued: '', long: 'all list show-current contains merged', writes: true }],
  ['tag', { flags: 'l', valued: 'n', long: 'list contains sort', writes: true }],
  ['add', { flags: 'AuN', valued: '', long: 'all update intent-to-add', writes: true }],
  ['rm', { flags: 'rfq', valued: '', long: 'cached', writes: true }],
  ['commit', { flags: 'aq', valued: 'm', long: 'all message amend no-edit allow-empty', writes: true }],
  ['checkout', { flags: 'qf', valued: 'bB', long: 'detach ours theirs', writes: true }],
  ['switch', { flags: 'qd', valued: 'cC', long: 'detach create', writes: true }],
  ['restore', { flags: 'SW', valued: 's', long: 'source staged worktree ours theirs', writes: true }],
  ['reset', { flags: 'q', valued: '', long: 'soft mixed hard', writes: true }],
  ['stash', { flags: 'uq', valued: 'm', long: 'include-untracked message stat', writes: true }],
  ['merge', { flags: 'q', valued: 'm', long: `${SEQUENCE} ff-only no-ff`, writes: true }],
  ['cherry-pick', { flags: 'nx', valued: 'm', long: SEQUENCE, writes: true }],
  ['revert', { flags: 'n', valued: 'm', long: SEQUENCE, writes: true }],
  ['bisect', { flags: '', valued: '', long: 'first-parent', verbs: 'start good bad skip reset log', writes: true }],
]);

export const onlyReads = ([name = '']: readonly string[]): boolean => !SUBCOMMANDS.get(name)?.writes;

/** Refuses whatever is not listed. Words after `--` are checked too: an option may take the `--` as its value. */
export function checkGitArguments([name = '', ...rest]: readonly string[]): void {
  const subcommand = SUBCOMMANDS.get(name);
  if (!subcommand) throw new ToolRefusal(`args must start with one of: ${[...SUBCOMMANDS.keys()].join(', ')}.`);
  const { flags, valued, long, verbs } = subcommand;
  if (verbs && !verbs.split(' ').includes(rest[0] ?? '')) throw new ToolRefusal(`git ${name} takes: ${verbs}.`);

  const longOptions = long.split(' ').map((option) => `--${option}`);
  const shortOptions = new RegExp(`^-[${flags}]*([${valued}].*|\\d*)$`, 's');
  const isListed = (word: string) => shortOptions.test(word) || longOptions.includes(word.split('=')[0] ?? '');
  const refused = rest.find((word) => word.startsWith('-') && word !== '--' && !isListed(word));
  if (refused) {
    const offered = [...[...flags, ...valued].map((letter) => `-${letter}`), ...longOptions].join(' ');
    throw new ToolRefusal(`This tool does not offer ${refused}. git ${name} takes: ${offered}`);
  }
}
