import type { PullSubject, Repository } from '../../contract/request.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { getIssue } from '../../github/issues.ts';
import { visibleText } from '../../github/text/visible.ts';
import { hostedOf, type Run } from '../run.ts';
import { subjectAsData, wasSeen } from '../thread/discussion.ts';
import { threadNumber } from '../thread/names.ts';

const MAX_ISSUES = 3;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s{1,9}(?:([\w.-]+\/[\w.-]+)?#|https?:\/\/[^/\s]+\/([\w.-]+\/[\w.-]+)\/issues\/)(\d{1,9})\b/gi;

/** The issues of this repository that the pull request says it closes, or that its branch is named for. */
export function issueNumbers(subject: PullSubject, { owner, name }: Repository): number[] {
  const here = `${owner}/${name}`.toLowerCase();
  const named = [...visibleText(subject.body).matchAll(CLOSING)]
    .filter(([, short, long]) => (short ?? long ?? here).toLowerCase() === here)
    .map((match) => Number(match[3]));
  const numbers = new Set([threadNumber(subject), ...named]);
  return [...numbers].filter((number) => number !== subject.number).slice(0, MAX_ISSUES);
}

/** What was asked for, as data for the model. */
export async function readIssues(run: Run, subject: PullSubject): Promise<string[]> {
  const { github } = hostedOf(run);
  const unread = (number: number, why: string) => {
    run.emit('run.notice', { text: `Issue #${number} was not read. ${why}` });
    return '';
  };
  const blocks = issueNumbers(subject, github.repository).map(async (number) => {
    try {
      const issue = await getIssue(github, number);
      if (!run.request.automatic && !wasSeen(run, issue)) return unread(number, 'It changed after the request.');
      return await subjectAsData({ ...issue, kind: 'issue' });
    } catch (error) {
      if (error instanceof GitHubRefusal) return unread(number, error.message);
      throw error;
    }
  });
  return (await Promise.all(blocks)).filter(Boolean);
}
