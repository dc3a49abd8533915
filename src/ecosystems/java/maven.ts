import { shellJoin } from '../../sandbox/shell.ts';
import type { Root } from '../ecosystem.ts';
import { joinPath, nearest, openFolder, outermost, projectFolders } from '../folders.ts';
import { captures } from '../manifests.ts';
import { affectedMembers, type Member, reachesMembers } from '../members.ts';
import type { RepoFiles } from '../types.ts';
import { className } from './classes.ts';
import { fetchDeclared } from './declared.ts';

const ANY_MODULE = '-Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false';

/** Surefire fetches its provider only when it finds a test class, so this asks every class for a method that none has. */
const FETCH = `test '-Dtest=*#noSuchTest' ${ANY_MODULE} -Dmaven.compiler.failOnError=false`;

/** They belong to the checks. In a run of a few tests they cost time, and would refuse the code that a proof spoils. */
const NO_LINTERS = ['checkstyle', 'spotless.check', 'fmt', 'rat', 'license'].map((name) => `-D${name}.skip`).join(' ');

const NEWER_MAVEN = '3.9.11';
const MAVEN_ARCHIVE = `org.apache.maven:apache-maven:${NEWER_MAVEN}:tar.gz:bin`;
/** Where the build refuses the machine's Maven, that Maven fetches its successor. */
const PROVIDE_MAVEN =
  `if mvn --batch-mode --quiet validate 2>&1 | grep -qi 'maven version'; then cd "$HOME" && mkdir -p .local/bin && ` +
  `mvn --batch-mode --quiet dependency:unpack -Dartifact=${MAVEN_ARCHIVE} -DoutputDirectory=.local/share && ` +
  `ln -sf ../share/apache-maven-${NEWER_MAVEN}/bin/mvn .local/bin/mvn; fi`;

const withoutComments = (pom: string) => pom.replace(/<!--[\s\S]*?(-->|$)/g, '');
const artifactsIn = (xml: string) => captures(xml, /<artifactId>\s*([^<\s]+)/g);

async function readModules(files: RepoFiles, root: string): Promise<Member[]> {
  const modules: Member[] = [];
  const pending = new Set(['']);
  for (const folder of pending) {
    const pom = withoutComments(await openFolder(files, joinPath(root, folder)).read('pom.xml'));
    const always = pom.replace(/<profiles>[\s\S]*?(<\/profiles>|$)/, '');
    for (const module of captures(always, /<module>\s*([^<\s]+)/g)) pending.add(joinPath(folder, module));
    const [name = ''] = artifactsIn(pom.replace(/<parent>[\s\S]*?(<\/parent>|$)/, ''));
    modules.push({ folder, name, needs: artifactsIn(pom) });
  }
  return modules;
}

async function mavenRoot(files: RepoFiles, folder: string): Promise<Root> {
  const { has } = openFolder(files, folder);
  const mvn = `${has('mvnw') && has('.mvn/wrapper/maven-wrapper.properties') ? './mvnw' : 'mvn'} --batch-mode`;
  const modules = await readModules(files, folder);
  const test = (chosen: readonly Member[]) => {
    const folders = [...new Set(chosen.map((module) => module.folder))];
    return `${mvn} --offline test${folders.includes('') ? '' : ` --projects ${shellJoin([folders.join(',')])} --also-make`}`;
  };
  // Maven trusts modification times, so no compiled class may stay.
  const clean = [`${mvn} --quiet clean`];
  return {
    folder,
    tool: 'maven',
    setup: [...(mvn.startsWith('./') ? [] : [PROVIDE_MAVEN]), `${mvn} --quiet --fail-never ${FETCH}`, ...clean],
    clean,
    checks: (changedPaths) => [test(affectedMembers(modules, changedPaths))],
    reaches: reachesMembers(modules),
    testCommands(targets) {
      const chosen = targets.flatMap(({ path }) => nearest(modules, path));
      const filter = shellJoin([`-Dtest=${targets.map(className).join(',')}`]);
      return [`${test(chosen)} ${filter}${modules.length > 1 ? ` ${ANY_MODULE}` : ''} ${NO_LINTERS}`];
    },
    installCommand: (packages) => fetchDeclared(packages, ['pom.xml'], `${mvn} --quiet ${FETCH} clean`),
  };
}

export const findMavenRoots = (files: RepoFiles): Promise<Root[]> =>
  Promise.all(outermost(projectFolders(files, /^pom\.xml$/)).map((folder) => mavenRoot(files, folder)));

/** Surefire's configuration without its version, and the properties that switch tests off. */
export function pomDefinitions(text: string): Record<string, string> {
  const pom = withoutComments(text).replace(/>\s+/g, '>');
  const surefire = pom
    .split('<plugin>')
    .map((rest) => rest.split('</plugin>')[0] ?? '')
    .filter((plugin) => artifactsIn(plugin)[0] === 'maven-surefire-plugin')
    .flatMap((plugin) => plugin.match(/<(configuration|executions)>.*<\/\1>/s)?.[0] ?? []);
  const switches = pom.matchAll(
    /<(skipTests|maven\.test\.[\w.]+|test|groups|excludedGroups|testSourceDirectory|surefire\.(?!version)[\w.]+)>([^<]*)/g,
  );
  return {
    ...(surefire.length > 0 && { 'maven-surefire-plugin': surefire.join('\n') }),
    ...Object.fromEntries([...switches].map(([, name, value]) => [name, value])),
  };
}
