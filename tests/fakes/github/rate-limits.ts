import { createHash } from 'node:crypto';
import { Refusal, Reply } from './http.ts';
import { ACTIONS_BOT } from './world.ts';

const HOUR_MS = 3_600_000;
const WORKFLOW_REQUESTS_AN_HOUR = 1000;
const WORKFLOW_POSTS_A_MINUTE = 80;
const CREATES_CONTENT = /\/(comments|issues|pulls|reviews|replies)$/;

/** GitHub's limits on a workflow's token, which all workflows of a repository share. Other tokens are only counted. */
export class RateLimits {
  #budgets = new Map();
  #exhaustedUntil = 0;

  /** Refuses every token's API requests for this long. Zero lifts the limit. */
  exhaust(ms) {
    this.#exhaustedUntil = Date.now() + ms;
  }

  /** Answers an authorised API request through `answer`, and notes in its `record` whether it was counted. */
  async meter({ method, path, headers }, record, caller, answer) {
    const budget = this.#budgetOf(caller, path);
    const isLimited = caller.login === ACTIONS_BOT;
    if (this.#exhaustedUntil > Date.now()) return primaryLimit(this.#exhaustedUntil);
    if (isLimited && budget.used >= WORKFLOW_REQUESTS_AN_HOUR) return primaryLimit(budget.resetAt);
    if (isLimited && method === 'POST' && CREATES_CONTENT.test(path)) {
      budget.posts = [...budget.posts.filter((at) => at > Date.now() - 60_000), Date.now()];
      if (budget.posts.length > WORKFLOW_POSTS_A_MINUTE) return SECONDARY_LIMIT;
    }

    const reply = await answer();
    if (method === 'GET' && reply.status === 200) {
      // As on GitHub, a tag holds for one token, and says nothing of the pages after this one.
      const etag = `W/"${createHash('sha1').update(caller.value).update(JSON.stringify(reply.body)).digest('hex')}"`;
      if (headers['if-none-match'] === etag) return new Reply(304, undefined, { etag });
      reply.headers = { ...reply.headers, etag };
    }
    budget.used++;
    record.counted = true;
    return reply;
  }

  #budgetOf({ login }, path) {
    const key = `${login} ${/^\/repos\/[^/]+\/[^/]+/.exec(path)}`;
    if (!(this.#budgets.get(key)?.resetAt > Date.now())) {
      this.#budgets.set(key, { used: 0, posts: [], resetAt: Date.now() + HOUR_MS });
    }
    return this.#budgets.get(key);
  }
}

function primaryLimit(resetAt) {
  const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.ceil(resetAt / 1000)) };
  return new Refusal(403, 'API rate limit exceeded for installation', { headers }).reply;
}

const SECONDARY_LIMIT = new Refusal(403, 'You have exceeded a secondary rate limit', {
  headers: { 'retry-after': '60' },
}).reply;
