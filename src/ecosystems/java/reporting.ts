import type { Reporting } from '../reports/types.ts';

export const reporting: Reporting = {
  junitPaths: /(^|\/)((surefire|failsafe)-reports|test-results\/[^/]+)\/TEST-[^/]+$/,
  // With its results in place, Gradle would call the tests up to date and run none.
  start: "find . -name src -prune -o -path '*/build/test-results/*' -name 'TEST-*.xml' -exec rm -f {} +",
  runs: /^(mvnw?(?!.*(?<!javadoc\.|spdx\.)[sS]kip) (.* )?(test|verify|package|install)|gradlew?(?!.* -x ) (.*[ :])?(test|check|build))( |$)/,
};
