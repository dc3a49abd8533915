import type { Ecosystem } from '../ecosystem.ts';
import { contains } from '../folders.ts';
import { wholeFile } from '../manifests.ts';
import { findGradleRoots, gradleDefinitions } from './gradle.ts';
import { findMavenRoots, pomDefinitions } from './maven.ts';

/** Maven's JVM and Gradle's launcher seldom live long enough to repay the optimising compiler. Tests run in another. */
const QUICK_START = '-XX:TieredStopAtLevel=1';

export const java: Ecosystem = {
  sourceFiles: /\.(java|kt|groovy)$/,
  manifests:
    /(^|\/)(pom\.xml|\.mvn\/.+|[^/]+\.gradle(\.kts)?|gradle(-wrapper)?\.properties|gradle\.lockfile|[^/]+\.versions\.toml)$/,
  testMatcher: () => (path) =>
    /(^|\/)test\/(.+\/)?(Test(?!Util|Helper|Data|Support|Base)[A-Z]\w*|(?!Abstract)\w*(Tests?|TestCase|IT|Spec))\.\w+$/.test(
      path,
    ),
  syntax: {
    // `@Test` is usually on the line above, so any void method that is not private or a lifecycle hook counts.
    declaration:
      /^\s*(?:@\w+\s+)*(?:public\s+)?(?:void|fun)\s+(?!setUp|tearDown|before|after)`?(?<name>(?<=`)[^`]+|\w+)`?\s*\(/,
    skip: /@(?:[\w.]+\.)?(?:Disabled\w*|Enabled(?:If|On|For)\w*|Ignore)\b|\bassume(?:True|False|That|NotNull)\(|\benabled\s*=\s*false|\bnew SkipException\b/,
    assertion: /\b(?:assert[A-Z]\w*|verify|fail)\s*[({]|^\s*assert\s|^\s*\.(?:is|has|contains)\w*\(/,
    comment: /^\s*(?:\/\/|\/\*|\*)/,
  },
  report: {
    failedTest: [
      /^(?:\[ERROR\] )?(?!Tests run)(?<name>\S.*?)(?: --| ) Time elapsed: .*<<< (?:FAILURE|ERROR)!$/,
      /^(?<name>\w.* > .+) FAILED$/,
    ],
    failedToLoad: /COMPILATION ERROR|^> Task \S*compile\w* FAILED$/,
    ranNothing:
      /No tests (to run|were executed|matching pattern|found for given includes)|Tests are skipped|Tests run: 0,|^> Task \S*:test NO-SOURCE$/,
    ranSomething: /Tests run: [1-9]|^> Task \S*:test$/,
  },
  env: { MAVEN_OPTS: QUICK_START, GRADLE_OPTS: QUICK_START },
  checkDefinitions(path, text) {
    if (/(^|\/)pom\.xml$/.test(path)) return pomDefinitions(text);
    if (/\.gradle(\.kts)?$/.test(path)) return gradleDefinitions(text);
    return /(^|\/)(\.mvn\/(maven|jvm)\.config|junit-platform\.properties)$/.test(path) ? wholeFile(text) : undefined;
  },
  async findRoots(files) {
    const maven = await findMavenRoots(files);
    const gradle = await findGradleRoots(files);
    return [...maven, ...gradle.filter((root) => !maven.some(({ folder }) => contains(folder, root.folder)))];
  },
};
