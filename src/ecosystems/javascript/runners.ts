import { isAssignment, simpleCommands } from '../commands.ts';
import type { Manager } from './managers.ts';
import { dependenciesOf, type PackageJson, scriptsBehind } from './package-json.ts';

interface Runner {
  program: string;
  /** What comes just before the files. */
  args: string[];
  /** The test script's options that the tests need in order to load: those with a value, and those without. */
  valued?: RegExp;
  plain?: RegExp;
}

const RUNNERS: readonly Runner[] = [
  { program: 'vitest', args: ['run'], valued: /^(-c|--config|--environment|--pool)$/, plain: /^--(globals|dom)$/ },
  { program: 'react-scripts', args: ['test', '--watchAll=false', '--runTestsByPath'], valued: /^--env$/ },
  {
    program: 'jest',
    args: ['--runTestsByPath'],
    valued: /^(-c|--config|--env)$/,
    plain: /^(-i|--runInBand|--forceExit)$/,
  },
  {
    program: 'mocha',
    args: [],
    valued: /^(-[rutn]|--(require|ui|timeout|config|loader|import|file|node-option))$/,
    plain: /^--(exit|check-leaks)$/,
  },
  { program: 'ava', args: [], valued: /^--(config|timeout)$/, plain: /^(-s|--serial)$/ },
  { program: 'tap', args: [], valued: /^--(node-arg|timeout)$/, plain: /^--ts$/ },
  { program: 'jasmine', args: [], valued: /^--(config|require|helper)$/ },
  { program: 'tape', args: [], valued: /^(-r|--require)$/ },
];

const NODE: Runner = {
  program: 'node',
  args: ['--test'],
  valued: /^(-r|--(require|import|(experimental-)?loader|conditions|env-file|test-concurrency))$/,
  plain: /^--(experimental-(?!test-coverage)[\w-]+|no-warnings|expose-gc|test-force-exit)$/,
};
const TSX: Runner = { ...NODE, program: 'tsx' };
const BUN: Runner = { program: 'bun', args: [], valued: /^--(preload|timeout|conditions)$/ };

function runnerIn(command: readonly string[]): Runner | undefined {
  const runs = ({ program }: Runner) => command.some((word) => word.replace(/^.*\/_?|\.js$/g, '') === program);
  if (command.join(' ').includes('bun test')) return BUN;
  if (command.includes('--test')) return [NODE, TSX].find(runs);
  return RUNNERS.find(runs);
}

function keptOptions({ valued, plain, program }: Runner, command: readonly string[]): string[] {
  const args = command.slice(command.findIndex((word) => word.includes(program)) + 1);
  return args.flatMap((word, index) => {
    if (valued?.test(word)) return args.slice(index, index + 2);
    return plain?.test(word) || valued?.test(word.replace(/=.*/s, '')) ? [word] : [];
  });
}

/** The command that runs the test files put after it, as the package's own test script would. */
export function runnerCommand(manager: Manager, own: PackageJson, top: PackageJson): string {
  const testScripts = scriptsBehind(own, ['test', 'test:unit', 'test:ci']);
  const command = [...testScripts.values()].flatMap(simpleCommands).find(runnerIn) ?? [];
  const installedIn = (manifest: PackageJson) => RUNNERS.find(({ program }) => program in dependenciesOf(manifest));
  const runner = runnerIn(command) ?? installedIn(own) ?? installedIn(top) ?? (manager.name === 'bun' ? BUN : NODE);

  const variables = command.filter(isAssignment);
  // The usual way to give Jest ES modules is to start its file with this option of Node's.
  if (runner.program === 'jest' && command.includes('--experimental-vm-modules')) {
    variables.push('NODE_OPTIONS=--experimental-vm-modules');
  }
  // Otherwise tap fails a run of a few files for what they leave uncovered.
  if (runner.program === 'tap') variables.push('TAP_DISABLE_COVERAGE=1', 'TAP_ALLOW_EMPTY_COVERAGE=1');
  const exec = manager.exec[runner.program in dependenciesOf(own) ? 'own' : 'top'];
  const program = runner === NODE ? manager.node : runner === BUN ? 'bun test' : `${exec} ${runner.program}`;
  return [...variables, program, ...keptOptions(runner, command), ...runner.args].join(' ');
}
