import { z } from 'zod';
import { shellJoin } from '../../sandbox/shell.ts';
import { bestEffort } from '../commands.ts';
import type { Root } from '../ecosystem.ts';
import { type Folder, joinPath, memberFolders, nearest, openFolder, projectFolders, relativeTo } from '../folders.ts';
import { captures, listField, readToml, tableField, textField } from '../manifests.ts';
import { affectedMembers, type Member, reachesMembers } from '../members.ts';
import type { RepoFiles, TestTarget } from '../types.ts';

const cargoSchema = z.object({
  package: z.object({ name: textField }).optional().catch(undefined),
  workspace: z.object({ members: listField, exclude: listField }).optional().catch(undefined),
  lib: tableField.optional(),
  test: z.array(z.object({ name: z.string(), path: textField, 'required-features': listField })).catch([]),
});

interface Crate extends Member {
  files: Folder;
  manifest: z.infer<typeof cargoSchema>;
  /** Its path dependencies' folders, from the top of the repository. */
  links: string[];
  /** It is a program with an entry point of its own, such as firmware, which Cargo's test harness cannot replace. */
  isUntestable: boolean;
  /** The text of `src/lib.rs`, which says under which features its modules exist. */
  library: string;
}

const MANIFEST = /^Cargo\.toml$/;

async function readCrate(files: RepoFiles, root: string, folder: string): Promise<Crate> {
  const own = openFolder(files, joinPath(root, folder));
  const text = await own.read('Cargo.toml');
  const manifest = readToml(cargoSchema, text);
  return {
    folder,
    files: own,
    manifest,
    name: manifest.package?.name ?? '',
    // Any mention counts, which covers renamed, inherited and per-target dependencies alike.
    needs: text.match(/[\w-]+/g) ?? [],
    links: captures(text, /\bpath *= *"([^"]+)"/g).map((path) => joinPath(own.path, path)),
    library: await own.read('src/lib.rs'),
    isUntestable: !own.has('src/lib.rs') && /^#!\[no_(main|std)\]/m.test(await own.read('src/main.rs')),
  };
}

export async function findRoots(files: RepoFiles): Promise<Root[]> {
  const roots: Root[] = [];
  const taken = new Set<string>();
  for (const path of projectFolders(files, MANIFEST)) {
    if (taken.has(path)) continue;
    const top = await readCrate(files, path, '');
    const { workspace } = top.manifest;
    const linked = top.links.filter((link) => !link.startsWith('..')).map((link) => relativeTo(path, link));
    const globs = workspace ? [...workspace.members, ...linked, ...workspace.exclude.map((glob) => `!${glob}`)] : [];
    const members = await Promise.all(
      memberFolders(files, path, MANIFEST, globs).map((folder) => readCrate(files, path, folder)),
    );
    for (const member of members) taken.add(member.files.path);
    roots.push(cargoRoot(top, members));
  }
  return roots;
}

function cargoRoot(top: Crate, members: readonly Crate[]): Root {
  const crates = [top, ...members].filter(({ name }) => name);
  const packages = (list: readonly Crate[]) => list.map(({ name }) => ` --package ${shellJoin([name])}`).join('');
  const choose = (list: readonly Crate[]) => (members.length > 0 ? packages(list) : '');
  // Cargo trusts modification times, so only the dependencies stay compiled.
  const clean = [`cargo clean${packages(crates)}`];
  return {
    folder: top.files.path,
    tool: 'cargo',
    dependsOn: [top, ...members].flatMap(({ links }) => links),
    setup: ['cargo fetch', bestEffort('cargo test --workspace --no-run'), ...clean],
    clean,
    checks(changedPaths) {
      const affected = affectedMembers(crates, changedPaths);
      const untestable = affected.filter(({ isUntestable }) => isUntestable);
      const tests = `cargo test --no-fail-fast${choose(affected.filter(({ isUntestable }) => !isUntestable))}`;
      if (untestable.length === 0) return [tests];
      return [...(untestable.length < affected.length ? [tests] : []), `cargo check${choose(untestable)}`];
    },
    reaches: reachesMembers(crates),
    testCommands(targets) {
      const commands = targets.map(({ path, text }) => {
        const crate = nearest(crates, path)[0] ?? top;
        const target = { path: relativeTo(crate.folder, path), text };
        const features = featuresFor(crate, target).flatMap((feature) => ['--features', feature]);
        return `cargo test${choose(crate.name ? [crate] : [])} ${shellJoin([...features, ...selection(crate, target)])}`;
      });
      return [...new Set(commands)];
    },
    installCommand: (names, folder, dev) =>
      `cargo add${dev ? ' --dev' : ''}${choose(nearest(crates, folder))} ${shellJoin(names)} && cargo fetch`,
  };
}

/** The features without which a file has no tests: those on the file, on its module, and on its only test module. */
function featuresFor({ library }: Crate, { path, text }: TestTarget): string[] {
  const module = /^src\/(\w+)/.exec(path)?.[1];
  const gatesOn = (source: string, item: string) =>
    captures(source, new RegExp(String.raw`^((?:#\[.*\]\s*\n){1,20})(?:pub\S* )?mod ${item}`, 'gm'));
  const inline = gatesOn(text, String.raw`\w+ \{`).filter((gate) => /\btest\b/.test(gate));
  const gates = [
    ...captures(text, /^(#!\[cfg\(.*)/gm),
    ...(module ? gatesOn(library, `${module};`) : []),
    ...(inline.length === 1 ? inline : []),
  ];
  const conditions = gates
    .flatMap((gate) => captures(gate, /\[cfg\((.*)/g))
    .map((each) => each.replace(/\bnot\(.*/, ''));
  return [
    ...new Set(
      conditions.flatMap((each) =>
        captures(each, /feature *= *"([^"]+)"/g).slice(0, each.includes('any(') ? 1 : undefined),
      ),
    ),
  ];
}

/** The arguments that run one file's tests. */
function selection(crate: Crate, { path, text }: TestTarget): string[] {
  const [, name, rest] = /^tests\/([^/]+?)(\.rs|\/.+)$/.exec(path) ?? [];
  const declared = crate.manifest.test.find((test) => (test.path ? joinPath(test.path) === path : test.name === name));
  if (declared)
    return ['--test', declared.name, ...declared['required-features'].flatMap((feature) => ['--features', feature])];
  if (name && (rest === '.rs' || rest === '/main.rs' || crate.files.has(`tests/${name}/main.rs`)))
    return ['--test', name];

  const inLibrary = path.startsWith('src/') && !/^src\/(main\.rs|bin\/)/.test(path);
  const onlyLibrary = (crate.manifest.lib || crate.files.has('src/lib.rs')) && !crate.files.has('src/main.rs');
  const kind = inLibrary && onlyLibrary ? '--lib' : '--tests';
  const module = /([^/]+?)(?:\/mod)?\.rs$/.exec(path)?.[1];
  const isCrateRoot = module === 'lib' || module === 'main' || path.startsWith('src/bin/');
  const filters = isCrateRoot
    ? captures(text, /test\b[^\]\n]*\]\s*(?:#\[.*\s*)*(?:pub |async )*fn (\w+)/g)
    : [`${module}::`];
  return filters.length > 0 ? [kind, '--', ...filters] : [kind];
}
