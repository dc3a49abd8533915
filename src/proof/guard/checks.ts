import { posix } from 'node:path';
import { parseDocument } from 'yaml';
import type { GuardFinding } from '../../contract/proof.ts';
import type { Project } from '../../ecosystems/types.ts';
import type { ChangedFile } from '../change.ts';
import { quoted } from '../wording.ts';

const SETTINGS_FILE = /^\.github\/agent\.ya?ml$/;
/** A script or target of a new name runs only when asked for, unless it is a hook of another. */
const standsAlone = (path: string, name: string) =>
  /^scripts\.(?!pre(?!ttier)|post)/.test(name) || (/makefile$/i.test(path) && /^[a-z]/.test(name));

/** Finds edits to what the tests and checks do, and tells whether the change defines new checks. */
export function compareChecks(project: Project, files: readonly ChangedFile[], basePaths: readonly string[]) {
  const testFolders = foldersAbove(basePaths.filter((path) => project.roleOf(path) === 'test'));
  const findings: GuardFinding[] = [];
  let addsChecks = false;
  for (const { path, oldPath, before, oldText, newText } of files) {
    const was = definitionsIn(project, oldPath, oldText);
    const is = definitionsIn(project, path, newText);
    const found = (name: string, verb: string) => {
      const what = name === 'contents' ? 'The file' : quoted(name);
      findings.push({ rule: 'edited-check', path, detail: `${what} decides what the checks do, and was ${verb}.` });
    };
    for (const name of Object.keys(was)) if (was[name] !== is[name]) found(name, name in is ? 'edited' : 'removed');
    for (const name of Object.keys(is).filter((key) => !(key in was))) {
      addsChecks = true;
      // New configuration can shut out the tests that were there, as an edit can.
      const governsTests = SETTINGS_FILE.test(path)
        ? before || testFolders.size > 0
        : testFolders.has(posix.dirname(path));
      if (governsTests && !standsAlone(path, name)) found(name, 'added');
    }
  }
  return { findings, addsChecks };
}

function definitionsIn(project: Project, path: string, text: string | undefined): Record<string, string> {
  if (text === undefined) return {};
  if (!SETTINGS_FILE.test(path)) return project.checkDefinitions(path, text);
  const settings = parseDocument(text);
  const commandsAt = (key: string) => JSON.stringify([JSON.parse(JSON.stringify(settings.get(key)))].flat());
  return Object.fromEntries(
    ['test', 'checks'].filter((key) => settings.get(key) != null).map((key) => [key, commandsAt(key)]),
  );
}

function foldersAbove(paths: readonly string[]): Set<string> {
  const folders = new Set(paths.map((path) => posix.dirname(path)));
  for (const folder of folders) folders.add(posix.dirname(folder));
  return folders;
}
