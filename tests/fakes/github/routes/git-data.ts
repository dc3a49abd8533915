import { created, found, Refusal, route } from '../http.ts';
import { isBot } from '../world.ts';

const refJson = (branch, sha) => ({ ref: `refs/heads/${branch}`, object: { type: 'commit', sha } });

function commitJson(repo, sha) {
  const format = '--format=%T%n%P%n%an%n%ae%n%B';
  const [tree, parents, name, email, ...message] = repo.git('show', '--no-patch', format, sha).split('\n');
  return {
    sha,
    tree: { sha: tree },
    author: { name, email },
    parents: parents
      .split(' ')
      .filter(Boolean)
      .map((parent) => ({ sha: parent })),
    message: message.join('\n'),
    verification: { verified: repo.signed.has(sha), reason: repo.signed.has(sha) ? 'valid' : 'unsigned' },
  };
}

function moveBranch(repo, branch, sha) {
  if (!repo.bare.resolve(`${sha}^{commit}`)) throw new Refusal(422, 'Object does not exist');
  if (repo.settings.protectedBranches.includes(branch)) {
    throw new Refusal(422, 'Protected branch update failed: Changes must be made through a pull request.');
  }
  const arriving = repo.git('rev-list', sha, '--not', '--branches').split('\n').filter(Boolean);
  if (repo.settings.requireSignatures && !arriving.every((commit) => repo.signed.has(commit))) {
    throw new Refusal(422, 'Repository rule violations found\n\nCommits must have verified signatures.');
  }
  repo.setBranch(branch, sha);
  return refJson(branch, sha);
}

export const gitDataRoutes = [
  route('GET ~/git/ref/*ref', 'contents=read', ({ repo, params }) => {
    const branch = params.ref.replace('heads/', '');
    const sha = repo.head(branch);
    if (!sha && repo.branches.length === 0) throw new Refusal(409, 'Git Repository is empty.');
    return refJson(branch, found(sha));
  }),

  route('POST ~/git/refs', 'contents=write', ({ repo, body }) => {
    const branch = body.ref.replace('refs/heads/', '');
    if (repo.head(branch)) throw new Refusal(422, 'Reference already exists');
    return created(moveBranch(repo, branch, body.sha));
  }),

  route('PATCH ~/git/refs/*ref', 'contents=write', ({ repo, params, body }) => {
    const branch = params.ref.replace('heads/', '');
    const head = repo.head(branch);
    if (!head) throw new Refusal(422, 'Reference does not exist');
    if (!body.force && !repo.bare.isAncestor(head, body.sha)) throw new Refusal(422, 'Update is not a fast forward');
    return moveBranch(repo, branch, body.sha);
  }),

  route('POST ~/git/blobs', 'contents=write', ({ repo, body }) =>
    created({ sha: repo.bare.writeBlob(Buffer.from(body.content, body.encoding)) }),
  ),

  route('POST ~/git/trees', 'contents=write', ({ repo, body, caller }) => {
    const { bare } = repo;
    if (body.tree.length === 0) throw new Refusal(422, 'Invalid tree info');
    for (const { path, sha, type } of body.tree) {
      if (path.startsWith('.github/workflows/') && caller.permissions.workflows !== 'write') {
        const headers = { 'x-accepted-github-permissions': 'contents=write,workflows=write' };
        throw new Refusal(403, 'Resource not accessible by integration', { headers });
      }
      if (sha === null && !bare.resolve(`${body.base_tree}:${path}`)) throw new Refusal(422, 'GitRPC::BadObjectState');
      if (sha && type === 'blob' && !bare.resolve(`${sha}^{blob}`))
        throw new Refusal(422, `tree.sha ${sha} is not a valid blob`);
    }
    const entries = body.tree.map((entry) =>
      'content' in entry ? { ...entry, sha: bare.writeBlob(entry.content) } : entry,
    );
    return created({ sha: bare.writeTree(body.base_tree, entries) });
  }),

  route('GET ~/git/commits/:sha', 'contents=read', ({ repo, params }) =>
    commitJson(repo, found(repo.bare.resolve(`${params.sha}^{commit}`))),
  ),

  route('POST ~/git/commits', 'contents=write', ({ repo, body, caller }) => {
    const { tree, message, parents = [] } = body;
    if (!parents.every((parent) => repo.bare.resolve(`${parent}^{commit}`)))
      throw new Refusal(422, 'Parent SHA does not exist or is not a commit object');
    const sha = repo.bare.writeCommit({ tree, parents, message, author: body.author?.name ?? caller.login });
    if (isBot(caller.login) && !body.author && !body.committer && !body.signature) repo.signed.add(sha);
    return created(commitJson(repo, sha));
  }),
];
