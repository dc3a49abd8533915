import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { machineEnv } from '../fakes/runner.ts';
import { REAL_BUGS, unpackBug } from '../fixtures/real-bugs.ts';
import { scriptedFix } from '../fixtures/scripted-fix.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { tempFolder } from '../support/folders.ts';
import { startWorld } from './rig.ts';

const [, ...OTHER_BUGS] = REAL_BUGS;

test('the demo takes ms@2.1.1 to a proven pull request, and says that the replies are scripted', async () => {
  const { stdout } = await execa(process.execPath, [join(PROJECT_ROOT, 'script/demo.ts'), DIST], {
    env: machineEnv(),
    extendEnv: false,
  });
  expect(stdout).toMatch(
    /replies are scripted[\s\S]*\+\+\+ b\/index\.js[\s\S]*Proven[\s\S]*Went from failing to passing: 1\*\* — `test\/regression/,
  );
});

test.each(OTHER_BUGS)('$spec reaches proven', async (bug) => {
  const folder = await unpackBug(bug, tempFolder());
  const world = await startWorld({ folder, script: scriptedFix(bug, folder) });
  const run = await world.command(world.openIssue(bug.issue), '/agent fix');
  expect(run.outputs.verdict).toBe('proven');
  expect(world.repo.pulls).toMatchObject([{ draft: false, body: expect.stringContaining('AssertionError') }]);
  expect(world.repo.git('diff', '--name-only', 'main', 'agent/issue-1')).toBe(`${bug.file}\ntest/regression.test.js`);
});
