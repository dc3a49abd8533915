// The bundle drops legal comments, so the licences of the packages in it ship beside it.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

export const LICENCES_FILE = 'THIRD-PARTY-LICENSES.txt';

const PACKAGE_FOLDER = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)(?!.*\.[cm]?[jt]s$)/i;
const RULE = '='.repeat(80);

async function entryOf(folder: string): Promise<string> {
  const { name, version, license, author } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = (await readdir(folder)).filter((file) => LEGAL_FILE.test(file)).sort();
  if (!license && files.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  const by = author ? ` and the author ${author.name ?? author}` : '';
  const text = texts.join('\n\n') || `The package has no licence file. Its manifest names this licence${by}.`;
  return `${RULE}\n${name} ${version}${license ? ` (${license})` : ''}\n${RULE}\n\n${text.replaceAll('\r\n', '\n').trim()}\n`;
}

/** The licence of every package of which some code reached the bundle. */
export async function thirdPartyLicences(root: string, { outputs }: Metafile): Promise<string> {
  const inputs = Object.values(outputs).flatMap((output) => Object.entries(output.inputs));
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const folders = new Set(used.flatMap(([path]) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const entries = new Set(await Promise.all([...folders].map((folder) => entryOf(join(root, folder)))));
  return ["Pullwright's bundle includes these packages.\n", ...[...entries].sort()].join('\n');
}
