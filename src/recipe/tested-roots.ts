import { rootKey } from '../ecosystems/recipe.ts';
import { rootInLanguage } from '../ecosystems/roots.ts';
import type { Trial } from './trial.ts';

/**
 * The roots that need no check from their manifests. A narrow job, such as one for a single feature, must not stand in
 * for the suite. It takes more to show that it is narrow where no suite was dropped, since CI may skip tests on purpose.
 */
export function testedRoots({
  recipe,
  manifests,
  roots,
  files,
}: Pick<Trial, 'recipe' | 'manifests' | 'roots' | 'files'>) {
  const usual = manifests.checks([]);
  // The manifests' own command would do no better the second time.
  const lost = recipe.dropped.filter(({ command }) => !usual.includes(command)).flatMap((check) => check.roots);
  const reached = new Set(recipe.checks.flatMap((check) => check.reached ?? []));
  const isMostlyUnreached = (key: string) => {
    const own = files.paths.filter((path) => {
      const root = rootInLanguage(roots, path);
      return root && rootKey(root) === key;
    });
    const tests = own.filter((path) => manifests.roleOf(path) === 'test');
    const enough = tests.length * (lost.includes(key) ? 1 / 2 : 1 / 5);
    // A runner that names no file tells us nothing.
    return own.some((path) => reached.has(path)) && tests.filter((path) => reached.has(path)).length < enough;
  };
  const tested = new Set(recipe.checks.flatMap((check) => check.roots));
  return [...tested].filter((key) => !isMostlyUnreached(key));
}
