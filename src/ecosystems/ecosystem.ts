import type { ToolchainNeeds } from '../sandbox/types.ts';
import type { Folder } from './folders.ts';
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
  /** Matches a command that may download from its registries. */
  downloaders: RegExp;
  registries(): Promise<{ findSources(tools: MachineTools): Promise<Sources> }>;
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
  formatting?: Formatting;
  /** Where a package's dependencies put their programs. */
  toolFolder?: string;
  /** Packages that are development dependencies unless the model says otherwise. */
  devPackages?: RegExp;
  env?: Readonly<Record<string, string>>;
  offlineEnv?: Readonly<Record<string, string>>;
  /** Undefined for a file that is not this ecosystem's. */
  checkDefinitions(path: string, text: string): Record<string, string> | undefined;
  findRoots(files: RepoFiles): Promise<Root[]>;
  /** The language's own runner, for tests outside every root. */
  looseTestCommands?(targets: readonly TestTarget[]): string[];
}
