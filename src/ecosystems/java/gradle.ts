import { shellJoin } from '../../sandbox/shell.ts';
import { bestEffort } from '../commands.ts';
import type { Root } from '../ecosystem.ts';
import { contains, type Folder, joinPath, nearest, openFolder, outermost, projectFolders } from '../folders.ts';
import { captures } from '../manifests.ts';
import { affectedMembers, type Member, reachesMembers } from '../members.ts';
import type { RepoFiles } from '../types.ts';
import { className } from './classes.ts';
import { fetchDeclared } from './declared.ts';

/** Gradle has no task that downloads what tests need at run time, so setup adds one. */
const PREFETCH =
  'allprojects { p -> p.tasks.register("prefetch") { doLast { p.configurations.findAll { it.canBeResolved }.each { c -> ' +
  'try { c.incoming.artifactView { lenient = true }.files.files } catch (e) { logger.warn(e.message) } } } } }';

const readScript = async (folder: Folder, name: string) =>
  (await folder.read(`${name}.gradle`)) + (await folder.read(`${name}.gradle.kts`));

/** Projects are named as in a task's path, such as `:libs:core`. None are known where the settings move them. */
async function readProjects(files: RepoFiles, root: string): Promise<Member[]> {
  const settings = (await readScript(openFolder(files, root), 'settings')).replace(/\/\/.*/g, '');
  if (/\bprojectDir\b|\)\.name\b|\.children\b/.test(settings)) return [];
  const lists = captures(settings, /\binclude[\s(]+((?:["'][\w:.-]+["'][\s,]*)+)/g);
  const names = lists.flatMap((list) => captures(list, /["']:?([\w:.-]+)["']/g)).map((name) => `:${name}`);
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, '');
  return Promise.all(
    names.map(async (name) => {
      const folder = name.slice(1).replaceAll(':', '/');
      const script = await readScript(openFolder(files, joinPath(root, folder)), 'build');
      // Both `project(":my-lib")` and `projects.myLib`.
      const used = captures(script, /\bproject(?:s\.|\((?:path *[:=] *)?["'])([\w:.-]+)/g).map(letters);
      return { folder, name, needs: names.filter((other) => used.includes(letters(other))) };
    }),
  );
}

async function gradleRoot(files: RepoFiles, folder: string): Promise<Root> {
  const { has } = openFolder(files, folder);
  const gradle = `${has('gradlew') && has('gradle/wrapper/gradle-wrapper.jar') ? './gradlew' : 'gradle'} --no-daemon`;
  const offline = `${gradle} --offline --no-build-cache`;
  const hasSources = (path: string) => files.paths.some((file) => contains(joinPath(folder, path, 'src'), file));
  const projects = await readProjects(files, folder);
  // Without `cleanTest`, Gradle may call the tests up to date and run none.
  const tasks = (name: string) => `${name}:cleanTest ${name}:test`;
  const initScript = '"$HOME/prefetch.gradle"';
  const fetch = `echo ${shellJoin([PREFETCH])} > ${initScript} && ${gradle} -Dorg.gradle.configuration-cache=false --init-script ${initScript} prefetch`;
  return {
    folder,
    tool: 'gradle',
    setup: [
      fetch,
      // The Kotlin plugin fetches its compiler only when it compiles.
      ...(files.paths.some((path) => path.endsWith('.kt')) ? [bestEffort(`${gradle} --continue testClasses`)] : []),
    ],
    checks(changedPaths) {
      const affected = affectedMembers(projects, changedPaths);
      const tested = affected.filter((project) => hasSources(project.folder));
      const whole = affected.length === projects.length || tested.length === 0 || hasSources('');
      return [`${offline} --continue ${whole ? 'cleanTest test' : tested.map(({ name }) => tasks(name)).join(' ')}`];
    },
    reaches: reachesMembers(projects),
    testCommands: (targets) =>
      [...Map.groupBy(targets, ({ path }) => /^(?:(.*?)\/)??src\//.exec(path)?.[1] ?? '')].map(([path, group]) => {
        const name = path ? nearest(projects, path)[0]?.name : '';
        const task = name === undefined ? `--project-dir ${shellJoin([`./${path}`])} cleanTest test` : tasks(name);
        return `${offline} ${task} ${shellJoin(group.flatMap((target) => ['--tests', className(target)]))}`;
      }),
    installCommand: (packages) => fetchDeclared(packages, ['*.gradle', '*.gradle.kts', '*.versions.toml'], fetch),
  };
}

export const findGradleRoots = (files: RepoFiles): Promise<Root[]> =>
  Promise.all(
    outermost(projectFolders(files, /^(settings|build)\.gradle(\.kts)?$/)).map((folder) => gradleRoot(files, folder)),
  );

/** The lines of a build script that choose, skip or excuse tests. */
export function gradleDefinitions(script: string): Record<string, string> {
  const choosesTests =
    /\b(ignoreFailures|onlyIf|enabled|isEnabled|excludedTaskNames|(in|ex)clude(Tags|Categories|Engines|Groups|TestsMatching)|use(JUnit\w*|TestNG))\b|\b(in|ex)clude[ (]+["'][^"']*(\*|Test)/;
  const lines = script.split('\n').filter((line) => choosesTests.test(line));
  return lines.length > 0 ? { 'test options': lines.map((line) => line.trim()).join('\n') } : {};
}
