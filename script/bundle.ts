// Usage: node script/bundle.ts FOLDER
import { chmod, rm, writeFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { writeDeclarations } from './declarations.ts';
import { esbuildImportKinds } from './import-kinds.ts';
import { LICENCES_FILE, thirdPartyLicences } from './licences.ts';

const root = resolve(import.meta.dirname, '..');
const REQUIRE_FOR_COMMONJS = "const require=process.getBuiltinModule('module').createRequire(import.meta.url);";

/** Old enough syntax for any Node that loads modules, so that an old one reads the advice and not a syntax error. */
const launcher = (main: string) => `#!/usr/bin/env node
if (parseInt(process.versions.node, 10) < 24) {
  console.error('Pullwright needs Node.js 24 or newer, and this is ' + process.version + '.');
  process.exit(1);
}
import('./${main}.js');
`;

/** Zod's fifty translations are most of its size, and every start would parse them. */
const englishZod: Plugin = {
  name: 'english-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

/** Importing a built-in module evaluates every export, and so loads parts as large as `fetch`. Requiring it does not. */
const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  setup(bundler) {
    // A copy for each importer, or every built-in would become one more chunk to load.
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind, importer }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin', suffix: `?${relative(root, importer)}` } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/** Two calendar libraries that pg-boss needs only for schedules, which our queue turns off. */
const noSchedules: Plugin = {
  name: 'no-schedules',
  setup(bundler) {
    bundler.onResolve({ filter: /^(cron-parser|rrule-temporal)$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'module.exports = {};' }));
  },
};

export async function bundle(outdir: string) {
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      'cli-main': 'src/cli/main.ts',
      'action-main': 'src/action/main.ts',
      subprocess: 'src/cli/subprocess.ts',
      index: 'src/index.ts',
      client: 'src/client/index.ts',
    },
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: 'esm',
    platform: 'node',
    target: 'node24',
    legalComments: 'none',
    loader: { '.wasm': 'file' },
    assetNames: '[name]',
    banner: { js: REQUIRE_FOR_COMMONJS },
    plugins: [englishZod, lazyBuiltins, noSchedules, esbuildImportKinds],
  });
  for (const door of ['cli', 'action']) {
    await writeFile(join(outdir, `${door}.js`), launcher(`${door}-main`));
    await chmod(join(outdir, `${door}.js`), 0o755);
  }
  await writeFile(join(outdir, LICENCES_FILE), await thirdPartyLicences(root, metafile));
  return metafile;
}

if (import.meta.main) {
  const outdir = resolve(process.argv[2] ?? 'dist');
  await bundle(outdir);
  await writeDeclarations(join(outdir, 'types'));
}
