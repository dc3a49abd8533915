// Usage: node script/reference.ts
// Writes agent.schema.json, and the tables between the "generated" marks in the manual.
import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parse, stringify } from 'yaml';
import { settingReferences, settingsJsonSchema } from '../src/settings/reference.ts';

const root = resolve(import.meta.dirname, '..');
const read = (path: string) => readFile(join(root, path), 'utf8');
const code = (text: unknown) => `\`${text}\``;

function table(head: string[], rows: string[][]) {
  const lines = [head, head.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n');
}

function settingsTable() {
  const flow = (value: unknown) => stringify(value, { collectionStyle: 'flow', flowCollectionPadding: false }).trim();
  const unset = (description: string) => (description.includes('Detected when absent') ? 'detected' : 'unset');
  const rows = settingReferences().map((setting) => [
    code(setting.path.join('.')),
    setting.default === undefined ? unset(setting.description) : code(flow(setting.default)),
    setting.description + (setting.choices ? ` Values: ${setting.choices.map(code).join(', ')}.` : ''),
  ]);
  return table(['Setting', 'Default', 'Meaning'], rows);
}

function actionTable(kind: string, entries: Record<string, { description: string; default?: string }>) {
  const rows = Object.entries(entries).map(([name, entry]) => [
    code(name),
    entry.description + (entry.default ? ` Default: ${code(entry.default)}.` : ''),
  ]);
  return table([kind, 'Meaning'], rows);
}

async function withTables(path: string, tables: Record<string, string>) {
  let text = await read(path);
  for (const [name, body] of Object.entries(tables)) {
    const block = new RegExp(`(?<=<!-- generated: ${name} -->\n)[^]*?(?=<!-- /generated -->)`);
    if (!block.test(text)) throw new Error(`${path} has lost the marks around its ${name} table.`);
    text = text.replace(block, () => `${body}\n`);
  }
  return text;
}

/** The text that each file should have, by its path. */
export async function referenceFiles(): Promise<Record<string, string>> {
  const { inputs, outputs } = parse(await read('action.yml'));
  return {
    'agent.schema.json': `${JSON.stringify(settingsJsonSchema(), null, 2)}\n`,
    'docs/settings.md': await withTables('docs/settings.md', { settings: settingsTable() }),
    'docs/action.md': await withTables('docs/action.md', {
      inputs: actionTable('Input', inputs),
      outputs: actionTable('Output', outputs),
    }),
  };
}

if (import.meta.main) {
  for (const [path, text] of Object.entries(await referenceFiles())) await writeFile(join(root, path), text);
}
