import { asData } from '../../agent/untrusted.ts';
import type { Pull } from '../../github/pulls.ts';
import { hostedOf, type Run } from '../run.ts';
import type { Work } from '../session/work.ts';
import { postAsData } from '../thread/discussion.ts';
import { isOurMessage } from './commit.ts';
import { descriptionOf } from './pull-body.ts';
import { readTemplate } from './template.ts';

const COMMITS_READ = 40;
const TITLES_SHOWN = 6;
const FEWEST_TITLES = 3;
const CONVENTION_SHARE = 0.7;
const CONVENTIONAL = /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(?:\([^()]+\))?!?: /;

/** The titles that people have lately given their commits on a branch. */
export async function recentTitles(run: Run, head: string): Promise<string[]> {
  const commits = await hostedOf(run).mirror.commits({ head, limit: COMMITS_READ, signal: run.signal });
  return commits
    .filter(({ author, message }) => !author.name.endsWith('[bot]') && !isOurMessage(message))
    .map(({ message }) => {
      // GitHub's merge commit has the pull request's title below its own.
      const [subject = '', , pullTitle = ''] = message.split('\n');
      return (subject.startsWith('Merge pull request ') ? pullTitle : subject).replace(/ \(#\d+\)$/, '').slice(0, 100);
    })
    .filter((title) => title && !/^(?:Merge|Revert) /.test(title));
}

/** The model is shown the style. This mends what can be told for certain: a Conventional Commits type, and the case. */
export function inStyleOf(titles: readonly string[], title: string, type: 'fix' | 'chore'): string {
  const mostly = (pattern: RegExp, among = titles) =>
    among.length >= FEWEST_TITLES &&
    among.filter((each) => pattern.test(each)).length >= among.length * CONVENTION_SHARE;
  if (!title) return title;
  const prefix = CONVENTIONAL.exec(title)?.[0] ?? (mostly(CONVENTIONAL) ? `${type}: ` : '');
  const text = title.replace(CONVENTIONAL, '');
  const texts = titles.map((each) => each.replace(CONVENTIONAL, ''));
  // A scope, an acronym or a name from the code keeps its case.
  if (!/^[A-Za-z][a-z]+ /.test(text)) return prefix + text;
  if (mostly(/^[a-z]+ /, texts)) return prefix + text.charAt(0).toLowerCase() + text.slice(1);
  if (mostly(/^[A-Z][a-z]+ /, texts)) return prefix + text.charAt(0).toUpperCase() + text.slice(1);
  return prefix + text;
}

export function withStyledTitles<Made extends Work>(titles: readonly string[], work: Made): Made {
  const styled = (title: string) => inStyleOf(titles, title, work.proof?.verdict === 'checked' ? 'chore' : 'fix');
  return { ...work, title: styled(work.title), commitTitle: work.commitTitle && styled(work.commitTitle) };
}

/** For the model's task. */
export const describeTitles = (titles: readonly string[]): string =>
  titles.length < FEWEST_TITLES
    ? ''
    : `Write your title in the style of these.\n${asData('recent commit titles', titles.slice(0, TITLES_SHOWN).join('\n'))}`;

/** For the model's task, where its title and summary will be a pull request's: a new one, or `existing`. */
export async function describePullText(run: Run, existing?: Pull): Promise<string[]> {
  const template = await readTemplate(run);
  const parts = template
    ? [
        `Write your summary under the headings of this template. Leave its checkboxes out: the host ticks what its proof shows.\n${asData('pull request template', template)}`,
      ]
    : [];
  if (!existing) return parts;
  return [
    ...parts,
    "Your title and summary replace the pull request's, so write them for all that it does with your change, and keep what still holds. Give this commit's own title as commit_title.",
    await postAsData('title and summary so far', descriptionOf(existing), existing.title),
  ];
}
