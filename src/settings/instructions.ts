// What a team has already written for coding agents, whichever agent it had in mind.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import { capTokens } from '../model/tokens.ts';
import { asTyped, splitFrontMatter } from './front-matter.ts';
import { type Layer, pathIn } from './load.ts';

const FILE_TOKENS = 8000;
const STANDING_TOKENS = 24_000;
const MAX_IMPORTS = 20;
const MAX_LISTED = 100;
const DESCRIPTION_LENGTH = 400;
const MAX_DEPTH = 16;

const IN_ANY_FOLDER = ['AGENTS.md', 'CLAUDE.md'];
const AT_THE_TOP = [...IN_ANY_FOLDER, '.claude/CLAUDE.md', '.github/copilot-instructions.md'];

/** Files that say in their front matter when they apply. `always` is for one that names no paths. */
const COLLECTIONS = [
  { folder: '.github/instructions', name: /\.instructions\.md$/, always: false },
  { folder: '.claude/rules', name: /\.md$/, always: true },
  { folder: '.cursor/rules', name: /\.mdc$/, always: false },
  { folder: '.agents/skills', name: /\/SKILL\.md$/i, always: false },
  { folder: '.claude/skills', name: /\/SKILL\.md$/i, always: false },
  { folder: '.github/skills', name: /\/SKILL\.md$/i, always: false },
];

const LIST_LEAD = 'The team has more instructions. Read one with read_file when it bears on your task:';

const words = z.union([z.array(z.string()), z.string().transform((text) => text.split(/,(?![^{]*\})/))]).catch([]);
const flag = z.union([z.boolean(), z.stringbool()]).catch(false);
const frontMatterSchema = z.object({
  description: z.string().catch(''),
  applyTo: words,
  paths: words,
  globs: words,
  alwaysApply: flag,
  excludeAgent: words,
  'disable-model-invocation': flag,
});

interface Source {
  layer: Layer;
  path: string;
  text: string;
}

interface Rule extends Source {
  description: string;
  globs: string[];
  always: boolean;
  isSkill: boolean;
}

export interface Instructions {
  /** For the start of the prompt. Empty where the team wrote none. */
  standing: string;
  /** The files that `standing` draws on or lists. */
  files: string[];
  /** Those that govern these paths of the workspace and have not been given yet, outermost first. */
  forPaths(paths: readonly string[]): Promise<string[]>;
  /** The trusted text of a file that `standing` lists, or of a file in a parent's skill. */
  onDemand(name: string): Promise<string | undefined>;
}

export interface InstructionOptions {
  /** Where the workspace lies in the repository, when that is not its top. */
  subfolder?: string;
  /** Copilot's files can exclude either its reviewer or its coding agent. */
  reviewing?: boolean;
}

const capped = async (text: string, tokens = FILE_TOKENS) => (await capTokens(text, tokens)).text;

/** `a/b` gives `a` and `a/b`. */
const foldersDownTo = (path: string) =>
  path
    .split('/', MAX_DEPTH)
    .filter(Boolean)
    .map((_, depth, names) => names.slice(0, depth + 1).join('/'));

/** A `CLAUDE.md` brings in other files as `@path`, anywhere but in code. */
function importsOf({ path, text }: Source): { mention: string; path: string }[] {
  const prose = text.replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, '');
  return Array.from(prose.matchAll(/(?<!\S)@([\w.][\w./-]*\w)/g), ([mention, name = '']) => ({
    mention,
    path: posix.join(posix.dirname(path), name),
  })).filter(({ path }) => !path.startsWith('../'));
}

/** The files that exist, in order, each followed by those that it imports. */
async function readSources(layer: Layer, paths: readonly string[]): Promise<Source[]> {
  const reads = new Map(paths.map((path) => [path, layer.files.read(path)]));
  await Promise.all(reads.values());
  const sources = new Map<string, Source>();

  async function add(path: string, followsImports: boolean): Promise<void> {
    if (!reads.has(path) && reads.size < paths.length + MAX_IMPORTS) reads.set(path, layer.files.read(path));
    const saved = await reads.get(path);
    if (saved === undefined || sources.has(path)) return;
    const source = { layer, path, text: await capped(asTyped(saved)) };
    sources.set(path, source);
    for (const imported of followsImports ? importsOf(source) : []) {
      await add(imported.path, imported.path.endsWith('.md'));
      if (!sources.has(imported.path)) continue;
      source.text = source.text.replace(new RegExp(`^${RegExp.escape(imported.mention)}[ \\t]*$`, 'm'), '');
    }
  }

  for (const path of paths) await add(path, path.endsWith('CLAUDE.md'));
  return [...sources.values()];
}

async function readRules(layer: Layer, reviewing: boolean): Promise<Rule[]> {
  const collections = COLLECTIONS.map(async ({ folder, name, always }) => {
    const paths = (await layer.files.list(folder)).filter((path) => name.test(path)).sort();
    const rules: Rule[] = [];
    for (const path of paths.slice(0, MAX_LISTED)) {
      const { fields = {}, body: text } = splitFrontMatter((await layer.files.read(path)) ?? '');
      const about = frontMatterSchema.parse(fields);
      const isExcluded = about.excludeAgent.some((agent) => agent.includes('review') === reviewing);
      if (!text || isExcluded || about['disable-model-invocation']) continue;
      const globs = [...about.applyTo, ...about.paths, ...about.globs].map((glob) => glob.trim()).filter(Boolean);
      const isSkill = folder.endsWith('/skills');
      const everywhere = globs.length === 0 ? always : globs.some((glob) => /^\*\*(\/\*)?$/.test(glob));
      const description = about.description.replace(/\s+/g, ' ').trim().slice(0, DESCRIPTION_LENGTH).toWellFormed();
      rules.push({
        layer,
        path,
        text,
        description,
        globs,
        isSkill,
        always: !isSkill && (everywhere || about.alwaysApply),
      });
    }
    return rules;
  });
  return (await Promise.all(collections)).flat();
}

/** Of copies, and of skills with one name, only the nearest layer's is kept. */
function distinct(rules: readonly Rule[]): Rule[] {
  const keyOf = ({ isSkill, path, globs, text }: Rule) =>
    isSkill ? posix.basename(posix.dirname(path)) : JSON.stringify([globs, text]);
  return [...new Map(rules.map((rule) => [keyOf(rule), rule])).values()].slice(-MAX_LISTED);
}

function governs({ globs }: Rule): (path: string) => boolean {
  // `*.py` is meant at any depth, and `docs/` with all that it holds.
  const patterns = globs.filter((glob) => !glob.startsWith('!')).map((glob) => glob.replace(/^\.?\//, ''));
  const meant = patterns.flatMap((glob) => [glob.includes('/') ? glob : `**/${glob}`, posix.join(glob, '**')]);
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  return picomatch(meant.filter(Boolean), { dot: true, ignore });
}

const nameOf = ({ layer, path }: Source) => pathIn(layer, path);

function listed(rule: Rule): string {
  const scope = rule.globs.length > 0 ? ` (for ${rule.globs.join(', ')})` : '';
  return `- ${nameOf(rule)}${scope}${rule.description && `: ${rule.description}`}`;
}

/** Reads the layers' instruction files, the furthest parent's first, and says nothing twice. */
export async function loadInstructions(
  layers: readonly Layer[],
  { subfolder = '', reviewing = false }: InstructionOptions = {},
): Promise<Instructions> {
  const visited = new Set(foldersDownTo(subfolder));
  const inFolder = (folder: string) => IN_ANY_FOLDER.map((name) => `${folder}/${name}`);
  const found = await Promise.all(
    layers.map(async (layer) => {
      const paths = [...AT_THE_TOP, ...(layer.parent ? [] : [...visited].flatMap(inFolder))];
      const [sources, rules] = await Promise.all([readSources(layer, paths), readRules(layer, reviewing)]);
      return { standing: [...sources, ...rules.filter(({ always }) => always)], rules };
    }),
  );

  const said = new Set<string>();
  const parts: string[] = [];
  const standing = found.flatMap((layer) => layer.standing);
  for (const source of standing) {
    const text = withoutRepeats(await capped(source.text), said);
    // The block is named after `AGENTS.md`.
    if (text)
      parts.push(parts.length === 0 && nameOf(source) === 'AGENTS.md' ? text : `From ${nameOf(source)}:\n${text}`);
  }
  const rules = distinct(found.flatMap(({ rules }) => rules).filter(({ always }) => !always));
  const list = rules.length > 0 ? [LIST_LEAD, ...rules.map(listed)].join('\n') : '';
  const pending = new Map(rules.filter(({ isSkill }) => !isSkill).map((rule) => [rule, governs(rule)]));

  async function whole(rule: Rule): Promise<string> {
    const scope = rule.globs.length > 0 ? `applies to ${rule.globs.join(', ')}` : 'says';
    const text = await capped(rule.text);
    // A skill's steps make sense only together.
    const news = rule.isSkill ? text : withoutRepeats(text, new Set(said));
    return `${nameOf(rule)} ${scope}:\n${news || 'Nothing that you have not been told.'}`;
  }

  async function ofFolder(folder: string): Promise<string[]> {
    const own = layers.find(({ parent }) => !parent);
    const saidHere = new Set(said);
    return (own ? await readSources(own, inFolder(folder)) : []).flatMap(({ path, text }) => {
      const news = withoutRepeats(text, saidHere);
      return news ? `${path} applies to everything in ${folder}/:\n${news}` : [];
    });
  }

  return {
    standing: [await capped(parts.join('\n\n'), STANDING_TOKENS), list].filter(Boolean).join('\n\n'),
    files: [...standing, ...rules].map(nameOf),

    async forPaths(touched) {
      const paths = touched.map((path) => posix.join(subfolder, path)).filter((path) => path !== '.');
      const folders = new Set(paths.flatMap(foldersDownTo)).difference(visited);
      for (const folder of folders) visited.add(folder);
      const due = [...pending].filter(([, isGoverned]) => paths.some((path) => isGoverned(path)));
      for (const [rule] of due) pending.delete(rule);
      const texts: string[] = [];
      for (const folder of folders) texts.push(...(await ofFolder(folder)));
      return [...texts, ...(await Promise.all(due.map(([rule]) => whole(rule))))];
    },

    async onDemand(name) {
      const rule = rules.find((rule) => nameOf(rule) === name);
      if (rule) return whole(rule);
      // A parent's files are in no workspace.
      const isBeside = (skill: Rule) => name.startsWith(`${posix.dirname(nameOf(skill))}/`);
      const layer = rules.find((rule) => rule.isSkill && rule.layer.parent && isBeside(rule))?.layer;
      const text = name.includes('..') ? undefined : await layer?.files.read(name.slice(pathIn(layer, '').length));
      return text && `${name} says:\n${await capped(asTyped(text))}`;
    },
  };
}

// Teams keep the same guidance in one file for each agent. The model should pay for it once.

const HEADING = /^#{1,6} /;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** Headings and paragraphs, each with the blank lines after it. Code and lists stay with the words that lead to them. */
function passagesOf(text: string): string[] {
  const passages: string[] = [];
  let fence: string | undefined;
  let previous = '';
  let afterGap = false;
  for (const line of text.split(/^/m)) {
    const marks = FENCE.exec(line)?.[1];
    const isBlank = line.trim() === '';
    const continues = !afterGap || marks || /^\s/.test(line) || previous.endsWith(':');
    const starts = !fence && !isBlank && (HEADING.test(line) || HEADING.test(previous) || !continues);
    passages.push(starts ? line : (passages.pop() ?? '') + line);
    if (!fence) fence = marks;
    else if (marks?.startsWith(fence)) fence = undefined;
    afterGap = isBlank;
    if (!isBlank) previous = line.trimEnd();
  }
  return passages;
}

const normalised = (passage: string) => passage.replace(/\s+/g, ' ').trim();
const levelOf = (passage: string) => HEADING.exec(passage)?.[0].length;

/** Leaves out what `said` holds, and each heading that loses all of its text. Adds the rest to `said`. */
function withoutRepeats(text: string, said: Set<string>): string {
  const passages = passagesOf(text);
  const isNew = (passage: string) => !said.has(normalised(passage));
  const kept = passages.filter((passage, index) => {
    const level = levelOf(passage);
    if (!level) return isNew(passage);
    const texts: string[] = [];
    for (let next = index + 1; next < passages.length; next++) {
      const inner = passages[next] ?? '';
      if ((levelOf(inner) ?? Number.POSITIVE_INFINITY) <= level) break;
      if (!levelOf(inner)) texts.push(inner);
    }
    return texts.length === 0 ? isNew(passage) : texts.some(isNew);
  });
  for (const passage of passages) said.add(normalised(passage));
  return kept.join('').trim();
}
