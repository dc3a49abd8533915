import type { Subject } from '../../contract/request.ts';
import type { GitHub } from '../../github/client.ts';
import { type Comment, listComments } from '../../github/comments.ts';
import { unlessMissing } from '../../github/errors.ts';
import { findPull } from '../../github/pulls.ts';
import { flatBranch, issueBranch, threadNumber } from './names.ts';

export interface ThreadComment extends Comment {
  /** The issue or pull request that it was written on. */
  number: number;
}

/** An issue and its pull request, read as one conversation. */
export interface Thread {
  /** Oldest first. `since` keeps those written or edited from that time on. */
  comments(since?: string): Promise<ThreadComment[]>;
}

export function threadOf(github: GitHub, subject: Subject): Thread {
  let pull: number | undefined;

  async function numbers(): Promise<number[]> {
    if (subject.kind === 'repository') return [];
    if (subject.kind === 'pull') return [...new Set([threadNumber(subject), subject.number])];
    // An earlier run may open it while this one waits.
    const branch = issueBranch(subject.number);
    pull ??= ((await findPull(github, { branch })) ?? (await findPull(github, { branch: flatBranch(branch) })))?.number;
    return pull === undefined ? [subject.number] : [subject.number, pull];
  }

  return {
    async comments(since) {
      const lists = await Promise.all(
        (await numbers()).map(async (number) => {
          const comments = (await unlessMissing(listComments(github, number, since))) ?? [];
          return comments.map((comment) => ({ ...comment, number }));
        }),
      );
      return lists.flat().sort((a, b) => a.id - b.id);
    },
  };
}
