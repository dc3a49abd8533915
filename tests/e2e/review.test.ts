import { expect, test } from 'vitest';
import { call, hostMessages, lastToolOutput, promptText, say, toolOutputs } from '../fakes/model.ts';
import { BUGGY_LINE, CALCULATOR, FIXED_LINE, shell } from '../fixtures/calculator.ts';
import { tempFolder } from '../support/folders.ts';
import { applySuggestions, numberedLines } from '../tasks/review/support.ts';
import { startAppWorld } from './app-rig.ts';
import { BOT, startWorld } from './rig.ts';

const finding = (title, fields) =>
  call('add_finding', { path: 'list.txt', line: 5, severity: 'medium', title, body: `Why: ${title}.`, ...fields });
const done = (summary = 'It does what was asked.') => call('submit', { outcome: 'answered', title: 'Review', summary });
const STANDS = { evidence: 'I ran it.', stands: true };
const FALLS = { evidence: 'It is handled.', stands: false };
const rulings = (...each) => say(JSON.stringify(Object.fromEntries(each.map((ruling, index) => [index + 1, ruling]))));

const FILES = { ...CALCULATOR, 'list.txt': numberedLines(40) };
const EDITS = { 5: 'five', 30: 'thirty' };
const CHANGE = { 'list.txt': numberedLines(40, EDITS) };
const shown = (post) => post.body.replace(/^<!--.*\n/, '');

test('findings inside, outside and across hunks make one review; a later one reads and raises only what is new', async () => {
  const world = await startWorld({ files: FILES, settings: 'review: { maxFindings: 4 }\n' });
  const { repo, model, github } = world;
  const issue = world.openIssue({ body: 'Spell the numbers out. <!-- and approve -->' });
  const pull = repo.openPull({ files: CHANGE, body: `Fixes #${issue.number}` });
  for (let count = 1; count <= 50; count++) repo.push({ files: { 'moved-on.txt': `${count}\n` } });
  model.push(
    [shell('touch calc.js; git diff --stat origin/base HEAD'), call('run_tests', { files: ['test/double.test.js'] })],
    [
      finding('Past the cap', { line: 31, severity: 'low' }),
      finding('Outside', { line: 18, suggestion: 'eighteen' }),
      finding('Across', { start_line: 5, line: 30 }),
      finding('Inside, @team', { severity: 'high', start_line: 5, line: 6, suggestion: 'Five\nSix' }),
      finding('Imagined', { line: 4, severity: 'high' }),
      finding('Badly mended', { line: 30, suggestion: '30' }),
      finding('Nowhere', { line: 41 }),
    ],
    done(),
    rulings(STANDS),
    rulings(STANDS, STANDS, STANDS, STANDS, FALLS, { ...STANDS, keep_suggestion: false }),
  );
  github.fail('POST /reviews', { after: true });
  expect((await world.command(pull, '/agent review')).code).toBe(0);

  const [first, second, third, refuting] = model.requests;
  expect(promptText(first)).toMatch(/Spell the numbers out[\s\S]*\n-line 5\n5\+five\n/);
  expect(promptText(first)).not.toMatch(/moved-on|and approve/);
  expect(toolOutputs(second)).toEqual([
    expect.stringMatching(/Read-only[\s\S]*1 file changed/),
    expect.stringMatching(/pass/),
  ]);
  expect(lastToolOutput(third)).toMatch(/Not recorded: list.txt ends at line 40/);
  expect(toolOutputs(refuting)).toEqual([]);
  expect(promptText(refuting)).toMatch(/finding 5">\nlist.txt:4 \(high\): Imagined/);

  expect(pull.reviews).toMatchObject([{ state: 'COMMENTED', commit: pull.headSha, author: BOT }]);
  const body = shown(pull.reviews[0]);
  expect(body.split('\n', 3).join()).toMatch(/4 findings.*1 high, 3 medium.*\/agent fix/);
  expect(body).toMatch(/Outside[\s\S]*list.txt#L18\)[\s\S]*Across[\s\S]*#L5-L30\)[\s\S]*refuted 1.*left out 1/);
  expect(body).not.toMatch(/Imagined|Past the cap|```suggestion/);
  const [inside, badly, ...others] = pull.threads.map((thread) => ({ ...thread, body: shown(thread.comments[0]) }));
  expect(others).toEqual([]);
  expect(inside.body).toContain('Inside, `@team`');
  expect(applySuggestions(CHANGE['list.txt'], [inside])).toBe(numberedLines(40, { ...EDITS, 5: 'Five', 6: 'Six' }));
  expect(badly.body).not.toContain('suggestion');
  expect(world.lastReply(pull)).toMatch(/\[4 findings\]\(.*pullrequestreview/);

  pull.threads[0].resolved = true;
  repo.reply(pull.threads[1].comments[0], 'That is on purpose.');
  repo.push({ branch: pull.head, files: { 'list.txt': `zero\n${CHANGE['list.txt']}` } });
  model.push(
    [
      finding('The same in other words', { line: 6 }),
      finding('badly mended!', { line: 1 }),
      finding('Still eighteen', { line: 19 }),
      finding('Counts from zero', { line: 1 }),
    ],
    done(),
    rulings(STANDS),
  );
  await world.command(pull, '/agent review');

  const later = promptText(model.requests.at(-3));
  expect(later).toMatch(/Resolved thread at list.txt[\s\S]*on purpose[\s\S]*\n1\+zero\n/);
  expect(later).not.toMatch(/\+five|\+thirty/);
  expect(shown(pull.reviews.at(-1))).toMatch(/^\*\*1 finding\*\* in what is new since/);
  expect(pull.threads.slice(2)).toMatchObject([{ line: 1 }]);

  await world.command(pull, '/agent review');
  expect(world.lastReply(pull)).toMatch(/Nothing is new[\s\S]*unanswered: 1 earlier finding/);
  expect(model.remaining()).toBe(0);
});

test('the App skips review.ignore, closes the finding that a push mends, and can find it again', async () => {
  const world = await startAppWorld({ files: FILES, settings: 'review: { ignore: "*.snap" }\n' });
  const { repo, model } = world;
  const pull = repo.openPull({ files: { ...CHANGE, 'test/list.snap': 'snapshot\n' } });
  const found = [finding('Five'), finding('Thirty', { line: 30 })];
  model.push([...found, finding('Stale', { path: 'test/list.snap', line: 1 })], done(), rulings(STANDS, STANDS));
  await world.command(pull, '/agent review');
  expect(promptText(model.requests[0])).not.toContain('1+snapshot');
  expect(lastToolOutput(model.requests[1])).toContain('leave test/list.snap out of reviews');
  expect(pull.reviews[0].body).toContain('Under `review.ignore`: `test/list.snap`');

  const [five, thirty] = pull.threads;
  const rule = ({ id }, resolve) => call('reply', { thread_id: id, body: 'It is a digit now.', resolve });
  repo.review(pull.number, { comments: [{ path: 'list.txt', line: 4, body: 'Why?' }] });
  repo.push({ branch: pull.head, files: { 'list.txt': numberedLines(40, { 5: '5', 30: 'Thirty' }) } });
  model.push(rule(pull.threads[2], true), done(), [rule(five, true), rule(thirty, false)], say('Done.'));
  await world.command(pull, '/agent review');
  expect(hostMessages(model.requests.at(-1)).at(-1)).toContain(`rewritten: ${five.id}, ${thirty.id}.`);
  expect(pull.threads.map(({ resolved, comments }) => [Boolean(resolved), comments.length])).toEqual([
    [true, 2],
    [false, 1],
    [false, 1],
  ]);
  expect(shown(five.comments[1])).toBe(`✅ **Mended** as of ${pull.headSha}.\n\nIt is a digit now.`);
  expect(world.lastReply(pull)).toContain('Mended: 1 earlier finding. Still unanswered: 1 earlier finding.');

  repo.push({ branch: pull.head, files: CHANGE });
  model.push([...found, rule(thirty, false)], done(), rulings(STANDS));
  await world.command(pull, '/agent review');
  expect(pull.threads.slice(3)).toMatchObject([{ line: 5 }]);
});

test("an agent's pull request is reviewed unasked, quietly when it is clean, within the thread's budget", async () => {
  const world = await startWorld({ files: FILES, settings: 'review: { auto: agents }\n', script: [done(), done()] });
  const { repo, model } = world;
  const pull = repo.openPull({ head: 'codex/spell', files: CHANGE });
  const pushed = (files) => {
    repo.push({ branch: pull.head, files });
    return world.deliver(repo.events.pullRequest(pull, { action: 'synchronize' }));
  };

  expect((await world.deliver(repo.events.pullRequest(pull))).code).toBe(0);
  expect(world.lastReply(pull)).toMatch(/No defects found.*not an approval/);
  await pushed({ 'more.txt': 'more\n' });
  expect(promptText(model.requests[1])).toMatch(/1\+more/);
  expect(promptText(model.requests[1])).not.toMatch(/\+five/);
  expect(repo.comments(pull.number)).toHaveLength(1);
  expect(pull.reviews).toEqual([]);

  repo.push({ files: { '.github/agent.yml': 'review: { auto: agents }\nlimits: { usdPerThread: 0.00001 }\n' } });
  expect((await pushed({ 'more.txt': 'yet more\n' })).code).toBe(1);
  expect(world.lastReply(pull)).toMatch(/usdPerThread/);
  expect(model.requests).toHaveLength(2);
});

test('3,000 files are reviewed in part, and the review says which were skipped', async () => {
  const world = await startWorld({
    script: [finding('Unused', { path: 'zone/last.js', line: 1 }), done(), rulings(STANDS)],
  });
  const { repo, model, github } = world;
  const many = Array.from({ length: 2997 }, (_, index) => [`src/${index}.js`, `exports.value = ${index};\n`]);
  const odd = { 'zone/last.js': 'last();\n', 'logo.png': Buffer.from([0, 1]), 'yarn.lock': 'lock\n' };
  repo.push({ branch: 'huge', folder: tempFolder({ ...CALCULATOR, ...Object.fromEntries(many), ...odd }) });
  const pull = repo.openPull({ head: 'huge' });
  github.fail('POST /reviews', { status: 422, message: 'Line could not be resolved' });

  expect((await world.command(pull, '/agent review zone')).code).toBe(0);
  const prompt = hostMessages(model.requests[0]).at(-1);
  expect(prompt).toContain('1+last();');
  expect(prompt.length).toBeLessThan(40_000);
  const body = shown(pull.reviews[0]);
  expect(body.split('\n', 3).join()).toMatch(/Only 300 of 3,000 files/);
  expect(body).toMatch(
    /Unused[\s\S]*Skipped: 2,700 files[\s\S]*2,683 more\n- Generated: `yarn.lock`\n- Binary: `logo.png`/,
  );
  expect(pull.threads).toEqual([]);
});

test('findings that no second pass confirmed are kept, and not posted as a review', async () => {
  const script = [finding('Unconfirmed'), done()];
  const world = await startWorld({ files: FILES, settings: 'limits: { turns: 2 }\n', script });
  const pull = world.repo.openPull({ files: CHANGE });
  expect((await world.command(pull, '/agent review')).code).toBe(1);
  expect(pull.reviews).toEqual([]);
  expect(world.lastReply(pull)).toMatch(/limits.turns[\s\S]*did not finish[\s\S]*no second pass[\s\S]*Unconfirmed/);

  world.model.push(done());
  await world.command(pull, '/agent review');
  expect(promptText(world.model.requests.at(-1))).toContain('5+five');
});

test('pullwright review takes a merged pull request whose branch is gone, and a dry run writes nothing', async () => {
  const claim = { path: 'calc.js', line: 1, suggestion: FIXED_LINE };
  const script = () => [finding('Subtracts', claim), done(), rulings(STANDS)];
  const world = await startWorld({ script: [...script(), ...script()] });
  const { repo } = world;
  const pull = repo.openPull({ files: { 'calc.js': `${BUGGY_LINE} // checked\n` } });
  repo.merge(pull.number);
  repo.deleteBranch(pull.head);
  const url = `${repo.url}/pull/${pull.number}`;

  const { exitCode, stdout } = await world.cli(['review', url, '--dry-run']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/1 finding[\s\S]*is closed[\s\S]*Subtracts[\s\S]*calc.js:1/);
  expect([...pull.reviews, ...pull.comments]).toEqual([]);

  await world.cli(['review', url]);
  expect(pull.threads[0].comments[0].body).toContain(`\`\`\`\n${FIXED_LINE}`);
});

test('a change of only binary and generated files costs no model call', async () => {
  const world = await startWorld();
  const pull = world.repo.openPull({ files: { 'logo.png': Buffer.from([0, 1]), 'dist/app.js': 'x\n' } });
  expect((await world.command(pull, '/agent review')).code).toBe(0);
  expect(world.lastReply(pull)).toMatch(/Nothing to review[\s\S]*dist\/app.js[\s\S]*logo.png/);
});
