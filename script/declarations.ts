// The package has no dependencies, and its types are inferred from zod schemas, so zod's declarations go with ours.
import { mkdir, mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { execa } from 'execa';

const root = resolve(import.meta.dirname, '..');
const SPECIFIER = /(?<=\bfrom |\bimport\()(["'])([^"'\n]+)\1/g;
const ENGLISH_ONLY = 'export { default as en } from "./en.cjs";\n';

/** Without its translations, which nobody meets through our types. */
async function ofZod(file: string): Promise<string> {
  if (file === 'zod/v4/locales/index.d.cts') return ENGLISH_ONLY;
  return readFile(join(root, 'node_modules', file), 'utf8');
}

/** Writes the declarations that `src/index.ts` leads to, and no others. */
export async function writeDeclarations(outdir: string): Promise<void> {
  await using emitted = await mkdtempDisposable(join(tmpdir(), 'pullwright-types-'));
  await execa('tsc', ['--project', 'tsconfig.declarations.json', '--outDir', emitted.path], {
    cwd: root,
    preferLocal: true,
  });

  const wanted = new Set(['index.d.ts']);
  for (const file of wanted) {
    const text = file.startsWith('zod/') ? await ofZod(file) : await readFile(join(emitted.path, file), 'utf8');
    const relocated = text.replace(SPECIFIER, (whole, _quote, name: string) => {
      if (name.startsWith('node:')) return whole;
      if (name !== 'zod' && !name.startsWith('.')) throw new Error(`${file} puts ${name} into the public types.`);
      const target = name === 'zod' ? 'zod/index.cjs' : join(dirname(file), name).replace(/\.ts$/, '.js');
      wanted.add(target.replace(/\.(c?)js$/, '.d.$1ts'));
      return `'./${relative(dirname(file), target)}'`;
    });
    await mkdir(dirname(join(outdir, file)), { recursive: true });
    await writeFile(join(outdir, file), relocated);
  }
}
