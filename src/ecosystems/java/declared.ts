import { shellJoin } from '../../sandbox/shell.ts';

/** Maven and Gradle have no command that adds a dependency. They fetch those that `buildFiles` (globs) already name. */
export function fetchDeclared(packages: readonly string[], buildFiles: readonly string[], fetch: string): string {
  const search = shellJoin(['grep', '-rqF', ...buildFiles.map((glob) => `--include=${glob}`), '-e']);
  const guards = packages.map((coordinates) => {
    const [group = '', artifact = group] = coordinates.split(':');
    const advice = `Declare ${coordinates} in the build file first, then ask for it again.`;
    return `{ ${search} ${shellJoin([artifact])} . || { echo ${shellJoin([advice])}; false; }; }`;
  });
  return [...guards, fetch].join(' && ');
}
