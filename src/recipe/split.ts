// A command that runs several environments becomes one check for each, so that a red one hides no other.
import type { Candidate, SetupLine } from './candidate.ts';
import { isSideWork, kindOf } from './purpose.ts';

/** A longer list is a matrix that the command is better at pruning. */
const MAX_PARTS = 16;
const REPORT = /report|clean|erase|combine/;

/**
 * Replaces a setup line and the check that needs it with those of their parts, which only the installed tool can list.
 * Gives the new setup lines, or nothing where the line stays.
 */
export async function splitLine(
  recipe: Candidate,
  line: SetupLine,
  outputOf: (command: string) => Promise<string>,
): Promise<SetupLine[] | undefined> {
  const whole = recipe.checks.find(({ needs }) => needs === line.command);
  if (!whole?.parts) return undefined;
  const { parts, ...common } = whole;
  const names = (await outputOf(parts.list)).split('\n').filter((name) => /^\w[\w.-]*$/.test(name));
  const kept = names.filter((name) => !isSideWork(name) && !REPORT.test(name));
  if (names.length < 2 || kept.length === 0 || kept.length > MAX_PARTS) return undefined;

  for (const name of names.filter((each) => !kept.includes(each))) {
    const reason = 'It is not one of the tests or checks of a change.';
    recipe.leftOut.push({ what: `the environment ${name}`, source: line.source, reason });
  }
  const checks = kept.map(parts.named).map(({ line: command, setup }) => ({
    ...common,
    command,
    needs: setup,
    runsTests: kindOf(command, '') === 'test',
  }));
  const setup = checks.flatMap(({ needs }) => (needs ? { command: needs, source: line.source } : []));
  recipe.checks.splice(recipe.checks.indexOf(whole), 1, ...checks);
  recipe.setup.splice(recipe.setup.indexOf(line), 1, ...setup);
  return setup;
}
