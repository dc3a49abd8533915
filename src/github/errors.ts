import { UserError } from '../contract/errors.ts';

/** GitHub answered with an error, or not at all (status 500). */
export class GitHubError extends Error {
  override name = 'GitHubError';
  readonly status: number;
  /** GitHub's own words. Some refusals differ from each other in nothing else. */
  readonly detail: string;

  constructor(route: string, status: number, detail: string) {
    super(`The GitHub request ${route} failed with ${status}: ${detail}`);
    this.status = status;
    this.detail = detail;
  }
}

/** GitHub said no, for a reason that a person can mend or wait out. */
export class GitHubRefusal extends UserError {
  readonly reason: 'credentials' | 'permission' | 'rate_limit' | 'not_found';

  constructor(reason: GitHubRefusal['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}

export class RateLimited extends GitHubRefusal {
  readonly retryAfterMs: number;

  constructor(retryAfterMs: number) {
    const minutes = Math.max(1, Math.ceil(retryAfterMs / 60_000));
    super('rate_limit', `This token has reached GitHub's rate limit. Try again in ${minutes} min.`);
    this.retryAfterMs = retryAfterMs;
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is GitHubError =>
  error instanceof GitHubError && statuses.includes(error.status);

/** After such a fault, a write may or may not have happened. */
export const isServerFault = (error: unknown): boolean => error instanceof GitHubError && error.status >= 500;

export async function unlessMissing<Result>(request: Promise<Result>): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, 404, 410)) return undefined;
    throw error;
  }
}

/** GitHub answers alike for what does not exist and for what the token may not see. */
export async function mustExist<Result>(what: string, request: Promise<Result>): Promise<Result> {
  const result = await unlessMissing(request);
  if (result !== undefined) return result;
  throw new GitHubRefusal(
    'not_found',
    `GitHub cannot find ${what}. Check that it exists and that the token may read it.`,
  );
}
