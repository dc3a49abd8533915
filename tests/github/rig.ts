import { expect, onTestFinished } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { startGitHub } from '../fakes/github.ts';

/** A fake GitHub with one repository, and our client connected to it. */
export async function connected({ apiPrefix, ...options } = {}) {
  const fake = await startGitHub({ apiPrefix });
  onTestFinished(async () => {
    await fake.close();
    expect(fake.problems).toEqual([]);
  });
  const repo = fake.createRepository({ files: { 'README.md': '# Widgets\n' }, ...options });
  const connectAs = (token) => connect(fake.access(fake.createToken(token)), repo);
  return { fake, repo, connectAs, github: connect(fake.access(), repo) };
}
