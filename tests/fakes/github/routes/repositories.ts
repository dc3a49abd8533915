import { found, Refusal, route } from '../http.ts';
import { repositoryJson, userJson } from '../shapes.ts';
import { isBot } from '../world.ts';

const PERMISSION_OF_ROLE = { maintain: 'write', triage: 'read' };

export const repositoryRoutes = [
  route('GET /user', 'metadata=read', ({ caller }) => {
    if (isBot(caller.login)) throw new Refusal(403, 'Resource not accessible by integration');
    return userJson(caller.login);
  }),

  route('GET ~', 'metadata=read', ({ repo }) => repositoryJson(repo)),

  route('GET ~/collaborators/:login/permission', 'metadata=read', ({ repo, params: { login } }) => {
    const role = repo.users[login] ?? (isBot(login) ? 'none' : undefined);
    if (!role) throw new Refusal(404, `${login} is not a user`);
    return { permission: PERMISSION_OF_ROLE[role] ?? role, role_name: role, user: userJson(login) };
  }),

  route('GET ~/contents/*path', 'contents=read', ({ repo, params: { path }, query }) => {
    const sha = found(repo.bare.resolve(`${query.ref ?? repo.defaultBranch}:${path}`));
    if (repo.git('cat-file', '-t', sha) === 'tree')
      return repo
        .git('ls-tree', sha)
        .split('\n')
        .map((row) => row.split('\t'))
        .map(([about, name]) => ({ name, path: `${path}/${name}`, type: about.includes('tree') ? 'dir' : 'file' }));
    const bytes = repo.bare.bytes(['cat-file', 'blob', sha]);
    const content =
      bytes.length > 2 ** 20
        ? { encoding: 'none', content: '' }
        : { encoding: 'base64', content: bytes.toString('base64').replace(/.{60}/g, '$&\n') };
    return { type: 'file', path, sha, size: bytes.length, ...content };
  }),
];
