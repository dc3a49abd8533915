import type { ToolContext } from './context.ts';
import { workspacePath } from './paths.ts';

const MAX_DEPTH = 16;

/** Returns a function that gives each nested `AGENTS.md` once, outermost first, for the paths that it rules. */
export function folderInstructions({ workspace, agentsMd }: ToolContext) {
  const asked = new Set<string>();

  return async (paths: readonly string[]): Promise<string[]> => {
    const folders = paths.flatMap((path) => {
      const names = workspacePath(workspace.sandbox.root, path)?.split('/', MAX_DEPTH).filter(Boolean) ?? [];
      return names.map((_, depth) => names.slice(0, depth + 1).join('/'));
    });
    const fresh = new Set(folders).difference(asked);
    for (const folder of fresh) asked.add(folder);

    const sections: string[] = [];
    for (const folder of fresh) {
      const text = (await agentsMd(folder))?.trim();
      if (text) sections.push(`${folder}/AGENTS.md applies to everything in ${folder}/:\n${text}`);
    }
    return sections;
  };
}
