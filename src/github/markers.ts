import { z } from 'zod';
import { BODY_LIMIT, fitBody } from './text/fit.ts';

/*
 * A marker is the first line of a body: `<!-- pullwright:v1 KEY PAYLOAD -->`. Only that place counts, and every body
 * that we write begins with a marker of our own, so no text that we quote can pass for one. The payload is JSON in
 * base64url, which can neither end the comment nor mention anyone.
 */
const MARKER_LINE = /^<!-- pullwright:v1 (\S+)(?: ([\w-]+))? -->(?:\r?\n|$)/;
const MAX_MARKER_LENGTH = BODY_LIMIT / 2;

export interface Marker {
  /** Names the post, so that it can be found again. */
  key: string;
  data?: unknown;
}

/** A body to write, with its marker. */
export interface MarkedBody extends Marker {
  body: string;
}

/** Anything that an account wrote: an issue, a pull request, a comment or a review. */
export interface Post {
  author: string;
  authorIsBot: boolean;
  /** Without our marker. */
  body: string;
  /** Present only if our own account wrote the post. */
  marker: Marker | undefined;
}

/** The body as it is sent: marked, and cut to GitHub's limit. */
export function withMarker({ key, data, body }: MarkedBody): string {
  const payload = data === undefined ? '' : ` ${Buffer.from(JSON.stringify(data)).toString('base64url')}`;
  const line = `<!-- pullwright:v1 ${encodeURIComponent(key)}${payload} -->\n`;
  if (line.length > MAX_MARKER_LENGTH) throw new RangeError(`The marker ${key} holds too much data.`);
  return line + fitBody(body, BODY_LIMIT - line.length);
}

/** True of whatever any installation of ours wrote, and of imitations: good for ignoring a body, never for trusting it. */
export const looksMarked = (body: string): boolean => MARKER_LINE.test(body);

/** The data of our marker on a post, if it has the expected shape. */
export function markerData<Data>(post: Pick<Post, 'marker'> | undefined, schema: z.ZodType<Data>): Data | undefined {
  return post?.marker && schema.safeParse(post.marker.data).data;
}

export const postSchema = z.object({
  user: z.object({ login: z.string(), type: z.string().optional() }).nullish(),
  body: z.string().nullish(),
});

export function toPost({ user, body: text }: z.infer<typeof postSchema>, ownLogin: string): Post {
  const author = user?.login ?? 'ghost';
  const body = text ?? '';
  const own = author.toLowerCase() === ownLogin.toLowerCase() ? splitMarker(body) : undefined;
  return { author, authorIsBot: user?.type === 'Bot', body: own?.body ?? body, marker: own?.marker };
}

function splitMarker(body: string): { marker: Marker; body: string } | undefined {
  const [line, key = '', payload] = MARKER_LINE.exec(body) ?? [];
  if (!line) return undefined;
  try {
    const data: unknown = payload && JSON.parse(Buffer.from(payload, 'base64url').toString());
    return { marker: { key: decodeURIComponent(key), data }, body: body.slice(line.length) };
  } catch {
    // Someone with write access edited it by hand.
    return undefined;
  }
}
