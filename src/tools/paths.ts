import { posix } from 'node:path';
import { ToolRefusal } from '../agent/toolbox.ts';

/** The path from the workspace's root, or undefined when its spelling leads outside. Links are the sandbox's affair. */
export function workspacePath(root: string, path: string): string | undefined {
  const relative = posix.relative(root, posix.resolve(root, path));
  return relative === '..' || relative.startsWith('../') ? undefined : relative;
}

export function insideWorkspace(root: string, path: string): string {
  const inside = workspacePath(root, path);
  if (inside === undefined) throw new ToolRefusal(`${path} is outside the workspace, ${root}.`);
  return inside || '.';
}
