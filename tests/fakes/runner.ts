import { randomInt } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

/** The machine's variables, less any that would point a run at a real service or colour its output. */
export function machineEnv() {
  const foreign =
    /^(GITHUB_|GH_|INPUT_|RUNNER_|ACTIONS_|OPENAI_|ANTHROPIC_|ANTHROPIC_|PULLWRIGHT_|VITEST|FORCE_COLOR|npm_(?!config_))/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name)));
}

function parseOutputs(file) {
  const entries = [...file.matchAll(/^([\w-]+)<<(.+)\n([\s\S]*?)\n\2$/gm)];
  return Object.fromEntries(entries.map(([, name, , value]) => [name, value]));
}

/**
 * Runs the bundled Action as a runner would: inputs as variables, the event and the command files on disk.
 * Resolves to `{ code, log, outputs, summary }`. The promise also has `kill(signal)` and `runId`.
 */
export function runAction({ dist, github, repo, event, inputs = {}, env = {}, workspace, onLine }) {
  const root = mkdtempSync(join(tmpdir(), 'pullwright-runner-'));
  const file = (name) => join(root, 'commands', name);
  for (const folder of ['commands', 'workspace', 'tmp']) mkdirSync(join(root, folder));
  for (const name of ['env', 'output', 'summary']) writeFileSync(file(name), '');
  writeFileSync(file('event.json'), JSON.stringify(event.payload));
  const given = Object.entries({ 'github-token': github.token, ...inputs });
  const runId = randomInt(1e9, 2e9);

  const step = execa(process.execPath, [join(dist, 'action.js')], {
    cwd: workspace ?? join(root, 'workspace'),
    reject: false,
    all: true,
    stdin: 'ignore',
    extendEnv: false,
    forceKillAfterDelay: false,
    env: {
      ...machineEnv(),
      ...github.env,
      ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      // A killed run leaves its folders behind.
      TMPDIR: join(root, 'tmp'),
      GITHUB_ACTIONS: 'true',
      GITHUB_ACTION: 'pullwright',
      GITHUB_JOB: 'agent',
      GITHUB_ACTOR: event.payload.sender?.login ?? 'maintainer',
      GITHUB_REPOSITORY: repo.fullName,
      GITHUB_RUN_ID: String(runId),
      GITHUB_RUN_ATTEMPT: '1',
      GITHUB_EVENT_NAME: event.name,
      GITHUB_EVENT_PATH: file('event.json'),
      GITHUB_WORKSPACE: workspace ?? join(root, 'workspace'),
      GITHUB_ENV: file('env'),
      GITHUB_OUTPUT: file('output'),
      GITHUB_STEP_SUMMARY: file('summary'),
      ...env,
    },
  });

  async function finish() {
    if (onLine) for await (const line of step) onLine(line);
    const { exitCode: code, all: log } = await step;
    const outputs = parseOutputs(readFileSync(file('output'), 'utf8'));
    const summary = readFileSync(file('summary'), 'utf8');
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    return { code, log, outputs, summary };
  }
  return Object.assign(finish(), { kill: (signal) => process.kill(step.pid, signal), runId });
}
