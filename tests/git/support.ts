import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { git, tempFolder } from '../support/folders.ts';

/** Listens on loopback until the test ends, and gives the server's address. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Serves a bare copy of the repository over git's HTTP protocol, to the holder of `token` if there is one. Each of
 * `faults`, `{ on, answer, after }`, answers one request whose address ends in `on`; with `after`, once it took effect.
 */
export async function serveRepository(repository, token) {
  const path = tempFolder();
  git(path, 'clone', '--quiet', '--bare', repository, '.');
  const origin = { path, url: '', token, bytesSent: 0, requests: 0, faults: [] };
  const address = await serve(async (request, response) => {
    origin.requests++;
    if (origin.token && request.headers.authorization !== `Basic ${btoa(`x-access-token:${origin.token}`)}`) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    const fault = request.url.endsWith(origin.faults[0]?.on) ? origin.faults.shift() : undefined;
    if (fault && !fault.after) return fault.answer(response);
    const { pathname, search } = new URL(request.url, address);
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: path,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      PATH_INFO: pathname.replace('/repository.git', ''),
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      REMOTE_USER: 'test',
    };
    const backend = spawn('git', ['http-backend'], { env });
    request.pipe(backend.stdin.on('error', () => {}));
    const reply = await buffer(backend.stdout);
    if (fault) return fault.answer(response, reply);
    const bodyStart = reply.indexOf('\r\n\r\n') + 4;
    origin.bytesSent += reply.length;
    response.setHeader(
      'content-type',
      /Content-Type: (.*)/.exec(reply.toString('utf8', 0, bodyStart))?.[1] ?? 'text/plain',
    );
    response.end(reply.subarray(bodyStart));
  });
  origin.url = `${address}/repository.git`;
  return origin;
}

/** Adds empty commits to a branch, far faster than one process each. */
export function addCommits(repository, branch, count) {
  const tip = git(repository, 'rev-parse', branch);
  const script = `for n in $(seq ${count}); do
    echo "commit refs/heads/${branch}\ncommitter Test <test@example.com> $(($(date +%s) + n)) +0000\ndata <<END\nStep $n\nEND"
    [ $n != 1 ] || echo "from ${tip}"; done | git fast-import --quiet`;
  git(repository, '-c', `alias.grow=!${script}`, 'grow');
  return git(repository, 'rev-parse', branch);
}
