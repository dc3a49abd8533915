import type { LineRange, RepoFiles, TestSyntax, TestTarget } from './types.ts';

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
  testCommands(targets: readonly TestTarget[]): string[];
  installCommand?(packages: readonly string[], folder: string): string;
}

export interface Script {
  folder: string;
  line: string;
}

/** Each pattern is tried on one line of a runner's output at a time. */
export interface ReportPatterns {
  /** Each has the test's name in the group `name`. */
  failedTest: readonly RegExp[];
  failedToLoad: RegExp;
  ranNothing?: RegExp;
  /** Overrules `ranNothing`, which runners also print for the empty parts of a run. */
  ranSomething?: RegExp;
}

/** A language and its tools. Only `findRoots` needs a manifest. */
export interface Ecosystem {
  sourceFiles: RegExp;
  manifests: RegExp;
  /** Tells tests from other source files, given the base tree's paths as a hint of the repository's habits. */
  testMatcher(paths: readonly string[]): (path: string) => boolean;
  /** Test helpers that live outside test folders. */
  supportFiles?: RegExp;
  syntax?: TestSyntax;
  inlineTests?(text: string): LineRange[];
  report?: ReportPatterns;
  env?: Readonly<Record<string, string>>;
  offlineEnv?: Readonly<Record<string, string>>;
  /** Undefined for a file that is not this ecosystem's. */
  checkDefinitions(path: string, text: string): Record<string, string> | undefined;
  findRoots(files: RepoFiles): Promise<Root[]>;
  /** The language's own runner, for tests outside every root. */
  looseTestCommands?(targets: readonly TestTarget[]): string[];
}
