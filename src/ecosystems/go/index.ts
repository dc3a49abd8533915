import { shellJoin } from '../../sandbox/shell.ts';
import { bestEffort } from '../commands.ts';
import type { Ecosystem, Root } from '../ecosystem.ts';
import { folderOf, openFolder, projectFolders } from '../folders.ts';
import { captures } from '../manifests.ts';
import type { RepoFiles, TestTarget } from '../types.ts';
import { ci } from './ci.ts';
import { reporting } from './reporting.ts';
import { syntax } from './syntax.ts';
import { toolchain } from './toolchain.ts';

/** A count turns off the cache of test results. */
const GO_TEST = 'go test -count=1';

function testCommands(targets: readonly TestTarget[]): string[] {
  return [...Map.groupBy(targets, ({ path }) => folderOf(path))].map(([folder, group]) => {
    const text = group.map((target) => target.text).join('\n');
    const names = group.flatMap(
      (target) => target.only ?? captures(target.text, /^func ((?:Test(?!Main\()|Example|Fuzz)[\p{L}\d_]*)\(/gmu),
    );
    const tags = captures(text, /^\/\/go:build (\w+)$/gm);
    // A suite's methods are run by a test that may be in any file of the package.
    const selectable = names.length > 0 && !/^func \(.*\) Test/m.test(text);
    const args = [
      ...(tags.length > 0 ? ['-tags', tags.join(',')] : []),
      ...(selectable ? ['-run', `^(${names.join('|')})$`] : []),
      folder ? `./${folder}` : '.',
    ];
    return `${GO_TEST} ${shellJoin(args)}`;
  });
}

async function findRoots(files: RepoFiles): Promise<Root[]> {
  const modules = await Promise.all(
    projectFolders(files, /^go\.mod$/).map(async (path) => {
      const folder = openFolder(files, path);
      const mentions = (await folder.read('go.mod')).replace(/\/\/.*/g, '').split(/[\s"]+/);
      return { folder, mentions, name: mentions[mentions.indexOf('module') + 1] ?? '' };
    }),
  );
  return modules.map(({ folder, mentions }) => ({
    folder: folder.path,
    tool: 'go',
    dependsOn: modules.filter(({ name }) => mentions.includes(name)).map((module) => module.folder.path),
    setup: [
      ...(folder.has('vendor/modules.txt') ? [] : ['go mod download']),
      // Compiles the tests without running them. Go's build cache goes by content, so it cannot be stale.
      bestEffort('go test -exec true ./...'),
      // Vet analyses every dependency first, and no step of a proof could keep that.
      bestEffort('go vet ./...'),
    ],
    checks: () => [`${GO_TEST} ./...`, 'go vet ./...'],
    testCommands,
    installCommand: (packages) => `go get ${shellJoin(packages)}`,
  }));
}

export const go: Ecosystem = {
  sourceFiles: /\.go$/,
  manifests: /(^|\/)go\.(mod|sum|work|work\.sum)$/,
  testMatcher: () => (path) => path.endsWith('_test.go'),
  toolchain,
  syntax,
  reporting,
  ci,
  formatting: {
    programs: /\bgo(fmt|fumpt|imports)\b/,
    formatterIn: async ({ has }) => (has('go.mod') ? { command: 'gofmt -w {files}', files: /\.go$/ } : undefined),
  },
  // Go makes its module cache read-only, which would keep the private home from being deleted.
  env: { GOFLAGS: '-modcacherw' },
  offlineEnv: { GOPROXY: 'off' },
  checkDefinitions(path, text) {
    // TestMain decides whether a package's tests run at all.
    const main = path.endsWith('_test.go') ? /^func TestMain\((?:.*\}$|[\s\S]*?^\})/m.exec(text)?.[0] : undefined;
    return main && !/\.Run\(\)|Main\(m\b(?! \*)/.test(main) ? { TestMain: main } : undefined;
  },
  findRoots,
};
