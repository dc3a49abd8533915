// Tells what a workflow's command is for, from the programs that it runs and the words in it.
import { programsIn } from '../ecosystems/called-scripts.ts';
import type { Ecosystem } from '../ecosystems/ecosystem.ts';
import { ECOSYSTEMS } from '../ecosystems/list.ts';

/** Where one statement does several things, the earliest of these counts. */
const KINDS = ['service', 'test', 'check', 'install', 'prepare'] as const;
export type Kind = (typeof KINDS)[number];

const wordsPattern = (words: string) => new RegExp(`(^|[^a-z])(${words})(?![a-z])`, 'i');
const TEST_WORDS = wordsPattern('(run|unit|rich|c)?tests?|r?specs?|bats|prove|phpunit|rake$|cov|cover|coverage');
const CHECK_WORDS = wordsPattern(
  '[a-z]*(lint|check|fmt)(s|ers?|ing)?|format(ting)?|style|types?|typing|vet|verify|validate|pre-commit|rubocop|mypy|pyright|clippy',
);
const UNCHANGED = /^git (diff .*--(exit-code|quiet)|status .*--porcelain)/;
const INSTALLS = /^(curl|wget|chmod|git (clone|submodule|lfs))( |$)|^(mkdir|cp|mv|ln) .* "?(~|\$HOME)\/\S*$/;
const INSTALL_SCRIPT = /^((make|just|task|(ba)?sh) (\S*\/)?)?(install|bootstrap|deps|requirements)[\w.-]*( |$)/;
const HANDLES_FILES = /^(mkdir|cp|mv|rm|ln|touch|sed|tar|unzip) /;
const SHELL_SYNTAX = /^(\[\[?|test|for|case|fi|done|esac|exit|cd|pushd|[{}!])( |$)/;
const ONLY_PRINTS =
  /^(echo|printf|ls|cat|pwd|env|printenv|which|whoami|uname|date|nproc|df|true|set|shopt|sleep|git (config|log|status$))( |$)|^\S+( -m \S+)? (--?version|version|-[vV]|-VV)$/;

const CANNOT_RUN: readonly [program: RegExp, reason: string][] = [
  [/^(sudo|apt|apt-get|dpkg|dnf|yum|apk|snap|brew|systemctl|service)( |$)/, 'It needs root.'],
  [/^(docker|docker-compose|podman|kind|minikube|cross)( |$)/, 'It needs containers.'],
  [/^(gh|git (push|fetch|pull|commit))( |$)/, 'It needs GitHub.'],
  [/^(nvm|pyenv|rvm|sdk) /, 'The recipe chooses the toolchain itself.'],
];
const PUBLISHES = /(^| )(\S+:)?(publish|deploy|release|upload|semantic-release|twine|codecov|coveralls)(:\S+)?( |$)/;
const ASKS_A_SERVICE = /\b(audit|(go)?vulncheck|linkcheck|snyk|sonar|npm view)\b/;
const ABOUT_THE_EVENT = /\$\{?(GITHUB_(BASE_REF|HEAD_REF|EVENT_PATH))\b(?!:?-)/;
const MEASURES_SPEED = /^((p?npm|bun)( run)? |make )?((test|run)[:-])?(perf|bench(marks?)?)$/;
const SIDE_WORK =
  /(^|[^a-z])(bench\w*|perf(ormance)?|fuzz\w*|docs?|documentation|release|publish|deploy|nightly|miri|msrv|minimal|autofix|codeql|browsers?|wheels?|downstream|audit)(?![a-z])/i;

/** Whether the name of a job or an environment says that it does not test or check a change. */
export const isSideWork = (name: string): boolean => SIDE_WORK.test(name);

const knownAs = (program: string, pattern: (language: Ecosystem) => RegExp | undefined) =>
  ECOSYSTEMS.some((language) => pattern(language)?.test(program));

const programsOf = (text: string) =>
  programsIn(text).map((program) => program.replace(/^((if|elif|then|else|do|while|!) )+/, ''));
const withoutOptions = (program: string) => program.replace(/ -\S+/g, '');
const isIdle = (program: string) => ONLY_PRINTS.test(program) || knownAs(program, ({ ci }) => ci?.needless);

/** The languages whose tools a command runs. A wrapper such as `uv run` speaks for a program that we do not know. */
export function languagesOf(text: string): Ecosystem[] {
  const running = (programs: readonly string[]) =>
    ECOSYSTEMS.filter(({ ci }) => programs.some((program) => ci?.programs.test(program)));
  const known = running(programsOf(text));
  return known.length > 0 ? known : running([text]);
}

export const isNeedless = (text: string): boolean => !/[^\d>]>|^\w+=/.test(text) && programsOf(text).every(isIdle);

function kindInName(name: string): Kind | undefined {
  if (CHECK_WORDS.test(name)) return 'check';
  return TEST_WORDS.test(name) ? 'test' : undefined;
}

function kindOfProgram(program: string): Kind | undefined {
  if (knownAs(program, ({ ci }) => ci?.installs) || INSTALLS.test(program) || INSTALL_SCRIPT.test(program))
    return 'install';
  if (knownAs(program, ({ ci }) => ci?.prepares) || HANDLES_FILES.test(program)) return 'prepare';
  if (knownAs(program, ({ ci }) => ci?.checks) || UNCHANGED.test(program)) return 'check';
  if (knownAs(program, ({ ci }) => ci?.tests) || knownAs(program, ({ reporting }) => reporting?.runs)) return 'test';
  const words = withoutOptions(program);
  if (/\b(build|generate|codegen|compile|migrate|setup|prepare|install)\b/.test(words)) return 'prepare';
  return kindInName(words);
}

/** `stepName` speaks only for a command that says nothing itself. */
export function kindOf(text: string, stepName: string): Kind {
  if (text.endsWith('&')) return 'service';
  const kinds = programsOf(text)
    .filter((program) => !isIdle(program) && !SHELL_SYNTAX.test(program))
    .map(kindOfProgram);
  const failsOnPurpose = /\bexit [1-9]/.test(text) ? 'check' : 'prepare';
  return KINDS.find((kind) => kinds.includes(kind)) ?? kindInName(stepName) ?? failsOnPurpose;
}

/** Why a command is left out, if it is. */
export function whyNot(text: string, kind: Kind): string | undefined {
  const programs = programsOf(text);
  const [, reason] = CANNOT_RUN.find(([pattern]) => programs.some((program) => pattern.test(program))) ?? [];
  if (reason) return reason;
  const variable = kind === 'check' && ABOUT_THE_EVENT.exec(text)?.[1];
  if (variable) return `It needs ${variable}, which only GitHub knows.`;
  const others = programs.filter((program) => !isIdle(program) && kindOfProgram(program) !== 'install');
  if (others.some((program) => PUBLISHES.test(withoutOptions(program)))) return 'It publishes.';
  if (others.some((program) => ASKS_A_SERVICE.test(withoutOptions(program)))) return 'It needs the network.';
  if (others.length > 0 && others.every((program) => MEASURES_SPEED.test(program))) return 'It only measures speed.';
  const onlyReports = kind !== 'install' && others.some((program) => knownAs(program, ({ ci }) => ci?.reports));
  return onlyReports ? 'It only makes a report or a package.' : undefined;
}
