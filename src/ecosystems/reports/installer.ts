// Runs in the sandbox before a command, and writes the hooks.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface InstallerInput {
  folder: string;
  files: Readonly<Record<string, string>>;
}

declare const input: InstallerInput;

const { folder, files } = input;
for (const name of ['bin', 'reports', ...Object.keys(files).map(dirname)])
  mkdirSync(join(folder, name), { recursive: true });
for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text, { mode: 0o755 });
symlinkSync(process.execPath, join(folder, 'node'));
