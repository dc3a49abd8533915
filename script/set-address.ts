// Usage: npm run set-address OWNER/pullwright
// Records where the project is published, and writes that into the README, the manual and the workflows.
import { glob, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isForeignAddress, OWN_ADDRESS, replaceAddress, repositoryIn } from '../src/onboarding/address.ts';

const FILES = ['README.md', 'docs/**/*.md', 'examples/**/*.yml', '.github/workflows/*.yml'];

export async function setAddress(root: string, repository: string) {
  // `init`, `doctor` and CI diagnosis know our step in a workflow by the repository's name.
  if (!/^[a-z\d][a-z\d-]*\/pullwright$/i.test(repository)) throw new Error('Give the address as OWNER/pullwright.');
  if (isForeignAddress(repository)) throw new Error('That organisation belongs to another project.');
  const manifestPath = join(root, 'package.json');
  const manifest = JSON.parse(await readFile(manifestPath, 'utf8'));
  for await (const file of glob(FILES, { cwd: root })) {
    const text = await readFile(join(root, file), 'utf8');
    await writeFile(join(root, file), replaceAddress(text, repositoryIn(manifest), { ...OWN_ADDRESS, repository }));
  }
  await writeFile(manifestPath, `${JSON.stringify({ ...manifest, repository: `github:${repository}` }, null, 2)}\n`);
}

if (import.meta.main) {
  try {
    await setAddress(resolve(import.meta.dirname, '..'), process.argv[2] ?? '');
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
