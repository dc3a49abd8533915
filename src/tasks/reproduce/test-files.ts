import type { TestResult } from '../../ecosystems/reports/types.ts';
import { isFailing, lookup, testsOf } from '../../proof/results.ts';
import { type CommandRun, onTree, runCommand } from '../../proof/run-command.ts';
import type { Testbed } from '../../workspace/types.ts';

const TIME_LIMIT_MS = 10 * 60_000;

/** A few test files, run on any tree in a fresh sandbox. */
export class TestFiles {
  readonly #testbed: Testbed;
  readonly #paths: readonly string[];
  readonly #base: string;
  #atBase: Promise<CommandRun[]> | undefined;

  /** What fails at `base` is not these files' news. */
  constructor(testbed: Testbed, paths: readonly string[], base: string) {
    this.#testbed = testbed;
    this.#paths = paths;
    this.#base = base;
  }

  /** Empty where the tree has none of them, or no runner is known. */
  async run(treeish: string, signal: AbortSignal): Promise<CommandRun[]> {
    const { mirror, project, base } = this.#testbed;
    const tree = await mirror.treeOf(treeish);
    const files = await mirror.files(tree);
    const read = await Promise.all(this.#paths.map(async (path) => ({ path, text: await files.read(path) })));
    const targets = read.flatMap(({ path, text }) => (text === undefined ? [] : { path, text }));
    const commands = targets.length > 0 ? project.testCommands(targets) : [];
    if (commands.length === 0) return [];
    const changedPaths = (await mirror.changes(base, tree, { renames: false })).map(({ path }) => path);
    return onTree(this.#testbed, { tree, changedPaths, signal }, async (context) => {
      const runs: CommandRun[] = [];
      for (const command of commands) {
        runs.push(await runCommand(context, command, { fewFiles: true, timeoutMs: TIME_LIMIT_MS }));
      }
      return runs;
    });
  }

  async newFailures(runs: readonly CommandRun[], signal: AbortSignal): Promise<TestResult[]> {
    // A runner may run a whole package for one file.
    const failing = testsOf(runs).filter((test) => isFailing(test) && (!test.file || this.#paths.includes(test.file)));
    if (failing.length === 0) return [];
    this.#atBase ??= this.run(this.#base, signal);
    const before = lookup(testsOf(await this.#atBase));
    return failing.filter((test) => !before(test).some(isFailing));
  }
}
