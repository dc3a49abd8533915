import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from './support/dist.ts';

const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const sources = globSync('src/*/**/*.ts', { cwd: PROJECT_ROOT });
const moduleOf = (path) => path.split('/')[1];

/** The rows of the table in the docs, top to bottom. */
const MODULES = [...read('docs/architecture.md').matchAll(/^\| `(\w+)\/` \|/gm)].map(([, name]) => name);

const importsOf = (file) =>
  [...read(file).matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, specifier]) => join(dirname(file), specifier));

const imports = sources.flatMap((file) =>
  importsOf(file)
    .filter((target) => target.startsWith('src/') && moduleOf(target) !== moduleOf(file))
    .map((target) => ({ file, from: moduleOf(file), to: moduleOf(target) })),
);

test('the docs list every module', () => {
  expect(new Set(MODULES)).toEqual(new Set(sources.map(moduleOf)));
});

test('a module imports only from those listed above it', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(({ from, to }) => MODULES.indexOf(to) > MODULES.indexOf(from))).toEqual([]);
});

test.each([
  ['agent', ['git', 'github', 'sandbox', 'workspace']],
  ['proof', ['agent', 'model', 'github']],
  ['sandbox', ['model', 'github', 'git']],
  ['github', ['agent', 'git', 'sandbox']],
])('%s knows nothing of %j', (name, strangers) => {
  expect(imports.filter(({ from, to }) => from === name && strangers.includes(to))).toEqual([]);
});

test.each(MODULES)('no files in %s import each other in a circle', (name) => {
  const left = new Map(sources.filter((file) => moduleOf(file) === name).map((file) => [file, importsOf(file)]));
  for (let size = 0; size !== left.size; ) {
    size = left.size;
    for (const [file, targets] of left) if (!targets.some((target) => left.has(target))) left.delete(file);
  }
  expect([...left.keys()]).toEqual([]);
});

test('only the entry points read the environment', () => {
  const readers = sources.filter((file) => /^[^/\n]*\bprocess\.env\b|\{ env \} = process/m.test(read(file)));
  // A script that we bundle for the sandbox is an entry point too, with all that it imports.
  const scripts = new Set(sources.flatMap(importsOf).flatMap((target) => /(.*)\?script$/.exec(target)?.[1] ?? []));
  for (const script of scripts) for (const target of importsOf(script)) scripts.add(target);
  expect(new Set(readers.filter((file) => !scripts.has(file)).map(moduleOf))).toEqual(new Set(['action', 'cli']));
});
