import { z } from 'zod';
import { shellJoin } from '../sandbox/shell.ts';
import { checkGitArguments, onlyReads } from './git-arguments.ts';
import { COMMAND_TIMEOUT_MS, showResult } from './output.ts';
import { defineTool } from './tool.ts';

/** Setup often points hooks at tracked scripts, which a patch can edit. */
export const GIT = [
  'git',
  '--no-pager',
  '--no-optional-locks',
  '-c',
  'core.hooksPath=/dev/null',
  '-c',
  'core.fsmonitor=false',
];
const SHOWS_DIFFS = ['diff', 'log', 'show'];

/** Models also send a plain line, or start with `git`. A line with quotes is ambiguous and fails as the string it is. */
function asWords(args: unknown): unknown {
  const words = typeof args === 'string' && !/['"]/.test(args) ? args.trim().split(/\s+/) : args;
  return Array.isArray(words) && words[0] === 'git' ? words.slice(1) : words;
}

export const git = defineTool({
  name: 'git',
  group: 'git',
  description: 'Run a local git subcommand, without a shell.',
  input: z.object({ args: z.preprocess(asWords, z.array(z.string())) }),
  acts: true,
  isIndependent: ({ args }) => onlyReads(args),
  async run({ args }, { workspace, approvals, touch, signal }) {
    checkGitArguments(args);
    await approvals.require({ tool: 'git', action: shellJoin(['git', ...args]) }, signal);
    const [name = '', ...rest] = args;
    touch(rest.filter((word) => word.includes('/')));
    const cmd = [...GIT, name, ...(SHOWS_DIFFS.includes(name) ? ['--no-ext-diff', '--no-textconv'] : []), ...rest];
    return showResult(
      await workspace.sandbox.run({ cmd, env: { GIT_EDITOR: 'true' }, timeoutMs: COMMAND_TIMEOUT_MS, signal }),
    );
  },
});
