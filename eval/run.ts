// Usage: node eval/run.ts [--model NAME] [--relay FOLDER] [PACKAGE...]
// Takes real bugs from issue to pull request, with the model at OPENAI_BASE_URL or through a relay.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { startGitHub } from '../tests/fakes/github.ts';
import { MODEL_KEY } from '../tests/fakes/model.ts';
import { runAction } from '../tests/fakes/runner.ts';
import { REAL_BUGS, unpackBug } from '../tests/fixtures/real-bugs.ts';
import { passesCheck } from './judge.ts';
import { startRelay } from './relay.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string', default: '' },
    relay: { type: 'string' },
    dist: { type: 'string', default: join(import.meta.dirname, '../dist') },
  },
});
const { OPENAI_API_KEY: key, OPENAI_BASE_URL: baseUrl = '' } = process.env;
const nameOf = ({ spec }) => spec.split('@')[0];

async function attempt(bug, github, scratch) {
  const folder = await unpackBug(bug, scratch);
  if (await passesCheck(bug, folder)) throw new Error(`The check for ${bug.spec} passes with the bug still there.`);
  const repo = github.createRepository({ name: nameOf(bug), folder });
  const issue = repo.openIssue(bug.issue);
  const relay = values.relay ? await startRelay(join(values.relay, nameOf(bug))) : undefined;
  const { outputs, summary } = await runAction({
    dist: values.dist,
    github,
    repo,
    event: repo.events.issueComment(repo.comment(issue.number, '/agent fix')),
    inputs: { 'openai-api-key': relay ? MODEL_KEY : key, 'base-url': relay?.url ?? baseUrl, model: values.model },
    onLine: (line) => line.startsWith('::add-mask') || console.error(line),
  });
  await relay?.close();

  const delivered = join(scratch, 'delivered');
  if (outputs.branch) await execa('git', ['clone', '--branch', outputs.branch, repo.bare.path, delivered]);
  const fixed = Boolean(outputs.branch) && (await passesCheck(bug, delivered));
  return {
    fixed,
    verdict: outputs.verdict || outputs.outcome || outputs.status,
    falseProven: outputs.verdict === 'proven' && !fixed,
    turns: Number(/(\d+) turns? ·/.exec(summary)?.[1] ?? 0),
    usd: relay ? 'none' : outputs['cost-usd'] || 'unknown',
  };
}

const bugs = REAL_BUGS.filter((bug) => positionals.length === 0 || positionals.includes(nameOf(bug)));
if (bugs.length < positionals.length || !(key || values.relay)) {
  console.error(`Set OPENAI_API_KEY or give --relay FOLDER, and choose among ${REAL_BUGS.map(nameOf).join(', ')}.`);
  process.exit(2);
}

const github = await startGitHub();
const scratch = await mkdtemp(join(tmpdir(), 'pullwright-eval-'));
try {
  const results = {};
  for (const bug of bugs) results[bug.spec] = await attempt(bug, github, await mkdtemp(join(scratch, 'bug-')));
  console.table(results);
} finally {
  await github.close();
  await rm(scratch, { recursive: true, force: true });
}
