// Usage: node script/demo.ts DIST
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { styleText } from 'node:util';
import { startGitHub } from '../tests/fakes/github.ts';
import { MODEL_KEY, startModel } from '../tests/fakes/model.ts';
import { runAction } from '../tests/fakes/runner.ts';
import { REAL_BUGS, unpackBug } from '../tests/fixtures/real-bugs.ts';
import { scriptedFix } from '../tests/fixtures/scripted-fix.ts';

const show = (title, text = '') => console.log(`\n${styleText('bold', title)}\n${text}`.trimEnd());
/** What a reader sees at first: no markers, and the folds closed. */
const asShown = (body) =>
  body
    .replace(/^<!-- pullwright:.*-->\n*/gm, '')
    .replace(/<details>\s*<summary>(.*?)<\/summary>[\s\S]*?<\/details>/g, '▸ $1 (folded)')
    .replace(/<\/?sub>/g, '');

const [bug] = REAL_BUGS;
const { OPENAI_API_KEY: key, OPENAI_BASE_URL: baseUrl = '', OPENAI_MODEL: modelName = '' } = process.env;
const scratch = mkdtempSync(join(tmpdir(), 'pullwright-demo-'));
const github = await startGitHub();
let model = null;

try {
  console.log(
    key
      ? 'OPENAI_API_KEY is set, so a real model does the work. GitHub is a local fake.'
      : "The model's replies are scripted, since OPENAI_API_KEY is not set, and so its tokens and cost are notional.\n" +
          'GitHub is a local fake. The bundle, git, the sandbox, the tests and the proof are real.',
  );
  const folder = await unpackBug(bug, scratch);
  model = key ? undefined : await startModel(scriptedFix(bug, folder));
  const repo = github.createRepository({ name: 'ms', folder });
  const issue = repo.openIssue(bug.issue);
  show(`Issue #${issue.number} on ${bug.spec}: ${issue.title}`, issue.body);
  show('A maintainer comments "/agent fix"');

  const run = await runAction({
    dist: resolve(process.argv[2]),
    github,
    repo,
    event: repo.events.issueComment(repo.comment(issue.number, '/agent fix')),
    inputs: { 'openai-api-key': key || MODEL_KEY, 'base-url': model?.url ?? baseUrl, model: modelName },
    onLine: (line) => line.startsWith('::') || console.log(line),
  });

  show('The status comment', asShown(repo.comments(issue.number, 'github-actions[bot]').at(-1)?.body ?? run.log));
  for (const pull of repo.pulls) {
    show('The change', repo.diff(pull.number));
    show(`${pull.draft ? 'Draft pull' : 'Pull'} request #${pull.number}: ${pull.title}`, asShown(pull.body));
  }
  process.exitCode = run.code || (repo.pulls.length > 0 ? 0 : 1);
} finally {
  await Promise.all([github.close(), model?.close()]);
  rmSync(scratch, { recursive: true, force: true });
}
