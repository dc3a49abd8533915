import type { ToolchainNeeds } from '../sandbox/types.ts';
import type { Folder } from './folders.ts';
import type { Login, LoginSources } from './logins.ts';
import type { MachineTools, Sources } from './machine-tools.ts';
import type { Reporting } from './reports/types.ts';
import type { TestSyntax } from './syntax.ts';
import type { RepoFiles, TestTarget } from './types.ts';

/** A folder with one package manager or build tool. Its paths and commands are relative to that folder. */
export interface Root {
  /** Empty at the top of the repository. */
  folder: string;
  tool: string;
  /** Folders, from the top of the repository, that it takes code from by path. */
  dependsOn?: readonly string[];
  /** The shell lines behind its checks, such as a package's scripts, with the folder that each runs in. */
  scripts?: readonly Script[];
  setup: readonly string[];
  /** What can take the place of the last command of `setup`, and installs less. */
  onlyForTests?: string | undefined;
  /** The part of `setup` that gets the package manager itself. */
  provide?: readonly string[];
  /** Removes what was compiled or copied from the base's sources, which another tree's tests could otherwise run. */
  clean?: readonly string[];
  /** For this and `checks`, no paths means the whole root. */
  build?(changedPaths: readonly string[]): string[];
  checks(changedPaths: readonly string[]): string[];
  /** In a workspace, whether those checks take in the member that holds `path`. */
  reaches?(changedPaths: readonly string[], path: string): boolean;
  testCommands(targets: readonly TestTarget[]): string[];
  installCommand?(packages: readonly string[], folder: string, dev: boolean): string;
}

export interface Script {
  folder: string;
  line: string;
}

/** The compiler or interpreter, as a machine has it and a repository asks for it. */
export interface Toolchain {
  tool: string;
  /** Its other name in `.tool-versions`. */
  alias?: string;
  /** What installs it in a workflow. */
  setupAction: string;
  versionCommand: string;
  /** Has the version, in what `versionCommand` prints, as its first group. */
  versionPattern: RegExp;
  /** Reads the version that a file asks for, by the file's name. */
  pins: Readonly<Record<string, (text: string) => unknown>>;
  /** Turns such a version into a range in npm's notation. */
  rangeOf?(version: string): string | undefined;
  /** The version that a workflow's step installs, if it is that kind of step. */
  versionInStep(step: {
    action: string;
    inputs: Readonly<Record<string, string>>;
    ref: string | undefined;
    env: Readonly<Record<string, string>>;
    script: string;
  }): string | undefined;
  /** Shell patterns for the folders, each with a `bin`, in which a machine may keep its versions. */
  homes: string;
  /** What is put on PATH from there, and the variable that names the folder. */
  programs: readonly string[];
  homeVariable?: string;
  /** Takes the version at hand, for a tool that would otherwise insist on one that cannot be had. */
  fallbackVariable?: string;
  /** Has the language's own manager install a version in the home folder, and prints its folder last. */
  fetch?(version: string): string | undefined;
  /** How its tools say that a part of them is absent or too old. */
  complaints: RegExp;
  /** Matches a command that may download from its registries. */
  downloaders: RegExp;
  registries(): Promise<{ findSources(tools: MachineTools): Promise<Sources> }>;
  /** Reads the credentials that its tools take in forms of their own. */
  logins?(): Promise<{ findLogins(sources: LoginSources): Promise<Login[]> }>;
  sandbox: ToolchainNeeds;
}

/** A command that formats the files put in place of `{files}`, run from the folder that configures it. */
export interface Formatter {
  command: string;
  files: RegExp;
}

export interface Formatting {
  /** Matches a command that would take any file for one in this language. */
  programs?: RegExp;
  formatterIn(folder: Folder): Promise<Formatter | undefined>;
}

export interface AdaptedCommand {
  command: string;
  /** What must run first, with the network. */
  setup?: string;
  /** Variables that every other command should have too. */
  env?: Record<string, string> | undefined;
  /** For a command that runs several environments: what prints their names, and the command for one of them. */
  parts?: { list: string; named(name: string): AdaptedCommand };
}

/** How a language's tools appear in a workflow. Each pattern is for a simple command, from its program's bare name. */
export interface CiCommands {
  programs: RegExp;
  installs?: RegExp;
  /** Installs all of a root's dependencies, so that the manifests' own command is not needed. */
  installsAll?: RegExp;
  /** Does nothing that is needed here. */
  needless?: RegExp;
  prepares?: RegExp;
  checks?: RegExp;
  /** Beside those in `Reporting.runs`. */
  tests?: RegExp;
  reports?: RegExp;
  /** The script that does an action's work, from its inputs. */
  actions?: Readonly<Record<string, (inputs: Readonly<Record<string, string>>) => string>>;
  /** Spells out what a variable chooses, since commands are told apart by their words. */
  withVariables?(text: string, env: Readonly<Record<string, string>>): string;
  /** Gets a program that runners have, or that an action which we do not know installed. */
  providers?: Readonly<Record<string, string>>;
  /** Makes a command fit for a read-only machine, and for many trees on one setup. */
  adapt?(text: string): AdaptedCommand[];
  /** Gives a command for a few files the options without which the suite's commands would skip them. */
  withOptionsOf?(command: string, suite: readonly string[]): string;
  /** For a command that stopped at a host it cannot reach: the same without that part, if the rest can do without. */
  withoutDownload?(command: string, output: string): { part: string; command: string } | undefined;
  /** What a job's commands run in, for the root in `folder`. */
  environment?(folder: string): { create: string; enter: string };
  /** A file that says how tests run, for a repository whose workflows do not. */
  declared?(top: Folder): Promise<{ path: string; script: string } | undefined>;
}

/** A language and its tools. Only `findRoots` needs a manifest. */
export interface Ecosystem {
  toolchain?: Toolchain;
  sourceFiles: RegExp;
  manifests: RegExp;
  /** Tells tests from other source files, given the base tree's paths as a hint of the repository's habits. */
  testMatcher(paths: readonly string[]): (path: string) => boolean;
  /** Test helpers that live outside test folders. */
  supportFiles?: RegExp;
  syntax?: TestSyntax;
  reporting?: Reporting;
  ci?: CiCommands;
  formatting?: Formatting;
  /** Where a package's dependencies put their programs. */
  toolFolder?: string;
  /** Packages that are development dependencies unless the model says otherwise. */
  devPackages?: RegExp;
  env?: Readonly<Record<string, string>>;
  offlineEnv?: Readonly<Record<string, string>>;
  /** For an install that a dependency's own script stopped, the same install that goes on past such scripts. */
  lenientInstall?(command: string, output: string): string | undefined;
  /** Where a workflow's variable makes errors of warnings. `fails` prints something if that stops a root's build. */
  deniedWarnings?: { variables: readonly string[]; option: RegExp; fails: string };
  /** A command that takes a root's packages back to their releases of `DATE_VARIABLE`, and prints those that moved. */
  backdate?: string;
  /** Undefined for a file that is not this ecosystem's. `checks` are the project's commands. */
  checkDefinitions(path: string, text: string, checks: readonly string[]): Record<string, string> | undefined;
  findRoots(files: RepoFiles): Promise<Root[]>;
  /** The language's own runner, for tests outside every root. */
  looseTestCommands?(targets: readonly TestTarget[]): string[];
}
