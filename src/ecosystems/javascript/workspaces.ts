import { z } from 'zod';
import { shellJoin } from '../../sandbox/shell.ts';
import { bestEffort, inFolder, pathWords } from '../commands.ts';
import type { Root } from '../ecosystem.ts';
import { joinPath, memberFolders, nearest, openFolder, projectFolders, relativeTo } from '../folders.ts';
import { listField, readYaml } from '../manifests.ts';
import { affectedMembers, dependenciesFirst, type Member, reachesMembers } from '../members.ts';
import type { RepoFiles } from '../types.ts';
import { detectManager, LOCKFILES, type Manager } from './managers.ts';
import {
  buildScripts,
  checkScripts,
  decidingScripts,
  dependenciesOf,
  isUsable,
  type PackageJson,
  readPackageJson,
} from './package-json.ts';
import { runnerCommand } from './runners.ts';

interface Package extends Member {
  manifest: PackageJson;
}

const MANIFEST = /^package\.json$/;
/** A script at the top of a workspace that only hands the work to the members. */
const FANS_OUT =
  /\b(turbo|lerna|nx|wsrun)\b|\byarn workspaces?\b|\b(pnpm|npm)\b.* (-r|--recursive|--filter|-F|--workspaces?|-ws?)\b/;

export async function findRoots(files: RepoFiles): Promise<Root[]> {
  const roots: Root[] = [];
  const taken = new Set<string>();
  const workspaces = new Set<string>();
  for (const path of projectFolders(files, MANIFEST)) {
    if (taken.has(path)) continue;
    const folder = openFolder(files, path);
    const top = await readPackage(files, path, '');
    // Inside a package, a package.json with no checks only sets `type` or an entry point. Inside a workspace, one
    // that is not listed and has no lockfile was left out on purpose.
    const [outer] = nearest(roots, path);
    const hasChecks = checkScripts(top.manifest).length > 0;
    if (outer && !LOCKFILES.some(folder.has) && (!hasChecks || workspaces.has(outer.folder))) continue;
    const { packages } = readYaml(z.object({ packages: listField }), await folder.read('pnpm-workspace.yaml'));
    const listed = memberFolders(files, path, MANIFEST, [...packages, ...top.manifest.workspaces]);
    const members = await Promise.all(listed.map((member) => readPackage(files, path, member)));
    for (const member of members) taken.add(joinPath(path, member.folder));
    if (members.length > 0) workspaces.add(path);
    roots.push(workspaceRoot(path, await detectManager(folder, top.manifest), top, members));
  }
  return roots;
}

async function readPackage(files: RepoFiles, root: string, folder: string): Promise<Package> {
  const manifest = readPackageJson(await openFolder(files, joinPath(root, folder)).read('package.json'));
  return { folder, manifest, name: manifest.name ?? folder, needs: Object.keys(dependenciesOf(manifest)) };
}

function workspaceRoot(folder: string, manager: Manager, top: Package, members: Package[]): Root {
  const all = dependenciesFirst([...members, top]);
  const run = (owner: Package, script: string) =>
    inFolder(
      owner.folder,
      script === 'test' && manager.name !== 'bun' ? `${manager.name} test` : `${manager.name} run ${script}`,
    );

  /** The affected members' scripts, and those of the top that no member's script stands in for. */
  const commands = (paths: readonly string[], scriptsOf: (manifest: PackageJson) => string[]) => {
    const affected = affectedMembers(all, paths).filter((member) => member !== top);
    const ofTop = scriptsOf(top.manifest).filter((script) => {
      const covering = members.filter(({ manifest }) => scriptsOf(manifest).includes(script));
      if (covering.length === 0) return true;
      if (FANS_OUT.test(String(top.manifest.scripts[script]))) return false;
      return affectedMembers(all, paths).some((member) => !covering.includes(member));
    });
    return [
      ...affected.flatMap((member) => scriptsOf(member.manifest).map((script) => run(member, script))),
      ...ofTop.map((script) => run(top, script)),
    ];
  };

  // An affected package imports the built output of others, which no later step builds.
  const libraries = all.filter((member) => member !== top && all.some(({ needs }) => needs.includes(member.name)));
  const prebuild = libraries.flatMap((member) => buildScripts(member.manifest).map((script) => run(member, script)));

  return {
    folder,
    tool: manager.name,
    dependsOn: all.flatMap((owner) => linkedPaths(owner.manifest).map((path) => joinPath(folder, owner.folder, path))),
    scripts: all.flatMap((owner) =>
      [...decidingScripts(owner.manifest).values()].map((line) => ({ folder: owner.folder, line })),
    ),
    setup: [...manager.provide, manager.install, ...prebuild.map(bestEffort)],
    provide: manager.provide,
    build: (paths) => commands(paths, buildScripts),
    checks(paths) {
      // Bun's runner needs no script.
      const isBare = manager.name === 'bun' && all.every(({ manifest }) => !isUsable(manifest, 'test'));
      return [...(isBare ? ['bun test --pass-with-no-tests'] : []), ...commands(paths, checkScripts)];
    },
    reaches: reachesMembers(all),
    testCommands(targets) {
      // A member with no test script of its own is tested from the top, under the top's configuration.
      const testers = all.filter(({ manifest }) => 'test' in manifest.scripts || !isUsable(top.manifest, 'test'));
      return [...Map.groupBy(targets, ({ path }) => nearest(testers, path)[0] ?? top)].map(([owner, group]) => {
        const paths = pathWords(group.map(({ path }) => relativeTo(owner.folder, path)));
        return inFolder(owner.folder, `${runnerCommand(manager, owner.manifest, top.manifest)} ${paths}`);
      });
    },
    installCommand: (packages, path, dev) =>
      inFolder(nearest(all, path)[0]?.folder ?? '', `${manager.add}${dev ? ' -D' : ''} ${shellJoin(packages)}`),
  };
}

const linkedPaths = (manifest: PackageJson): string[] =>
  Object.values(dependenciesOf(manifest)).flatMap(
    (range) => /^(?:file|link|portal):(.+)/.exec(String(range))?.[1] ?? [],
  );
