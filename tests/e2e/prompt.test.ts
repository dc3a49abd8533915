import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extendsPrevious, lastToolOutput, promptText, say } from '../fakes/model.ts';
import { CALCULATOR, shell } from '../fixtures/calculator.ts';
import { git, tempFolder, tempRepository } from '../support/folders.ts';
import { startWorld } from './rig.ts';

const SCHEMA = { type: 'object', properties: { risk: { enum: ['low', 'high'] } }, required: ['risk'] };

test("a prompt step works in the job's folder, under the default branch's instructions, and keeps to its schema", async () => {
  const world = await startWorld({
    files: { ...CALCULATOR, 'AGENTS.md': 'Trusted guidance.' },
    script: [
      shell('cat .git/config; echo made > made.txt'),
      say('{"risk": "none"}'),
      say('```json\n{"risk": "low"}\n```'),
    ],
  });
  const { repo, model, github } = world;
  const workspace = tempRepository({
    'AGENTS.md': 'Planted guidance.',
    'task.md': '\uFEFFRate the risk.',
    'schema.json': JSON.stringify(SCHEMA),
  });
  git(workspace, 'config', 'http.extraheader', `AUTHORIZATION: basic ${btoa(github.token)}`);
  const inputs = { 'prompt-file': 'task.md', 'output-schema': 'schema.json', 'output-file': 'out/risk.json' };
  const run = await world.deliver(repo.events.workflowDispatch(), { workspace, inputs });

  expect(run).toMatchObject({ code: 0, outputs: { status: 'succeeded', 'final-message': '{"risk": "low"}' } });
  expect(readFileSync(join(workspace, 'out/risk.json'), 'utf8')).toBe('{"risk": "low"}');
  expect(readFileSync(join(workspace, 'made.txt'), 'utf8')).toBe('made\n');
  expect(promptText(model.requests[0])).toMatch(/Trusted guidance[\s\S]*Rate the risk/);
  expect(lastToolOutput(model.requests[1])).toContain('[core]');
  expect(lastToolOutput(model.requests[1])).not.toContain(btoa(github.token));
  expect(extendsPrevious(model.requests)).toBe(true);
  expect(repo.branches).toEqual(['main']);
});

test.each([
  ['the file', 'mkdir out; ln -s OUTSIDE/answer.md out/answer.md'],
  ['its folder', 'ln -s OUTSIDE out'],
])('output-file is not written through a link that the model put in place of %s', async (_, command) => {
  const outside = tempFolder();
  const world = await startWorld({ script: [shell(command.replace('OUTSIDE', outside)), say('Done.')] });
  const inputs = { prompt: 'Tidy up.', 'output-file': 'out/answer.md' };
  const run = await world.deliver(world.repo.events.schedule(), { inputs });
  expect(readdirSync(outside)).toEqual([]);
  expect(run).toMatchObject({ code: 1, outputs: { 'final-message': 'Done.' } });
  expect(run.log).toMatch(/"output-file".*symbolic link/);
});

test('an answer that never matches the schema fails the step', async () => {
  const world = await startWorld({ script: [say('low'), say('low'), say('{}')] });
  const inputs = { prompt: 'Rate it.', 'output-schema': JSON.stringify(SCHEMA), 'permission-mode': 'read-only' };
  const run = await world.deliver(world.repo.events.schedule(), { inputs });
  expect(run.code).toBe(1);
  expect(run.log).toContain('does not match the output schema');
});

test("a reader's event does not run a prompt step", async () => {
  const world = await startWorld();
  const run = await world.command(world.openIssue(), 'hello', { author: 'reader', inputs: { prompt: 'Triage it.' } });
  expect(run.code).toBe(1);
  expect(run.log).toContain('allow-users');
});
