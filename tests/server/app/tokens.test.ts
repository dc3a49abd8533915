import { expect, test } from 'vitest';
import { connect } from '../../../src/github/client.ts';
import { getRepository } from '../../../src/github/repository.ts';
import { installed } from './rig.ts';

const MINT = 'POST /access_tokens';

test('a token is minted on first use, shared, and good for one repository', async () => {
  const { fake, repo, tokens } = await installed();
  const other = fake.createRepository({ name: 'secrets' });
  const access = await tokens.accessTo(repo);
  expect(access.login).toBe('pullwright[bot]');
  expect(fake.requestsTo(MINT)).toEqual([]);

  await Promise.all([access.token(), access.token(), (await tokens.accessTo(repo)).token()]);
  expect(fake.requestsTo(MINT).map(({ body }) => body)).toEqual([{ repositories: ['widgets'] }]);
  await expect(getRepository(connect(access, other))).rejects.toThrow(/cannot find the repository/);
});

test('a token is replaced when it is refused, under a new installation too, and before it expires', async () => {
  const { fake, repo, app, tokens } = await installed();
  const github = connect(await tokens.accessTo(repo), repo);
  await getRepository(github);
  app.expireTokens();
  app.installationId++;
  app.tokenLifetimeMs = 60_000;
  await getRepository(github);
  await getRepository(github);
  expect(fake.requestsTo('GET /widgets').map(({ status }) => status)).toEqual([200, 401, 200, 200]);
  expect(fake.requestsTo(MINT)).toHaveLength(3);
});

test('a refusal names its remedy, and is not remembered', async () => {
  const { fake, repo, tokens } = await installed({ installations: ['acme/widgets'] });
  const tokenFor = async (name) => (await tokens.accessTo({ owner: 'acme', name })).token();
  fake.createRepository({ name: 'gadgets' });
  await expect(tokenFor('gadgets')).rejects.toThrow(/acme\/gadgets.*PULLWRIGHT_INSTALLATIONS/);
  await expect(tokenFor('absent')).rejects.toThrow(/not installed on acme\/absent/);
  fake.fail('GET /installation', { status: 401, message: 'A JSON web token could not be decoded' });
  await expect(tokenFor(repo.name)).rejects.toThrow(/APP_ID and the private key/);
  expect(fake.requestsTo(MINT)).toEqual([]);
  expect(await tokenFor(repo.name)).toMatch(/^ghs_/);
});
