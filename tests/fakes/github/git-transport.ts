import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { GIT_ENV } from './bare.ts';
import { Reply } from './http.ts';
import { covers } from './world.ts';

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?(\/info\/refs|\/git-upload-pack|\/git-receive-pack)$/;

const CONFIG = {
  'core.hooksPath': join(import.meta.dirname, 'hooks'),
  'http.receivepack': 'true',
  'receive.autogc': 'false',
  'receive.hideRefs': 'refs/pull',
  'uploadpack.allowAnySHA1InWant': 'true',
  'uploadpack.allowFilter': 'true',
};

const refuse = (status, text, headers = {}) =>
  new Reply(status, Buffer.from(`${text}\n`), { 'content-type': 'text/plain', ...headers });

/** Clones, fetches and pushes, by `git http-backend`. */
export async function serveGit(world, request) {
  const [, fullName, service] = GIT_PATH.exec(request.url.pathname);
  const repo = world.repositories.get(fullName.toLowerCase());
  const caller = world.identify(request.token);
  const pushing = service === '/git-receive-pack' || request.query.service === 'git-receive-pack';
  if (!caller && (request.token || pushing || !repo || repo.private)) {
    return refuse(401, 'Invalid username or token.', { 'www-authenticate': 'Basic realm="GitHub"' });
  }
  const may = (level) => repo.isOpenTo(caller) && covers(caller.permissions.contents, level);
  if (!repo || (repo.private && !may('read'))) return refuse(404, 'Repository not found.');
  if (pushing && !may('write')) return refuse(403, `Permission to ${fullName}.git denied to ${caller.login}.`);

  const reply = await runBackend(request, {
    GIT_PROJECT_ROOT: repo.bare.path,
    PATH_INFO: service,
    MAY_EDIT_WORKFLOWS: caller?.permissions.workflows === 'write' ? 'yes' : '',
    COMPARE_WORKFLOWS_WITH: repo.settings.refusesOutdatedWorkflows ? repo.defaultBranch : '',
    REQUIRE_SIGNATURES: repo.settings.requireSignatures ? 'yes' : '',
    PROTECTED_BRANCHES: repo.settings.protectedBranches.join(' '),
  });
  if (service === '/git-receive-pack') repo.refsChanged();
  return reply;
}

function runBackend({ method, url, headers, raw }, variables) {
  const env = {
    ...GIT_ENV,
    ...variables,
    GIT_CONFIG_PARAMETERS: Object.entries(CONFIG)
      .map(([key, value]) => `'${key}=${value}'`)
      .join(' '),
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: headers['git-protocol'] ?? '',
    REQUEST_METHOD: method,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: headers['content-type'] ?? '',
    HTTP_CONTENT_ENCODING: headers['content-encoding'] ?? '',
  };
  return new Promise((resolve, reject) => {
    const backend = execFile(
      'git',
      ['http-backend'],
      { env, encoding: 'buffer', maxBuffer: Infinity },
      (error, output) => {
        const end = output.indexOf('\r\n\r\n');
        if (end === -1) return reject(error);
        const lines = output.subarray(0, end).toString().split('\r\n');
        const { Status = '200', ...rest } = Object.fromEntries(lines.map((line) => line.split(': ')));
        resolve(new Reply(Number.parseInt(Status, 10), output.subarray(end + 4), rest));
      },
    );
    // The backend may answer without reading everything.
    backend.stdin.on('error', () => {}).end(raw);
  });
}
