import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { lastToolOutput, promptText } from '../fakes/model.ts';
import { CALCULATOR, goodFix, QUICK_NODE, QUICK_SETTING, submit } from '../fixtures/calculator.ts';
import { CI, job, workflow } from '../recipe/support.ts';
import { startWorld } from './rig.ts';

/** Its setup fails, and its test needs a file that only setup can make. */
const BROKEN = {
  ...CALCULATOR,
  '.github/agent.yml': `# Ours.\n${QUICK_SETTING}`,
  '.gitignore': 'generated.js\n',
  Makefile: 'deps:\n\tno-such-installer\ntest:\n\tnode --test\n',
  'test/generated.test.js': "require('../generated.js');\n",
};
const commands = (...lines) =>
  submit({ outcome: 'answered', summary: `These work:\n\`\`\`sh\n${lines.join('\n')}\n\`\`\`` });

test('where setup fails, the model finds another before it sees the issue, and the fix is proven on it', async () => {
  const script = [commands('touch generated.js', 'echo >> calc.js'), commands('touch generated.js'), ...goodFix()];
  const world = await startWorld({ files: BROKEN, script });
  const issue = world.openIssue();
  const run = await world.command(issue, '/agent fix');

  const [first, second, third] = world.model.requests;
  expect(promptText(first)).toContain('no-such-installer');
  expect(promptText(second)).not.toContain('Expected 3');
  expect(lastToolOutput(second)).toMatch(/changed tracked files[\s\S]*calc\.js/);
  expect(promptText(third)).toContain('Expected 3');
  expect(run.outputs.verdict).toBe('proven');
  expect(world.repo.git('diff', '--name-only', `main...${world.repo.pulls[0].head}`)).toBe('calc.js\ntest/add.test.js');
  expect(world.lastReply(issue)).toContain('/agent setup');
});

test("/agent setup proposes the model's commands once they have been replayed", async () => {
  const world = await startWorld({ files: BROKEN, script: [commands('touch generated.js')] });
  await world.command(world.openIssue(), '/agent setup');
  const [pull] = world.repo.pulls;
  const text = world.repo.file('.github/agent.yml', pull.head);
  expect(pull).toMatchObject({ head: 'agent/setup', draft: false });
  expect(pull.body).not.toContain('Fixes #');
  expect(text).toContain('# Ours.');
  expect(parse(text)).toEqual({ env: QUICK_NODE, setup: ['touch generated.js'], checks: ['make --always-make test'] });
});

test("/agent setup needs no model where the workflow's recipe works", async () => {
  const { '.github/agent.yml': _settings, ...files } = CALCULATOR;
  const steps = ['node --test', 'docker run linter'];
  const world = await startWorld({ files: { ...files, [CI]: workflow({ test: job(steps, { env: QUICK_NODE }) }) } });
  await world.command(world.openIssue(), '/agent setup');
  const [pull] = world.repo.pulls;
  expect(parse(world.repo.file('.github/agent.yml', pull.head))).toEqual({
    checks: ['node --test'],
    env: { CI: 'true', ...QUICK_NODE },
  });
  expect(pull.body).toMatch(/Left out:[\s\S]*docker run linter.*It needs containers/);
});
