// Turns one job of a workflow into commands for the sandbox.
import { posix } from 'node:path';
import { identityOf } from '../ecosystems/called-scripts.ts';
import { inFolder, isAssignment, simpleCommands } from '../ecosystems/commands.ts';
import type { Ecosystem } from '../ecosystems/ecosystem.ts';
import { ECOSYSTEMS } from '../ecosystems/list.ts';
import type { LeftOut } from '../ecosystems/recipe.ts';
import type { PinnedToolchain } from '../ecosystems/toolchains.ts';
import { isWithin } from '../sandbox/paths.ts';
import { shellQuote } from '../sandbox/shell.ts';
import { Unknown } from '../workflows/expressions.ts';
import type { Job, Step, Values } from '../workflows/jobs.ts';
import { isNeedless, type Kind, kindOf, languagesOf, whyNot } from './purpose.ts';
import { statementsOf } from './statements.ts';

export interface JobCommand {
  kind: Kind;
  /** As the workflow has it. */
  text: string;
  folder: string;
  /** The `export`s and the like that came before it in the job. */
  context: string[];
  /** The step's own variables. */
  env: Record<string, string>;
  /** Other rows of the matrix may skip its step. */
  isForSomeRows: boolean;
}

export const lastIndexOf = (commands: readonly JobCommand[], ...kinds: Kind[]): number =>
  commands.findLastIndex(({ kind }) => kinds.includes(kind));

export interface ReadJob {
  job: Job;
  source: string;
  languages: Ecosystem[];
  versions: PinnedToolchain[];
  env: Record<string, string>;
  commands: JobCommand[];
  leftOut: LeftOut[];
}

const SETS_UP_SHELL = /^(export|unset|source|\.|ulimit|umask|eval|cd|pushd|popd)( |$)|^\w+=\$?\(/;
/** A condition or a loop that sets a variable, which later statements may need. */
const SETS_UP_INSIDE =
  /^(if|case|for|while) [\s\S]*?(\n|then|else|do|\))\s*(export |cd |source |\w+=("[^"]*"|\$\(.*\)|\S*)\s*(;|\n))/;
const TO_RUNNER_FILE = /\s*(>>?|\| *tee( -a)?)\s*"?\$\{?GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)\}?"?/;
const ONLY_FOR_RUNNER = /^[^\n]*>\s*"?\$\{?GITHUB_\w+\}?"?$/;
/** Actions that do nothing that a recipe needs. */
const NEEDLESS_ACTION = /checkout|cache|upload|setup|toolchain|harden-runner|codecov|coveralls/;
/** Tests are given these to report with, and run without them for a fork's pull request too. */
const ONLY_FOR_REPORTS =
  /^(GITHUB|GH)_TOKEN$|^(CODECOV|COVERALLS|CODACY|CC_TEST|DEVELOCITY|GRADLE_ENTERPRISE|NX_CLOUD|TURBO)_/;
const UNINSTALLS = /\b(uninstall|npm rm)\b/;
const PINS = /^(?!.* (-g|--global)\b)(p?npm|yarn|bun) .*\w@[\^~]?\d|\bpip3? install .*\w(==|<)=?\d/;
/** Tests that compare output may rely on `NO_COLOR`. */
const STYLES_OUTPUT = /(?<!^NO_)COLOU?R|_OUTPUT_FORMAT$/;
/** The sandbox sets these itself. */
const RESERVED =
  /^(PATH|HOME|(HTTPS?|NO|ALL)_PROXY|UV_(SYSTEM_PYTHON|PYTHON_PREFERENCE|MANAGED_PYTHON)|RUSTC_WRAPPER|GOPROXY)$/i;

export const knownValues = (values: Values): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      typeof value === 'string' && /^[A-Za-z_]\w*$/.test(name) && !STYLES_OUTPUT.test(name) && !RESERVED.test(name)
        ? [[name, value]]
        : [],
    ),
  );

/** The step's script, or what its action would run. An `Error` says why there is none. */
function scriptOf(step: Step, job: Job): string | Error {
  const stand = ECOSYSTEMS.map(({ ci }) => ci?.actions?.[step.action ?? '']).find(Boolean);
  const script = stand?.(knownInputs(step)) ?? step.script;
  if (script === undefined) return NEEDLESS_ACTION.test(step.action ?? '') ? '' : new Error('It is an action.');
  const used = Object.entries(job.env).flatMap(([name, value]) => (`${script}`.includes(name) ? value : []));
  const canDoWithout = (name: string) =>
    ONLY_FOR_REPORTS.test(name) &&
    !`${script}`.includes(name) &&
    /^(test|install)$/.test(kindOf(`${script}`, step.name));
  const given = Object.entries(step.env).flatMap(([name, value]) => (canDoWithout(name) ? [] : value));
  const unknown = [script, step.folder, ...used, ...given].filter((each) => each instanceof Unknown);
  if (unknown.some(({ isSecret }) => isSecret)) return new Error('It needs a secret.');
  const needed = [script, step.folder, ...used].find((each) => each instanceof Unknown);
  if (needed) return new Error(`It needs ${needed.path}, which only GitHub knows.`);
  return /^((ba)?sh( |$)|$)/.test(step.shell) || stand ? script : new Error(`It runs in ${step.shell}.`);
}

const knownInputs = (step: Step): Record<string, string> =>
  Object.fromEntries(
    Object.entries(step.with).flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : [])),
  );

const knownVariables = (step: Step, job: Job) => knownValues({ ...job.env, ...step.env });

/** What `echo NAME=value >> $GITHUB_ENV` or `echo folder >> $GITHUB_PATH` does to later steps. */
function exportOf(statement: string): string | undefined {
  const [, , , file] = TO_RUNNER_FILE.exec(statement) ?? [];
  const value = /^echo (.+)$/.exec(statement.replace(TO_RUNNER_FILE, ''))?.[1];
  if (!value) return undefined;
  if (file === 'PATH') return `export PATH=${value}:"$PATH"`;
  return file === 'ENV' && /^["']?\w+=/.test(value) ? `export ${value}` : undefined;
}

/** `make install test` belongs to setup and to the checks. */
function withInstallApart(statement: string): string[] {
  const [, first, rest] = /^make (\w[\w-]*)((?: \w[\w-]*)+)$/.exec(statement) ?? [];
  return first && kindOf(`make ${first}`, '') === 'install' ? [`make ${first}`, `make${rest}`] : [statement];
}

function versionsOf(job: Job, source: string): PinnedToolchain[] {
  return ECOSYSTEMS.flatMap(({ toolchain }) => {
    const asked = job.steps.map((step) =>
      toolchain?.versionInStep({
        action: step.action ?? '',
        inputs: knownInputs(step),
        ref: step.ref,
        env: knownVariables(step, job),
        script: `${step.script ?? ''}`,
      }),
    );
    // Of several lines, the last becomes the default.
    const version = asked.find(Boolean)?.trim().split('\n').at(-1);
    return toolchain && version ? [{ toolchain, version, source }] : [];
  });
}

/** From the top of the repository, or absolute for a folder outside it. */
function folderOf(workspace: string, ...parts: string[]): string {
  const path = posix.resolve(workspace, ...parts);
  return isWithin(path, workspace) ? posix.relative(workspace, path) : path;
}

/**
 * The installs that remove a package or pin another version between two runs of the tests, and the later runs. All of
 * setup comes before any test, so the first run would get those packages too.
 */
function secondRuns(commands: readonly JobCommand[]): JobCommand[] {
  const testsIn = (some: readonly JobCommand[]) =>
    new Set(some.filter(({ kind }) => kind === 'test').map(({ text }) => identityOf(text)));
  const isSwap = ({ kind, text }: JobCommand) => kind === 'install' && (UNINSTALLS.test(text) || PINS.test(text));
  const start = commands.findIndex((command, index) => {
    if (!isSwap(command)) return false;
    const [before, after] = [testsIn(commands.slice(0, index)), testsIn(commands.slice(index))];
    return UNINSTALLS.test(command.text) ? before.size > 0 : !before.isDisjointFrom(after);
  });
  return start < 0
    ? []
    : commands
        .slice(start, Math.max(start, lastIndexOf(commands, 'test')) + 1)
        .filter((each) => each.kind === 'test' || isSwap(each));
}

export function readJob(job: Job, workspace: string): ReadJob {
  const source = job.id ? `${job.path}, job ${job.id}` : job.path;
  const commands: JobCommand[] = [];
  const leftOut: LeftOut[] = [];
  const exported: string[] = [];
  const scripts: string[] = [];

  for (const step of job.steps) {
    const script = scriptOf(step, job);
    if (script instanceof Error) {
      leftOut.push({ what: step.name, source, reason: script.message });
      continue;
    }
    scripts.push(script);
    const parts = statementsOf(script).flatMap(withInstallApart);
    const statements = parts.some((part) => SETS_UP_INSIDE.test(part)) ? [script.trim()] : parts;
    const context = [...exported];
    const variables = knownVariables(step, job);
    let folder = folderOf(workspace, `${step.folder}`);
    for (const statement of statements) {
      const bare = statement.replace(new RegExp(TO_RUNNER_FILE, 'g'), '');
      const text = ECOSYSTEMS.reduce((line, { ci }) => ci?.withVariables?.(line, variables) ?? line, bare);
      const isSimple = statements === parts;
      const target = /^cd ([\w./-]+)$/.exec(text)?.[1];
      const variable = isSimple && exportOf(statement);
      if (variable) exported.push(variable);
      else if (isNeedless(text)) continue;
      else if (target && !context.some((line) => /^(cd|pushd) /.test(line)))
        folder = folderOf(workspace, folder, target);
      else if (isSimple && (SETS_UP_SHELL.test(text) || simpleCommands(text).flat().every(isAssignment)))
        context.push(text);
      else {
        const kind = kindOf(text, statements.length === 1 ? step.name : '');
        if (kind === 'prepare' ? ONLY_FOR_RUNNER.test(statement) : bare !== statement && bare.startsWith('echo '))
          continue;
        const mayFail = (step.mayFail || /\|\| *(true|:|exit 0)$/.test(text)) && kind !== 'install';
        const reason = whyNot(text, kind) ?? (mayFail ? 'CI lets it fail.' : undefined);
        if (reason) leftOut.push({ what: text, source, reason });
        else
          commands.push({
            kind,
            text,
            folder,
            context: [...context],
            env: knownValues(step.env),
            isForSomeRows: step.isForSomeRows,
          });
      }
    }
  }
  const repeated = secondRuns(commands);
  for (const { text } of repeated) leftOut.push({ what: text, source, reason: 'It tests again with other packages.' });
  const versions = versionsOf(job, source);
  const used = new Set(scripts.flatMap(languagesOf));
  const languages = ECOSYSTEMS.filter(
    (each) => used.has(each) || versions.some(({ toolchain }) => toolchain === each.toolchain),
  );
  return {
    job,
    source,
    languages,
    versions,
    env: knownValues(job.env),
    commands: commands.filter((each) => !repeated.includes(each)),
    leftOut,
  };
}

/** One shell line, from the top of the repository, that runs `text` where and as the job would. */
export function lineOf({ folder, context, env }: Pick<JobCommand, 'folder' | 'context' | 'env'>, text: string): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${shellQuote(value)}`);
  const before = [...(variables.length > 0 ? [`export ${variables.join(' ')}`] : []), ...context];
  const isCompound = /[\n;]|\|\|/.test(text);
  const body = isCompound ? `(set -e\n${text}\n)` : text;
  return inFolder(folder, [...before, body].join(' && '));
}
