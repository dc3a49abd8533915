import { lstat, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { messageOf, UserError } from '../../contract/errors.ts';
import { settingsSchema } from '../../contract/settings.ts';
import { detectProject } from '../../ecosystems/detect.ts';
import type { Project } from '../../ecosystems/types.ts';
import { SETTINGS_FILES } from '../../settings/load.ts';
import {
  type Address,
  isForeignAddress,
  isPlaceholder,
  OWN_ADDRESS,
  PLACEHOLDER,
  parseAddress,
  replaceAddress,
} from '../address.ts';
import { EXAMPLES, type ExampleName } from '../examples.ts';
import type { LocalRepository } from '../repository.ts';
import { asWatched, type Purpose, readWorkflows, type Workflow } from '../workflows.ts';
import { settingsFile } from './settings-file.ts';

export interface InitChoices {
  /** As `owner/repo@ref`. */
  action?: string;
  installedFrom?: Address;
  extras: readonly ExampleName[];
  force: boolean;
}

export interface FileResult {
  path: string;
  what: Purpose | 'settings';
  /** `kept` would have changed, `filled` got an address for one that cannot be used, and `covered` does the job already. */
  fate: 'wrote' | 'replaced' | 'filled' | 'unchanged' | 'kept' | 'covered';
}

export interface InitResult {
  project: Project;
  /** Where the workflows that it wrote get the Action from. */
  address: Address;
  /** The names of the CI workflows. */
  watched: string[];
  unreadable: string[];
  /** The dependency bots that are configured here, and that the settings do not mention. */
  bots: string[];
  files: FileResult[];
}

const BOT_CONFIGS = {
  'dependabot[bot]': /^\.github\/dependabot\.ya?ml$/,
  'renovate[bot]': /^(?:(?:\.github\/)?renovate\.json[5c]?|\.renovaterc(?:\.json[5c]?)?)$/,
};

const FOREIGN_SCHEMA = /^(# yaml-language-server: \$schema=)https:\/\/raw\.githubusercontent\.com\/pullwright\/\S+/m;

const pathOf = (name: ExampleName) => `.github/workflows/pullwright${name === 'commands' ? '' : `-${name}`}.yml`;

const exists = (path: string) => lstat(path).then(Boolean, () => false);

function workflowText(name: ExampleName, address: Address, watched: readonly string[]): string {
  const names = stringify(watched.map(asWatched), {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
  });
  const text = replaceAddress(EXAMPLES[name], OWN_ADDRESS.repository, address);
  // GitHub refuses a `workflow_run` that names no workflow.
  if (watched.length === 0) return text.replace(/^ {2}workflow_run:.*\n(?: {4}.*\n)+/m, '');
  return text.replace('workflows: [CI]', () => `workflows: ${names.trim()}`);
}

async function place({ root, files }: LocalRepository, path: string, text: string, force: boolean) {
  const target = join(root, path);
  const present = await exists(target);
  if (present && (await files.read(path))?.replaceAll('\r\n', '\n') === text.replaceAll('\r\n', '\n'))
    return 'unchanged';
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

const isUnusable = (address: string) => isPlaceholder(address) || isForeignAddress(address);

function chooseAddress({ action, installedFrom }: InitChoices, workflows: readonly Workflow[]): Address {
  if (action !== undefined) {
    const given = parseAddress(action.trim());
    if (!given) throw new UserError(`"${action}" does not name an Action. Write it as OWNER/REPO@REF.`);
    if (!isForeignAddress(given.repository)) return given;
    throw new UserError(`${given.repository} is another project's. Name a repository that holds your own copy.`);
  }
  const inUse = workflows.flatMap(({ uses }) => uses.map(({ address }) => parseAddress(address)));
  // The project's own repository has a tag that follows releases, which is better than one commit.
  const installed = installedFrom?.repository === OWN_ADDRESS.repository ? undefined : installedFrom;
  return [...inUse, installed].find((known) => known && !isUnusable(known.repository)) ?? OWN_ADDRESS;
}

/** Changes nothing else in them, since people may have edited them since. */
async function fillAddresses(repository: LocalRepository, workflows: readonly Workflow[], address: Address) {
  const filled: FileResult[] = [];
  for (const { path, uses } of workflows) {
    const use = uses.find((each) => isUnusable(each.address));
    const text = use && (await repository.files.read(path));
    if (!use || !text) continue;
    const from = (isForeignAddress(use.address) && parseAddress(use.address)?.repository) || PLACEHOLDER;
    if (from === address.repository) continue;
    const fate = await place(repository, path, replaceAddress(text, from, address), true);
    if (fate === 'replaced') filled.push({ path, what: use.purpose, fate: 'filled' });
  }
  return filled;
}

export async function initialise(repository: LocalRepository, choices: InitChoices): Promise<InitResult> {
  const { extras, force } = choices;
  const { workflows, unreadable } = await readWorkflows(repository.files);
  const address = chooseAddress(choices, workflows);
  const isKnown = !isPlaceholder(address.repository);
  const project = await detectProject(repository.files, settingsSchema.parse({}));
  const watched = [...new Set(workflows.filter(({ isCi }) => isCi).map(({ name }) => name))];

  const filled = await fillAddresses(repository, workflows, address);
  const files = new Map(filled.map((file) => [file.path, file]));
  for (const what of new Set<ExampleName>(['commands', ...(watched.length > 0 ? ['ci' as const] : []), ...extras])) {
    const other = standIn(workflows, what);
    const path = other?.path ?? pathOf(what);
    const fate = other ? 'covered' : await place(repository, path, workflowText(what, address, watched), force);
    if (fate === 'replaced' || !files.has(path)) files.set(path, { path, what, fate });
  }

  const [usual, alternative] = SETTINGS_FILES;
  const path = (await exists(join(repository.root, alternative))) ? alternative : usual;
  const schemaUrl = `https://raw.githubusercontent.com/${address.repository}/${address.ref}/agent.schema.json`;
  const chosen = extras.includes('review') ? { 'review.auto': 'all' } : {};
  const text = settingsFile(isKnown ? schemaUrl : undefined, project, chosen);
  const theirs = (await repository.files.read(path)) ?? '';
  const mended = theirs.replace(FOREIGN_SCHEMA, isKnown ? `$1${schemaUrl}` : '');
  const fate = await place(repository, path, mended === theirs ? text : mended, mended !== theirs);
  files.set(path, { path, what: 'settings', fate: fate === 'replaced' ? 'filled' : fate });
  const settings = (await repository.files.read(path))?.replace(/#.*/g, '').toLowerCase() ?? '';
  const bots = Object.entries(BOT_CONFIGS)
    .filter(([, config]) => repository.files.paths.some((each) => config.test(each)))
    .map(([bot]) => bot)
    .filter((bot) => !settings.includes(bot.replace('[bot]', '')));
  return { project, address, watched, unreadable, bots, files: [...files.values()] };
}
