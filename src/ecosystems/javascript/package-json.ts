import { z } from 'zod';
import { simpleCommands } from '../commands.ts';
import { listField, readJson, tableField, textField } from '../manifests.ts';

const packageSchema = z.looseObject({
  name: textField,
  packageManager: textField,
  scripts: tableField,
  workspaces: z.union([z.object({ packages: listField }).transform(({ packages }) => packages), listField]),
  dependencies: tableField,
  devDependencies: tableField,
  peerDependencies: tableField,
  optionalDependencies: tableField,
});

export type PackageJson = z.infer<typeof packageSchema>;

export const readPackageJson = (text: string): PackageJson => readJson(packageSchema, text);

export const dependenciesOf = (manifest: PackageJson): Record<string, unknown> => ({
  ...manifest.peerDependencies,
  ...manifest.optionalDependencies,
  ...manifest.devDependencies,
  ...manifest.dependencies,
});

/** For each kind of check, the names that its script goes by. The first usable one is taken. */
const CHECK_NAMES = [
  ['test', 'test:ci', 'test:run', 'test:unit'],
  ['typecheck', 'type-check', 'check-types', 'check:types'],
  ['lint'],
];
const PLACEHOLDER = /^\s*(echo\s+("[^"]*"|'[^']*'|[^;&|]*))?[\s;&]*(exit \d|true)?\s*$/;
const WATCHES =
  /--watch(All)?(?![\w=-])|\b(vitest (watch|dev)|nodemon)\b|\b(tsc|mocha|ava|vitest|rollup) ([^;&|]* )?-c?w\b/;
const COMPILES = /\b(build|compile|tsc|tshy|tsup|tsdown|unbuild|rollup|babel|esbuild|swc|microbundle|webpack)\b(?!\/)/;
const SCRIPT_RUNNER = /^(npm|pnpm|yarn|bun|node|run-[sp]|npm-run-all2?|concurrently)$/;

/** These scripts, with their `pre` and `post` scripts and all that they call. */
export function scriptsBehind({ scripts }: PackageJson, names: readonly string[]): Map<string, string> {
  const found = new Map<string, string>();
  const pending = new Set(names);
  for (const name of pending) {
    const line = scripts[name];
    if (typeof line !== 'string') continue;
    found.set(name, line);
    const called = simpleCommands(line)
      .filter((command) => command.some((word) => SCRIPT_RUNNER.test(word)))
      .flatMap((command) => command.map((word) => word.replace(/["']/g, '').replace(/^(npm|pnpm|yarn)(:| run | )/, '')))
      .flatMap((word) =>
        word.endsWith(':*') ? Object.keys(scripts).filter((key) => key.startsWith(word.slice(0, -1))) : word,
      );
    for (const next of [`pre${name}`, ...called, `post${name}`]) pending.add(next);
  }
  return found;
}

/** Whether a script does something, and ends by itself. */
export function isUsable(manifest: PackageJson, name: string): boolean {
  const lines = scriptsBehind(manifest, [name]);
  return !PLACEHOLDER.test(lines.get(name) ?? '') && ![...lines.values()].some((line) => WATCHES.test(line));
}

export const checkScripts = (manifest: PackageJson): string[] =>
  CHECK_NAMES.flatMap((names) => names.find((name) => isUsable(manifest, name)) ?? []);

/** An install runs `prepare`, and tests would find the base's output unless it ran again for each tree. */
export function buildScripts(manifest: PackageJson): string[] {
  const preparing = [...scriptsBehind(manifest, ['prepare']).values()];
  const names = preparing.some((line) => COMPILES.test(line)) ? ['build', 'prepare'] : ['build'];
  return names.filter((name) => isUsable(manifest, name)).slice(0, 1);
}

/** Every script that a check or the build could run. */
export function decidingScripts(manifest: PackageJson, checks: readonly string[] = []): Map<string, string> {
  const checkLike = Object.keys(manifest.scripts).filter((name) => /^(test|lint|check|verify|ci)(:|$)/.test(name));
  const called = checks.flatMap(simpleCommands).filter((words) => words.some((word) => SCRIPT_RUNNER.test(word)));
  return scriptsBehind(manifest, [
    ...CHECK_NAMES.flat(),
    'build',
    ...buildScripts(manifest),
    ...checkLike,
    ...called.flat(),
  ]);
}
