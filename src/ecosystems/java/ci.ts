import type { CiCommands } from '../ecosystem.ts';

/** Plugins that read from the web as they write a document, with the option that turns each off. */
const ONLINE_PLUGINS = [
  ['maven-javadoc-plugin', '-Dmaven.javadoc.skip'],
  ['spdx-maven-plugin', '-Dspdx.skip'],
] as const;

/** Maven with its default goal or a phase, so that something is left to check without such a plugin. */
const BUILDS = /((?:^|&& |\n)(?:\.\/)?mvnw?)(?=( -\S+)*$|( [^\s&]+)*? (test|verify|package|install)( |$))/;

export const ci: CiCommands = {
  programs: /^(mvnw?|gradlew?)( |$)/,
  installs: /^mvnw? .*dependency:(go-offline|resolve)/,
  // The command that tests also compiles.
  needless: /^chmod \+x (\.\/)?(mvnw|gradlew)$|^mvnw?(?!.*\binstall\b) .*(skipTests|maven\.test\.skip)(?!=false)/,
  // With no goal, Maven runs the project's default one.
  tests: /^mvnw?( -\S+)*$/,
  reports: /^(mvnw?|gradlew?)(?!.* (test|verify|package|install|check|build)( |$)) .*(\bsite\b|[rR]eport)/,
  // Maven stops at the first failure, so later modules and checks would never run.
  withoutDownload(command, output) {
    const failed = /Failed to execute goal [\w.-]+:([\w.-]+):/.exec(output)?.[1];
    const [part, option = ''] = ONLINE_PLUGINS.find(([plugin]) => plugin === failed) ?? [];
    const rest = command.replace(BUILDS, `$1 ${option}`);
    return part && !command.includes(option) && rest !== command ? { part, command: rest } : undefined;
  },
  adapt: (text) => [{ command: text.replace(/\bgradlew?(?!.*--no-daemon)(?= )/, '$& --no-daemon') }],
};
