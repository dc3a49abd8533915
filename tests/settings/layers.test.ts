import { expect, test } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { loadLayers, mergeLayers, originsOf } from '../../src/settings/load.ts';
import { layersOnGitHub, settingsOnGitHub } from '../../src/settings/on-github.ts';
import { filesInFolder } from '../../src/settings/trusted-files.ts';
import { connected } from '../github/rig.ts';
import { installed } from '../server/app/rig.ts';
import { tempFolder } from '../support/folders.ts';

const saying = (text) => ({ '.github/agent.yml': text });

async function family(text, parents, options) {
  const world = await connected({ files: saying(text), ...options });
  for (const [name, parent] of Object.entries(parents)) world.fake.createRepository({ name, ...parent });
  return world;
}

test('layers come first and defaults last: sections merge, instructions add up, and the rest replace', async () => {
  const { github } = await family(
    'extends: ACME/team\ninstructions: Ours.\nlimits: {usd: 5}\nchecks: c\nenv: {A: 1}\nservices: {db: {start: x}}\nci:\n',
    {
      team: { files: saying('extends: acme/.github\nlimits: {turns: 7}\nci: {rerun: no}') },
      '.github': {
        files: saying(
          'instructions: Theirs.\neffort: low\nlimits: {usd: 1, turns: 2}\nchecks: [a, b]\nenv: {B: 2}\nservices: {db: {start: y, ready: z}}',
        ),
      },
    },
  );
  const layers = await layersOnGitHub(github);
  const settings = mergeLayers(layers);
  expect(settings).toMatchObject({
    instructions: 'Theirs.\n\nOurs.',
    effort: 'low',
    limits: { usd: 5, turns: 7, minutes: 45 },
    checks: ['c'],
    env: { A: '1', B: '2' },
    ci: { rerun: false, investigate: true },
  });
  expect(settings.services).toEqual({ db: { start: 'x' } });
  expect(originsOf(layers).filter(({ key }) => /limits|effort/.test(key))).toEqual([
    { key: 'effort', value: 'low', file: 'acme/.github:.github/agent.yml' },
    { key: 'limits.turns', value: 7, file: 'ACME/team:.github/agent.yml' },
    { key: 'limits.usd', value: 5, file: '.github/agent.yml' },
  ]);
});

test.each([
  ['is missing', 'acme/absent', {}, {}, /extends acme\/absent.*does not exist, or the token may not read it/],
  ["is another owner's", 'rival/base', { owner: 'rival', private: false }, {}, /Only a repository of acme/],
  ['has no settings', 'acme/base', { files: { 'agent.yml': '' } }, {}, /has no .github\/agent.yml/],
  ['has a fault', 'acme/base', { files: saying('\nmodle: x') }, {}, /^acme\/base:.github\/agent.yml, line 2: "modle"/],
  ['is the child', 'acme/widgets', {}, {}, /circle: acme\/widgets → acme\/widgets/],
  ['leads back', 'acme/base', { files: saying('extends: acme/Widgets') }, {}, /widgets → acme\/base → acme\/Widgets/],
  ['is private, under a public child', 'acme/base', {}, { private: false }, /public repository cannot extend/],
  ['is no name', 'https://github.com/acme/base', {}, {}, /line 1: "extends" is not valid.*OWNER\/NAME/],
])('a parent that %s is refused with the cause', async (_, name, parent, child, cause) => {
  const { github } = await family(`extends: ${name}`, { base: { files: saying(''), ...parent } }, child);
  await expect(settingsOnGitHub(github)).rejects.toThrow(cause);
});

test("a workflow's own token reads a public parent, and is told what a private one needs", async () => {
  const { connectAs } = await family('extends: acme/open', {
    open: { private: false, files: saying('extends: acme/closed') },
    closed: { files: saying('') },
  });
  await expect(settingsOnGitHub(connectAs({ repositories: ['widgets'] }))).rejects.toThrow(
    /^acme\/open:.* extends acme\/closed.*pass an App's token/,
  );
});

test('a run with no access to GitHub says so', async () => {
  await expect(loadLayers(filesInFolder(tempFolder(saying('extends: acme/base'))))).rejects.toThrow('no access');
});

test("the App applies the owner's .github, with a token that only reads it, and never a private one in public", async () => {
  const { fake, repo, tokens } = await installed();
  const effortOf = async (child) => (await settingsOnGitHub(connect(await tokens.accessTo(child), child))).effort;
  expect(await effortOf(repo)).toBe('medium');

  const defaults = fake.createRepository({ name: '.github', files: saying('effort: low') });
  expect(await effortOf(repo)).toBe('low');
  expect(fake.requestsTo('POST /access_tokens').at(-1).body).toEqual({
    repositories: ['.github'],
    permissions: { contents: 'read' },
  });
  expect(await effortOf(defaults)).toBe('low');
  expect(await effortOf(fake.createRepository({ name: 'open', private: false, files: { a: '' } }))).toBe('medium');
  expect((await settingsOnGitHub(connect(fake.access(), repo))).effort).toBe('medium');
});
