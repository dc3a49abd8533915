import { z } from 'zod';
import type { Subject } from '../../contract/request.ts';
import type { GitHub } from '../../github/client.ts';
import { type Comment, listComments } from '../../github/comments.ts';
import { unlessMissing } from '../../github/errors.ts';
import { findPull } from '../../github/pulls.ts';
import { flatBranch, threadNumber } from './names.ts';
import { taskStateOf } from './record.ts';

/** What a fix keeps in its comment on the issue. */
const openedSchema = z.object({ pull: z.int() });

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
  const pulls = new Set<number>();

  async function commentsOn(number: number, since: string | undefined): Promise<ThreadComment[]> {
    const comments = (await unlessMissing(listComments(github, number, since))) ?? [];
    return comments.map((comment) => ({ ...comment, number }));
  }

  /** An earlier run may open one while this one waits. */
  async function pullsFor(issue: number, comments: readonly ThreadComment[]): Promise<number[]> {
    for (const comment of comments) {
      const opened = taskStateOf(comment, openedSchema);
      if (opened) pulls.add(opened.pull);
    }
    // The comment that names it may be gone, or come from a version that kept no number.
    const branch = `agent/issue-${issue}`;
    for (const name of [branch, flatBranch(branch)]) {
      const pull = pulls.size === 0 && (await findPull(github, { branch: name }));
      if (pull) pulls.add(pull.number);
    }
    return [...pulls];
  }

  return {
    async comments(since) {
      if (subject.kind === 'repository') return [];
      const own = await commentsOn(subject.number, since);
      const numbers = subject.kind === 'issue' ? await pullsFor(subject.number, own) : [threadNumber(subject)];
      const others = numbers.filter((number) => number !== subject.number).map((number) => commentsOn(number, since));
      return [own, ...(await Promise.all(others))].flat().sort((a, b) => a.id - b.id);
    },
  };
}
