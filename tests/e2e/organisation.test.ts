import { expect, test } from 'vitest';
import { call, lastToolOutput, promptText, say } from '../fakes/model.ts';
import { CALCULATOR, goodFix, SETTINGS } from '../fixtures/calculator.ts';
import { git, tempRepository } from '../support/folders.ts';
import { startAppWorld } from './app-rig.ts';
import { startWorld } from './rig.ts';

const SKILL = '.claude/skills/sums/SKILL.md';
const COMMANDS = '.github/agent/commands';
const occurrences = (text, part) => text.split(part).length - 1;

const ORGANISATION = {
  '.github/agent.yml': `${SETTINGS}effort: low\ninstructions: Write British English.\nlimits: { turns: 9 }`,
  'AGENTS.md': 'Never log a password.',
  [`${COMMANDS}/tidy.md`]: '---\ndescription: Mends a small bug\npermissionMode: workspace-write\n---\nTidy the sums.',
};

test("the Action follows the default branch's instructions, each once, and a parent's settings and commands", async () => {
  const world = await startWorld({
    files: {
      ...CALCULATOR,
      '.github/agent.yml': 'extends: acme/.github\ninstructions: Be brief.',
      'AGENTS.md': 'Use tabs.',
      'CLAUDE.md': 'Use tabs.\n\nName things plainly.',
      '.github/copilot-instructions.md': { content: '../AGENTS.md', mode: '120000' },
      '.github/instructions/tests.instructions.md': '---\napplyTo: test/**\n---\nOne assertion a test.',
      [SKILL]: '---\nname: sums\ndescription: How we add\n---\nCarry the one.',
      [`${COMMANDS}/explain.md`]: 'Explain $ARGUMENTS to a newcomer.',
    },
    script: [
      call('read_file', { path: SKILL }),
      call('read_file', { path: 'test/double.test.js' }),
      say('It doubles.'),
    ],
  });
  const { repo, model, github } = world;
  const parent = github.createRepository({ name: '.github', files: ORGANISATION });
  const planted = { [SKILL]: 'PLANTED', 'CLAUDE.md': 'PLANTED', [`${COMMANDS}/explain.md`]: 'PLANTED' };
  repo.push({ branch: 'topic', files: planted });
  const pull = repo.openPull({ head: 'topic' });

  await world.command(pull, '/agent help');
  expect(world.lastReply(pull)).toContain('`/agent explain [words]` (read-only)');
  expect(world.lastReply(pull)).toContain('`/agent tidy` (writes): Mends a small bug');
  await world.command(pull, '/agent reveiw');
  expect(world.lastReply(pull)).toContain('did you mean `review`?');
  expect(model.requests).toEqual([]);

  await world.command(pull, '/agent explain double');
  expect(world.lastReply(pull)).toContain('It doubles.');
  const [first, second, third] = model.requests.map(promptText);
  expect(first).toMatch(
    /British English.\n\nBe brief.*read-only.*a password.*Use tabs.*plainly.*How we add.*Explain double to a newcomer/s,
  );
  expect(model.requests[0].reasoning.effort).toBe('low');
  expect(first).not.toMatch(/Carry the one|One assertion/);
  expect(second).toContain('Carry the one.');
  expect(lastToolOutput(model.requests[1])).not.toContain('PLANTED');
  expect(['Use tabs.', 'Carry the one.', 'One assertion'].map((part) => occurrences(third, part))).toEqual([1, 1, 1]);

  parent.push({ files: { '.github/agent.yml': 'extends: acme/widgets' } });
  expect(await world.command(pull, '/agent fix')).toMatchObject({ code: 1 });
  expect(world.lastReply(pull)).toContain('makes a circle');
  expect(model.requests).toHaveLength(3);
});

test("the App applies the owner's .github repository to one with no settings, and runs its writing command", async () => {
  const { '.github/agent.yml': _, ...files } = CALCULATOR;
  const world = await startAppWorld({ files, script: goodFix() });
  world.github.createRepository({ name: '.github', files: ORGANISATION });
  const issue = world.openIssue();

  await world.command(issue, '/agent tidyy');
  expect(world.lastReply(issue)).toContain('did you mean `tidy`?');
  const { outputs } = await world.command(issue, '/agent Tidy\nStart with add.');
  expect(outputs).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  expect(promptText(world.model.requests[0])).toMatch(/British English.*a password.*Tidy the sums.\n\nStart with add/s);
});

test('in a clone, doctor says where each value came from, and a run has the same layers', async () => {
  const files = { ...CALCULATOR, '.github/agent.yml': 'extends: acme/.github\nlimits: { usd: 2 }' };
  const world = await startWorld({ files, script: [call('ready', {}), say('Done.')] });
  world.github.createRepository({ name: '.github', files: ORGANISATION });
  const cwd = tempRepository(files);
  git(cwd, 'remote', 'add', 'origin', world.repo.cloneUrl);

  const { stdout } = await world.cli(['doctor', '--quick'], { cwd });
  expect(stdout).toContain('limits.usd: 2 (from .github/agent.yml)');
  expect(stdout).toContain('limits.turns: 9 (from acme/.github:.github/agent.yml)');
  expect(stdout).toMatch(/instructions +acme\/.github:AGENTS.md\n✓ commands +\/agent tidy writes/);

  await world.cli(['run', 'Say done.'], { cwd });
  expect(promptText(world.model.requests[1])).toMatch(/British English.*Never log a password/s);
});
