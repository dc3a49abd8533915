import type { Ecosystem } from '../ecosystem.ts';
import { contains } from '../folders.ts';
import { wholeFile } from '../manifests.ts';
import { ci } from './ci.ts';
import { findGradleRoots, gradleDefinitions } from './gradle.ts';
import { findMavenRoots, pomDefinitions } from './maven.ts';
import { reporting } from './reporting.ts';
import { syntax } from './syntax.ts';
import { toolchain } from './toolchain.ts';

/** Maven's JVM and Gradle's launcher seldom live long enough to repay the optimising compiler. Tests run in another. */
const QUICK_START = '-XX:TieredStopAtLevel=1';
/** That costs stack, and javac, which runs in Maven's JVM, would overflow it on a long chain of `+`. */
const DEEP_STACK = '-Xss16m';

export const java: Ecosystem = {
  sourceFiles: /\.(java|kt|groovy)$/,
  manifests:
    /(^|\/)(pom\.xml|\.mvn\/.+|[^/]+\.gradle(\.kts)?|gradle(-wrapper)?\.properties|gradle\.lockfile|[^/]+\.versions\.toml)$/,
  testMatcher: () => (path) =>
    /(^|\/)test\/(.+\/)?(Test(?!Util|Helper|Data|Support|Base)[A-Z]\w*|(?!Abstract)\w*(Tests?|TestCase|IT|Spec))\.\w+$/.test(
      path,
    ),
  toolchain,
  syntax,
  reporting,
  ci,
  env: { MAVEN_OPTS: `${QUICK_START} ${DEEP_STACK}`, GRADLE_OPTS: QUICK_START },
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
