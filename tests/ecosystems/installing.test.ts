import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { buggyRepository } from '../fixtures/ecosystems.ts';
import { programs } from '../sandbox/support.ts';
import { tempFolder } from '../support/folders.ts';
import { projectOf } from './support.ts';

const commandFor = async (name, dependency, folder = '') =>
  (await projectOf(buggyRepository(name).files)).installCommand([dependency], folder);

test.each([
  ['pnpm-workspace', 'packages/cache', /^cd packages\/cache && pnpm add .* left$/],
  ['yarn', '', /^yarn add .*--no-lockfile left$/],
  ['yarn-berry', '', / yarn add left$/],
  ['pip', '', /^\.venv\/bin\/python -m pip install .* left$/],
  ['poetry', '', /^poetry add .* left$/],
  ['go', '', /^go get left$/],
  ['rust', 'src', /^cargo add left && cargo fetch$/],
])("%s: a dependency is added with the project's own tool", async (name, folder, command) => {
  expect(await commandFor(name, 'left', folder)).toMatch(command);
});

test.each(['maven', 'gradle'])('%s fetches a dependency once the build file declares it', async (name) => {
  const PATH = `${programs({ mvn: 'echo fetched', gradle: 'echo fetched' })}:${process.env.PATH}`;
  const options = { cwd: tempFolder(buggyRepository(name).files), env: { PATH, HOME: tempFolder() }, encoding: 'utf8' };
  const ask = async (dependency) => spawnSync('sh', ['-c', await commandFor(name, dependency)], options);
  expect(await ask('org.apache.commons:commons-lang3:3.17.0')).toMatchObject({ status: 0, stdout: 'fetched\n' });
  expect(await ask("a:it's-absent:1")).toMatchObject({
    status: 1,
    stdout: "Declare a:it's-absent:1 in the build file first, then ask for it again.\n",
  });
});

test.each([
  ['pnpm-workspace', 'chai@5', ' -D '],
  ['yarn-berry', '@types/node', ' -D '],
  ['poetry', 'pytest-mock', ' --group dev '],
  ['rust', 'proptest', ' --dev '],
])('%s: %s is a development dependency, as is any that the model calls one', async (name, library, option) => {
  const project = await projectOf(buggyRepository(name).files);
  const isDev = (dependency, dev) => project.installCommand([dependency], '', dev).includes(option);
  expect([isDev(library), isDev('left', true), isDev('left'), isDev(library, false)]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
