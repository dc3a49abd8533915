import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { call, lastToolOutput, promptText, say, toolOutputs } from '../fakes/model.ts';
import {
  applyPatch,
  BUGGY_LINE,
  CALCULATOR,
  FIXED_LINE,
  fixEdit,
  goodFix,
  shell,
  submit,
  testEdit,
  testOf,
} from '../fixtures/calculator.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { tempFolder } from '../support/folders.ts';
import { BOT, startWorld } from './rig.ts';

const WRONG_HALF = 'exports.half = (a) => a / 3;';
const RIGHT_HALF = 'exports.half = (a) => a / 2;';
const HALF_TEST = testOf('halves', 'assert.strictEqual(calc.half(4), 2);');
const WITH_HALF = { 'calc.js': `${CALCULATOR['calc.js']}${WRONG_HALF}\n` };

const halfEdit = editFile('calc.js', WRONG_HALF, RIGHT_HALF);
const halfFix = () => applyPatch(halfEdit, addFile('test/half.test.js', HALF_TEST));
const answer = (thread, body, resolve = false) => call('reply', { thread_id: thread.id, body, resolve });
const ourReplies = (thread) => thread.comments.filter(({ author }) => author === BOT).map(({ body }) => body);
const firstLines = (body) => body.split('\n').filter(Boolean).slice(1, 4).join('\n');

async function withPull(fields, options) {
  const world = await startWorld(options);
  const pull = world.repo.openPull({ files: WITH_HALF, ...fields });
  const remark = (...bodies) =>
    world.repo.review(pull.number, {
      comments: bodies.map((body, index) => ({ path: 'calc.js', line: 3 - index, body })),
    });
  return { ...world, pull, start: pull.headSha, remark };
}

/** Runs the lines in a clone, with the patch that a comment offers on their input, and gives the clone's last output. */
function followAdvice(repo, pull, comment, script) {
  const [, patch] = /^```diff\n([\s\S]*?)^```$/m.exec(comment);
  const clone = `git init -q . && git fetch -q "$1" 'refs/*:refs/remotes/*' && git checkout -q ${pull.headSha}`;
  const identity = 'git config user.name Tester && git config user.email tester@example.com';
  const command = `${clone} && ${identity} && ${script}`;
  return execaSync('sh', ['-c', command, 'sh', repo.bare.path], { cwd: tempFolder(), input: patch }).stdout;
}

test('a review with three threads and no summary is one run, and each thread gets its answer', async () => {
  const { repo, model, deliver, pull, start, remark, lastReply } = await withPull({ body: 'Mine.', draft: true });
  remark('Settled long ago.');
  pull.threads[0].resolved = true;
  const review = remark('/agent fix the divisor', '/agent fix use a shift <!-- hidden order -->', 'Is add right?');
  const [, divisor, shift, question] = pull.threads;
  const events = [repo.events.review(review), ...review.comments.map(repo.events.reviewComment)];
  repo.edit(repo.reply(question.comments[0], 'Slipped in later.', { author: 'reader' }), {});
  model.push(
    [
      halfFix(),
      answer({ id: 'nonsense' }, 'x'),
      answer(divisor, 'Now 2, @acme/team.', true),
      answer(shift, 'It rounds.'),
    ],
    submit({ title: 'Halve by two' }),
    answer(question, 'It is not part of this change.', true),
    say('Done.'),
  );

  const runs = await Promise.all(events.map((event) => deliver(event)));
  expect(runs.map(({ outputs }) => outputs.status)).toEqual(['skipped', 'succeeded', 'skipped', 'skipped']);
  expect(runs[1].outputs).toMatchObject({ verdict: 'proven', branch: 'feature' });
  expect(repo.git('log', '-1', '--format=%P %s', 'feature')).toBe(`${start} Halve by two`);
  const prompt = promptText(model.requests[0]);
  for (const words of ['the divisor', 'use a shift', 'Is add right?']) expect(prompt).toContain(words);
  expect(prompt).not.toMatch(/Settled long ago|Slipped in later|hidden order/);
  expect(toolOutputs(model.requests[1])[1]).toContain(divisor.id);

  expect(pull.threads.slice(1).map(ourReplies)).toEqual([
    [expect.stringMatching(`Now 2, \`@acme/team\`[\\s\\S]*${pull.headSha}`)],
    [expect.stringContaining('It rounds.')],
    [expect.stringContaining('not part of this change')],
  ]);
  // The third stays open for the comment that the model never read.
  expect(pull.threads.slice(1).map(({ resolved }) => resolved)).toEqual([true, false, false]);
  expect(pull).toMatchObject({ body: 'Mine.', draft: true });
  expect(repo.comments(pull.number, BOT)).toHaveLength(1);
  expect(firstLines(lastReply(pull))).toMatch(/Pushed.*\n.*Proven/);
});

test('requested changes make our draft ready, with a receipt for the new head and the edited description', async () => {
  const wrongFix = editFile('calc.js', BUGGY_LINE, 'exports.add = (a, b) => a * b;');
  const world = await startWorld({ script: [applyPatch(wrongFix, testEdit), say('I tried the sign.')] });
  const { repo, model } = world;
  const main = repo.head();
  await world.command(world.openIssue(), '/agent fix');
  const [pull] = repo.pulls;
  expect(pull.draft).toBe(true);
  pull.body = `${pull.body.replace('I tried the sign.', 'Reworded by hand.')}\n\nA footer.`.replaceAll('\n', '\r\n');
  repo.push({ files: { 'later.txt': '' } });
  repo.addRun({ pull, jobs: [], conclusion: 'action_required' });

  model.push(applyPatch(editFile('calc.js', 'exports.add = (a, b) => a * b;', FIXED_LINE)), submit());
  const review = repo.review(pull.number, { state: 'CHANGES_REQUESTED', body: 'That multiplies.' });
  const run = await world.deliver(repo.events.review(review));
  expect(run.outputs).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  expect(pull.draft).toBe(false);
  expect(firstLines(pull.body)).toContain('Proven');
  for (const words of ['Reworded by hand.', 'A footer.', `against \`${main.slice(0, 7)}\``, `is for ${pull.headSha}`]) {
    expect(pull.body).toContain(words);
  }
  expect(pull.body.match(/Fixes #1|Unproven|The receipt is for/g)).toEqual(['Fixes #1', 'The receipt is for']);
  expect(world.lastReply(pull)).toMatch(/CI awaits approval on \w+, so it has neither passed nor failed.*approve/);
});

test('a draft of ours that a person has finished is proved as it stands, and made ready', async () => {
  const { repo, model, command, openIssue } = await startWorld({ script: [applyPatch(testEdit), say('Only a test.')] });
  await command(openIssue(), '/agent fix');
  const [pull] = repo.pulls;
  expect(pull.draft).toBe(true);
  const files = { 'calc.js': CALCULATOR['calc.js'].replace(BUGGY_LINE, FIXED_LINE) };
  const finished = repo.push({ branch: pull.head, files });

  model.push(submit({ outcome: 'no_change_needed' }));
  expect((await command(pull, '/agent fix')).outputs.verdict).toBe('proven');
  expect(pull).toMatchObject({ draft: false, headSha: finished, body: expect.stringContaining(`is for ${finished}`) });
});

test('an unproven change is offered as a patch, and no thread is resolved or told that it landed', async () => {
  const { repo, model, command, pull, start, remark, lastReply } = await withPull();
  remark('Divide by two.', 'And this?');
  const [mended, forgotten] = pull.threads;
  const breaking = editFile('calc.js', 'exports.double = (a) => a * 2;', 'exports.double = (a) => a;');
  model.push([applyPatch(breaking), answer(mended, 'Done.', true)], say('All tests pass.'), say('No.'));

  const run = await command(pull, '/agent fix');
  expect(run.outputs).toMatchObject({ verdict: 'unproven', branch: '' });
  expect(repo.head('feature')).toBe(start);
  expect(firstLines(lastReply(pull))).toMatch(/Nothing was pushed.*\n.*breaks a check/);
  expect(followAdvice(repo, pull, lastReply(pull), 'git apply && cat calc.js')).toContain('(a) => a;');
  expect(mended.resolved).toBe(false);
  expect(ourReplies(mended)[0]).toContain('Nothing was pushed here');
  expect(ourReplies(forgotten)[0]).toContain('without an answer');
});

test('a failing check reaches the model, and its step proves the repair', async () => {
  const workflow =
    'on: pull_request\njobs:\n  lint:\n    runs-on: ubuntu-latest\n    steps:\n      - name: Lint\n        run: sh lint.sh\n';
  const lint = "if grep -n '/ 3' calc.js; then echo 'error: magic number'; exit 1; fi\n";
  const files = { ...CALCULATOR, '.github/workflows/ci.yml': workflow, 'lint.sh': lint };
  const { repo, model, command, pull, lastReply } = await withPull({}, { files });
  const log = `3:${WRONG_HALF}\nerror: magic number\n##[error]Process completed with exit code 1.\n`;
  repo.addRun({ pull, jobs: [{ name: 'lint', steps: [{ name: 'Lint', conclusion: 'failure' }], log }] });
  model.push(applyPatch(halfEdit), submit());

  const run = await command(pull, '/agent fix');
  expect(promptText(model.requests[0])).toContain('error: magic number');
  expect(run.outputs).toMatchObject({ verdict: 'proven', branch: 'feature' });
  expect(lastReply(pull)).toContain('`sh lint.sh` fails without the change');
});

test('a head whose lockfile breaks setup is mended, and the failed setup proves the repair', async () => {
  const manifest = (more) => JSON.stringify({ name: 'calc', ...more });
  const lock = manifest({ lockfileVersion: 3, packages: { '': { name: 'calc' } } });
  const { repo, model, command, pull, lastReply } = await withPull(
    { files: { 'package-lock.json': lock.slice(0, -1) } },
    { files: { ...CALCULATOR, 'package.json': manifest(), 'package-lock.json': lock }, settings: 'setup: npm ci' },
  );
  model.push(shell('echo } >> package-lock.json'), submit());

  const run = await command(pull, '/agent fix');
  expect(promptText(model.requests[0])).toMatch(
    /Setup failed[\s\S]*<untrusted source="setup">\n\$ npm ci\n[\s\S]*can only install with/,
  );
  expect(run).toMatchObject({ code: 0, outputs: { verdict: 'proven', branch: 'feature' } });
  expect(repo.file('package-lock.json', 'feature').trim()).toBe(lock);
  expect(lastReply(pull)).toMatch(/`npm ci` fails without the change[\s\S]*failed twice/);
});

const CONFLICTING = { 'calc.js': `${CALCULATOR['calc.js']}${RIGHT_HALF}\n`, 'test/half.test.js': HALF_TEST };
const TRIPLE = 'exports.triple = (a) => a * 3;';
const keepBoth = (path) => shell(`sed -i -E '/^(<{7}|={7}|>{7})/d' ${path}`);

test('a conflict ends in a proven commit with two parents and no markers, signed where it must be', async () => {
  const { repo, model, command, pull, start, lastReply } = await withPull({
    files: { ...CONFLICTING, 'NOTES.md': 'Half\n', 'logo.png': Buffer.from([0, 1]) },
  });
  const base = repo.push({
    files: {
      'calc.js': `${CALCULATOR['calc.js']}${TRIPLE}\n`,
      'NOTES.md': 'Triple\n',
      'logo.png': Buffer.from([0, 2]),
      // The guard would hold both against a change of ours.
      'test/double.test.js': null,
      '.github/CODEOWNERS': '* maintainer\n',
    },
  });
  repo.settings.requireSignatures = true;
  model.push(keepBoth('calc.js'), submit(), keepBoth('NOTES.md'), submit({ title: 'Merge main' }));

  const run = await command(pull, '/agent fix');
  expect(lastToolOutput(model.requests[2])).toContain('markers are left in `NOTES.md`');
  expect(run.outputs.verdict).toBe('proven');
  expect(repo.git('log', '-1', '--format=%P', 'feature')).toBe(`${start} ${base}`);
  expect(repo.file('calc.js', 'feature')).toBe(`${CALCULATOR['calc.js']}${RIGHT_HALF}\n${TRIPLE}\n`);
  expect(repo.diff(pull.number)).not.toMatch(/CODEOWNERS|double\.test|<{7}/);
  expect(lastReply(pull)).toMatch(/which merges `main`[\s\S]*Check `logo.png`/);
});

test('a merge with markers, or without the work of the base, is not pushed; one that keeps our side is', async () => {
  const { repo, model, command, pull, start, lastReply } = await withPull({ files: { 'NOTES.md': 'Ours\n' } });
  const base = repo.push({ files: { 'NOTES.md': 'Theirs\n', 'new.txt': 'New\n' } });

  model.push(say('Merged.'));
  expect((await command(pull, '/agent fix')).outputs.verdict).toBe('unproven');
  expect(firstLines(lastReply(pull))).toContain('markers are left');
  const [, merge] = /run `(git merge.*?)`/.exec(lastReply(pull));
  const byHand = `${merge} && git apply --index && git commit -qm Merge && git log -1 --format=%P && cat new.txt`;
  expect(followAdvice(repo, pull, lastReply(pull), byHand)).toBe(`${start} ${base}\nNew`);

  model.push(shell('git merge --abort'), say('Merged.'));
  await command(pull, '/agent fix');
  expect(firstLines(lastReply(pull))).toContain('drops what the base did to `new.txt`');
  expect(repo.head('feature')).toBe(start);

  const later = repo.push({ files: { 'new.txt': null } });
  model.push(shell('git checkout --ours NOTES.md'), submit());
  expect((await command(pull, '/agent fix')).outputs.verdict).toBe('checked');
  expect(repo.git('log', '-1', '--format=%P %T', 'feature')).toBe(
    `${start} ${later} ${repo.git('rev-parse', `${start}^{tree}`)}`,
  );
});

test("the guard holds a merge to what it does, and not to what the pull request's author did", async () => {
  const skip = (text) => text.replace("test('", "test.skip('");
  const { repo, model, command, pull, start, lastReply } = await withPull(
    { files: { 'NOTES.md': 'Ours\n', 'test/half.test.js': skip(HALF_TEST) } },
    { files: { ...CALCULATOR, ...CONFLICTING } },
  );
  const base = repo.push({ files: { 'NOTES.md': 'Theirs\n' } });
  const resolve = shell('git checkout --ours NOTES.md');
  model.push([resolve, shell('rm test/double.test.js')], submit(), shell('git checkout HEAD -- test'), submit());

  expect((await command(pull, '/agent fix')).outputs.verdict).toBe('checked');
  expect(lastToolOutput(model.requests[2])).toContain('guard objects to `test/double.test.js`');
  expect(repo.git('log', '-1', '--format=%P', 'feature')).toBe(`${start} ${base}`);
  expect(lastReply(pull)).toMatch(/before the merge.*test\/half\.test\.js/);
});

test("a person's push during the run gets the change on top, proven again, or else a side branch", async () => {
  const { repo, model, command, pull, lastReply } = await withPull();
  let theirs = '';
  const submitAfterPush = (files) => () => {
    theirs = repo.push({ branch: 'feature', files });
    return submit();
  };
  model.push(halfFix(), submitAfterPush({ 'mine.txt': 'mine' }));
  expect((await command(pull, '/agent fix')).outputs).toMatchObject({ verdict: 'proven', branch: 'feature' });
  expect(repo.git('rev-parse', 'feature^')).toBe(theirs);
  expect(repo.file('mine.txt', 'feature')).toBe('mine');
  expect(lastReply(pull)).toContain(`against \`${theirs.slice(0, 7)}\``);

  // It merges cleanly with the fix, and fails with it.
  const relying = testOf('subtracts', 'assert.strictEqual(calc.add(2, 1), 1);');
  model.push(applyPatch(fixEdit), submitAfterPush({ 'test/rely.test.js': relying }));
  const { outputs } = await command(pull, '/agent fix');
  expect(repo.head('feature')).toBe(theirs);
  expect(repo.file('calc.js', outputs.branch)).toContain(FIXED_LINE);
  expect(lastReply(pull)).toMatch(/Someone else has pushed[\s\S]*On top of \w+, the change is unproven/);
});

test('a fork, even with a branch called main, gets suggestions or a patch under the settings of the base', async () => {
  const files = { ...WITH_HALF, '.github/agent.yml': 'instructions: From the fork.\n', 'AGENTS.md': 'From the fork.' };
  const { github, repo, model, command, pull, lastReply } = await withPull({ fork: true, head: 'main', files });
  model.push(applyPatch(halfEdit), submit());
  expect((await command(pull, '/agent fix')).outputs).toMatchObject({ status: 'succeeded', verdict: 'checked' });
  expect(promptText(model.requests[0])).not.toContain('From the fork.');
  expect(pull.reviews).toMatchObject([{ state: 'COMMENTED' }]);
  expect(pull.threads).toMatchObject([{ path: 'calc.js', line: 3 }]);
  expect(ourReplies(pull.threads[0])[0]).toContain(`\`\`\`suggestion\n${RIGHT_HALF}\n\`\`\``);

  // No suggestion can add a file.
  model.push(halfFix(), submit());
  expect((await command(pull, '/agent fix with a test')).outputs.verdict).toBe('proven');
  expect(pull.reviews).toHaveLength(1);
  expect(followAdvice(repo, pull, lastReply(pull), 'git apply && cat test/half.test.js')).toBe(HALF_TEST.trimEnd());
  expect(github.requestsTo('POST /git-receive-pack')).toEqual([]);
});

test('a fork gets no model from a review without secrets, or for code that the writer did not see', async () => {
  const { github, repo, model, deliver, command, pull, lastReply } = await withPull({ fork: true });
  const token = github.createToken({ permissions: { contents: 'read', pull_requests: 'read' } });
  const review = repo.events.review(repo.review(pull.number, { body: '/agent fix' }));
  const skipped = await deliver(review, { inputs: { 'openai-api-key': '', 'github-token': token } });
  expect(skipped).toMatchObject({ code: 0, outputs: { status: 'skipped' } });
  expect(skipped.log).toMatch(/::notice::.*plain comment/);

  github.on('POST /issues/*/comments', () => repo.fork().push({ branch: 'feature', files: { 'unseen.js': '' } }));
  expect((await command(pull, '/agent fix')).code).toBe(1);
  expect(lastReply(pull)).toContain("The fork's head moved");
  expect(model.requests).toEqual([]);
});

test('a branch that is deleted during the run, or before it, is not brought back', async () => {
  const { repo, model, command, pull, lastReply } = await withPull();
  model.push(applyPatch(halfEdit), () => {
    repo.deleteBranch('feature');
    return submit();
  });
  expect((await command(pull, '/agent fix')).code).toBe(1);
  expect(lastReply(pull)).toMatch(/was closed meanwhile[\s\S]*\+exports\.half/);

  expect((await command(pull, '/agent fix')).outputs.outcome).toBe('blocked');
  expect(firstLines(lastReply(pull))).toMatch(/branch is deleted.*skipped\. Restore/);
  expect(model.requests).toHaveLength(2);
  expect(repo.branches).toEqual(['main']);
});

test('a merged pull request costs no model call, and the default branch is never pushed to', async () => {
  const { repo, model, command, pull, lastReply } = await withPull();
  repo.setBranch('release', repo.head());
  repo.merge(pull.number);
  expect((await command(pull, '/agent fix')).outputs.outcome).toBe('blocked');
  expect(firstLines(lastReply(pull))).toMatch(/is merged.*Open an issue/);

  const main = repo.head();
  const release = repo.openPull({ head: 'main', base: 'release' });
  model.push(applyPatch(halfEdit), submit());
  await command(release, '/agent fix');
  expect(firstLines(lastReply(release))).toContain('does not push to the default branch');
  expect(repo.head()).toBe(main);
});

test('a question in a review thread is asked with that thread, and answered in it', async () => {
  const { repo, model, deliver, pull, remark, lastReply } = await withPull();
  remark('This divides wrongly.', 'Another matter.');
  const [thread, other] = pull.threads;
  model.push(say('Yes: it divides by 3, @acme/team.'));
  await deliver(repo.events.reviewComment(repo.reply(thread.comments[0], '/agent ask is that so?')));
  expect(promptText(model.requests[0])).toMatch(/This divides wrongly[\s\S]*is that so/);
  expect([thread, other].map(ourReplies)).toEqual([[expect.stringContaining('by 3, `@acme/team`')], []]);
  expect(firstLines(lastReply(pull))).toMatch(/Answered \[in the thread\]/);
});

test("the model's diff holds only the pull request's changes, however far both sides have moved", async () => {
  const { repo, model, command, pull, lastReply } = await withPull();
  repo.push({ branch: 'feature', files: { 'second.txt': '' } });
  const tree = repo.git('rev-parse', `${repo.push({ files: { 'later.txt': '' } })}^{tree}`);
  let tip = repo.head();
  for (let count = 0; count < 50; count++) {
    tip = repo.bare.writeCommit({ tree, parents: [tip], message: 'Move on', author: 'maintainer' });
  }
  repo.setBranch('main', tip);
  model.push(
    (request) => shell(`${/git diff \w+ HEAD/.exec(promptText(request))[0]} --name-only`),
    submit({ outcome: 'no_change_needed' }),
  );
  await command(pull, '/agent fix');
  expect(lastToolOutput(model.requests[1]).match(/\w+\.(js|txt)/g)).toEqual(['calc.js', 'second.txt']);
  expect(firstLines(lastReply(pull))).toContain('No change is needed');

  model.push(say('It adds half.'));
  await command(pull, '/agent ask what does this do?');
  expect(promptText(model.requests[2])).toContain('changes 2 files');
});

test('a dry run from the command line prints the patch and writes nothing', async () => {
  const { github, repo, model, cli, pull, remark } = await withPull();
  remark('Divide by two.');
  model.push([applyPatch(halfEdit), answer(pull.threads[0], 'Done.', true)], submit());
  const { exitCode, stdout } = await cli(['fix', `${repo.url}/pull/${pull.number}`, '--dry-run']);
  expect(exitCode).toBe(0);
  expect(stdout).toContain(`+${RIGHT_HALF}`);
  const isRead = ({ method, path, body }) => method === 'GET' || /upload-pack/.test(path) || /^query/.test(body?.query);
  expect(github.requests.filter((request) => !isRead(request))).toEqual([]);
});

test('a pull request of 3,000 files is mended all the same, and the answer says what was skipped', async () => {
  const { repo, model, command, lastReply } = await startWorld({ script: goodFix() });
  const sha = repo.bare.writeBlob('data\n');
  const files = Object.fromEntries(Array.from({ length: 2998 }, (_, index) => [`data/${index}.txt`, { sha }]));
  const extras = { 'a.png': Buffer.from([0, 1]), 'a.min.js': 'minified();\n' };
  const pull = repo.openPull({ files: { ...files, ...extras } });
  expect((await command(pull, '/agent fix add')).outputs).toMatchObject({ verdict: 'proven', branch: 'feature' });
  expect(promptText(model.requests[0]).length).toBeLessThan(30_000);
  expect(lastReply(pull)).toMatch(/3,000 files\. Skipped.*1 binary file, 1 generated file, 2,898 smaller files/);
});
