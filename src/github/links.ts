import type { Repository } from '../contract/request.ts';

export interface Links {
  readonly repository: string;
  readonly clone: string;
  issue(number: number): string;
  pull(number: number): string;
  commit(sha: string): string;
  branch(name: string): string;
  blob(ref: string, path: string, line?: number, lastLine?: number): string;
  /** Opens the form for a new pull request. */
  compare(base: string, head: string): string;
  run(id: number | string): string;
}

/** Parentheses are encoded too, since they would end a Markdown link. */
const encodePath = (path: string): string =>
  encodeURIComponent(path.toWellFormed()).replaceAll('%2F', '/').replaceAll('(', '%28').replaceAll(')', '%29');

export function linksTo(serverUrl: string, { owner, name }: Repository): Links {
  const root = `${serverUrl.replace(/\/$/, '')}/${owner}/${name}`;
  return {
    repository: root,
    clone: `${root}.git`,
    issue: (number) => `${root}/issues/${number}`,
    pull: (number) => `${root}/pull/${number}`,
    commit: (sha) => `${root}/commit/${sha}`,
    branch: (branch) => `${root}/tree/${encodePath(branch)}`,
    blob(ref, path, line, lastLine) {
      const range = lastLine && lastLine !== line ? `-L${lastLine}` : '';
      return `${root}/blob/${encodePath(ref)}/${encodePath(path)}${line ? `#L${line}${range}` : ''}`;
    },
    compare: (base, head) => `${root}/compare/${encodePath(base)}...${encodePath(head)}?expand=1`,
    run: (id) => `${root}/actions/runs/${id}`,
  };
}
