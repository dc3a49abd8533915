// Usage: node bench/checkout.ts [FILES...]    Checkout, capture and one proof step, beside a plain `git clone`.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { esbuildImportKinds } from '../script/import-kinds.ts';
import { OWN_MACHINE } from '../src/contract/policy.ts';
import { settingsSchema } from '../src/contract/settings.ts';
import { localRemote } from '../src/git/local.ts';
import { openMirror } from '../src/git/mirror.ts';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
const machine = { env: process.env, hiddenPaths: [] };

/** The workspace imports scripts as text, which plain Node cannot. */
async function loadCheckout(): Promise<typeof import('../src/workspace/checkout.ts')> {
  const outfile = join(import.meta.dirname, '../build/bench/checkout.js');
  await build({
    entryPoints: [join(import.meta.dirname, '../src/workspace/checkout.ts')],
    outfile,
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    plugins: [esbuildImportKinds],
  });
  return import(outfile);
}

/** One commit of distinct 1 kB files, a hundred to a folder. */
function* importStream(files: number) {
  yield 'commit refs/heads/main\ncommitter Bench <bench@example.com> 0 +0000\ndata 0\n';
  for (let index = 0; index < files; index++) {
    const text = `export const value${index} = ${index};\n`.repeat(32);
    yield `M 100644 inline src/${Math.floor(index / 100)}/${index}.js\ndata ${text.length}\n${text}`;
  }
}

async function measure(files: number, folder: string) {
  const milliseconds: Record<string, number> = {};
  async function timed<Result>(name: string, job: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await job();
    milliseconds[name] = performance.now() - start;
    return result;
  }

  const origin = join(folder, 'origin');
  await execa('git', ['init', '--initial-branch=main', origin]);
  await execa('git', ['fast-import'], { cwd: origin, stdin: importStream(files) });
  await timed('git clone', () => execa('git', ['clone', '--depth=1', `file://${origin}`, join(folder, 'clone')]));

  const mirror = await openMirror({ path: join(folder, 'mirror'), machine, remote: localRemote(origin) });
  const commit = await timed('fetch', () => mirror.fetch('main'));
  const workspace = await timed('checkout and snapshot', () =>
    openCheckout({
      mirror,
      commit,
      settings: settingsSchema.parse({}),
      permissionMode: 'workspace-write',
      policy: OWN_MACHINE,
      machine,
      folder,
      emit: () => {},
      signal: new AbortController().signal,
    }),
  );
  try {
    await timed('scan with no change', () => workspace.takeFileChanges());
    await workspace.sandbox.run({ cmd: 'echo fixed > src/0/0.js' });
    await timed('scan with one change', () => workspace.takeFileChanges());
    const tree = await timed('capture', () => workspace.captureTree());
    const testbed = await workspace.testbed();
    const { code } = await timed('proof step', () =>
      testbed.withTree(tree, (sandbox) => sandbox.run({ cmd: 'grep -q fixed src/0/0.js' })),
    );
    if (code !== 0) throw new Error('The step did not see the change.');
  } finally {
    await workspace.close();
  }
  const clone = milliseconds['git clone'] ?? Number.NaN;
  return Object.entries(milliseconds).map(([step, ms]) => ({
    files,
    step,
    ms: Math.round(ms),
    'of a clone': (ms / clone).toFixed(2),
  }));
}

const { openCheckout } = await loadCheckout();
for (const files of sizes) {
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-bench-'));
  try {
    console.table(await measure(files, folder));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
