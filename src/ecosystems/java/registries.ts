import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { below, type MachineTools, readIfPresent, type Sources } from '../machine-tools.ts';

const SAMPLE_ARTIFACT = 'junit/junit/4.13.2/junit-4.13.2.jar';

/** Asked offline for a plugin that it lacks, Maven names the repositories that it would have tried. */
async function repositories(tools: MachineTools, settings: readonly string[]) {
  const local = `-Dmaven.repo.local=${join(tools.folder, 'maven')}`;
  const args = ['--batch-mode', '--offline', local, ...settings, 'absent:absent:1:absent'];
  const answer = await tools.ask('mvn', args, { MAVEN_OPTS: '-XX:TieredStopAtLevel=1' });
  return [...answer.matchAll(/Cannot access (\S+) \((https?:[^\s,)]+)/g)].map(([, id = '', url = '']) => ({ id, url }));
}

const mirrorSettings = (url: string) =>
  `<settings><mirrors><mirror>
  <id>machine</id><mirrorOf>central</mirrorOf><url>${url.replaceAll('&', '&amp;')}</url>
</mirror></mirrors></settings>
`;

/** Maven's repositories. Gradle's `mavenCentral()` is Maven's own default, which no mirror setting changes. */
export async function findSources(tools: MachineTools): Promise<Sources> {
  const own = join(tools.env.HOME ?? '/', '.m2/settings.xml');
  const [configured] = await repositories(tools, (await readIfPresent(own)) ? ['--settings', own] : []);
  if (!configured) return { urls: [] };
  const { urls } = await tools.visit(below(configured.url, SAMPLE_ARTIFACT), 'HEAD');
  if (configured.id === 'central') return { urls };

  const blank = join(tools.folder, 'settings.xml');
  await writeFile(blank, '<settings/>');
  const defaults = await repositories(tools, ['--settings', blank, '--global-settings', blank]);
  return {
    urls: [...urls, ...defaults.map(({ url }) => url)],
    homeFiles: { '.m2/settings.xml': mirrorSettings(configured.url) },
  };
}
