import { nearest } from './folders.ts';

/** A package of a workspace. */
export interface Member {
  folder: string;
  name: string;
  /** The names of its dependencies, members or not. */
  needs: readonly string[];
}

/** `changed`, and all that depend on them however indirectly, in the order of `all`. */
export function withDependents<Item>(
  all: readonly Item[],
  changed: readonly Item[],
  dependsOn: (item: Item, other: Item) => boolean,
): Item[] {
  const reached = new Set(changed);
  for (const other of reached) for (const item of all) if (dependsOn(item, other)) reached.add(item);
  return all.filter((item) => reached.has(item));
}

/** The members that these paths affect. A path outside them all, such as the lockfile, may affect any. */
export function affectedMembers<Item extends Member>(members: readonly Item[], paths: readonly string[]): Item[] {
  const owners = paths.map((path) => nearest(members, path)[0]);
  const owned = owners.filter((owner) => owner !== undefined).filter(({ folder }) => folder !== '');
  if (paths.length === 0 || owned.length < paths.length) return [...members];
  return withDependents(members, owned, (member, other) => member.needs.includes(other.name));
}

/** A workspace's `Root.reaches`. */
export const reachesMembers =
  (members: readonly Member[]) =>
  (changedPaths: readonly string[], path: string): boolean =>
    nearest(members, path).every((member) => affectedMembers(members, changedPaths).includes(member));

export function dependenciesFirst<Item extends Member>(members: readonly Item[]): Item[] {
  const byName = new Map(members.map((member) => [member.name, member]));
  const seen = new Set<Item>();
  const visit = (member: Item | undefined): Item[] => {
    if (!member || seen.has(member)) return [];
    seen.add(member);
    return [...member.needs.flatMap((name) => visit(byName.get(name))), member];
  };
  return members.flatMap(visit);
}
