/** One tree of a repository, read without running anything from it. */
export interface RepoFiles {
    readonly paths: readonly string[];
    read(path: string): Promise<string | undefined>;
}
/** A test file that a change adds or edits. */
export interface TestTarget {
    path: string;
    /** Its text at head, for runners that select by test name. */
    text: string;
}
/** 1-based and inclusive. */
export interface LineRange {
    start: number;
    end: number;
}
/** How one language's tests read, line by line. */
export interface TestSyntax {
    /** Matches a test's declaration, with its name in the group `name`. */
    declaration: RegExp;
    /** Matches a way of skipping a test, expecting it to fail, or running only others. */
    skip: RegExp;
    assertion: RegExp;
    /** Matches a line that holds only a comment. */
    comment: RegExp;
}
/** What a runner's output says about its run. */
export interface TestReport {
    failedTests: string[];
    /** Something could not be imported or compiled. */
    failedToLoad: boolean;
    /** The runner said that it ran no test. */
    ranNothing: boolean;
}
/** How to build and test a repository: its settings where it has them, and otherwise what was detected. */
export interface Project {
    readonly ecosystems: readonly string[];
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
    installCommand(packages: readonly string[], folder: string): string | undefined;
    /** A manifest, lockfile or package manager's configuration: setup must run again when it changes. */
    isManifest(path: string): boolean;
    /** `test` is a file that a runner runs; `support` is a fixture, snapshot or helper. */
    roleOf(path: string): 'test' | 'support' | 'source' | 'docs';
    /** The lines of a source file that are tests, in languages that keep them there. */
    inlineTests(path: string, text: string): LineRange[];
    testSyntax(path: string): TestSyntax | undefined;
    /** The parts of a file that decide what the tests and checks do, by name, such as a manifest's scripts. */
    checkDefinitions(path: string, text: string): Record<string, string>;
    readReport(output: string): TestReport;
}
