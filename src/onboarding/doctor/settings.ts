import { stringify } from 'yaml';
import type { Settings } from '../../contract/settings.ts';
import type { GitHubAccess } from '../../github/client.ts';
import { listCommands } from '../../settings/commands.ts';
import { loadInstructions } from '../../settings/instructions.ts';
import { type Layer, loadLayers, mergeLayers, originsOf } from '../../settings/load.ts';
import { parentsOnGitHub } from '../../settings/on-github.ts';
import { filesInTree } from '../../settings/trusted-files.ts';
import { readTeamCommand } from '../../triggers/team-commands.ts';
import { type LocalRepository, requireOrigin } from '../repository.ts';
import { type Finding, failedWith, ok, warning } from './finding.ts';

const VALUE_LENGTH = 60;

interface SettingsCheck {
  gitHubAccess(serverUrl: string): GitHubAccess;
  /** The App applies the owner's `.github` repository unasked, and the Action does not. */
  servedByApp: boolean;
  signal: AbortSignal;
}

async function readLayers({ files, origin }: LocalRepository, { gitHubAccess, servedByApp, signal }: SettingsCheck) {
  const findParents = async () => {
    const { serverUrl, repository } = requireOrigin(origin);
    return parentsOnGitHub(gitHubAccess(serverUrl), repository, signal);
  };
  const wanted = servedByApp && origin ? `${origin.repository.owner}/.github` : undefined;
  // A missing or refused token is the GitHub check's to report.
  const isReachable =
    wanted &&
    (await findParents()
      .then(({ open }) => open(wanted))
      .catch(() => false));
  return loadLayers(filesInTree(files), findParents, isReachable ? wanted : undefined);
}

function describeLayers(layers: readonly Layer[]): string {
  const own = layers.at(-1)?.settingsFile;
  if (layers.length === 1) return own ? `${own} is valid` : 'there is no file; the defaults apply';
  const rows = originsOf(layers).map(({ key, value, file }) => {
    const written = typeof value === 'string' ? value : stringify(value, { collectionStyle: 'flow', lineWidth: 0 });
    const line = written.replace(/\s+/g, ' ').trim();
    return `${key}: ${line.length > VALUE_LENGTH ? `${line.slice(0, VALUE_LENGTH)}…` : line} (from ${file})`;
  });
  const parents = layers.flatMap(({ parent }) => parent ?? []).reverse();
  return [`they are valid, and lie over ${parents.join(', then ')}`, ...rows, 'The rest are defaults.'].join('\n');
}

async function checkCommands(layers: readonly Layer[]): Promise<Finding[]> {
  const findings = (await listCommands(layers)).map(async (found) => {
    const command = await readTeamCommand(found);
    if ('problem' in command) return warning('commands', `${found.file} cannot be used.`, command.problem);
    return ok('commands', `/agent ${found.name} ${command.writes ? 'writes' : 'is read-only'} (from ${found.file})`);
  });
  return Promise.all(findings);
}

/** The settings with their parents', and the instructions and commands that come with them. */
export async function checkSettings(
  repository: LocalRepository,
  check: SettingsCheck,
): Promise<{ findings: Finding[]; settings?: Settings }> {
  try {
    const layers = await readLayers(repository, check);
    const { files } = await loadInstructions(layers);
    const instructions = files.length > 0 ? [ok('instructions', files.join('\n'))] : [];
    const findings = [ok('settings', describeLayers(layers)), ...instructions, ...(await checkCommands(layers))];
    return { findings, settings: mergeLayers(layers) };
  } catch (error) {
    return { findings: [failedWith('settings', error)] };
  }
}
