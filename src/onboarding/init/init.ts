import { lstat, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { messageOf, UserError } from '../../contract/errors.ts';
import { settingsSchema } from '../../contract/settings.ts';
import { detectProject } from '../../ecosystems/detect.ts';
import type { Project } from '../../ecosystems/types.ts';
import { SETTINGS_FILES } from '../../settings/load.ts';
import { EXAMPLES, type ExampleName, PUBLISHED_ACTION } from '../examples.ts';
import type { LocalRepository } from '../repository.ts';
import { asWatched, readWorkflows, type Workflow } from '../workflows.ts';
import { settingsFile } from './settings-file.ts';

const ACTION_NAME = /^([\w.-]+\/[\w.-]+)@([\w./-]+)$/;

export interface InitChoices {
  /** As `owner/repo@ref`. */
  action?: string;
  extras: readonly ExampleName[];
  force: boolean;
}

export interface FileResult {
  path: string;
  what: ExampleName | 'settings';
  /** `kept` is a file that would have changed; `covered` is another file that already does the job. */
  fate: 'wrote' | 'replaced' | 'unchanged' | 'kept' | 'covered';
}

export interface InitResult {
  project: Project;
  /** The names of the CI workflows. */
  watched: string[];
  unreadable: string[];
  files: FileResult[];
}

const pathOf = (name: ExampleName) => `.github/workflows/pullwright${name === 'commands' ? '' : `-${name}`}.yml`;

const exists = (path: string) => lstat(path).then(Boolean, () => false);

function workflowText(name: ExampleName, action: string, watched: readonly string[]): string {
  const names = stringify(watched.map(asWatched), {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
  });
  return EXAMPLES[name]
    .replace(PUBLISHED_ACTION, action)
    .replace('workflows: [CI]', () => `workflows: ${names.trim()}`);
}

async function place({ root, files }: LocalRepository, path: string, text: string, force: boolean) {
  const target = join(root, path);
  const present = await exists(target);
  if (present && (await files.read(path))?.replaceAll('\r\n', '\n') === text) return 'unchanged';
  if (present && !force) return 'kept';
  try {
    await mkdir(dirname(target), { recursive: true });
    // Removing it first replaces a link, and not the file that the link leads to.
    if (present) await rm(target);
    await writeFile(target, text, { flag: 'wx' });
  } catch (error) {
    throw new UserError(
      `Cannot write ${path}: ${messageOf(error)}. Check that its folder is one that you may write to.`,
    );
  }
  return present ? 'replaced' : 'wrote';
}

/** Two workflows on one event would answer every command twice. */
const standIn = (workflows: readonly Workflow[], name: ExampleName) =>
  name === 'chore'
    ? undefined
    : workflows.find(({ path, uses }) => path !== pathOf(name) && uses.some(({ purpose }) => purpose === name));

export async function initialise(repository: LocalRepository, choices: InitChoices): Promise<InitResult> {
  const { action = PUBLISHED_ACTION, extras, force } = choices;
  const [, source, ref] = ACTION_NAME.exec(action) ?? [];
  if (!source) throw new UserError(`"${action}" does not name an Action. Write it as ${PUBLISHED_ACTION}.`);

  const { workflows, unreadable } = await readWorkflows(repository.files);
  const project = await detectProject(repository.files, settingsSchema.parse({}));
  const watched = [...new Set(workflows.filter(({ isCi }) => isCi).map(({ name }) => name))];

  const files: FileResult[] = [];
  for (const what of new Set<ExampleName>(['commands', ...(watched.length > 0 ? ['ci' as const] : []), ...extras])) {
    const other = standIn(workflows, what);
    const path = other?.path ?? pathOf(what);
    const fate = other ? 'covered' : await place(repository, path, workflowText(what, action, watched), force);
    files.push({ path, what, fate });
  }

  const [usual, alternative] = SETTINGS_FILES;
  const path = (await exists(join(repository.root, alternative))) ? alternative : usual;
  const schemaUrl = `https://raw.githubusercontent.com/${source}/${ref}/agent.schema.json`;
  const text = settingsFile(schemaUrl, project, extras.includes('review') ? { 'review.auto': 'all' } : {});
  files.push({ path, what: 'settings', fate: await place(repository, path, text, false) });
  return { project, watched, unreadable, files };
}
