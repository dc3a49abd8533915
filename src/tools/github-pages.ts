import { z } from 'zod';
import { ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import { asData } from '../agent/untrusted.ts';
import type { GitHub } from '../github/client.ts';
import { type Comment, listComments } from '../github/comments.ts';
import { GitHubError } from '../github/errors.ts';
import { getIssue } from '../github/issues.ts';
import type { Post } from '../github/markers.ts';
import { getPull } from '../github/pulls.ts';
import { listReviews } from '../github/reviews.ts';
import { dropInvisible } from '../github/text/invisible.ts';
import { visibleText } from '../github/text/visible.ts';
import { listReviewThreads } from '../github/threads.ts';
import { capTokens } from '../model/tokens.ts';
import type { PinnedTopic } from './context.ts';
import { PAGE_TOKENS, pageOf } from './page.ts';

const HITS_A_PAGE = 20;
const POSTS_AT_A_TIME = 5;

const hitsSchema = z.object({
  total_count: z.int(),
  items: z.array(z.object({ number: z.int(), title: z.string(), state: z.string() })),
});

/** A post, not yet parsed. `lead` is plain text. */
const entry = (kind: string, { author, body }: Post, lead = '') => ({ source: `${kind} by ${author}`, lead, body });

function refuse(error: unknown): never {
  throw error instanceof GitHubError ? new ToolRefusal(`${error.message}. Go on without it.`) : error;
}

export async function readTopic(
  github: GitHub,
  { number, page }: { number: number; page: number },
  pinned?: PinnedTopic,
): Promise<ToolResult> {
  const entries = await entriesOf(github, number, pinned).catch(refuse);
  let rest: string[] = [];
  for (let current = 1; ; current++) {
    // Parsing takes time, so posts are read only until they overflow the page.
    let shown = await pageOf(rest);
    while (shown.length === rest.length && entries.length > 0) {
      // One block for each post, so that no author can pass for another.
      for (const { source, lead, body } of entries.splice(0, POSTS_AT_A_TIME)) {
        rest.push(asData(source, (await capTokens(lead + visibleText(body), PAGE_TOKENS / 2)).text));
      }
      shown = await pageOf(rest);
    }
    rest = rest.slice(shown.length);
    if (current === page)
      return { ok: true, text: [...shown, ...(rest.length > 0 ? [`[More on page ${page + 1}]`] : [])].join('\n') };
    if (rest.length === 0) throw new ToolRefusal(`#${number} ends on page ${current}.`);
  }
}

async function entriesOf(github: GitHub, number: number, pinned?: PinnedTopic) {
  const issue = { ...(await getIssue(github, number)), ...pinned };
  const wasThere = ({ updatedAt }: Comment) => !pinned || Date.parse(updatedAt) <= Date.parse(pinned.at);
  const [comments, pull, reviews = [], threads = []] = await Promise.all([
    listComments(github, number),
    issue.isPull ? getPull(github, number) : undefined,
    issue.isPull ? listReviews(github, number) : undefined,
    issue.isPull ? listReviewThreads(github, number) : undefined,
  ]);
  const facts = [
    `Title: ${issue.title}`,
    `State: ${pull?.merged ? 'merged' : issue.state}${pull?.draft ? ', draft' : ''}`,
    issue.labels.length > 0 && `Labels: ${issue.labels.join(', ')}`,
    pull && `Branch: ${pull.headRef} at ${pull.headSha}, into ${pull.baseRef}`,
  ];
  const lead = `${dropInvisible(facts.filter(Boolean).join('\n'))}\n\n`;
  return [
    entry(`${pull ? 'pull request' : 'issue'} #${number}`, issue, lead),
    ...comments.filter(wasThere).map((comment) => entry('comment', comment)),
    ...reviews.map((review) => entry(`review (${review.state})`, review)),
    ...threads.flatMap(({ path, line, resolved, comments: posts }) => {
      const kind = `${resolved ? 'resolved' : 'open'} thread on ${dropInvisible(path)}${line ? `:${line}` : ''}`;
      return posts.filter(wasThere).map((post) => entry(kind, post));
    }),
  ];
}

/** Each word is quoted, so that none is a qualifier or an operator: the token may see other repositories. */
export async function searchIssues({ octokit, repo }: GitHub, query: string, page: number): Promise<ToolResult> {
  const words = query.match(/[\p{L}\p{N}_.-]+/gu)?.map((word) => `"${word}"`);
  if (!words) throw new ToolRefusal('Give some words to search for.');
  const q = [`repo:${repo.owner}/${repo.repo}`, 'is:issue', ...words].join(' ');
  const { data } = await octokit.request('GET /search/issues', { q, page, per_page: HITS_A_PAGE }).catch(refuse);
  const { total_count: total, items } = hitsSchema.parse(data);
  if (items.length === 0) return { ok: true, text: 'No issues found. The query is plain words, and all must match.' };
  const rows = items.map(({ number, state, title }) => `#${number} (${state}) ${dropInvisible(title)}`);
  const more = total > page * HITS_A_PAGE ? `\n[More on page ${page + 1}]` : '';
  return { ok: true, text: asData('issue search', rows.join('\n')) + more };
}
