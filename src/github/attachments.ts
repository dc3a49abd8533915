import { unescape as percentDecode } from 'node:querystring';
import { z } from 'zod';
import { messageOf } from '../contract/errors.ts';
import type { Attachment } from '../contract/request.ts';
import { anySignal } from '../contract/stop.ts';
import type { GitHub } from './client.ts';
import { unlessMissing } from './errors.ts';
import { HtmlReader } from './text/html.ts';
import { visibleImages, visibleText } from './text/visible.ts';

const MAX_IMAGES = 8;
const MAX_IMAGE_BYTES = 10 * 2 ** 20;
/** GitHub takes no larger one. */
export const MAX_FILE_BYTES = 25 * 2 ** 20;
const MAX_REDIRECTS = 3;
const TIMEOUT_MS = 30_000;

const GITHUB_COM_HOSTS = [
  'user-images.githubusercontent.com',
  'private-user-images.githubusercontent.com',
  'github-production-user-asset-6210df.s3.amazonaws.com',
  'github-production-repository-file-5c1aeb.s3.amazonaws.com',
];
/** That host serves release assets and much else, too. */
const GITHUB_COM_FILES = 'https://objects.githubusercontent.com/github-production-repository-file-';
const UPLOAD_PATH = /^\/(?:storage\/user|(?:user-attachments|[^/]+\/[^/]+)\/(?:assets|files))\//;
const FILE_PATH = /^\/(?:user-attachments|[^/]+\/[^/]+)\/files\/\d+\/([^/]+)$/;
const ADDRESS = /https?:\/\/[^\s<>()[\]"'`|]+/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

/** A post, with its text as it was pinned. `subject` is an issue or a pull request itself, and its `id` the number. */
export interface ImageSource {
  kind: 'subject' | 'issue' | 'inline';
  id: number;
  body: string;
}

export interface FetchedImages {
  attachments: Attachment[];
  skipped: { url: string; reason: string }[];
}

/** Downloads the images that were uploaded to these posts: the first 8, of up to 10 MiB each. The token is never sent along. */
export async function fetchImages(github: GitHub, sources: readonly ImageSource[]): Promise<FetchedImages> {
  const server = new URL(github.access.serverUrl);
  const result: FetchedImages = { attachments: [], skipped: [] };
  const signal = anySignal(github.signal, github.retryPolicy?.stop);
  const seen = new Set<string>();
  let tried = 0;
  for (const source of sources) {
    let signed: string[] | undefined;
    for (const url of visibleImages(source.body)) {
      if (seen.has(url)) continue;
      seen.add(url);
      try {
        if (!isUpload(url, server)) throw new Error('it was not uploaded to GitHub');
        if (++tried > MAX_IMAGES) throw new Error(`only the first ${MAX_IMAGES} images are read`);
        signed ??= await signedAddresses(github, source);
        const id = UUID.exec(url)?.[0];
        const address = signed.find((candidate) => id && candidate.includes(id) && isUpload(candidate, server)) ?? url;
        const name = `image-${result.attachments.length + 1}`;
        result.attachments.push({ kind: 'image', name, dataUrl: await downloadImage(address, server, signal) });
      } catch (error) {
        signal.throwIfAborted();
        result.skipped.push({ url, reason: messageOf(error) });
      }
    }
  }
  return result;
}

/** A file other than an image or a video that someone dropped into a post. */
export interface UploadedFile {
  /** Untrusted. */
  name: string;
  url: string;
}

/** The uploaded files that a reader of the post sees a link to. */
export function uploadedFilesIn(body: string, serverUrl: string): UploadedFile[] {
  if (!body.includes('/files/')) return [];
  const server = new URL(serverUrl);
  return [...visibleText(body).matchAll(ADDRESS)].flatMap(([written]) => {
    const url = URL.parse(written.replace(/(?<![.,:;!?*_])[.,:;!?*_]+$/, ''));
    const name = url?.origin === server.origin && isUpload(url.href, server) && FILE_PATH.exec(url.pathname)?.[1];
    return name ? [{ name: percentDecode(name), url: url.origin + url.pathname }] : [];
  });
}

/**
 * The token is never sent along, so a private repository's files stay unread. If a token did open them, an outsider
 * could link to a file of any repository that it reaches.
 */
export async function downloadFile({ access }: GitHub, { url }: UploadedFile, signal: AbortSignal): Promise<Buffer> {
  return readBody(await requestUpload(url, new URL(access.serverUrl), signal), MAX_FILE_BYTES);
}

/** Whether an address is one of the places where this GitHub keeps what people upload. */
export function isUpload(address: string, server: URL): boolean {
  const url = URL.parse(address);
  if (!url || url.username || url.password || url.protocol !== server.protocol) return false;
  if (url.host === server.host) return UPLOAD_PATH.test(url.pathname);
  if (server.host !== 'github.com') return url.host === `media.${server.host}`;
  return GITHUB_COM_HOSTS.includes(url.host) || url.href.startsWith(GITHUB_COM_FILES);
}

/** The rendered post links to each upload by an address that works for five minutes, in a private repository too. */
async function signedAddresses({ octokit, repo }: GitHub, { kind, id }: ImageSource): Promise<string[]> {
  const path = { subject: 'issues', issue: 'issues/comments', inline: 'pulls/comments' }[kind];
  const headers = { accept: 'application/vnd.github.full+json' };
  const response = await unlessMissing(
    octokit.request(`GET /repos/{owner}/{repo}/${path}/{id}`, { ...repo, id, headers }),
  );
  const reader = new HtmlReader();
  reader.read(z.object({ body_html: z.string().nullish() }).optional().parse(response?.data)?.body_html ?? '');
  return reader.images;
}

async function downloadImage(address: string, server: URL, cancel: AbortSignal | undefined): Promise<string> {
  const response = await requestUpload(address, server, cancel);
  const type = response.headers.get('content-type')?.split(';')[0] ?? '';
  if (!IMAGE_TYPES.includes(type)) {
    await response.body?.cancel();
    throw new Error('it is not a PNG, JPEG, GIF or WebP image');
  }
  return `data:${type};base64,${(await readBody(response, MAX_IMAGE_BYTES)).toString('base64')}`;
}

async function requestUpload(address: string, server: URL, cancel: AbortSignal | undefined): Promise<Response> {
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(cancel ? [cancel] : [])]);
  let url = address;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await fetch(url, { redirect: 'manual', signal });
    if (response.ok) return response;
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location) throw new Error(`the download was answered with ${response.status}`);
    url = new URL(location, url).href;
    if (!isUpload(url, server)) throw new Error("it redirects away from GitHub's uploads");
  }
  throw new Error('it redirects too often');
}

async function readBody(response: Response, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Error(`it is larger than ${maxBytes / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
