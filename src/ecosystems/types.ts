import type { Settings } from '../contract/settings.ts';
import type { Recipe } from './recipe.ts';
import type { Reporting } from './reports/types.ts';
import type { TestSyntax } from './syntax.ts';

/** One tree of a repository, read without running anything from it. */
export interface RepoFiles {
  readonly paths: readonly string[];
  read(path: string): Promise<string | undefined>;
}

/** A test file to run. */
export interface TestTarget {
  path: string;
  /** For runners that select by test name. */
  text: string;
  /** The tests in it that are wanted, where the others are not. A runner may run them all. */
  only?: readonly string[] | undefined;
}

/** 1-based and inclusive. */
export interface LineRange {
  start: number;
  end: number;
}

/** How to build and test a repository: each part from its settings, else its recipe, else its manifests. */
export interface Project {
  readonly paths: readonly string[];
  readonly ecosystems: readonly string[];
  readonly recipe: Recipe;
  readonly services: Settings['services'];
  /** Where one of the project's commands came from, such as "the settings" or a workflow's job. */
  sourceOf(command: string): string;
  /** Installs dependencies, with the network. All commands are shell lines that run from the repository's root. */
  readonly setup: readonly string[];
  /** Variables for every command, and those that keep package managers off the network after setup. */
  readonly env: Readonly<Record<string, string>>;
  readonly offlineEnv: Readonly<Record<string, string>>;
  /** Rebuilds generated output for the packages that these paths affect. */
  build(changedPaths: readonly string[]): string[];
  checks(changedPaths: readonly string[]): string[];
  /** Runs just these tests. Empty when no runner is known for them. */
  testCommands(targets: readonly TestTarget[]): string[];
  /** Adds dependencies to the package in `folder`; undefined when no package manager is known there. */
  installCommand(packages: readonly string[], folder: string, dev?: boolean): string | undefined;
  /** A manifest, lockfile or package manager's configuration: setup must run again when it changes. */
  isManifest(path: string): boolean;
  /** `test` is a file that a runner runs; `support` is a fixture, snapshot or helper. */
  roleOf(path: string): 'test' | 'support' | 'source' | 'docs';
  testSyntax(path: string): TestSyntax | undefined;
  /** The parts of a file that decide what the tests and checks do, by name, such as a manifest's scripts. */
  checkDefinitions(path: string, text: string): Record<string, string>;
  /** What makes the runners behind a command report, and whether the command itself is one that must. */
  reportingFor(command: string): { hooks: Reporting[]; expected: boolean };
  /** Tells whether a file lies in a package that these paths affect. */
  affectedBy(changedPaths: readonly string[]): (path: string) => boolean;
}
