import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../sandbox/environment.ts';
import type { Toolchain } from '../ecosystem.ts';
import { firstWord } from '../manifests.ts';
import { trustStoreOptions } from './trust-store.ts';

const NO_SETTINGS = '<settings/>\n';

/** The JVM ignores the usual variables, and Maven 3.9 in turn the JVM's. */
function proxyOptions({ hostname, port }: URL): string[] {
  const schemes = ['http', 'https'].map((scheme) => `-D${scheme}.proxyHost=${hostname} -D${scheme}.proxyPort=${port}`);
  return [...schemes, '-Daether.connector.http.useSystemProperties=true'];
}

/** A runner always sets `JAVA_HOME`, and plugins such as Javadoc's need it. A version manager's shim has no home. */
function homeOnPath(path = ''): string | undefined {
  const javac = findProgram('javac', path.split(':'));
  const home = javac && join(realpathSync(javac), '../..');
  return home && existsSync(join(home, 'release')) ? home : undefined;
}

export const toolchain: Toolchain = {
  tool: 'java',
  setupAction: 'actions/setup-java',
  versionCommand: 'java -version',
  // Java 8 calls itself 1.8.
  versionPattern: /version "(?:1\.(?=\d))?([\d.]+)/,
  pins: { '.java-version': firstWord, '.sdkmanrc': (text) => /^java=(\S+)/m.exec(text)?.[1] },
  // Vendors number updates differently, so only the feature release counts: temurin-21.0.2, 17.0.9-tem.
  rangeOf: (version) => /(?:^|-)(?:1\.)?(\d+)/.exec(version)?.[1],
  versionInStep: ({ action, inputs }) => (action === 'actions/setup-java' ? inputs['java-version'] : undefined),
  homes: '"$RUNNER_TOOL_CACHE"/Java_*/*/*/ /usr/lib/jvm/*/',
  programs: ['java', 'javac', 'jar', 'javadoc'],
  homeVariable: 'JAVA_HOME',
  complaints:
    /Detected (Maven|JDK) [Vv]ersion.*|requires Maven version \S+|release version \d+ not supported|invalid (target|source) release: \S+|Cannot find a Java installation.*/,
  downloaders: /\b(maven|mvnw?|gradlew?)\b/,
  registries: () => import('./registries.ts'),
  logins: () => import('./logins.ts'),
  sandbox: {
    folderVariables: ['JAVA_HOME'],
    prefixMarks: ['lib/jvm.cfg', 'bin/m2.conf'],
    etcEntries: /^(java.*|\.java|maven)$/,
    credentialFiles: {
      'conf/settings.xml': NO_SETTINGS,
      '/etc/maven/settings.xml': NO_SETTINGS,
      '/usr/share/maven/conf/settings.xml': NO_SETTINGS,
    },
    async variables({ env, proxyUrl, bundle, folder }) {
      const options = [
        // Without a sandbox, the JVM would take the real one from the system's accounts.
        ...(proxyUrl ? proxyOptions(new URL(proxyUrl)) : [`-Duser.home="${env.HOME}"`]),
        ...(await trustStoreOptions(bundle, folder)),
      ];
      const home = env.JAVA_HOME ?? homeOnPath(env.PATH);
      return {
        ...(home && { JAVA_HOME: home }),
        JAVA_TOOL_OPTIONS: [...options, env.JAVA_TOOL_OPTIONS].join(' ').trim(),
      };
    },
  },
};
