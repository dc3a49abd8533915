/** Thrown by a route to answer with one of GitHub's errors. */
export class Refusal extends Error {
  constructor(status, message, { errors, headers } = {}) {
    super(message);
    this.reply = new Reply(status, { message, errors, status: String(status) }, headers);
  }
}

/** A route returns this where 200 and JSON will not do. The body may be JSON, bytes or a stream. */
export class Reply {
  constructor(status, body, headers = {}) {
    Object.assign(this, { status, body, headers });
  }
}

export const created = (body) => new Reply(201, body);

export function found(value) {
  if (value === undefined) throw new Refusal(404, 'Not Found');
  return value;
}

export const invalid = (message) => new Refusal(422, 'Validation Failed', { errors: [{ code: 'custom', message }] });

export function checkLength(field, text, limit = 65_536) {
  if ((text?.length ?? 0) > limit) throw invalid(`${field} is too long (maximum is ${limit} characters)`);
}

/** One page of a list. Some lists come wrapped, under `key` and beside their total. */
export function paged({ url, query }, items, key) {
  const size = Math.min(Number(query.per_page ?? 30), 100);
  const page = Number(query.page ?? 1);
  const slice = items.slice((page - 1) * size, page * size);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return new Reply(200, key ? { total_count: items.length, [key]: slice } : slice, headers);
}

/**
 * `needs` is the token's permission, as `issues=write` with `;` between alternatives, or `app` for an App's JWT, or
 * `nothing`. In a path, `~` stands for `/repos/:owner/:repo`, `:name` for a segment and `*name` for the rest.
 */
export function route(signature, needs, handle) {
  const [method, path] = signature.split(' ');
  const source = path
    .replace('~', '/repos/:owner/:repo')
    .replace(/:(number|id|attempt)\b/g, '(?<$1>\\d+)')
    .replace(/:(\w+)/g, '(?<$1>[^/]+)')
    .replace(/\*(\w+)/g, '(?<$1>.+)');
  return { method, pattern: new RegExp(`^${source}$`), needs, handle };
}
