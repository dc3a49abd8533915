import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import { hasModelKey } from '../../contract/model-access.ts';
import { overridesSchema } from '../../contract/request.ts';
import { connect, type GitHub } from '../../github/client.ts';
import { getIssue } from '../../github/issues.ts';
import { getPull } from '../../github/pulls.ts';
import { executeRun } from '../../runs/execute.ts';
import { mayCommand } from '../../triggers/authority.ts';
import { locateRun } from '../../triggers/ci.ts';
import { type RunParams, runOf } from '../../triggers/decision.ts';
import { pullSubjectOf } from '../../triggers/payloads.ts';
import { accessFrom, type GitHubUrl, parseGitHubUrl } from '../github-url.ts';
import { stateFolder, terminalHost } from '../host.ts';
import type { RunOptions } from '../options.ts';
import { exitCodeOf, printResult } from '../result.ts';

type Task = 'fix' | 'review' | 'investigate';

export interface GitHubCommandOptions extends RunOptions {
  dryRun?: boolean;
}

async function locate(task: Task, github: GitHub, url: GitHubUrl): Promise<Pick<RunParams, 'subject' | 'ci'>> {
  if (url.kind === 'run' && task === 'investigate') return locateRun(github, url.number);
  if (url.kind === 'run')
    throw new UserError(`"${task}" takes the address of an issue or a pull request, not of a run.`);
  const { number, title, body, author, isPull } = await getIssue(github, url.number);
  if (isPull) return { subject: pullSubjectOf(await getPull(github, number)) };
  if (task !== 'fix') throw new UserError(`"${task}" works on a pull request, and #${number} is an issue.`);
  return { subject: { kind: 'issue', number, title, body, author } };
}

/** The report cuts a long patch, and a terminal garbles any. */
async function keepPatch(runId: string, patch: string): Promise<void> {
  const file = join(stateFolder(), 'patches', `${runId}.patch`);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, patch);
  console.error(`To take the change: git apply ${file}`);
}

/** `fix`, `review` and `investigate`, on the authority of whoever owns the token. */
export async function gitHubCommand(task: Task, address: string, hint: string[], options: GitHubCommandOptions) {
  const url = parseGitHubUrl(address);
  const access = accessFrom(process.env, url.serverUrl);
  const github = connect(access, url.repository);
  const host = terminalHost(options);
  const context = {
    github,
    runId: randomUUID(),
    overrides: overridesSchema.parse(options),
    hasModelKey: hasModelKey(host.model),
  };
  const { request } = runOf(context, {
    ...(await locate(task, github, url)),
    task,
    text: hint.join(' '),
    actor: await github.login(),
  });
  const commentControl = { mayControl: (author: string) => mayCommand(context, author) };
  const result = await executeRun(
    { ...request, dryRun: options.dryRun ?? false },
    { ...host, github: access, commentControl },
  );
  if (!options.json) printResult({ ...result, nextActions: [] }, result.summary || result.patch ? result.report : '');
  if (result.patch && !result.branch) await keepPatch(request.id, result.patch);
  return exitCodeOf(result);
}
