import type { Ecosystem } from './ecosystem.ts';
import type { Project } from './types.ts';

// In doubt, a file is support. Taken for source, a missing fixture would fail a test without the fix and so "prove" it.
const TEST_DATA = /(^|\/)(_*fixtures?_*|test[_-]?data|__snapshots__|__mocks__)\/|\.snap$/;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|spec|e2e|testFixtures)\/|(^|\/)_*test[_-]?(util|helper|support)s?_*[./]/i;
const DOCS =
  /\.(md|mdx|markdown|rst|adoc)$|(^|\/)(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(LOG|S))(-\w+)?(\.txt)?$|(^|\/)docs?\/.*\.(txt|png|jpe?g|gif|svg|webp|pdf)$/i;

export const isTestData = (path: string): boolean => TEST_DATA.test(path);

export function roleMatcher(ecosystems: readonly Ecosystem[], paths: readonly string[]): Project['roleOf'] {
  const languages = ecosystems.map((ecosystem) => ({ ...ecosystem, isTest: ecosystem.testMatcher(paths) }));
  return (path) => {
    if (isTestData(path) || languages.some(({ supportFiles }) => supportFiles?.test(path))) return 'support';
    if (languages.some(({ sourceFiles, isTest }) => sourceFiles.test(path) && isTest(path))) return 'test';
    if (TEST_FOLDER.test(path)) return 'support';
    return DOCS.test(path) && !languages.some(({ manifests }) => manifests.test(path)) ? 'docs' : 'source';
  };
}
