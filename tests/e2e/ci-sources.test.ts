import { expect, test } from 'vitest';
import { promptText } from '../fakes/model.ts';
import { applyPatch, CALCULATOR, submit } from '../fixtures/calculator.ts';
import { BAD_DOUBLE, BREAKS_DOUBLE, explain, GOOD_DOUBLE, jobOn, runCi, WITH_CI } from '../fixtures/ci.ts';
import { editFile } from '../fixtures/patches.ts';
import { startAppWorld } from './app-rig.ts';
import { startCiWorld } from './ci-rig.ts';
import { polling } from './rig.ts';

test("a listed bot's bump is repaired, and is set up with no registry credentials", async () => {
  const { repo, deliver, said } = await startCiWorld({
    settings: 'ci: { bots: Dependabot }\nsetup: test -z "$NPM_TOKEN"\n',
    script: [explain(), applyPatch(editFile('calc.js', BAD_DOUBLE, GOOD_DOUBLE)), submit({ title: 'Double again' })],
  });
  const options = { ...polling(0.5), inputs: { 'registry-env': 'NPM_TOKEN=npm_4f1c9d27be0a' } };
  const pull = repo.openPull({ author: 'dependabot[bot]', head: 'dependabot/npm/calc-2', files: BREAKS_DOUBLE });
  const { outputs } = await deliver(repo.events.workflowRun(runCi(repo, pull)), options);
  expect(outputs).toMatchObject({ 'ci-verdict': 'caused_by_change', verdict: 'proven' });
  expect(repo.file('calc.js', pull.head)).toContain(GOOD_DOUBLE);
  expect(said(pull)).toEqual([expect.stringMatching(/Pushed.*no longer updates.*secrets/s)]);
});

test("a watched branch's failure has an issue of its own, which only that branch closes", async () => {
  const { repo, report } = await startCiWorld({ settings: 'ci: { branches: [main, release/*] }', script: [explain()] });
  const branch = 'release/1.x';
  const green = [{ conclusion: 'success' }];
  const culprit = repo.push({ branch, files: BREAKS_DOUBLE });
  await report(repo.addRun({ branch, jobs: [jobOn(repo, culprit)] }));
  await report(repo.addRun({ jobs: green }));
  expect(repo.issues).toMatchObject([{ state: 'open', title: expect.stringContaining('CI fails on release/1.x') }]);
  expect(repo.issues[0].body).toMatch(new RegExp(`Culprit.*${culprit}.*/agent fix --base release/1.x`, 's'));

  repo.push({ branch, files: { 'calc.js': WITH_CI['calc.js'] } });
  await report(repo.addRun({ branch, jobs: green }));
  expect(repo.issues).toMatchObject([{ state: 'closed' }]);
});

test("the App diagnoses a commit status by reproducing it, and Re-run keeps a command's hint", async () => {
  const world = await startAppWorld({ script: [explain()] });
  const { repo, model, deliver } = world;
  const pull = repo.openPull({ files: BREAKS_DOUBLE });
  const status = (fields) => deliver(repo.events.status(repo.addStatus({ pull, ...fields })));
  await status({ url: 'https://ci.example.com/a)[b](c' });
  expect(world.lastReply(pull)).toMatch(/breaks CI.*`ci\/jenkins`\]\(https:\/\/ci.example.com\/a%29\[b\]%28c\)/s);
  expect(world.lastReply(pull)).toMatch(/✖ doubles.*status has no log.*passes on the base/s);
  expect(promptText(model.requests[0])).toMatch(/Build #12 failed.*6 !== 4/s);

  repo.push({ branch: pull.head, files: { 'calc.js': CALCULATOR['calc.js'], 'README.md': 'Hello\n' } });
  await status({ state: 'success' });
  expect(world.lastReply(pull)).toContain('Resolved');
  await status({ context: 'license/cla', state: 'error' });
  expect(world.lastReply(pull)).toMatch(/does not say whose fault.*license\/cla/s);
  expect(model.requests).toHaveLength(1);

  model.push(explain(), explain());
  await world.command(pull, '/agent ask is the greeting polite?');
  const check = repo.checkRuns.find(({ name }) => name === 'Pullwright ask');
  await deliver(repo.events.checkRun(check, { action: 'rerequested' }));
  expect(promptText(model.requests[2])).toMatch(/asks:\nis the greeting polite.*asks:\nis the greeting polite\?$/s);
});
