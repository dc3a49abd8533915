import { expect, test } from 'vitest';
import { call, extendsPrevious, promptText } from '../fakes/model.ts';
import { applyPatch, CALCULATOR, FIXED_LINE, fixEdit, submit, testEdit, testOf } from '../fixtures/calculator.ts';
import { explain, runCi, WORKFLOW, workflowOf } from '../fixtures/ci.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { startAppWorld } from './app-rig.ts';
import { BOT, startWorld } from './rig.ts';

const BRANCH = 'agent/issue-1';
const LINT = 'sh lint.sh';

/** The linter is no check of the proof's, so a proven commit can still turn CI red. */
const FILES = {
  ...CALCULATOR,
  'lint.sh': "if grep -Hn 'var ' calc.js; then echo 'error: no-var'; exit 1; fi\n",
  [WORKFLOW]: workflowOf(LINT),
};

const WITH_VAR = 'var add = (a, b) => Number(a) + Number(b);';
const WITH_CONST = WITH_VAR.replace('var', 'const');

const FIRST_LESSON = 'The sign was flipped in a refactor; double is sound.';
const SECOND_LESSON = 'Callers pass strings from forms; parseInt would lose fractions.';

/**
 * One thread: issue, pull request, requested changes, new commit, red CI, repair, green.
 * `start` is a door's `startWorld`, so every door is held to the same story.
 */
async function tellStory(start) {
  const world = await start({ files: FILES });
  const { repo, model, bot = BOT } = world;

  /** Delivers an event, and gives its outputs with all that the model was sent when it began. */
  async function chapter(event, ...replies) {
    const first = model.requests.length;
    model.push(...replies);
    const { outputs } = await world.deliver(event);
    expect(model.remaining()).toBe(0);
    return { ...outputs, request: model.requests[first] };
  }
  const heardIn = ({ request }) => JSON.stringify(request.input);
  const finishCi = () => repo.events.workflowRun(runCi(repo, pull, { script: LINT }));

  const issue = world.openIssue();
  const opened = await chapter(
    repo.events.issueComment(repo.comment(issue.number, '/agent fix')),
    applyPatch(fixEdit, testEdit),
    submit({ notes: FIRST_LESSON }),
  );
  const [pull] = repo.pulls;
  expect(opened).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  expect(pull).toMatchObject({ head: BRANCH, author: bot, draft: false });

  const review = repo.review(pull.number, {
    state: 'CHANGES_REQUESTED',
    comments: [{ path: 'calc.js', line: 1, body: 'This joins strings.' }],
  });
  const [thread] = pull.threads;
  expect(await chapter(repo.events.reviewComment(review.comments[0]))).toMatchObject({ status: 'skipped' });
  const revised = await chapter(
    repo.events.review(review),
    applyPatch(
      editFile('calc.js', FIXED_LINE, `${WITH_VAR}\nexports.add = add;`),
      addFile('test/strings.test.js', testOf('adds strings', "assert.strictEqual(calc.add('2', '1'), 3);")),
    ),
    call('reply', { thread_id: thread.id, body: 'It converts them now.', resolve: true }),
    submit({ title: 'Add strings as numbers', summary: '`add` converts its arguments.', notes: SECOND_LESSON }),
  );
  expect(revised).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  for (const words of [FIRST_LESSON, 'Expected 3.', 'This joins strings.']) expect(heardIn(revised)).toContain(words);
  expect(thread.resolved).toBe(true);
  expect(pull.body).toContain(`The receipt is for ${pull.headSha}`);

  const repaired = await chapter(
    finishCi(),
    explain('The linter forbids `var`.', 'Declare `add` with `const`.'),
    applyPatch(editFile('calc.js', WITH_VAR, WITH_CONST)),
    submit({ title: 'Declare add with const', summary: 'The linter forbids `var`.' }),
  );
  expect(repaired).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  for (const words of [FIRST_LESSON, SECOND_LESSON]) expect(heardIn(repaired)).toContain(words);
  expect(promptText(repaired.request)).toContain('error: no-var');
  expect(repo.file('calc.js', BRANCH)).toContain(WITH_CONST);
  expect(pull.body).toContain(`The receipt is for ${pull.headSha}`);

  const diagnosis = repo.comments(pull.number, bot).at(-1);
  expect(diagnosis.body).not.toMatch(/\*\*Resolved/);
  const green = finishCi();
  expect(green.payload.workflow_run.conclusion).toBe('success');
  expect((await chapter(green)).request).toBeUndefined();
  expect(diagnosis.body).toMatch(/\*\*Resolved/);
  // One for the requested changes, and one for CI.
  expect(repo.comments(pull.number, bot)).toHaveLength(2);

  expect(repo.pulls).toMatchObject([{ draft: false }]);
  expect(repo.git('log', '--reverse', '--format=%s', `main..${BRANCH}`).split('\n')).toEqual([
    'Make add add',
    'Add strings as numbers',
    'Declare add with const',
  ]);
  return world;
}

test('the Action, which stores nothing, rebuilds the thread for each run', () => tellStory(startWorld));

test("the App's requests each extend the one before, from the issue to the repair", async () => {
  const { model } = await tellStory(startAppWorld);
  expect(extendsPrevious(model.requests)).toBe(true);
});
