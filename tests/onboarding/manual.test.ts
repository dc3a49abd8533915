import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseSettings } from '../../src/settings/parse.ts';
import { settingReferences } from '../../src/settings/reference.ts';
import { COMMAND_NAMES } from '../../src/triggers/command.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';

const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const exists = (path) => existsSync(join(PROJECT_ROOT, path));
const find = (patterns) => globSync(patterns, { cwd: PROJECT_ROOT });
const captured = (text, pattern) => [...text.matchAll(pattern)].map(([, group]) => group);

const nodes = find(['*.md', 'docs/*.md']).flatMap((page) => {
  const found = [];
  visit(fromMarkdown(read(page)), (node) => void found.push({ ...node, page }));
  return found;
});
const spans = nodes.filter(({ type }) => type === 'inlineCode');
const shellLines = nodes
  .filter(({ lang }) => lang === 'sh')
  .flatMap(({ page, value }) => value.split('\n').map((line) => ({ page, value: line.replace(/ #.*/, '') })));
const snippets = [...spans, ...shellLines];

/** That page also names other actions' inputs. Its tables have a test of their own. */
const ownSpans = spans.filter(({ page }) => page !== 'docs/migrating.md');

/** Holds each match of the pattern's group to `isReal`, and fails too if the pattern finds nothing. */
function expectReal(places, pattern, isReal) {
  const names = places.flatMap(({ page, value }) => captured(value, pattern).map((name) => ({ page, name })));
  expect(names).not.toEqual([]);
  expect(names.filter(({ name, page }) => !isReal(name, page))).toEqual([]);
}

test('links lead to files and headings that exist, and the README leads to every page', () => {
  const textOf = (node) => node.value ?? node.children.map(textOf).join('');
  const slug = (text) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const headings = nodes.filter(({ type }) => type === 'heading').map((node) => `${node.page}#${slug(textOf(node))}`);
  const links = nodes.filter(({ url }) => url).map(({ page, url }) => ({ page, value: url }));
  expectReal(links, /^(?!https:)(.+)/g, (url, page) => {
    const target = url.startsWith('#') ? page + url : join(dirname(page), url);
    return target.includes('#') ? headings.includes(target) : exists(target);
  });
  expect(find('docs/*.md').filter((page) => !read('README.md').includes(`(${page}`))).toEqual([]);
});

test("the project's paths and npm scripts exist", () => {
  expectReal(snippets, /(?:^|node |run |&& )((?:src|tests|script|bench|docs|examples)\/[\w./-]*)/g, exists);
  const { scripts } = JSON.parse(read('package.json'));
  expectReal(snippets, /\bnpm run ([\w-]+)/g, (name) => name in scripts);
});

test('commands and flags are those of --help, and each command is described', async () => {
  const help = async (...args) => (await execa(process.execPath, [join(DIST, 'cli.js'), ...args, '--help'])).stdout;
  const flags = new Map();
  for (const command of captured((await help()).split('Commands:')[1], /^ {2}(?!help)(\w+)/gm)) {
    flags.set(command, captured(await help(command), /^ {2}(?:-\w, )?(--[\w-]+)/gm));
  }
  expectReal(snippets, /(?:^| )pullwright ([a-z].*)/g, (line) => {
    const known = flags.get(line.split(' ')[0]);
    return known && captured(line, / (--[\w-]+)/g).every((flag) => known.includes(flag));
  });
  const otherPrograms = ['--security-opt', '--jinja'];
  expectReal(ownSpans, /^(--[\w-]+)/g, (flag) => [...otherPrograms, ...[...flags.values()].flat()].includes(flag));
  expect([...flags.keys()].filter((name) => !read('docs/cli.md').includes(`pullwright ${name}`))).toEqual([]);
});

test('comment commands exist, and each is described', () => {
  const teamCommands = captured(read('docs/how-to.md'), /\.github\/agent\/commands\/(\w+)\.md/g);
  expectReal(spans, /^\/agent ([a-z]+)/g, (name) => [...COMMAND_NAMES, ...teamCommands].includes(name));
  for (const page of ['docs/commands.md', 'src/triggers/help.md']) {
    const missing = COMMAND_NAMES.filter((name) => name !== 'help' && !read(page).includes(`\`/agent ${name}`));
    expect(missing, page).toEqual([]);
  }
});

test('every YAML example is valid settings, or gives the Action inputs that it has', () => {
  const { inputs } = parse(read('action.yml'));
  const examples = nodes.filter(({ lang }) => lang === 'yaml');
  expect(examples.length).toBeGreaterThan(10);
  for (const { page, value } of examples) {
    if (!/^ *with:$/m.test(value)) {
      parseSettings(value, page);
      continue;
    }
    const example = parse(value);
    const steps = example.jobs ? Object.values(example.jobs).flatMap((job) => job.steps) : [example].flat();
    const ours = steps.filter(({ uses }) => !uses?.startsWith('actions/'));
    const unknown = ours.flatMap((step) => Object.keys(step.with ?? {})).filter((name) => !(name in inputs));
    expect(unknown, page).toEqual([]);
  }
});

test('settings named in the text exist', () => {
  const settings = settingReferences().map(({ path }) => path.join('.'));
  const sections = settings.flatMap((name) => captured(name, /^(\w+)\./g)).join('|');
  expectReal(spans, new RegExp(`^((?:${sections})\\.(?!yml)\\w+)`, 'g'), (name) => settings.includes(name));
});

test('variables, fields and identifiers named in the text are in the source', () => {
  const files = find(['src/**/*.ts', 'tests/fakes/*.ts', 'bench/**/*.ts', 'examples/*.yml']);
  const words = new Set(files.flatMap((file) => read(file).match(/\w+/g)));
  const otherPrograms = /^(REDIS_URL|SENTRY_DSN|OLLAMA_\w+|EXDEV|pg_restore|(UV|POETRY)_\w+_NAME_PASSWORD)$/;
  const compound = /^([A-Za-z]+(?:_\w+|[A-Z]\w+))(?:$|[:=(])/g;
  expectReal(ownSpans, compound, (name) => words.has(name) || otherPrograms.test(name));
});
