import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { LICENCES_FILE } from '../../script/licences.ts';
import { referenceFiles } from '../../script/reference.ts';
import { inputsSchema } from '../../src/action/inputs.ts';
import { parseSettings } from '../../src/settings/parse.ts';
import { settingReferences } from '../../src/settings/reference.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';

const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const yamlBlocks = (path) =>
  fromMarkdown(read(path)).children.flatMap(({ type, lang, value }) =>
    type === 'code' && lang === 'yaml' ? value : [],
  );
const action = parse(read('action.yml'));

test("the schema and the manual's tables are fresh", async () => {
  for (const [path, text] of Object.entries(await referenceFiles())) {
    expect(read(path), `${path} is stale. Run "npm run reference".`).toBe(text);
  }
});

test('every setting is described', () => {
  expect(settingReferences().filter(({ description }) => !description)).toEqual([]);
});

test('action.yml declares the inputs that the Action reads', () => {
  expect(Object.keys(action.inputs).sort()).toEqual(inputsSchema.keyof().options.toSorted());
});

test.each([
  ...yamlBlocks('docs/settings.md').map((text) => [text, true]),
  ['# nothing yet', true],
  ['checks: npm test\nnetwork: {allow: example.com}\nallowedTools: shell\nci:\n', true],
  ['env: {RETRIES: 3}', true],
  ['chekcs: [x]', false],
  ['allowedTools: [web]', false],
  ['limits: {turns: 0}', false],
  ['services: {db: {ready: x}}', false],
])('an editor and a run agree on %j', (text, valid) => {
  const editor = z.fromJSONSchema(JSON.parse(read('agent.schema.json')));
  expect(editor.safeParse(parse(text)).success).toBe(valid);
  if (valid) parseSettings(text, 'agent.yml');
  else expect(() => parseSettings(text, 'agent.yml')).toThrow('line 1');
});

test('the migration tables name only inputs, outputs and settings that exist', () => {
  const known = [
    ...Object.keys({ ...action.inputs, ...action.outputs }),
    ...settingReferences().map(({ path }) => path.join('.')),
    ...inputsSchema.shape['permission-mode'].unwrap().options,
  ];
  const rows = read('docs/migrating.md').matchAll(/^\| (.*) \| (.*) \|$/gm);
  const cells = [...rows].map(([, theirs, ours]) => (ours.startsWith('The same') ? theirs : ours));
  const named = cells.flatMap((cell) => [...cell.matchAll(/`(.+?)`/g)].map(([, name]) => name));
  expect(named).toContain('base-url');
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});

test('the bundle carries the licences of what is in it, and of nothing else', () => {
  const licences = readFileSync(join(DIST, LICENCES_FILE), 'utf8');
  const names = [...licences.matchAll(/^={80}\n(\S+) \d/gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['@octokit/rest', '@octokit/core', 'openai', 'tiktoken', 'zod']));
  expect(names).not.toContain('vitest');
  expect(licences).toContain(read('node_modules/zod/LICENSE').trim());
});
