import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { startGitHub } from '../fakes/github.ts';
import { MODEL_KEY, startModel } from '../fakes/model.ts';
import { machineEnv, runAction } from '../fakes/runner.ts';
import { CALCULATOR, ISSUE } from '../fixtures/calculator.ts';
import { DIST } from '../support/dist.ts';
import { tempFolder } from '../support/folders.ts';

export const BOT = 'github-actions[bot]';

/** A scripted model that is closed, and must have seen nothing wrong, when the test ends. */
export async function testModel(script = [], options = {}) {
  const model = await startModel(script, options);
  onTestFinished(async () => {
    await model.close();
    expect(model.problems).toEqual([]);
  });
  return model;
}

/** Runs the bundled command line. The promise also has `pid` and `stdin`. */
export function pullwright(args, { model, env, ...options } = {}) {
  return execa(process.execPath, [join(DIST, 'cli.js'), ...args], {
    reject: false,
    extendEnv: false,
    env: {
      ...machineEnv(),
      XDG_STATE_HOME: env?.XDG_STATE_HOME ?? tempFolder(),
      ...(model && { OPENAI_API_KEY: MODEL_KEY, OPENAI_BASE_URL: model.url }),
      ...env,
    },
    ...options,
  });
}

/**
 * A fake GitHub with one repository (the calculator, unless `files` or `folder` is given), a scripted model, and ways
 * to set the bundle to work on them.
 */
export async function startWorld({ script = [], apiPrefix, modelOptions, settings, ...repository } = {}) {
  const github = await startGitHub({ apiPrefix });
  onTestFinished(async () => {
    await github.close();
    expect(github.problems).toEqual([]);
  });
  const model = await testModel(script, modelOptions);
  const files = 'files' in repository || repository.folder ? repository.files : CALCULATOR;
  const settingsFile = { '.github/agent.yml': `${files?.['.github/agent.yml'] ?? ''}${settings}` };
  const repo = github.createRepository({ ...repository, files: settings ? { ...files, ...settingsFile } : files });

  /** Hands an event to the Action. See `runAction` for the result. */
  const deliver = (event, { inputs, ...options } = {}) =>
    runAction({
      dist: DIST,
      github,
      repo,
      event,
      inputs: { 'openai-api-key': MODEL_KEY, 'base-url': model.url, ...inputs },
      ...options,
    });

  return {
    github,
    repo,
    model,
    deliver,
    openIssue: (fields) => repo.openIssue({ ...ISSUE, ...fields }),
    /** Comments on an issue or a pull request, and hands that event to the Action. */
    command: (topic, body, { author, ...options } = {}) =>
      deliver(repo.events.issueComment(repo.comment(topic.number, body, { author })), options),
    /** The text of our latest comment there. */
    lastReply: (topic) => repo.comments(topic.number, BOT).at(-1)?.body,
    cli: (args, { env, ...options } = {}) =>
      pullwright(args, { model, env: { ...github.env, GITHUB_TOKEN: github.token, ...env }, ...options }),
  };
}

/** Options for a run that should notice comments at once. Its approvals expire after 40 polls. */
export const polling = (seconds = 0.25) => ({ env: { PULLWRIGHT_POLL_SECONDS: String(seconds) } });

export const until = (condition) => expect.poll(condition, { timeout: 60_000, interval: 50 }).toBeTruthy();

/** A bubblewrap that fails as it does where user namespaces are forbidden. */
export function brokenBubblewrap() {
  const folder = tempFolder();
  const script = `#!/bin/sh
[ "$1" = --version ] && exec echo bubblewrap 0.9.0
echo "bwrap: No permissions to create new namespace" >&2
exit 1`;
  writeFileSync(join(folder, 'bwrap'), script, { mode: 0o755 });
  return { env: { PATH: `${folder}:${process.env.PATH}` } };
}
