// Turns one job of a workflow into commands for the sandbox, and says what each is for.
import { posix } from 'node:path';
import { programsIn } from '../ecosystems/called-scripts.ts';
import { inFolder, isAssignment, simpleCommands } from '../ecosystems/commands.ts';
import type { Ecosystem } from '../ecosystems/ecosystem.ts';
import { joinPath } from '../ecosystems/folders.ts';
import { ECOSYSTEMS } from '../ecosystems/list.ts';
import type { LeftOut } from '../ecosystems/recipe.ts';
import type { PinnedToolchain } from '../ecosystems/toolchains.ts';
import { shellQuote } from '../sandbox/shell.ts';
import { Unknown } from '../workflows/expressions.ts';
import type { Job, Step, Values } from '../workflows/jobs.ts';
import { statementsOf } from './statements.ts';

export interface JobCommand {
  kind: 'install' | 'prepare' | 'test' | 'check' | 'service';
  /** As the workflow has it. */
  text: string;
  folder: string;
  /** The `export`s and the like that came before it in the job. */
  context: string[];
  /** The step's own variables. */
  env: Record<string, string>;
}

export interface ReadJob {
  job: Job;
  source: string;
  languages: Ecosystem[];
  versions: PinnedToolchain[];
  env: Record<string, string>;
  commands: JobCommand[];
  leftOut: LeftOut[];
}

const wordsPattern = (words: string) => new RegExp(`(^|[^a-z])(${words})(?![a-z])`, 'i');
const TEST_WORDS = wordsPattern('(run|unit|rich|c)?tests?|r?specs?|bats|prove|phpunit|cov|cover|coverage');
const CHECK_WORDS = wordsPattern(
  '[a-z]*(lint|check|fmt)(s|ers?|ing)?|format(ting)?|style|types?|typing|vet|verify|validate|pre-commit',
);
const UNCHANGED = /^git (diff .*--(exit-code|quiet)|status .*--porcelain)/;

const CANNOT_RUN: readonly [program: RegExp, reason: string][] = [
  [/^(sudo|apt|apt-get|dpkg|dnf|yum|apk|snap|brew|systemctl|service)( |$)/, 'It needs root.'],
  [/^(docker|docker-compose|podman|kind|minikube)( |$)/, 'It needs containers.'],
  [/^(gh|git (push|fetch|pull|commit))( |$)/, 'It needs GitHub.'],
];
const PUBLISHES = /(^| )(\S+:)?(publish|deploy|release|upload|semantic-release|twine|codecov|coveralls)(:\S+)?( |$)/;
const ASKS_A_SERVICE = /\b(audit|govulncheck|linkcheck|snyk|sonar)\b/;
const DOWNLOADS = /^(curl|wget|git (clone|submodule|lfs))( |$)/;
const SETS_UP_SHELL = /^(export|unset|source|\.|ulimit|umask|eval) /;
const ONLY_PRINTS =
  /^(echo|printf|ls|cat|pwd|env|printenv|which|whoami|uname|date|nproc|df|true|set|shopt|sleep|git (config|log|status))( |$)|^\S+( -m \S+)? (--?version|version|-VV?)$/;
const TO_RUNNER_FILE = /\s*(>>?|\| *tee( -a)?)\s*"?\$\{?GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)\}?"?/;
/** Actions that do nothing that a recipe needs. */
const NEEDLESS_ACTION = /checkout|cache|upload|setup|toolchain|harden-runner|codecov|coveralls/;
const STYLES_OUTPUT = /COLOU?R|_OUTPUT_FORMAT$/;
/** The sandbox sets these itself. */
const RESERVED = /^(PATH|HOME|(HTTPS?|NO|ALL)_PROXY|UV_SYSTEM_PYTHON|RUSTC_WRAPPER)$/i;

export const knownValues = (values: Values): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      typeof value === 'string' && /^[A-Za-z_]\w*$/.test(name) && !STYLES_OUTPUT.test(name) && !RESERVED.test(name)
        ? [[name, value]]
        : [],
    ),
  );

const matching = (programs: readonly string[], pattern: (language: Ecosystem) => RegExp | undefined) =>
  ECOSYSTEMS.filter((language) => programs.some((program) => pattern(language)?.test(program)));

/** The languages whose tools a command runs. */
export const languagesOf = (text: string): Ecosystem[] => matching(programsIn(text), ({ ci }) => ci?.programs);

const withoutOptions = (program: string) => program.replace(/ -\S+/g, '');

function kindOf(text: string, stepName: string): JobCommand['kind'] {
  const programs = programsIn(text);
  const has = (pattern: (language: Ecosystem) => RegExp | undefined) => matching(programs, pattern).length > 0;
  if (text.endsWith('&')) return 'service';
  if (has(({ ci }) => ci?.installs) || programs.some((program) => DOWNLOADS.test(program))) return 'install';
  if (/^chmod |^(mkdir|cp|mv|ln) .* "?(~|\$HOME)\/\S*$/.test(text)) return 'install';
  if (has(({ ci }) => ci?.prepares) || /^(mkdir|cp|mv|rm|ln|chmod|touch|sed|tar|unzip) /.test(text)) return 'prepare';
  if (has(({ ci }) => ci?.checks) || programs.some((program) => UNCHANGED.test(program))) return 'check';
  if (has(({ ci }) => ci?.tests) || has(({ reporting }) => reporting?.runs)) return 'test';
  const words = programs.map(withoutOptions).join(' ');
  if (/\b(build|generate|codegen|compile|migrate|setup|prepare|install)\b/.test(words)) return 'prepare';
  for (const name of [words, stepName]) {
    if (CHECK_WORDS.test(name)) return 'check';
    if (TEST_WORDS.test(name)) return 'test';
  }
  return 'prepare';
}

function whyNot(text: string, kind: JobCommand['kind']): string | undefined {
  const programs = programsIn(text);
  const [, reason] = CANNOT_RUN.find(([pattern]) => programs.some((program) => pattern.test(program))) ?? [];
  if (reason || kind === 'install') return reason;
  if (programs.some((program) => PUBLISHES.test(withoutOptions(program)))) return 'It publishes.';
  if (programs.some((program) => ASKS_A_SERVICE.test(withoutOptions(program)))) return 'It needs the network.';
  if (matching(programs, ({ ci }) => ci?.reports).length > 0) return 'It only makes a report or a package.';
  return undefined;
}

/** The step's script, or what its action would run. An `Error` says why there is none. */
function scriptOf(step: Step, job: Job): string | Error {
  const stand = ECOSYSTEMS.map(({ ci }) => ci?.actions?.[step.action ?? '']).find(Boolean);
  const script = stand?.(knownInputs(step)) ?? step.script;
  if (script === undefined) return NEEDLESS_ACTION.test(step.action ?? '') ? '' : new Error('It is an action.');
  const used = Object.entries(job.env).flatMap(([name, value]) => (`${script}`.includes(name) ? value : []));
  const unknown = [script, step.folder, ...used, ...Object.values(step.env)].filter((each) => each instanceof Unknown);
  if (unknown.some(({ isSecret }) => isSecret)) return new Error('It needs a secret.');
  const needed = [script, step.folder, ...used].find((each) => each instanceof Unknown);
  if (needed) return new Error(`It needs ${needed.path}, which only GitHub knows.`);
  return /^((ba)?sh( |$)|$)/.test(step.shell) || stand ? script : new Error(`It runs in ${step.shell}.`);
}

const knownInputs = (step: Step): Record<string, string> =>
  Object.fromEntries(
    Object.entries(step.with).flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : [])),
  );

/** What `echo NAME=value >> $GITHUB_ENV` or `echo folder >> $GITHUB_PATH` does to later steps. */
function exportOf(statement: string): string | undefined {
  const [, , , file] = TO_RUNNER_FILE.exec(statement) ?? [];
  const value = /^echo (.+)$/.exec(statement.replace(TO_RUNNER_FILE, ''))?.[1];
  if (!value) return undefined;
  if (file === 'PATH') return `export PATH=${value}:"$PATH"`;
  return file === 'ENV' && /^["']?\w+=/.test(value) ? `export ${value}` : undefined;
}

function versionsOf(job: Job, source: string): PinnedToolchain[] {
  return ECOSYSTEMS.flatMap(({ toolchain }) => {
    const asked = job.steps.map((step) => toolchain?.versionInStep?.(step.action ?? '', knownInputs(step), step.ref));
    // Of several lines, the last becomes the default.
    const version = asked.find(Boolean)?.trim().split('\n').at(-1);
    return toolchain && version ? [{ toolchain, version, source }] : [];
  });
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
    const statements = statementsOf(script);
    const context = [...exported];
    let folder = joinPath(posix.relative(workspace, posix.resolve(workspace, `${step.folder}`)));
    for (const statement of statements) {
      const text = statement.replace(TO_RUNNER_FILE, '');
      const words = simpleCommands(text);
      const programs = programsIn(text);
      const target = /^cd ([\w./-]+)$/.exec(text)?.[1];
      const variable = exportOf(statement);
      if (variable) exported.push(variable);
      else if (target && !context.some((line) => /^(cd|pushd) /.test(line))) {
        folder = joinPath(posix.relative(workspace, posix.resolve(workspace, folder, target)));
      } else if (
        SETS_UP_SHELL.test(text) ||
        /^(cd|pushd|popd)\b|^\w+=\$\(/.test(text) ||
        words.flat().every(isAssignment)
      ) {
        context.push(text);
      } else if (
        /[^\d>]>/.test(text) ||
        programs.some(
          (program) => !ONLY_PRINTS.test(program) && matching([program], ({ ci }) => ci?.needless).length === 0,
        )
      ) {
        const kind = kindOf(text, statements.length === 1 ? step.name : '');
        const mayFail = (step.mayFail || /\|\| *(true|:|exit 0)$/.test(text)) && kind !== 'install';
        const reason = whyNot(text, kind) ?? (mayFail ? 'CI lets it fail.' : undefined);
        if (reason) leftOut.push({ what: text, source, reason });
        else commands.push({ kind, text, folder, context: [...context], env: knownValues(step.env) });
      }
    }
  }
  const versions = versionsOf(job, source);
  const used = new Set(scripts.flatMap(languagesOf));
  const languages = ECOSYSTEMS.filter(
    (each) => used.has(each) || versions.some(({ toolchain }) => toolchain === each.toolchain),
  );
  return { job, source, languages, versions, env: knownValues(job.env), commands, leftOut };
}

/** One shell line, from the top of the repository, that runs `text` where and as the job would. */
export function lineOf({ folder, context, env }: Omit<JobCommand, 'kind' | 'text'>, text: string): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${shellQuote(value)}`);
  const before = [...(variables.length > 0 ? [`export ${variables.join(' ')}`] : []), ...context];
  const isCompound = /[\n;]|\|\|/.test(text);
  const body = isCompound ? `(set -e\n${text}\n)` : text;
  return inFolder(folder, [...before, body].join(' && '));
}
