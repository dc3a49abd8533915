import { stripVTControlCharacters } from 'node:util';
import { UserError } from '../contract/errors.ts';
import type { Emit } from '../contract/events.ts';
import type { Settings } from '../contract/settings.ts';
import { missingTool } from '../ecosystems/missing-tool.ts';
import type { Project } from '../ecosystems/types.ts';
import { bothEnds } from '../sandbox/output.ts';
import type { Exit, Sandbox } from '../sandbox/types.ts';
import { textOf } from './script.ts';

const EXCERPT_CHARACTERS = 3000;
const COMMAND_NOT_FOUND = 127;
const REFUSED_LOGIN = /\bE401\b|\b401\b.{0,20}unauthorized|(status|code|error|got):? 401\b/i;

interface Failure {
  command: string;
  /** Completes a sentence that starts with the command. */
  problem: string;
  output: string;
  remedy: string;
}

/** A setup command or a service failed. `excerpt` is the repository's output: untrusted text. */
export class SetupFailure extends UserError {
  override name = 'SetupFailure';
  readonly command: string;
  readonly excerpt: string;
  readonly remedy: string;
  /** The message without its excerpt. */
  readonly summary: string;
  /** Why, in one sentence that does not repeat the command. */
  readonly reason: string;

  constructor({ command, problem, output, remedy }: Failure) {
    const summary = `Setup failed: \`${command}\` ${problem}. ${remedy}`;
    // The end alone will not do: npm prints pages of usage after its reason.
    const excerpt = bothEnds(stripVTControlCharacters(output).trim(), EXCERPT_CHARACTERS);
    super(excerpt ? `${summary}\n\n${excerpt}` : summary);
    this.command = command;
    this.excerpt = excerpt;
    this.remedy = remedy;
    this.summary = summary;
    this.reason = missingTool(excerpt) ?? `It ${problem}.`;
  }
}

export const describeExit = ({ code, ending }: Exit): string =>
  ending === 'exited' ? `exited with code ${code}` : `was stopped (${ending.replaceAll('-', ' ')})`;

function remedyFor({ code }: Exit, blockedHosts: readonly string[], output: string): string {
  if (blockedHosts.length > 0) {
    return `It could not reach ${blockedHosts.join(', ')}. If it needs to, add that to \`network.allow\` in .github/agent.yml.`;
  }
  if (REFUSED_LOGIN.test(output)) {
    return 'A registry wants a login. Registry credentials reach only the setup of a trusted commit: never a fork, nor a manifest that the model changed.';
  }
  return code === COMMAND_NOT_FOUND || missingTool(output)
    ? 'A program is missing or too old. Install it on this machine first, or change `setup` in .github/agent.yml.'
    : 'Mend the command, or list the right ones under `setup` in .github/agent.yml.';
}

export async function runSetup(
  sandbox: Sandbox,
  commands: readonly string[],
  {
    settings,
    emit,
    signal,
    env,
  }: { settings: Settings; emit: Emit; signal: AbortSignal; env?: Record<string, string> },
  redact = (text: string) => text,
): Promise<void> {
  for (const command of commands) {
    emit('run.progress', { text: `Setting up: ${command}` });
    const result = await sandbox.run({ cmd: command, env, timeoutMs: settings.limits.minutes * 60_000, signal });
    signal.throwIfAborted();
    const blockedHosts = sandbox.takeBlockedHosts();
    if (result.code === 0) continue;
    const output = redact(textOf(result.output));
    const remedy = redact(remedyFor(result, blockedHosts, output));
    throw new SetupFailure({ command, problem: describeExit(result), output, remedy });
  }
}

/** What a command prints, with the time that setup gets. Empty where it fails. */
export async function outputOf(
  sandbox: Sandbox,
  cmd: string,
  { settings, signal, env }: { settings: Settings; signal: AbortSignal; env?: Record<string, string> },
): Promise<string> {
  const { code, output } = await sandbox.run({ cmd, env, timeoutMs: settings.limits.minutes * 60_000, signal });
  return code === 0 ? output.head : '';
}

/** Gives a failed setup as a value. */
export const catchSetupFailure = <Result>(step: Promise<Result>): Promise<Result | SetupFailure> =>
  step.catch((error: unknown) => {
    if (error instanceof SetupFailure) return error;
    throw error;
  });

export const failureOf = (step: Promise<void>): Promise<SetupFailure | undefined> =>
  catchSetupFailure(step.then(() => undefined));

/** Gives the failure, where the step failed and the task can do without it. */
export async function tolerating(
  { emit, tolerateSetupFailure }: { emit: Emit; tolerateSetupFailure?: boolean | undefined },
  step: Promise<unknown>,
): Promise<SetupFailure | undefined> {
  try {
    await step;
    return undefined;
  } catch (error) {
    if (!(tolerateSetupFailure && error instanceof SetupFailure)) throw error;
    emit('run.notice', { text: `${error.summary} The run went on without it, so tests may not work.` });
    return error;
  }
}

/** Tells the files that decide what setup does: manifests, and those that its commands name. */
export function setupInputs(project: Project): (path: string) => boolean {
  const words = project.setup.flatMap((command) => command.split(/[\s;&|<>()='"]+/));
  const named = new Set(words.map((word) => word.replace(/^\.\//, '')));
  return (path) => named.has(path) || project.isManifest(path);
}
