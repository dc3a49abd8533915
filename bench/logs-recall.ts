// Usage: node bench/logs-recall.ts DATA [CLI]    Runs DATA/score.mjs on the tuning projects and on the held-out ones.
import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';

const root = resolve(import.meta.dirname, '..');
const [data, cli = join(root, 'dist/cli.js')] = process.argv.slice(2).map((path) => resolve(path));
if (!data) throw new Error('Name the folder that holds score.mjs, logchunks and logdx.');

const partOf = (project: string) =>
  createHash('sha256').update(project).digest().readUInt8() % 3 === 0 ? 'held-out' : 'tuning';

async function copyPart(part: string, from: string, to: string) {
  await mkdir(to, { recursive: true });
  const labels = (await readFile(join(from, 'labels.jsonl'), 'utf8')).trim().split('\n');
  const own = labels.filter((label) => partOf(JSON.parse(label).project) === part);
  await writeFile(join(to, 'labels.jsonl'), own.join('\n'));
  for (const label of own) {
    const name = `${JSON.parse(label).id}.log.gz`;
    await symlink(join(from, name), join(to, name));
  }
}

const folder = await mkdtemp(join(tmpdir(), 'pullwright-bench-'));
try {
  const rows = [];
  for (const part of ['tuning', 'held-out']) {
    for (const set of ['logchunks', 'logdx']) await copyPart(part, join(data, set), join(folder, part, set));
    for (const tokens of ['4000', '1500']) {
      const score = [join(data, 'score.mjs'), '--data', join(folder, part), '--tokens', tokens];
      const { stdout } = await execa(process.execPath, [...score, process.execPath, cli, 'logs'], {
        cwd: root,
        lines: true,
      });
      rows.push(...stdout.map((row) => ({ part, ...JSON.parse(row) })));
    }
  }
  console.table(rows, ['part', 'set', 'logs', 'tokens', 'baseline', 'recall']);
} finally {
  await rm(folder, { recursive: true });
}
