import type { CiCommands } from '../ecosystem.ts';

export const ci: CiCommands = {
  programs: /^(mvnw?|gradlew?)( |$)/,
  installs: /^mvnw? .*dependency:(go-offline|resolve)/,
  // The command that tests also compiles.
  needless: /^chmod \+x (\.\/)?(mvnw|gradlew)$|^mvnw?(?!.*\binstall\b) .*(skipTests|maven\.test\.skip)(?!=false)/,
  // With no goal, Maven runs the project's default one.
  tests: /^mvnw?( -\S+)*$/,
  reports: /^(mvnw?|gradlew?)(?!.* (test|verify|package|install|check|build)( |$)) .*(\bsite\b|[rR]eport)/,
  adapt: (text) => [{ command: text.replace(/\bgradlew?(?!.*--no-daemon)(?= )/, '$& --no-daemon') }],
};
