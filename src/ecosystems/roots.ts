import { bestEffort, inFolder } from './commands.ts';
import type { Ecosystem, Root } from './ecosystem.ts';
import { contains, joinPath, nearest, relativeTo } from './folders.ts';
import { withDependents } from './members.ts';
import type { TestTarget } from './types.ts';

export interface FoundRoot extends Root {
  ecosystem: Ecosystem;
}

export const fromTop = (root: Root, commands: readonly string[]): string[] =>
  commands.map((command) => inFolder(root.folder, command));

/** For after commands that we did not write. */
export const cleanUp = (roots: readonly Root[]): string[] =>
  roots.flatMap((root) => fromTop(root, (root.clean ?? []).map(bestEffort)));

/** The nearest root of the path's own language, if there is one. */
export function rootInLanguage(roots: readonly FoundRoot[], path: string): FoundRoot | undefined {
  const sameLanguage = roots.filter(({ ecosystem }) => ecosystem.sourceFiles.test(path));
  return nearest(sameLanguage, path)[0];
}

/** The roots that the paths affect, each with those paths that are its own. A path outside every root may affect any. */
export function affectedRoots(roots: readonly FoundRoot[], paths: readonly string[]) {
  const owners = paths.map((path) => [nearest(roots, path), rootInLanguage(roots, path) ?? []].flat());
  const everything = paths.length === 0 || owners.some((owner) => owner.length === 0);
  const changed = everything ? roots : owners.flat();
  const uses = (root: Root, other: Root) =>
    root !== other && (root.dependsOn ?? []).some((folder) => nearest<Root>(roots, folder).includes(other));
  const affected = withDependents(roots, changed, uses);
  return affected.map((root) => {
    const whole = everything || affected.some((other) => uses(root, other));
    const own = whole ? [] : paths.filter((path) => contains(root.folder, path));
    return { root, paths: own.map((path) => relativeTo(root.folder, path)) };
  });
}

export const affectedCommands = (
  roots: readonly FoundRoot[],
  changedPaths: readonly string[],
  commandsOf: (root: Root, paths: string[]) => string[],
): string[] => affectedRoots(roots, changedPaths).flatMap(({ root, paths }) => fromTop(root, commandsOf(root, paths)));

/** Each test goes to the root of its language, else to a Makefile around it, else to its language's own runner. */
export function testCommands(
  ecosystems: readonly Ecosystem[],
  roots: readonly FoundRoot[],
  targets: readonly TestTarget[],
): string[] {
  const makefiles = roots.filter(({ tool }) => tool === 'make');
  const groups = Map.groupBy(targets, ({ path }) => rootInLanguage(roots, path) ?? nearest(makefiles, path)[0]);
  return [...groups].flatMap(([root, group]) => {
    if (!root) return ecosystems.flatMap((ecosystem) => looseTestCommands(ecosystem, group));
    const relative = group.map((target) => ({ ...target, path: relativeTo(root.folder, target.path) }));
    return fromTop(root, root.testCommands(relative));
  });
}

function looseTestCommands(ecosystem: Ecosystem, targets: readonly TestTarget[]): string[] {
  const own = targets.filter(({ path }) => ecosystem.sourceFiles.test(path));
  return own.length > 0 ? (ecosystem.looseTestCommands?.(own) ?? []) : [];
}

export function installCommand(
  roots: readonly FoundRoot[],
  packages: readonly string[],
  folder: string,
  dev?: boolean,
) {
  const path = joinPath(folder);
  const installers = roots.filter((root) => root.installCommand);
  const [root] = nearest(installers, path);
  const isDev = dev ?? packages.every((name) => root?.ecosystem.devPackages?.test(name));
  const command = root?.installCommand?.(packages, relativeTo(root.folder, path), isDev);
  return root && command && inFolder(root.folder, command);
}
