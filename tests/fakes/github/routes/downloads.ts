import { createReadStream } from 'node:fs';
import { found, Refusal, Reply, route } from '../http.ts';

const signedAddress = (world, id) => `${world.url}/storage/user/1/files/${id}?jwt=${world.uploads.get(id)?.signature}`;

/** Adds `body_html` where the media type asks for it. Only the images are rendered, each by its signed address. */
export function withHtml({ world, headers }, json) {
  if (!/\.(full|html)\+json/.test(headers.accept ?? '')) return json;
  const ids = [...(json.body ?? '').matchAll(/user-attachments\/assets\/([\w-]+)/g)].map(([, id]) => id);
  return { ...json, body_html: ids.map((id) => `<p><img src="${signedAddress(world, id)}" alt=""></p>`).join('\n') };
}

function redirectToUpload({ world, params }) {
  if (found(world.uploads.get(params.upload)).private) throw new Refusal(404, 'Not Found');
  return new Reply(302, undefined, { location: signedAddress(world, params.upload) });
}

/** What GitHub serves from outside its API. */
export const downloadRoutes = [
  route('GET /user-attachments/assets/:upload', 'nothing', redirectToUpload),
  route('GET /user-attachments/files/:upload/:name', 'nothing', redirectToUpload),

  route('GET /storage/user/1/files/:upload', 'nothing', ({ world, params, query }) => {
    const { bytes, type, signature } = found(world.uploads.get(params.upload));
    if (query.jwt !== signature) throw new Refusal(404, 'Not Found');
    return new Reply(200, Buffer.from(bytes), { 'content-type': type });
  }),

  route('GET /storage/logs/:id', 'nothing', ({ world, params }) => {
    const log = found(world.uploads.get(`log-${params.id}`));
    return new Reply(200, log.file ? createReadStream(log.file) : Buffer.from(log), { 'content-type': 'text/plain' });
  }),
];
