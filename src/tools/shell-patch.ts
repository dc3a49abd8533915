const PATCH_COMMAND = /^\s*(?:cd\s+(?<quote>['"]?)(?<folder>[^\n'"&;]+?)\k<quote>\s*&&\s*)?apply_?patch(?=[\s<]|$)/;
const HERE_DOCUMENT = /^\s*<<-?\s*(['"]?)(?<word>\w+)\1[^\S\n]*\n(?<patch>.*)\n\s*\k<word>\s*$/s;

/** Models that learned on other tools send `apply_patch <<EOF` to the shell. `patch` is absent when more is mixed in. */
export function patchInCommand(cmd: string): { folder: string; patch?: string } | undefined {
  const start = PATCH_COMMAND.exec(cmd);
  if (!start) return undefined;
  return { folder: start.groups?.folder ?? '.', patch: HERE_DOCUMENT.exec(cmd.slice(start[0].length))?.groups?.patch };
}
