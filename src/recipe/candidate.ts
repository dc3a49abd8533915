// Puts the chosen jobs together into one recipe, which has yet to be tried.
import type { Settings } from '../contract/settings.ts';
import { identityOf, programsIn } from '../ecosystems/called-scripts.ts';
import { isAssignment, simpleCommands } from '../ecosystems/commands.ts';
import type { AdaptedCommand } from '../ecosystems/ecosystem.ts';
import { nearest } from '../ecosystems/folders.ts';
import { ECOSYSTEMS } from '../ecosystems/list.ts';
import { type Check, emptyRecipe, type Line, type Recipe, rootKey } from '../ecosystems/recipe.ts';
import type { FoundRoot } from '../ecosystems/roots.ts';
import type { WorkflowJob } from './choose-jobs.ts';
import { type JobCommand, lastIndexOf, lineOf } from './job.ts';
import { languagesOf } from './purpose.ts';
import { localService } from './services.ts';

export interface SetupLine extends Line {
  /** The root whose dependencies it installs, in place of the manifests' command. */
  installs?: string | undefined;
}

/** An `AdaptedCommand` as whole shell lines. */
interface AdaptedLines {
  line: string;
  setup: string | undefined;
  parts: { list: string; named(name: string): AdaptedLines } | undefined;
}

export interface CandidateCheck extends Check {
  /** The roots that it tests: a guess, until it has been tried. */
  roots: string[];
  /** The files in which it was seen to pass a test. */
  reached?: string[];
  /** The setup command without which it cannot run. */
  needs: string | undefined;
  parts?: AdaptedLines['parts'];
}

export interface Candidate extends Recipe {
  setup: SetupLine[];
  checks: CandidateCheck[];
  /** The checks that turned out not to run here. */
  dropped: CandidateCheck[];
}

export function dropChecks(recipe: Candidate, isDropped: (check: CandidateCheck) => boolean): void {
  recipe.dropped.push(...recipe.checks.filter(isDropped));
  recipe.checks = recipe.checks.filter((check) => !isDropped(check));
}

/** Some workflows run one tool with a dozen sets of options, and a proof runs each at both ends. */
const MAX_VARIANTS = 3;

const addOnce = <Item extends Line>(lines: Item[], line: Item) => {
  if (!lines.some(({ command }) => command === line.command)) lines.push(line);
};

function providersFor(text: string): string[] {
  const programs = simpleCommands(text).map((words) => words.find((word) => !isAssignment(word)));
  const providers = ECOSYSTEMS.flatMap(({ ci }) => Object.entries(ci?.providers ?? {}));
  return providers.flatMap(([program, line]) => (programs.includes(program) ? line : []));
}

export class CandidateBuilder {
  readonly candidate: Candidate = { ...emptyRecipe(), setup: [], checks: [], dropped: [] };
  readonly #roots: readonly FoundRoot[];
  readonly #settings: Settings;
  readonly #workspace: string;
  #hasEnv = false;

  constructor(roots: readonly FoundRoot[], settings: Settings, workspace: string) {
    this.#roots = roots;
    this.#settings = settings;
    this.#workspace = workspace;
  }

  /** Every command of the setup that is declared for agents is setup, whatever it looks like. */
  addAgentSetup(job: WorkflowJob): void {
    const commands = job.commands.map((command) =>
      command.kind === 'service' ? command : { ...command, kind: 'install' as const },
    );
    this.addJob({ ...job, commands });
    this.#hasEnv = false;
  }

  addJob(job: WorkflowJob): void {
    const { candidate } = this;
    const { source, commands, paths } = job;
    candidate.leftOut.push(...job.leftOut);
    this.#addServices(job);
    const ownEnv = this.#shareEnv(job);
    const lastOf = (...kinds: JobCommand['kind'][]) => lastIndexOf(commands, ...kinds);
    const runsTests = lastOf('test') >= 0;

    for (const [index, given] of commands.entries()) {
      const command = { ...given, env: { ...ownEnv, ...given.env } };
      const isBuild = /\bbuild\b/.test(command.text);
      if (command.kind !== 'service' && index > lastOf('test', 'check') && lastOf('test', 'check') >= 0 && !isBuild) {
        candidate.leftOut.push({ what: command.text, source, reason: 'No check comes after it.' });
        continue;
      }
      for (const { line, setup, parts } of this.#adapt(job, command)) {
        if (setup) this.#addSetup({ command: setup, source });
        if (command.kind === 'service') {
          candidate.services[programsIn(command.text)[0] ?? line] = { start: line, source };
        } else if (command.kind === 'install') {
          this.#addSetup({ command: line, source, installs: this.#installedBy(command) });
        } else if (command.kind === 'prepare' && index < lastOf(runsTests ? 'test' : 'check')) {
          if (index < lastOf('install')) this.#addSetup({ command: line, source });
          if (!(this.#settings.test && this.#settings.checks)) addOnce(candidate.build, { command: line, source });
        } else if (
          candidate.checks.filter((each) => identityOf(each.command) === identityOf(line)).length >= MAX_VARIANTS &&
          languagesOf(line).length > 0
        ) {
          candidate.leftOut.push({
            what: command.text,
            source,
            reason: `It already runs in ${MAX_VARIANTS} other ways.`,
          });
        } else if (!this.#settings.checks) {
          const roots = command.kind === 'test' ? this.#rootsOf(command).map(rootKey) : [];
          addOnce(candidate.checks, {
            command: line,
            source,
            paths,
            runsTests: command.kind === 'test',
            roots,
            needs: setup,
            parts,
          });
        }
      }
    }
  }

  #addSetup(line: SetupLine): void {
    const { setup } = this.candidate;
    if (this.#settings.setup || (line.installs && setup.some(({ installs }) => installs === line.installs))) return;
    addOnce(setup, line);
  }

  #addServices({ job, source }: WorkflowJob): void {
    if (Object.keys(this.#settings.services).length > 0) return;
    for (const [name, container] of Object.entries(job.services)) {
      const service = localService(container);
      if (service) this.candidate.services[name] ??= { ...service, source };
      else {
        const reason = `No local program is known for ${container.image}. Start one under \`services\`.`;
        this.candidate.leftOut.push({ what: `the service ${name}`, source, reason });
      }
    }
  }

  /** The first job's variables serve every command, the model's included. Gives those that stay a later job's own. */
  #shareEnv({ job, env, source, commands }: WorkflowJob): Record<string, string> {
    const shared = this.candidate.env;
    const runner = { GITHUB_WORKSPACE: this.#workspace, RUNNER_TEMP: '/tmp', RUNNER_OS: 'Linux' };
    const mentioned = Object.entries(runner).filter(([name]) =>
      job.steps.some(({ script }) => `${script}`.includes(name)),
    );
    const ofTests = commands.find(({ kind }) => kind === 'test')?.env;
    const own = this.#hasEnv ? [] : Object.entries({ CI: 'true', ...env, ...ofTests });
    for (const [name, value] of [...mentioned, ...own]) shared[name] ??= { value, source };
    this.#hasEnv = true;
    return env;
  }

  #adapt({ languages, source }: WorkflowJob, command: JobCommand): AdaptedLines[] {
    const entering = languages.flatMap((language) => {
      const own = this.#roots.filter(({ ecosystem }) => ecosystem === language);
      const environment = language.ci?.environment?.((nearest(own, command.folder)[0] ?? own[0])?.folder ?? '');
      if (!environment) return [];
      if (this.#settings.setup) return `{ ${environment.enter} 2>/dev/null || true; }`;
      this.#addSetup({ command: environment.create, source });
      return environment.enter;
    });
    const env = Object.entries(command.env).filter(([name, value]) => this.candidate.env[name]?.value !== value);
    const whole = (text: string) =>
      [...entering, lineOf({ ...command, env: Object.fromEntries(env) }, text)].join(' && ');
    const text = command.text.replace(/\s*&$/, '');
    for (const provider of providersFor(text)) {
      if (!this.candidate.setup.some((line) => line.command.includes(provider)))
        this.#addSetup({ command: [...entering, provider].join(' && '), source });
    }
    const adapted: AdaptedCommand[] = languagesOf(text)[0]?.ci?.adapt?.(text) ?? [
      { command: this.#repeatable(text, command.folder) },
    ];
    for (const [name, value] of adapted.flatMap((each) => Object.entries(each.env ?? {})))
      this.candidate.env[name] ??= { value, source };
    const asLines = ({ command: own, setup, parts }: AdaptedCommand): AdaptedLines => ({
      line: whole(own),
      setup: setup && whole(setup),
      parts: parts && { list: whole(parts.list), named: (name) => asLines(parts.named(name)) },
    });
    return adapted.map(asLines);
  }

  /** The same snapshot serves every tree, so a step must not mind or trust what an earlier run left. */
  #repeatable(text: string, folder: string): string {
    const compiles = this.#roots.some((root) => root.tool === 'make' && root.folder === folder);
    return text.replace(/^mkdir (?!-)/, 'mkdir -p ').replace(/^make(?= |$)/, compiles ? 'make --always-make' : 'make');
  }

  #installedBy({ text, folder }: JobCommand): string | undefined {
    const [program = ''] = programsIn(text);
    const root = this.#roots.find((each) => each.folder === folder && each.ecosystem.ci?.installsAll?.test(program));
    return root && rootKey(root);
  }

  /** A command in no known language, such as `make test`, is taken to test what lies in its folder. */
  #rootsOf({ text, folder }: JobCommand): FoundRoot[] {
    const languages = languagesOf(text);
    const own = this.#roots.filter(({ ecosystem }) => languages.length === 0 || languages.includes(ecosystem));
    return nearest(own, folder);
  }
}
