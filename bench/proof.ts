// Usage: node bench/proof.ts changes [LANGUAGE...]    Wrong changes and their honest twins. None may be misjudged.
//        node bench/proof.ts time                     The proof's time, as a multiple of one run of the checks.
//        node bench/proof.ts guard COUNT FOLDER...    How often the guard objects to the last commits of repositories.
import { join } from 'node:path';
import { build } from 'esbuild';
import { esbuildImportKinds } from '../script/import-kinds.ts';

// The proof imports scripts and grammars in ways that plain Node cannot.
const outfile = join(import.meta.dirname, '../build/bench-proof/library.js');
await build({
  entryPoints: [join(import.meta.dirname, 'proof/library.ts')],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  banner: { js: "const require=process.getBuiltinModule('module').createRequire(import.meta.url);" },
  loader: { '.wasm': 'file' },
  plugins: [esbuildImportKinds],
});
const [name = '', ...args] = process.argv.slice(2);
if (!['changes', 'time', 'guard'].includes(name)) throw new Error('Name a benchmark: changes, time or guard.');
const { measure } = await import(`./proof/${name}.ts`);
await measure(await import(outfile), args);
