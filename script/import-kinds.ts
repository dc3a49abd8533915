// The import kinds declared in src/imports.d.ts, once for the bundle and once for tests that load the source.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { build, type Plugin } from 'esbuild';

const SUFFIX = /\?(raw|bundle|script|asset)$/;

const exportText = (text: string) => `export default ${JSON.stringify(text)};`;

function locate(specifier: string, importer: string) {
  const [name = '', kind] = specifier.split('?');
  return { path: createRequire(importer).resolve(name), kind };
}

async function selfContained(entry: string, kind: string | undefined) {
  const options = { bundle: true, minify: true, write: false, platform: 'node' } as const;
  // A script may be loaded by a project's own Node, which can be an old one.
  const format = kind === 'script' ? ({ format: 'cjs', target: 'node12' } as const) : ({ format: 'esm' } as const);
  const { outputFiles } = await build({ entryPoints: [entry], ...options, ...format });
  return outputFiles.map((file) => file.text).join('');
}

export const esbuildImportKinds: Plugin = {
  name: 'import-kinds',
  setup(bundler) {
    bundler.onResolve({ filter: SUFFIX }, ({ path: specifier, importer }) => {
      const { path, kind } = locate(specifier, importer);
      return { path, suffix: `?${kind}` };
    });
    bundler.onLoad({ filter: /./ }, async ({ path, suffix }) => {
      if (suffix === '?raw' || path.endsWith('.md')) return { contents: await readFile(path), loader: 'text' };
      if (suffix === '?bundle' || suffix === '?script') {
        return { contents: await selfContained(path, suffix.slice(1)), loader: 'text' };
      }
      if (suffix !== '?asset') return undefined;
      return {
        contents: `import { join } from 'node:path';
          import name from ${JSON.stringify(`./${basename(path)}`)};
          export default join(import.meta.dirname, name);`,
        loader: 'js',
        resolveDir: dirname(path),
      };
    });
  },
};

export const viteImportKinds = {
  name: 'import-kinds',
  enforce: 'pre' as const,
  resolveId(specifier: string, importer?: string) {
    if (!importer || !SUFFIX.test(specifier)) return undefined;
    const { path, kind } = locate(specifier, importer);
    return `\0${kind}:${path}:inline`;
  },
  async load(id: string) {
    if (id.endsWith('.md')) return exportText(await readFile(id, 'utf8'));
    const [, kind, path] = /^\0(raw|bundle|script|asset):(.*):inline$/.exec(id) ?? [];
    if (!path) return undefined;
    if (kind === 'asset') return exportText(path);
    return exportText(kind === 'raw' ? await readFile(path, 'utf8') : await selfContained(path, kind));
  },
};
