// Threads, secrets and git configuration as people really have them.
import { expect, test } from 'vitest';
import { promptText } from '../fakes/model.ts';
import {
  ADD_TEST,
  applyPatch,
  BUGGY_LINE,
  CALCULATOR,
  FIXED_LINE,
  fixEdit,
  submit,
  testEdit,
} from '../fixtures/calculator.ts';
import { commitFiles, git, tempFolder, writeFiles } from '../support/folders.ts';
import { BOT, pullwright, startWorld } from './rig.ts';

const logOf = (name, lines) =>
  Array.from({ length: lines }, (_, index) => `[${name}] *** worker[${index}] lost *job* [a][b`).join('\n');

const GIT_CONFIG = `[init]
defaultBranch = trunk
defaultObjectFormat = sha256
[core]
autocrlf = true
[commit]
gpgSign = true
[diff]
noprefix = true
external = false
[color]
ui = always
[push]
default = nothing
`;

const ownDefaults = () => ({ HOME: tempFolder({ '.gitconfig': GIT_CONFIG }), GIT_DEFAULT_HASH: 'sha256' });

test('a command above a long log, in a long thread, gets a pull request that shows no known secret', async () => {
  const { github, repo, model, command, openIssue } = await startWorld({
    script: [
      applyPatch(fixEdit, testEdit),
      submit({ title: 'Add with swordfish', summary: 'It logs in with swordfish, or open!@sesame.' }),
    ],
  });
  const issue = openIssue();
  const image = repo.upload(Buffer.from('never fetched'));
  repo.comment(issue.number, `![an old screenshot](${image})`);
  for (let count = 1; count <= 500; count++) repo.comment(issue.number, logOf(`comment ${count}`, 100));
  const inputs = { 'registry-env': 'NEXUS_PASSWORD=swordfish\nPROXY_PASSWORD=open!@sesame' };
  const run = await command(issue, `/agent fix this:\n${logOf('pasted', 900)}`, { inputs, env: ownDefaults() });

  expect(run.outputs).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  const heard = promptText(model.requests[0]);
  expect(heard).toMatch(/4\d\d earlier comments are left out.*\[comment 500\].*\[pasted\]/s);
  expect(heard).not.toContain('[comment 1]');
  expect(github.requests.filter(({ path }) => image.endsWith(path))).toEqual([]);
  const [pull] = repo.pulls;
  expect(repo.file('test/add.test.js', pull.head)).toBe(ADD_TEST);
  expect(pull).toMatchObject({ title: 'Add with [redacted]', body: expect.stringContaining('in with [redacted]') });
  const posted = [pull.body, repo.comments(issue.number, BOT)[0].body, repo.git('log', pull.head), run.summary];
  expect(posted.join()).not.toMatch(/swordfish|sesame/);
});

test('a repository that uses SHA-256 is verified like any other', async () => {
  const cwd = tempFolder();
  git(cwd, 'init', '--quiet', '--initial-branch=main', '--object-format=sha256');
  commitFiles(cwd, CALCULATOR);
  writeFiles(cwd, { 'calc.js': CALCULATOR['calc.js'].replace(BUGGY_LINE, FIXED_LINE), 'test/add.test.js': ADD_TEST });
  const { stdout } = await pullwright(['verify', '--json'], { cwd, env: ownDefaults() });
  expect(JSON.parse(stdout), stdout).toMatchObject({ verdict: 'proven' });
});
